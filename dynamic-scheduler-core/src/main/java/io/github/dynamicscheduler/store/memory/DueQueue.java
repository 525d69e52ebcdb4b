package io.github.dynamicscheduler.store.memory;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.store.memory.TimeBuckets.Bucket;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Tasks by due time. Each job has its own queue, so that a node reads only the jobs that it can
 * claim. Not thread-safe.
 */
final class DueQueue {

    private final Map<String, JobQueue> byJob = new HashMap<>();

    /** Moves {@code entry} to its task's due time, or out of the queue if it has none. */
    void reposition(TaskEntry entry) {
        entry.unlink();
        long due = entry.task.getDueTime();
        if (due != NEVER) {
            byJob.computeIfAbsent(entry.task.definition().job(), _ -> new JobQueue())
                    .add(entry, due);
        }
    }

    Set<String> getJobs() {
        return byJob.keySet();
    }

    long getNextDueTime(Set<String> jobs) {
        Head first = findHeads(jobs, NEVER).peek();
        return first == null ? NEVER : first.bucket.time;
    }

    /** The earliest entries that are due. They stay in the queue. */
    List<TaskEntry> findDueEntries(long now, Set<String> jobs, int limit) {
        List<TaskEntry> due = new ArrayList<>();
        PriorityQueue<Head> heads = findHeads(jobs, now);
        for (Head head; due.size() < limit && (head = heads.poll()) != null; ) {
            for (ListNode link = head.bucket.next;
                    due.size() < limit && link instanceof TaskEntry entry;
                    link = link.next) {
                due.add(entry);
            }
            if (due.size() < limit) {
                offerHead(heads, head.queue, head.bucket.time, now);
            }
        }
        return due;
    }

    private PriorityQueue<Head> findHeads(Set<String> jobs, long until) {
        PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparingLong(head -> head.bucket.time));
        byJob.forEach((job, queue) -> {
            if (jobs.contains(job)) {
                offerHead(heads, queue, UNSET, until);
            }
        });
        return heads;
    }

    private static void offerHead(PriorityQueue<Head> heads, JobQueue queue, long after, long until) {
        Bucket bucket = queue.findFirstBucket(after, until);
        if (bucket != null) {
            heads.add(new Head(queue, bucket));
        }
    }

    private record Head(JobQueue queue, Bucket bucket) {}
}
