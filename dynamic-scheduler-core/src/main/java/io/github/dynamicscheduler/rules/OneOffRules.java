package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.PendingRun;

/** What differs for a one-off: it has no later time, so its only time either runs or leaves a record. */
public final class OneOffRules {

    private OneOffRules() {}

    /** Returns since when a task has waited for {@code time}. A one-off that was set in the past waits from its edit. */
    public static long getWaitStart(TaskDefinition definition, long editedAt, long time) {
        return isOneOff(definition) ? Math.max(time, editedAt) : time;
    }

    static boolean isOneOff(TaskDefinition definition) {
        return definition.schedule() instanceof Schedule.Once;
    }

    static long getTime(TaskDefinition oneOff) {
        return ((Schedule.Once) oneOff.schedule()).at().toEpochMilli();
    }

    /** Whether {@code run} waits for {@code previous} instead of overlapping it, so that a job can set its next time. */
    static boolean isFollowUp(TaskDefinition definition, PendingRun previous, PendingRun run) {
        return isOneOff(definition)
                && definition.overlap() == Overlap.SKIP
                && previous.isScheduled()
                && run.isScheduled();
    }

    /** Discards a one-off whose time is before {@code limit}, unless its window is still open. */
    static void discardIfBefore(MutableTask task, long limit, RunOutcome outcome, String reason) {
        if (task.nextTime < limit && isOneOff(task.definition) && task.definition.enabled()) {
            long windowEnd = task.getFireTimes().getWindowEnd(task.nextTime);
            if (windowEnd == NEVER || windowEnd <= task.context.now()) {
                discardTime(task, outcome, reason);
                task.nextTime = NEVER;
            }
        }
    }

    /** Other schedules skip a day off without a record. */
    static void discardOnDayOff(MutableTask task) {
        if (isOneOff(task.definition)) {
            discardTime(task, RunOutcome.SKIPPED, "Its time is on a day off in its calendar.");
        }
    }

    /** Discards the pending runs of times that the one-off no longer has. */
    static void discardOtherTimes(MutableTask task, String reason) {
        long time = getTime(task.definition);
        task.discardPendingRuns(run -> run.isScheduled() && run.scheduledAt() != time, RunOutcome.SKIPPED, reason);
    }

    private static void discardTime(MutableTask task, RunOutcome outcome, String reason) {
        task.discardTimes(task.nextTime, task.nextTime, outcome, reason);
        task.lastTime = task.nextTime;
    }
}
