package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.Misfire;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.text.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Decides which past times still run. */
final class MisfireRules {

    static final int MAX_CATCH_UP = 100;

    /** A time this close to the end of downtime is not a misfire. */
    private static final long GRACE_MILLIS = 1_000;

    private MisfireRules() {}

    static void admitTimes(MutableTask task, long first, long last) {
        FireTimes times = task.getFireTimes();
        long from = findFirstTimeToRun(task, times, first, last);
        if (from != first) {
            long lastMissed = from > last ? last : times.getLastTime(first, from - 1);
            task.discardTimes(first, lastMissed, RunOutcome.MISSED, getReason(task.definition));
        }
        if (from == last && !isCatchingUp(task)) {
            OverlapRules.admitRun(task, createRun(task, RunTrigger.SCHEDULE, last));
            return;
        }
        for (long time = from; time <= last; time = times.skipDaysOff(times.getCandidateAfter(time))) {
            task.pendingRuns = ImmutableCopies.append(task.pendingRuns, createRun(task, RunTrigger.CATCH_UP, time));
        }
    }

    /** Returns why the next pending run can no longer start, or null if it can. */
    static @Nullable String findMissedReason(TaskDefinition definition, PendingRun run, long now) {
        if (run.closesAt() <= now) {
            return "Its window had ended.";
        }
        Duration limit = definition.maxLateness().orElse(null);
        if (limit != null && run.isScheduled() && run.attempt() == 1 && now - run.notBefore() > limit.toMillis()) {
            return "It could not start within its max-lateness of " + Durations.format(limit) + ".";
        }
        return null;
    }

    static boolean isCatchingUp(MutableTask task) {
        return task.definition.misfire() == Misfire.CATCH_UP
                && task.hasRun(run -> run.trigger() == RunTrigger.CATCH_UP);
    }

    private static long findFirstTimeToRun(MutableTask task, FireTimes times, long first, long last) {
        if (task.definition.window().isPresent()) {
            return times.getWindowEnd(last) > task.context.now() ? last : NEVER;
        }
        return switch (task.definition.misfire()) {
            case RUN_ONCE -> last;
            case SKIP -> {
                long waitStart =
                        OneOffRules.getWaitStart(task.definition, task.getEditedAt(), task.original.getFireTime(last));
                yield waitStart + GRACE_MILLIS < task.context.activeSince() ? NEVER : last;
            }
            case CATCH_UP -> {
                long from = NEVER;
                for (int count = task.pendingRuns.size(); count < MAX_CATCH_UP && from > first; count++) {
                    from = times.getLastTime(first, Math.min(last, from - 1));
                }
                yield from;
            }
        };
    }

    private static String getReason(TaskDefinition definition) {
        if (definition.window().isPresent()) {
            return "Its window had ended, or a later one had begun, before a node could open it.";
        }
        return "No node could start it in time, and "
                + switch (definition.misfire()) {
                    case RUN_ONCE -> "only the latest missed time runs (misfire: run-once).";
                    case SKIP -> "missed times do not run (misfire: skip).";
                    case CATCH_UP -> "at most " + MAX_CATCH_UP + " missed times run (misfire: catch-up).";
                };
    }

    private static PendingRun createRun(MutableTask task, RunTrigger trigger, long time) {
        return task.createRun(task.context.generateId(), trigger, time, task.original.getFireTime(time));
    }
}
