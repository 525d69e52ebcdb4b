package io.github.dynamicscheduler.engine.execution;

import io.github.dynamicscheduler.OnCrash;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.engine.job.RegisteredJob;
import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import java.util.concurrent.atomic.LongAdder;

/** Counts the short runs of the last sampling window. That many may be claimed ahead of a free worker. */
final class PrefetchEstimator {

    private static final long SHORT_RUN_MILLIS = 50;
    private static final long WINDOW_MILLIS = 100;

    private final int maxPrefetchCount;
    private final LongAdder shortRunCount = new LongAdder();
    private long windowStart;
    private long countBeforeWindow;
    private long countInLastWindow;

    /** On a shared store, a prefetched run is unavailable to other nodes, and is recorded as lost if this one dies. */
    PrefetchEstimator(boolean storeShared) {
        this.maxPrefetchCount = (storeShared ? 2 : 20) * TaskBatchUpdater.BATCH_SIZE;
    }

    /** Called by workers. */
    void recordRun(RegisteredJob job, TaskDefinition task, long durationMillis) {
        boolean shortRun = durationMillis < SHORT_RUN_MILLIS;
        job.setShortRunning(shortRun);
        if (shortRun && !job.isLimited() && task.onCrash() == OnCrash.RERUN) {
            shortRunCount.increment();
        }
    }

    /** Called by the dispatcher. From idle, the result doubles with each completed batch. */
    int getPrefetchCount(long now) {
        long count = shortRunCount.sum();
        long elapsed = Math.abs(now - windowStart);
        if (elapsed >= WINDOW_MILLIS) {
            countInLastWindow = (count - countBeforeWindow) * WINDOW_MILLIS / elapsed;
            countBeforeWindow = count;
            windowStart = now;
        }
        return (int) Math.min(maxPrefetchCount, Math.max(countInLastWindow, count - countBeforeWindow));
    }
}
