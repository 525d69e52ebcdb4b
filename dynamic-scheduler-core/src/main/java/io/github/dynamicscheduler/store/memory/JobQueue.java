package io.github.dynamicscheduler.store.memory;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.store.memory.TimeBuckets.Bucket;
import org.jspecify.annotations.Nullable;

/**
 * One job's tasks by due time. They are grouped by minute, and sorted only when their minute is the next, so
 * that distant tasks are cheap to add, move and hold. Not thread-safe.
 */
final class JobQueue {

    private static final long MINUTE_MILLIS = 60_000;

    private final TimeBuckets byMinute = new TimeBuckets();
    private final TimeBuckets byInstant = new TimeBuckets();
    private long sortedMinute = UNSET;

    void add(TaskEntry entry, long due) {
        long minute = due - Math.floorMod(due, MINUTE_MILLIS);
        if (minute == sortedMinute) {
            byInstant.add(entry, due);
        } else {
            byMinute.add(entry, minute);
        }
    }

    /** The tasks of the first instant that is after one time and not after another. */
    @Nullable
    Bucket findFirstBucket(long after, long until) {
        while (true) {
            Bucket instant = byInstant.findFirstAfter(after);
            Bucket minute = byMinute.findFirstAfter(UNSET);
            if (minute == null || minute.time > until || (instant != null && instant.time < minute.time)) {
                return instant != null && instant.time <= until ? instant : null;
            }
            sortedMinute = minute.time;
            while (minute.next instanceof TaskEntry entry) {
                entry.unlink();
                byInstant.add(entry, entry.task.getDueTime());
            }
        }
    }
}
