package io.github.dynamicscheduler;

/** Why a run took place. Retries keep the trigger of the first attempt. */
public enum RunTrigger {
    /** Its scheduled time was due. */
    SCHEDULE,
    /** It is for a missed time, under {@link Misfire#CATCH_UP}. */
    CATCH_UP,
    /** It was requested through {@link TaskRegistry#runNow}. */
    MANUAL,
    /** An instance became ready. */
    STARTUP
}
