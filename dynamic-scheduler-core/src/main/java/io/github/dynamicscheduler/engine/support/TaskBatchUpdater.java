package io.github.dynamicscheduler.engine.support;

import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.Partitions;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Applies a rule to many tasks. It holds at most one batch of locks, and none while it waits for a caller's lock. */
public final class TaskBatchUpdater {

    public static final int BATCH_SIZE = 1_000;

    private final TaskStore tasks;
    private final Supplier<RuleContext> contexts;
    private final Consumer<List<TaskUpdate>> commitListener;

    public TaskBatchUpdater(
            TaskStore tasks, Supplier<RuleContext> contexts, Consumer<List<TaskUpdate>> commitListener) {
        this.tasks = tasks;
        this.contexts = contexts;
        this.commitListener = commitListener;
    }

    public void forEachTask(TaskFilter filter, Consumer<StoredTask> visitor) {
        tasks.forEachTask(filter, visitor);
    }

    /** Returns the ids of the tasks that were locked, and so were skipped. */
    public List<String> updateUnlockedTasks(List<String> ids, TaskRule rule) {
        List<String> lockedIds = new ArrayList<>();
        for (List<String> batch : Partitions.split(ids, BATCH_SIZE)) {
            List<TaskUpdate> updates = tasks.updateUnlockedTasks(batch, rule.toMutation(contexts));
            commitListener.accept(updates);
            if (updates.size() < batch.size()) {
                Set<String> updatedIds = updates.stream().map(TaskUpdate::id).collect(Collectors.toSet());
                batch.stream().filter(id -> !updatedIds.contains(id)).forEach(lockedIds::add);
            }
        }
        return lockedIds;
    }

    /** Waits for the locked tasks last, one at a time. */
    public void updateTasks(List<String> ids, TaskRule rule) {
        for (String id : updateUnlockedTasks(ids, rule)) {
            commitListener.accept(tasks.updateTasks(List.of(id), rule.toMutation(contexts)));
        }
    }
}
