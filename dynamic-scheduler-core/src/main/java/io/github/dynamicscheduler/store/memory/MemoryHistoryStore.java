package io.github.dynamicscheduler.store.memory;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.HistoryStore;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.RunStatistics;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each task's records, under a cap on their total size. When that is reached the longest histories are truncated first, so a
 * task that runs each second does not evict a nightly one.
 */
final class MemoryHistoryStore implements HistoryStore {

    private static final int RECORD_BYTES = 100;
    private static final int TASK_BYTES = 120;

    /** Oldest first, both the tasks and each task's records. */
    private final Map<String, ArrayDeque<RunRecord>> byTask = new LinkedHashMap<>();

    private final Map<List<Object>, RunStatistics> statistics = new HashMap<>();
    private final long maxBytes;
    private long bytes;

    MemoryHistoryStore(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    void add(TaskUpdate change) {
        if (!change.records().isEmpty()) {
            add(change.id(), change.records());
        }
    }

    private synchronized void add(String taskId, List<RunRecord> records) {
        ArrayDeque<RunRecord> taskRecords = byTask.get(taskId);
        if (taskRecords == null) {
            taskRecords = new ArrayDeque<>(1);
            byTask.put(taskId, taskRecords);
            bytes += TASK_BYTES;
        }
        for (RunRecord record : records) {
            taskRecords.add(record);
            bytes += estimateBytes(record);
        }
        if (bytes > maxBytes) {
            shrinkTo(maxBytes * 2 / 3);
        }
    }

    @Override
    public synchronized List<RunRecord> findRuns(
            @Nullable String taskId, @Nullable RunOutcome outcome, RunRecord.@Nullable Position before, int limit) {
        TopItems<RunRecord> page = new TopItems<>(RunRecord.NEWEST_FIRST, limit);
        for (ArrayDeque<RunRecord> taskRecords : taskId == null
                ? byTask.values()
                : Stream.ofNullable(byTask.get(taskId)).toList()) {
            taskRecords.descendingIterator().forEachRemaining(record -> {
                if ((outcome == null || outcome == record.outcome())
                        && (before == null || record.getPosition().compareTo(before) < 0)) {
                    page.offer(record);
                }
            });
        }
        return page.toList();
    }

    @Override
    public Map<String, List<RunRecord>> findLatestRuns(Collection<String> taskIds, int limitPerTask) {
        return taskIds.stream()
                .distinct()
                .collect(Collectors.toMap(id -> id, id -> findRuns(id, null, null, limitPerTask)));
    }

    @Override
    public synchronized void pruneRuns(long before, int maxPerTask) {
        trim(before, maxPerTask);
        statistics.values().removeIf(entry -> entry.minute() < before);
    }

    @Override
    public synchronized void addStatistics(Collection<RunStatistics> added) {
        added.forEach(entry -> statistics.merge(List.of(entry.minute(), entry.outcome()), entry, RunStatistics::merge));
    }

    @Override
    public synchronized List<RunStatistics> findStatistics(long since) {
        return statistics.values().stream()
                .filter(entry -> entry.minute() >= since)
                .toList();
    }

    private void shrinkTo(long target) {
        int longest = byTask.values().stream().mapToInt(ArrayDeque::size).max().orElse(0);
        while (bytes > target && longest > 1) {
            longest = longest * 2 / 3;
            trim(Long.MIN_VALUE, longest);
        }
        for (Iterator<ArrayDeque<RunRecord>> oldest = byTask.values().iterator(); bytes > target; oldest.remove()) {
            bytes -= TASK_BYTES + estimateBytes(oldest.next().element());
        }
    }

    private void trim(long before, int maxPerTask) {
        byTask.values().removeIf(taskRecords -> {
            while (taskRecords.size() > maxPerTask
                    || (!taskRecords.isEmpty() && taskRecords.element().startedAt() < before)) {
                bytes -= estimateBytes(taskRecords.remove());
            }
            bytes -= taskRecords.isEmpty() ? TASK_BYTES : 0;
            return taskRecords.isEmpty();
        });
    }

    private static long estimateBytes(RunRecord record) {
        long bytes = RECORD_BYTES + estimateBytes(record.reason()) + estimateBytes(record.error());
        if (record.output() != null) {
            bytes += record.output().log().stream()
                    .mapToLong(MemoryHistoryStore::estimateBytes)
                    .sum();
        }
        return bytes;
    }

    private static long estimateBytes(@Nullable String text) {
        return text == null ? 0 : 48 + 2L * text.length();
    }
}
