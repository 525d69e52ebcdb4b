package io.github.dynamicscheduler;

/** How a cron expression is read. */
public enum CronDialect {
    /** Five fields are Unix and seven are Quartz. Six are rejected where Spring and Quartz disagree. */
    AUTO,
    /** Six fields, in which weekday 1 is Monday. */
    SPRING,
    /** Six or seven fields, in which weekday 1 is Sunday. */
    QUARTZ,
    /** Five fields, from the minute on. */
    UNIX
}
