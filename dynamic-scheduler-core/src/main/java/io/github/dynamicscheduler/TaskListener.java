package io.github.dynamicscheduler;

/**
 * Receives the events of this node. Beans of this type are detected; what they throw is logged and changes nothing.
 * Events arrive in order on one background thread.
 */
public interface TaskListener {

    /** An attempt has started. */
    default void runStarted(TaskRun run) {}

    /** An attempt has ended, or a time was skipped or missed, and that is in the history. */
    default void runFinished(TaskRun run) {}

    /** A task has been due for too long without starting. One node reports it, once for each due time. */
    default void taskOverdue(TaskStatus task) {}

    /** A source lists a task that cannot be used. Reported when the problem appears or changes. */
    default void taskInvalid(String source, InvalidTaskException problem) {}

    /** A source could not be read, and its tasks are unchanged. */
    default void sourceFailed(String source, Throwable cause) {}
}
