package io.github.dynamicscheduler;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Adds, changes and inspects tasks while the application runs. Thread-safe.
 *
 * <p>Each change is atomic for its task and allowed during a run. The JDBC store joins the caller's transaction on its
 * {@code DataSource}; under any other transaction a change is checked at once and applied after the commit.
 *
 * <p>An edit is written to the task's {@link WritableTaskSource}. On a read-only source it becomes an override.
 * Methods that take an id throw {@link TaskNotFoundException} for an unknown one unless stated otherwise, and methods
 * that take a definition or schedule throw {@link InvalidTaskException} for an invalid one and change nothing.
 */
public interface TaskRegistry {

    /**
     * Adds a task that belongs to the store alone. A one-off whose time has passed runs at once.
     *
     * @throws TaskConflictException if the id is taken
     */
    TaskStatus add(TaskDefinition definition);

    /**
     * Adds a task to a {@link WritableTaskSource}.
     *
     * @throws TaskConflictException if the id is taken, or the source is read-only or cannot hold the task
     */
    TaskStatus add(TaskDefinition definition, String sourceName);

    /** Adds a task, or replaces its definition. If the schedule is the same, it keeps its next time. */
    TaskStatus put(TaskDefinition definition);

    /** Does {@link #put} for each, in batches. All are checked before any is stored. */
    List<TaskStatus> putAll(Collection<TaskDefinition> definitions);

    /**
     * Replaces a task's definition, unless it was edited since the caller read it.
     *
     * @param revision the {@link TaskStatus#revision()} that the caller read
     * @throws TaskConflictException if the task has another revision
     */
    TaskStatus replace(TaskDefinition definition, long revision);

    /** Changes the schedule from now on. The task keeps its zone and dialect unless the schedule states its own. */
    TaskStatus reschedule(String id, Schedule schedule);

    /** Stops new runs from starting, and does not affect one in progress. */
    TaskStatus pause(String id);

    /** Lets a task run again, also one that its source disabled. Times that passed meanwhile do not run. */
    TaskStatus resume(String id);

    /** Does {@link #pause} and {@link #cancelRun}. */
    TaskStatus stop(String id);

    /** Does {@link #stop}, reads the task from its source again, and does {@link #resume}. */
    TaskStatus restart(String id);

    /** Drops the task's overrides, a pause among them, so that it has its source's definition. */
    TaskStatus reset(String id);

    /**
     * Moves the end of the task's open window. A time that has passed closes it now.
     *
     * @throws TaskConflictException if no window is open
     */
    TaskStatus closeWindowAt(String id, Instant end);

    /**
     * Removes a task. A run in progress continues, and an open window closes.
     *
     * @return whether there was such a task
     * @throws TaskConflictException if a read-only source lists it
     */
    boolean remove(String id);

    /**
     * Interrupts the task's runs, on whichever node, and discards those that are queued or wait for a retry.
     *
     * @return whether there was a run
     */
    boolean cancelRun(String id);

    /**
     * Runs a task now, even a paused one, without changing its next time. The run obeys {@code overlap} and may take
     * place on any node; a task with {@link TaskScope#NODE} runs on each.
     *
     * @return the last attempt, whatever its outcome. The run starts when the caller's transaction commits, so waiting
     *     for it inside that transaction throws {@link IllegalStateException}.
     */
    CompletableFuture<TaskRun> runNow(String id);

    /**
     * Reads every source and returns when the tasks match them; inside a transaction it does so after the commit.
     *
     * @throws TaskSourceException if a source could not be read. The others are synced all the same.
     */
    void refresh();

    /** Does {@link #refresh()} for one source. */
    void refresh(String sourceName);

    /** The task with this id, if there is one. */
    Optional<TaskStatus> find(String id);

    /** A page of tasks. */
    TaskPage list(TaskQuery query);

    /** The task's runs, those in progress included, newest first. A removed task's stay until they age out. */
    List<TaskRun> history(String id, int limit);
}
