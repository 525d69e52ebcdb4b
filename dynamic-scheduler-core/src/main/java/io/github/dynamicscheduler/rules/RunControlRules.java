package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.Misfire;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFlag;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Requests that act on a task's runs and do not change its definition. */
public final class RunControlRules {

    private RunControlRules() {}

    /** Requests a manual run under {@code key}. */
    public static TaskUpdate runNow(StoredTask stored, long key, RuleContext context) {
        if (stored.isInvalid()) {
            String problem = requireNonNull(stored.binding()).problem();
            throw new TaskConflictException(stored.getId(), "cannot run until it is fixed. " + problem);
        }
        MutableTask task = new MutableTask(stored, context);
        NodeScopeRules.requestRuns(task, key, runKey -> requestRun(task, runKey, RunTrigger.MANUAL));
        return task.toUpdate();
    }

    /** Requests a start-up run, unless a run is due, is in progress, or has happened since this node started. */
    public static TaskUpdate runOnStartup(StoredTask stored, RuleContext context) {
        if (!stored.hasFlag(TaskFlag.ON_STARTUP)) {
            return TaskUpdate.of(stored.getId(), stored);
        }
        MutableTask task = NodeScopeRules.selectLocalTrigger(stored, context);
        boolean due = stored.getFireTime(task.getFireTimes().skipDaysOff(task.nextTime)) <= context.now()
                && task.definition.misfire() != Misfire.SKIP
                && task.definition.maxLateness().isEmpty();
        boolean ranSinceStart = task.lastTime >= context.startedAt()
                || (task.isSharedTrigger() && task.executionState.lastSuccess() >= context.startedAt());
        if (task.toTrigger().isIdle() && !due && !ranSinceStart) {
            requestRun(task, context.generateId(), RunTrigger.STARTUP);
        }
        return task.toUpdate();
    }

    /** Signals the runs in progress, and discards the pending ones. */
    public static TaskUpdate cancelRuns(StoredTask stored, RuleContext context) {
        MutableTask task = new MutableTask(stored, context);
        task.forEachTrigger(() -> {
            task.signalClaims(_ -> true, Claim.Signal.CANCELLED);
            task.discardPendingRuns(_ -> true, RunOutcome.CANCELLED, Claim.Signal.CANCELLED.getReason());
        });
        return task.toUpdate();
    }

    /** Moves the end of every open window to {@code end}. */
    public static TaskUpdate closeWindowAt(StoredTask stored, long end, RuleContext context) {
        if (stored.streamRuns().noneMatch(run -> run.isWindowOpen(context.now()))) {
            throw new TaskConflictException(
                    stored.getId(), "has no open window. To change a future window, edit the task.");
        }
        MutableTask task = new MutableTask(stored, context);
        task.forEachTrigger(() -> moveWindowEnds(task, _ -> end));
        return task.toUpdate();
    }

    /** Reopens the current window for its remaining time, unless a run holds it open. */
    public static TaskUpdate reopenWindow(StoredTask stored, RuleContext context) {
        MutableTask task = new MutableTask(stored, context);
        if (stored.isScheduling()) {
            task.forEachTrigger(() -> reopenWindow(task));
        }
        return task.toUpdate();
    }

    static void reopenWindow(MutableTask task) {
        if (task.lastTime != UNSET
                && task.isScheduleTrigger()
                && task.pendingRuns.isEmpty()
                && task.claims.stream().allMatch(Claim::isCancelled)) {
            long now = task.context.now();
            PendingRun run = task.createRun(task.context.generateId(), RunTrigger.SCHEDULE, task.lastTime, now);
            task.pendingRuns = run.isWindowOpen(now) ? List.of(run) : List.of();
        }
    }

    /** Also moves the ends of windows that wait to reopen. */
    static void moveWindowEnds(MutableTask task, ToLongFunction<PendingRun> end) {
        Predicate<PendingRun> open = run -> run.isWindowOpen(task.context.now());
        task.replaceClaims(claim -> open.test(claim.run()), claim -> claim.withClosesAt(end.applyAsLong(claim.run())));
        task.pendingRuns =
                ImmutableCopies.replace(task.pendingRuns, open, run -> run.withClosesAt(end.applyAsLong(run)));
    }

    private static void requestRun(MutableTask task, long key, RunTrigger trigger) {
        OverlapRules.admitRun(task, task.createRun(key, trigger, task.context.now(), task.context.now()));
    }
}
