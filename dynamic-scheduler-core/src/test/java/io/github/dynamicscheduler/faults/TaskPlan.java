package io.github.dynamicscheduler.faults;

import io.github.dynamicscheduler.TaskDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The expected definitions of each task over time. A change takes effect between its request and its reply. */
final class TaskPlan {

    /** A node's reading of the database's clock lags by up to a round trip. */
    private static final long MAX_CLOCK_LAG_MILLIS = 500;

    private final Map<String, List<Change>> changes = new ConcurrentHashMap<>();

    private record Change(long requestedAt, long acknowledgedAt, TaskDefinition task) {}

    /** Records a change that has just been acknowledged. {@code task} is null for a removal. */
    void recordChange(String id, long requestedAt, TaskDefinition task) {
        changes.computeIfAbsent(id, _ -> new CopyOnWriteArrayList<>(List.of(new Change(0, 0, null))))
                .add(new Change(requestedAt, NodeEvent.currentTimeMillis(), task));
    }

    Set<String> getTaskIds() {
        return changes.keySet();
    }

    int getChangeCount() {
        return changes.values().stream()
                .mapToInt(taskChanges -> taskChanges.size() - 1)
                .sum();
    }

    /** Returns the expected definition, or null if the task should not exist. */
    TaskDefinition findCurrentDefinition(String id) {
        List<Change> taskChanges = changes.get(id);
        return taskChanges == null ? null : taskChanges.getLast().task();
    }

    /** Returns the task's first definition, for reading the policies that no edit changes. */
    TaskDefinition getFirstDefinition(String id) {
        return changes.get(id).stream()
                .map(Change::task)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    /** Returns the definitions possibly effective between {@code from} and {@code to}. Null means no task. */
    List<TaskDefinition> getDefinitionsBetween(String id, long from, long to) {
        List<Change> taskChanges = changes.get(id);
        List<TaskDefinition> definitions = new ArrayList<>();
        for (int i = 0; i < taskChanges.size() && taskChanges.get(i).requestedAt() - MAX_CLOCK_LAG_MILLIS <= to; i++) {
            if (i + 1 == taskChanges.size() || taskChanges.get(i + 1).acknowledgedAt() + MAX_CLOCK_LAG_MILLIS >= from) {
                definitions.add(taskChanges.get(i).task());
            }
        }
        return definitions;
    }
}
