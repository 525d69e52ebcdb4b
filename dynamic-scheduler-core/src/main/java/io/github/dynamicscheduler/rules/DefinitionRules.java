package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskExecutionState;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import org.jspecify.annotations.Nullable;

/** Changes a task's definition or retires it, and adjusts its times and runs to match. */
public final class DefinitionRules {

    private static final String PAUSED = "Its task was paused.";
    private static final String RESCHEDULED = "Its schedule was changed first.";

    private DefinitionRules() {}

    /**
     * Creates a task, or changes its definition.
     *
     * @param staleBefore a new one-off time before this is recorded as missed, and does not run
     */
    public static TaskUpdate defineTask(
            @Nullable StoredTask stored, EffectiveDefinition effective, long staleBefore, RuleContext context) {
        TaskDefinition definition = effective.definition();
        if (effective.isAppliedTo(stored)) {
            return TaskUpdate.of(definition.id(), stored);
        }
        // A retired task that returns unchanged keeps its next time, as after a pause.
        boolean reschedule = stored == null
                || stored.isInvalid()
                || (stored.isRetired() && stored.sharedTrigger().nextTime() == NEVER)
                || !hasSameTimes(stored.definition(), definition);
        MutableTask task = beginEdit(stored != null ? stored : StoredTask.createEmpty(definition), context);
        if (reschedule || !definition.enabled()) {
            task.forEachTrigger(() -> {
                if (!reschedule && OneOffRules.isOneOff(task.definition)) {
                    ClaimRules.fireDueTimes(task, context.now());
                } else {
                    skipDueTimes(task, reschedule ? RESCHEDULED : PAUSED);
                }
            });
        }
        task.selectTrigger(null);
        task.definition = definition;
        task.binding = effective.binding();
        task.executionState = task.executionState.withRetiredAt(UNSET);
        if (task.isValid()) {
            task.forEachTrigger(() -> adjustTrigger(task, reschedule, staleBefore));
        }
        return task.toUpdate();
    }

    /** Hides a task. Unless {@code discardState} is set, it keeps its pause and checkpoint in case it returns. */
    public static TaskUpdate retireTask(StoredTask stored, boolean discardState, RuleContext context) {
        MutableTask task = beginEdit(stored, context);
        task.executionState =
                (discardState ? TaskExecutionState.EMPTY : task.executionState).withRetiredAt(context.now());
        task.forEachTrigger(() -> {
            skipDueTimes(task, Claim.Signal.REMOVED.getReason());
            task.signalClaims(claim -> claim.run().closesAt() != NEVER, Claim.Signal.REMOVED);
            discardObsoleteRuns(task);
            if (discardState) {
                task.signalClaims(_ -> true, Claim.Signal.DISOWNED);
                task.lastTime = UNSET;
            }
            if (discardState || OneOffRules.isOneOff(task.definition)) {
                task.nextTime = NEVER;
            }
        });
        return task.toUpdate();
    }

    /** Returns what a new task inherits from {@code stored}: nothing from a retired task but its runs in progress. */
    public static @Nullable StoredTask discardRetiredState(@Nullable StoredTask stored, RuleContext context) {
        return stored != null && stored.isRetired()
                ? retireTask(stored, true, context).task()
                : stored;
    }

    /** Moves a task's times after the clock was set back by {@code jumpMillis}, so that it does not stop for that long. */
    public static TaskUpdate adjustForClockJump(
            StoredTask stored, long jumpMillis, boolean repeatCron, RuleContext context) {
        MutableTask task = new MutableTask(stored, context);
        FireTimes times = task.getFireTimes();
        task.forEachTrigger(() -> {
            task.pendingRuns = ImmutableCopies.replace(
                    task.pendingRuns, _ -> true, run -> run.withNotBefore(run.notBefore() - jumpMillis));
            if (task.nextTime == NEVER
                    || (task.lastTime == UNSET && task.definition.startAt().isPresent())) {
                return;
            }
            if (times.isPeriodic()) {
                task.nextTime -= jumpMillis;
                task.lastTime = task.lastTime == UNSET ? UNSET : task.lastTime - jumpMillis;
            } else if (repeatCron && times.isRecurring()) {
                task.lastTime = UNSET;
                task.nextTime = times.getFirstCandidate(context.now(), UNSET);
            }
        });
        return task.toUpdate();
    }

    /** Whether an edit from one definition to the other keeps the task's next time. */
    public static boolean hasSameTimes(TaskDefinition first, TaskDefinition second) {
        return first.schedule().equals(second.schedule())
                && first.initialDelay().equals(second.initialDelay())
                && first.startAt().equals(second.startAt())
                && first.scope() == second.scope();
    }

    /** A pause keeps the runs that would otherwise be lost permanently: a retry, a rerun or a one-off. */
    static void discardObsoleteRuns(MutableTask task) {
        if (task.isRetired()) {
            task.discardPendingRuns(_ -> true, RunOutcome.SKIPPED, Claim.Signal.REMOVED.getReason());
        } else if (OneOffRules.isOneOff(task.definition)) {
            OneOffRules.discardOtherTimes(task, RESCHEDULED);
        } else if (!task.definition.enabled()) {
            task.discardPendingRuns(
                    run -> run.attempt() == 1 && !run.mayStart(task.definition), RunOutcome.SKIPPED, PAUSED);
        }
    }

    private static MutableTask beginEdit(StoredTask stored, RuleContext context) {
        MutableTask task = new MutableTask(stored, context);
        task.revision = stored.getNextRevision(context.now());
        return task;
    }

    /** Records the times that came due before an edit, and that no node has evaluated. */
    private static void skipDueTimes(MutableTask task, String reason) {
        ClaimRules.consumeDueTimes(
                task, task.context.now(), (first, last) -> task.discardTimes(first, last, RunOutcome.SKIPPED, reason));
    }

    private static void adjustTrigger(MutableTask task, boolean reschedule, long staleBefore) {
        TaskDefinition previous = task.original.definition();
        TaskDefinition definition = task.definition;
        FireTimes times = task.getFireTimes();
        long now = task.context.now();
        if (reschedule) {
            task.nextTime = times.getFirstCandidate(now, task.lastTime);
            OneOffRules.discardIfBefore(
                    task, staleBefore, RunOutcome.MISSED, "Its time had passed before its source listed it.");
        } else if (!previous.endAt().equals(definition.endAt())) {
            task.nextTime = task.nextTime == NEVER
                    ? times.getCandidateAfterGap(task.lastTime, task.lastTime, now)
                    : times.limitToEnd(task.nextTime);
        }
        if (!reschedule && !task.original.isScheduling() && definition.enabled() && task.nextTime <= now) {
            OneOffRules.discardIfBefore(task, now, RunOutcome.SKIPPED, PAUSED);
            task.nextTime = times.getCandidateAfterGap(task.nextTime, task.lastTime, now);
        }
        if (!task.isScheduleTrigger()) {
            task.nextTime = NEVER;
        }
        if (!previous.window().equals(definition.window())) {
            RunControlRules.moveWindowEnds(
                    task, run -> definition.window().isEmpty() ? now : times.getWindowEnd(run.scheduledAt()));
        }
        if (task.original.isRetired()
                && definition.enabled()
                && previous.schedule().equals(definition.schedule())) {
            RunControlRules.reopenWindow(task);
        }
        discardObsoleteRuns(task);
    }
}
