package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;

import io.github.dynamicscheduler.engine.cluster.ClockJumpDetector;
import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.support.BackgroundLoop;

/**
 * The one thread that decides when to query the store. There is no timer for each task. In each iteration:
 *
 * <ol>
 *   <li>Do nothing unless this node holds its lease.
 *   <li>If a poll is due, have the {@link TaskPoller} read the next due time and evaluate the watched tasks.
 *   <li>If a task is due, have the {@link TaskClaimer} claim a batch and submit it to the {@link WorkerPool}.
 *   <li>Release the claims of runs that have waited too long for a worker.
 *   <li>Sleep until the next time in the {@link DispatchSchedule}, which edits, outcomes and free workers advance.
 * </ol>
 */
public final class Dispatcher extends BackgroundLoop {

    private final LocalNode node;
    private final DispatchSchedule schedule;
    private final ClockJumpDetector clockJumps;
    private final TaskPoller poller;
    private final TaskClaimer claimer;
    private long polledAtNanos;

    public Dispatcher(
            LocalNode node,
            DispatchSchedule schedule,
            ClockJumpDetector clockJumps,
            TaskPoller poller,
            TaskClaimer claimer,
            long pollIntervalMillis) {
        super("dispatcher", node.getClock(), pollIntervalMillis);
        this.node = node;
        this.schedule = schedule;
        this.clockJumps = clockJumps;
        this.poller = poller;
        this.claimer = claimer;
        schedule.setWakeListener(this::wakeBy);
    }

    /** Polls and claims on the calling thread, and returns a count that grows whenever a claim updates a task. */
    long dispatchNow() {
        schedule.resetPollTime(IMMEDIATELY);
        runOnce();
        return claimer.getUpdatedBatchCount();
    }

    long getNextDueTime() {
        return poller.getNextDueTime();
    }

    boolean isStalled() {
        return clockJumps.isStalled();
    }

    @Override
    protected long runIteration() {
        long now = node.getTime();
        if (!node.isLeaseHeld(now)) {
            return now + DispatchSchedule.MAX_BACKOFF_MILLIS;
        }
        clockJumps.beforeIteration(now);
        try {
            // The poll interval also applies in real time, since the clock may be set back or, in a test, stand still.
            long intervalMillis = getMaxSleepMillis();
            if (schedule.getPollTime() <= now || (System.nanoTime() - polledAtNanos) / 1_000_000 >= intervalMillis) {
                polledAtNanos = System.nanoTime();
                schedule.resetPollTime(now + intervalMillis);
                poller.pollTasks(now);
            }
            if (schedule.getClaimTime() <= now) {
                claimer.claimDueTasks(now);
            }
        } catch (RuntimeException | Error ex) {
            schedule.resetPollTime(IMMEDIATELY);
            throw ex;
        }
        clockJumps.afterSuccessfulIteration(now);
        return Math.min(claimer.releaseExpiredClaims(), Math.min(schedule.getPollTime(), schedule.getClaimTime()));
    }
}
