package io.github.dynamicscheduler;

/** How a run ended. */
public enum RunOutcome {
    /** It has not ended. */
    RUNNING,
    /** The job returned. */
    SUCCEEDED,
    /** The job threw, or called {@link JobContext#fail}. */
    FAILED,
    /** It ran past the task's timeout. */
    TIMED_OUT,
    /** A request, a newer run or a shutdown ended it. */
    CANCELLED,
    /** It did not start, because of another run or a change to the task. */
    SKIPPED,
    /** It did not start, because its time was too long past. */
    MISSED,
    /** Its node died or lost its lease, so how far it got is unknown. */
    LOST;

    /** Whether the run went wrong: it failed, timed out or was lost. */
    public boolean isFailure() {
        return this == FAILED || this == TIMED_OUT || this == LOST;
    }
}
