package io.github.dynamicscheduler.engine.registry;

import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.engine.event.TaskUpdatePublisher;
import io.github.dynamicscheduler.engine.support.DeferredActions;
import io.github.dynamicscheduler.engine.support.TaskRule;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies a caller's rule to the store: at once, within the caller's transaction, or after its commit. */
public final class TransactionalTaskWriter {

    private final TaskStore tasks;
    private final Supplier<RuleContext> contexts;
    private final TaskUpdatePublisher publisher;

    public TransactionalTaskWriter(TaskStore tasks, Supplier<RuleContext> contexts, TaskUpdatePublisher publisher) {
        this.tasks = tasks;
        this.contexts = contexts;
        this.publisher = publisher;
    }

    static StoredTask requireVisible(String id, @Nullable StoredTask task) {
        if (!StoredTask.isVisible(task)) {
            throw new TaskNotFoundException(id);
        }
        return task;
    }

    /** Returns {@code task} if it is null or retired, so that its id can be used. */
    static @Nullable StoredTask requireUnused(@Nullable StoredTask task) {
        if (StoredTask.isVisible(task)) {
            throw createDuplicateException(task.getId());
        }
        return task;
    }

    static TaskConflictException createDuplicateException(String id) {
        return new TaskConflictException(id, "exists already. Use another id, or put() to replace it.");
    }

    /** Returns the visible task with this id, including the caller's uncommitted changes. */
    @Nullable
    StoredTask findTask(String id) {
        DeferredActions transaction = DeferredActions.findCurrent(tasks);
        StoredTask task = transaction != null ? transaction.findTask(id) : tasks.findTask(id);
        return StoredTask.isVisible(task) ? task : null;
    }

    StoredTask getTask(String id) {
        return requireVisible(id, findTask(id));
    }

    TaskUpdate updateVisibleTask(String id, BiFunction<StoredTask, RuleContext, TaskUpdate> rule) {
        return updateTask(id, (_, task, context) -> rule.apply(requireVisible(id, task), context));
    }

    TaskUpdate updateTask(String id, TaskRule rule) {
        return updateTasks(List.of(id), rule, false).getFirst();
    }

    /** If the store cannot join the transaction, the rule is evaluated now, for its errors and result, and applied later. */
    List<TaskUpdate> updateTasks(List<String> ids, TaskRule rule, boolean mostlyNew) {
        TaskMutation mutation = rule.toMutation(contexts);
        DeferredActions transaction = DeferredActions.findCurrent(tasks);
        if (transaction != null && !tasks.joinsTransaction()) {
            List<TaskUpdate> expected = ids.stream()
                    .map(id -> mutation.apply(id, transaction.findTask(id)))
                    .toList();
            transaction.add(expected, () -> publisher.publishEdits(writeTasks(ids, mutation, mostlyNew)), () -> {});
            return expected;
        }
        List<TaskUpdate> updates = writeTasks(ids, mutation, mostlyNew);
        if (transaction != null) {
            transaction.runOnCommit(() -> publisher.publishEdits(updates));
        } else {
            publisher.publishEdits(updates);
        }
        return updates;
    }

    /** Runs {@code action} at once if the caller has no transaction. */
    void runAfterCommit(Runnable action) {
        DeferredActions transaction = DeferredActions.findCurrent(tasks);
        if (transaction != null) {
            transaction.runOnCommit(action);
        } else {
            action.run();
        }
    }

    <T> T runExclusively(String id, Supplier<T> work) {
        return tasks.runExclusively(id, work);
    }

    void flushTransaction() {
        tasks.flushTransaction();
    }

    private List<TaskUpdate> writeTasks(List<String> ids, TaskMutation mutation, boolean mostlyNew) {
        return mostlyNew ? tasks.createTasks(ids, mutation) : tasks.updateTasks(ids, mutation);
    }
}
