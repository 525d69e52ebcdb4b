package io.github.dynamicscheduler;

/** Whether a task will run. */
public enum TaskState {
    /** It has a next time, has a run in progress, or runs on request. */
    SCHEDULED,
    /** It is disabled, and runs on request only. */
    PAUSED,
    /** Its schedule has no further time. */
    FINISHED,
    /** Its source has listed no valid definition of it. {@link TaskStatus#problem()} has the cause. */
    INVALID
}
