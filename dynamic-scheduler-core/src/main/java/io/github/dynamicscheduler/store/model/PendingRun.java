package io.github.dynamicscheduler.store.model;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskDefinition;
import org.jspecify.annotations.Nullable;

/**
 * An attempt that waits for a claim, or that a {@link Claim} holds.
 *
 * @param key unique among runs, and the same for all attempts of one
 * @param trigger why it runs
 * @param scheduledAt the time it is for
 * @param attempt the attempt's number, from 1
 * @param crashCount how many earlier attempts a crash or shutdown aborted
 * @param notBefore when it may start
 * @param closesAt when its window ends, or {@code NEVER} if it has none
 */
public record PendingRun(
        long key, RunTrigger trigger, long scheduledAt, int attempt, int crashCount, long notBefore, long closesAt) {

    public boolean mayStart(TaskDefinition definition) {
        return trigger == RunTrigger.MANUAL || definition.enabled();
    }

    /** Whether it stands for a time of the task's schedule. */
    public boolean isScheduled() {
        return trigger == RunTrigger.SCHEDULE || trigger == RunTrigger.CATCH_UP;
    }

    public boolean isWindowOpen(long now) {
        return closesAt != NEVER && closesAt > now;
    }

    /** Returns the history's entry for this attempt, with no error and no output. */
    public RunRecord toRecord(
            TaskDefinition task,
            String node,
            long startedAt,
            long endedAt,
            RunOutcome outcome,
            @Nullable String reason) {
        return new RunRecord(
                key,
                attempt,
                task.id(),
                task.job(),
                trigger,
                scheduledAt,
                scheduledAt,
                startedAt,
                endedAt,
                node,
                outcome,
                reason,
                null,
                null);
    }

    public PendingRun createNextAttempt(long notBefore, boolean afterCrash) {
        return new PendingRun(
                key, trigger, scheduledAt, attempt + 1, crashCount + (afterCrash ? 1 : 0), notBefore, closesAt);
    }

    public PendingRun withNotBefore(long notBefore) {
        return new PendingRun(key, trigger, scheduledAt, attempt, crashCount, notBefore, closesAt);
    }

    public PendingRun withClosesAt(long closesAt) {
        return new PendingRun(key, trigger, scheduledAt, attempt, crashCount, notBefore, closesAt);
    }
}
