package io.github.dynamicscheduler.engine.sync;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;

import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.engine.support.Waits;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The threads that sync a node's sources, and the one that requests start-up runs after them. */
public final class SourcePolling {

    private static final long FIRST_SYNC_TIMEOUT_MILLIS = 10_000;

    private final List<SourcePoller> pollers;
    private final StartupRunRequester startupRuns;
    private final SourceSynchronizer synchronizer;

    public SourcePolling(List<SourcePoller> pollers, StartupRunRequester startupRuns, SourceSynchronizer synchronizer) {
        this.pollers = pollers;
        this.startupRuns = startupRuns;
        this.synchronizer = synchronizer;
    }

    /** Waits up to {@link #FIRST_SYNC_TIMEOUT_MILLIS} for each source's first sync. */
    public void start() {
        synchronizer.retireOrphansIfSingleNode();
        pollers.forEach(BackgroundLoop::start);
        Waits.waitUntil(() -> pollers.stream().allMatch(SourcePoller::hasAttemptedSync), FIRST_SYNC_TIMEOUT_MILLIS);
        startupRuns.runOnce();
        startupRuns.start();
    }

    public void onApplicationReady() {
        startupRuns.wakeBy(IMMEDIATELY);
    }

    public Stream<BackgroundLoop> streamLoops() {
        return Stream.concat(pollers.stream(), Stream.of(startupRuns));
    }

    /** Returns the pollers whose current sync has taken longer than {@code duration}. */
    public Stream<SourcePoller> findBlockedPollers(Duration duration) {
        return pollers.stream().filter(poller -> poller.isBlockedFor(duration));
    }
}
