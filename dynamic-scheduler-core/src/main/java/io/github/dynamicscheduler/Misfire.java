package io.github.dynamicscheduler;

/** What happens to times that passed during downtime. Those that do not run are recorded as missed. */
public enum Misfire {
    /** The latest runs. */
    RUN_ONCE,
    /** None runs. */
    SKIP,
    /** The latest 100 run, in order. */
    CATCH_UP
}
