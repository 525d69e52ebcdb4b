package io.github.dynamicscheduler.store.memory;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Entries in buckets by time. A bucket is removed with its last entry. Not thread-safe. */
final class TimeBuckets {

    private final TreeMap<Long, Bucket> byTime = new TreeMap<>();

    /** Tasks that are updated together usually have the same due time. */
    private @Nullable Bucket lastUsedBucket;

    void add(TaskEntry entry, long time) {
        if (lastUsedBucket == null || lastUsedBucket.time != time) {
            lastUsedBucket = byTime.computeIfAbsent(time, Bucket::new);
        }
        entry.linkBefore(lastUsedBucket);
    }

    /** The first bucket later than a time. */
    @Nullable
    Bucket findFirstAfter(long time) {
        Map.Entry<Long, Bucket> entry = byTime.higherEntry(time);
        return entry == null ? null : entry.getValue();
    }

    /** The head of a list of entries, in insertion order. */
    final class Bucket extends ListNode {

        final long time;

        private Bucket(long time) {
            this.time = time;
        }

        @Override
        void onListEmptied() {
            byTime.remove(time);
            lastUsedBucket = null;
        }
    }
}
