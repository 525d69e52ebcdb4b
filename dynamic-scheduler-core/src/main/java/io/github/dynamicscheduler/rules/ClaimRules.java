package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFlag;
import io.github.dynamicscheduler.store.model.TaskUpdate;

/** Turns due times into pending runs, and the next pending run into a claim. */
public final class ClaimRules {

    private ClaimRules() {}

    /** Claims from the trigger that all nodes share. A task for which there is no capacity stays due. */
    public static TaskUpdate claimSharedRun(StoredTask stored, RuleContext context, ClaimCapacity capacity) {
        return claimRun(new MutableTask(stored, context), capacity);
    }

    /**
     * Returns when {@code node} must next evaluate a {@linkplain TaskFlag#WATCHED watched} task. That includes the next
     * time of a run that it holds under {@code overlap: replace}, which must be cancelled even if no worker is free.
     */
    public static long getLocalDueTime(StoredTask stored, String node) {
        boolean replaceable = stored.definition().overlap() == Overlap.REPLACE
                && !NodeScopeRules.isNodeScoped(stored.definition())
                && !stored.nodeTriggers().containsKey(node)
                && stored.sharedTrigger().isClaimedBy(node);
        return replaceable ? stored.getDueTime() : NodeScopeRules.getDueTime(stored, node);
    }

    /** Returns the time of the next run or retry of a task whose schedule is active, without jitter. */
    public static long getNextRunTime(StoredTask stored, FireTimes times, long now) {
        if (NodeScopeRules.isAwaitingNodes(stored)) {
            return times.skipDaysOff(
                    times.getFirstCandidate(now, stored.sharedTrigger().lastTime()));
        }
        return stored.streamTriggers()
                .mapToLong(trigger -> trigger.pendingRuns().stream()
                        .filter(run -> run.attempt() > 1)
                        .mapToLong(PendingRun::notBefore)
                        .reduce(times.skipDaysOff(trigger.nextTime()), Math::min))
                .reduce(NEVER, Math::min);
    }

    static TaskUpdate claimRun(MutableTask task, ClaimCapacity capacity) {
        boolean concurrent = task.definition.overlap() == Overlap.ALLOW;
        boolean proceed = (task.claims.isEmpty() || concurrent)
                ? capacity.hasCapacityFor(task.definition)
                : task.claims.stream().noneMatch(capacity::isCompleted);
        if (proceed && !task.isRetired() && (concurrent || !task.isRunningInOtherTrigger())) {
            fireDueTimes(task, task.context.now());
            claimNextRun(task, capacity);
        }
        return task.toUpdate();
    }

    /** Turns each time that is due by {@code limit} into a pending run or a record. */
    static void fireDueTimes(MutableTask task, long limit) {
        consumeDueTimes(task, limit, (first, last) -> {
            if (task.getFireTimes().isWorkday(last).isEmpty()) {
                task.discardTimes(
                        first, last, RunOutcome.MISSED, "Its calendar threw, or is not configured on this node.");
            } else if (OverlapRules.overlapsAllTimes(task, first, last)) {
                task.discardTimes(first, last, RunOutcome.SKIPPED, OverlapRules.SKIP_REASON);
            } else {
                MisfireRules.admitTimes(task, first, last);
            }
        });
    }

    /** Advances the selected trigger past the times that are due by {@code limit}, and passes any to {@code consumer}. */
    static void consumeDueTimes(MutableTask task, long limit, TimeRangeConsumer consumer) {
        StoredTask stored = task.original;
        if (stored.getFireTime(task.nextTime) > limit || !stored.isScheduling()) {
            return;
        }
        FireTimes times = task.getFireTimes();
        long first = times.skipDaysOff(task.nextTime);
        long fireTime = stored.getFireTime(first);
        if (fireTime > limit) {
            OneOffRules.discardOnDayOff(task);
            task.nextTime = Math.min(first, times.getCandidateOnLaterDay(task.nextTime, limit));
            return;
        }
        long limitWithoutJitter = limit - (fireTime - first);
        long next = times.getCandidateAfter(first);
        long last = times.skipDaysOff(next) > limitWithoutJitter ? first : times.getLastTime(first, limitWithoutJitter);
        task.lastTime = last;
        task.nextTime = last == first ? next : times.getCandidateAfter(last);
        consumer.accept(first, last);
    }

    private static void claimNextRun(MutableTask task, ClaimCapacity capacity) {
        RuleContext context = task.context;
        PendingRun run;
        while ((run = task.toTrigger().findNextRun(task.definition)) != null && run.notBefore() <= context.now()) {
            task.pendingRuns = ImmutableCopies.remove(task.pendingRuns, run);
            String missedReason = MisfireRules.findMissedReason(task.definition, run, context.now());
            if (missedReason == null) {
                capacity.reserve(task.definition);
                task.newClaim = new Claim(context.generateId(), context.node(), context.now(), run, null, null);
                task.claims = ImmutableCopies.append(task.claims, task.newClaim);
                return;
            }
            task.discardRun(run, RunOutcome.MISSED, missedReason);
        }
    }

    /** Accepts the scheduled times from {@code first} to {@code last}, which may be equal. */
    interface TimeRangeConsumer {
        void accept(long first, long last);
    }
}
