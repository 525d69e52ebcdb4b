package io.github.dynamicscheduler;

/** Where a task runs. */
public enum TaskScope {
    /** On one instance for each scheduled time. */
    CLUSTER,
    /** On every instance. They share its definition, pause and checkpoint. */
    NODE
}
