package io.github.dynamicscheduler.engine.sync;

import io.github.dynamicscheduler.TaskSourceException;
import io.github.dynamicscheduler.engine.cluster.ClusterView;
import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.store.model.NodeRecord;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Syncs one source on its interval. Each has its own thread, so that a source that blocks delays no other. */
public final class SourcePoller extends BackgroundLoop {

    /** An unchanged declared source is compared with the store only this often. */
    private static final long DECLARED_INTERVAL_MILLIS = 60_000;

    private static final long CONFLICT_RETRY_MILLIS = 200;

    private final ManagedSource source;
    private final LocalNode node;
    private final ClusterView cluster;
    private final SourceSynchronizer synchronizer;
    private final Consumer<String> syncListener;
    private volatile boolean attempted;
    private volatile @Nullable Long syncStartNanos;
    private boolean synced;
    private @Nullable ObservedState syncedState;
    private long syncedAt;

    public SourcePoller(
            ManagedSource source,
            LocalNode node,
            ClusterView cluster,
            SourceSynchronizer synchronizer,
            Consumer<String> syncListener,
            long defaultIntervalMillis) {
        super("source-" + source.getName(), node.getClock(), defaultIntervalMillis);
        this.source = source;
        this.node = node;
        this.cluster = cluster;
        this.synchronizer = synchronizer;
        this.syncListener = syncListener;
    }

    public String getSourceName() {
        return source.getName();
    }

    /** Whether its first sync has ended, successfully or not. */
    boolean hasAttemptedSync() {
        return attempted;
    }

    /** Whether the sync in progress has taken longer than {@code duration}. */
    boolean isBlockedFor(Duration duration) {
        Long start = syncStartNanos;
        return start != null && System.nanoTime() - start > duration.toNanos();
    }

    @Override
    protected long getMaxSleepMillis() {
        return source.getIntervalMillis(super.getMaxSleepMillis());
    }

    @Override
    protected long runIteration() {
        boolean first = !attempted;
        syncStartNanos = System.nanoTime();
        try {
            long now = node.getTime();
            if (source.isDeclared() ? hasChanged(now) : tryAcquireInterval(now)) {
                // A version that was only presumed live may prove dead with no change in the observed state.
                boolean membershipKnown = node.canDetectFailures();
                boolean complete = synchronizer.syncSource(
                        source, () -> synchronizer.isNewestVersion(source, cluster.loadPresumedLiveNodes()));
                syncedState = complete && !source.isConflicting() && membershipKnown ? observeState() : null;
                syncedAt = now;
            }
            synced = true;
            syncListener.accept(source.getName());
        } catch (TaskSourceException _) {
            // The journal has reported it.
            syncedState = null;
        } finally {
            syncStartNanos = null;
            attempted = true;
        }
        // A task that moved here from another source is free once that source has had its first sync too.
        return node.getTime() + (first && source.isConflicting() ? CONFLICT_RETRY_MILLIS : getMaxSleepMillis());
    }

    /** A declared source is cheap to read, so the store is queried only when the source or the cluster has changed. */
    private boolean hasChanged(long now) {
        try {
            source.loadTasks();
        } catch (TaskSourceException _) {
            return true;
        }
        return !observeState().equals(syncedState) || Math.abs(now - syncedAt) >= DECLARED_INTERVAL_MILLIS;
    }

    private ObservedState observeState() {
        Set<String> versions =
                cluster.getLiveNodes().stream().map(NodeRecord::version).collect(Collectors.toSet());
        return new ObservedState(source.getDigest(), node.getLeaseLapseCount(), versions);
    }

    /** One node reads a source in each interval, and every node reads it as it starts. */
    private boolean tryAcquireInterval(long now) {
        List<NodeRecord> nodes = cluster.getLiveNodes();
        return synchronizer.isNewestVersion(source, nodes)
                && (nodes.size() < 2 || !synced || synchronizer.tryAcquireInterval(source, now, getMaxSleepMillis()));
    }

    /** The lapses count, since another version may have started and stopped during one. */
    private record ObservedState(String digest, int leaseLapseCount, Set<String> liveVersions) {}
}
