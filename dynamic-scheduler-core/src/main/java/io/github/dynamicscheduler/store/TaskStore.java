package io.github.dynamicscheduler.store;

import io.github.dynamicscheduler.store.model.PollResult;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A queue of tasks by due time, updated in batches.
 *
 * <p>The methods that take a {@link TaskMutation} are atomic. They lock each task, apply the mutation, and store the
 * resulting tasks and history together; if the mutation throws, they store nothing. They return the committed updates in
 * no particular order, including those that left a task unchanged. After a conflict they may apply the mutation again.
 */
public interface TaskStore {

    /** Updates the tasks with these distinct ids, and waits for any that is locked. */
    List<TaskUpdate> updateTasks(Collection<String> ids, TaskMutation mutation);

    /** Does {@link #updateTasks}, optimized for ids of which most are new. */
    default List<TaskUpdate> createTasks(Collection<String> ids, TaskMutation mutation) {
        return updateTasks(ids, mutation);
    }

    /** Does {@link #updateTasks}, but skips locked tasks, so it never waits for a caller's transaction. */
    List<TaskUpdate> updateUnlockedTasks(Collection<String> ids, TaskMutation mutation);

    /** Updates up to {@code limit} unlocked tasks of {@code jobs} that are due by {@code now}, earliest first. */
    List<TaskUpdate> updateDueTasks(long now, Set<String> jobs, int limit, TaskMutation mutation);

    /** Returns what a node that runs {@code jobs} needs to know before it sleeps. An idle node calls only this. */
    PollResult pollTasks(Set<String> jobs);

    /** Returns the tasks of {@code jobs} that are due first, in no particular order, without locking them. */
    List<StoredTask> findEarliestTasks(Set<String> jobs, int limit);

    /** Returns the task with this id, even a retired one. */
    @Nullable
    StoredTask findTask(String id);

    /** Returns the first matching tasks whose id follows {@code after}, in order of id by code point. */
    List<StoredTask> listTasks(TaskFilter filter, @Nullable String after, int limit);

    /** Visits every matching task, in no particular order, without holding a lock or loading them all at once. */
    void forEachTask(TaskFilter filter, Consumer<StoredTask> visitor);

    /** Counts the matching tasks, up to {@code cap}. */
    int countTasks(TaskFilter filter, int cap);

    /** Deletes, in batches, the tasks whose {@link StoredTask#getUnusedSince()} is before {@code before}. */
    void purgeTasks(long before);

    /** Runs a caller's {@code work}, which may use this store, while no other caller can run theirs for {@code id}. */
    <T> T runExclusively(String id, Supplier<T> work);

    /** Makes the work's next queries see what it has written, in a transaction that {@link #runExclusively} began. */
    default void flushTransaction() {}

    /** Whether updates on this thread join a transaction, so that they commit or roll back with it. */
    boolean joinsTransaction();
}
