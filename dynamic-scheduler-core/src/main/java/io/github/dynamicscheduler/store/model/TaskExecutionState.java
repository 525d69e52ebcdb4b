package io.github.dynamicscheduler.store.model;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.RunOutcome;
import org.jspecify.annotations.Nullable;

/**
 * The state of a task that persists from run to run. A time is {@code UNSET} until its event happens.
 *
 * @param checkpoint the last checkpoint that its job saved
 * @param lastSuccess when its last successful run started
 * @param failing whether its last attempt failed
 * @param finishedAt since when it has had no next time and no run
 * @param retiredAt when it was retired
 */
public record TaskExecutionState(
        @Nullable String checkpoint, long lastSuccess, boolean failing, long finishedAt, long retiredAt) {

    public static final TaskExecutionState EMPTY = new TaskExecutionState(null, UNSET, false, UNSET, UNSET);

    public TaskExecutionState withCheckpoint(String checkpoint) {
        return new TaskExecutionState(checkpoint, lastSuccess, failing, finishedAt, retiredAt);
    }

    public TaskExecutionState withResult(RunRecord run) {
        if (run.outcome() == RunOutcome.SUCCEEDED) {
            return new TaskExecutionState(
                    checkpoint, Math.max(lastSuccess, run.startedAt()), false, finishedAt, retiredAt);
        }
        return run.outcome().isFailure()
                ? new TaskExecutionState(checkpoint, lastSuccess, true, finishedAt, retiredAt)
                : this;
    }

    public TaskExecutionState withFinishedAt(long time) {
        return new TaskExecutionState(checkpoint, lastSuccess, failing, time, retiredAt);
    }

    public TaskExecutionState withRetiredAt(long time) {
        return time == retiredAt ? this : new TaskExecutionState(checkpoint, lastSuccess, failing, finishedAt, time);
    }
}
