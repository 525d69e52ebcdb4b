package io.github.dynamicscheduler.engine.lifecycle;

import io.github.dynamicscheduler.engine.sync.SourceSynchronizer;
import io.github.dynamicscheduler.store.Store;
import java.util.Set;

/** Deletes old runs and unused tasks, and retires the sources that no live node has. */
public final class RetentionCleaner implements MaintenanceLoop.LeaderTask {

    private static final long INTERVAL_MILLIS = 60_000;

    private final Store store;
    private final SourceSynchronizer synchronizer;
    private final long maxAgeMillis;
    private final int maxRunsPerTask;
    private Set<String> previousOrphans = Set.of();

    public RetentionCleaner(Store store, SourceSynchronizer synchronizer, long maxAgeMillis, int maxRunsPerTask) {
        this.store = store;
        this.synchronizer = synchronizer;
        this.maxAgeMillis = maxAgeMillis;
        this.maxRunsPerTask = maxRunsPerTask;
    }

    @Override
    public long getIntervalMillis() {
        return Math.min(INTERVAL_MILLIS, maxAgeMillis);
    }

    @Override
    public void runTask(long now) {
        store.getHistoryStore().pruneRuns(now - maxAgeMillis, maxRunsPerTask);
        store.getTaskStore().purgeTasks(now - maxAgeMillis);
        // A source must be orphaned twice in a row, since the only node that has it may be restarting.
        Set<String> orphans = synchronizer.findOrphanedSources();
        orphans.stream().filter(previousOrphans::contains).forEach(synchronizer::retireSource);
        previousOrphans = orphans;
    }
}
