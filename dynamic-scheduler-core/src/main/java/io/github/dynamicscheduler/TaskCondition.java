package io.github.dynamicscheduler;

/** Something about a task that an operator looks for, whatever its state. */
public enum TaskCondition {
    /** A run is in progress. */
    RUNNING,
    /** Its last attempt failed, timed out or was lost. */
    FAILING,
    /** It is due, and has waited too long to start. */
    OVERDUE,
    /** Its source's current definition is invalid. */
    PROBLEM
}
