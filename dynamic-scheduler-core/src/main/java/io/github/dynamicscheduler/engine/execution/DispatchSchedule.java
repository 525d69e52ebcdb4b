package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;
import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFlag;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** When the {@link Dispatcher} must next poll and next claim. Any thread can request an earlier time. */
public final class DispatchSchedule {

    static final long MAX_BACKOFF_MILLIS = 100;

    private final AtomicLong pollTime = new AtomicLong(IMMEDIATELY);
    private final AtomicLong claimTime = new AtomicLong(NEVER);
    private volatile LongConsumer wakeListener = _ -> {};
    private volatile boolean backlogged;
    private volatile boolean watchedTaskDue;
    private long backoffMillis;

    void setWakeListener(LongConsumer wakeListener) {
        this.wakeListener = wakeListener;
    }

    long getPollTime() {
        return pollTime.get();
    }

    long getClaimTime() {
        return claimTime.get();
    }

    void requestPoll(long time) {
        moveEarlier(pollTime, time);
    }

    void requestClaim(long time) {
        moveEarlier(claimTime, time);
    }

    /** Replaces the poll time. Only the dispatcher may call this, since it is not woken. */
    void resetPollTime(long time) {
        pollTime.set(time);
    }

    void resetClaimTime() {
        claimTime.set(NEVER);
    }

    void onTaskUpdated(StoredTask task) {
        requestClaim(task.getDueTime());
        if (task.hasFlag(TaskFlag.WATCHED)) {
            requestPoll(IMMEDIATELY);
        }
    }

    void onCapacityFreed() {
        requestClaim(IMMEDIATELY);
        if (watchedTaskDue) {
            requestPoll(IMMEDIATELY);
        }
    }

    /** Whether more tasks are due than have been claimed. */
    boolean isBacklogged() {
        return backlogged;
    }

    void setBacklogged(boolean backlogged) {
        this.backlogged = backlogged;
    }

    void setWatchedTaskDue(boolean watchedTaskDue) {
        this.watchedTaskDue = watchedTaskDue;
    }

    /** Returns a growing delay, for retrying tasks that are due but could not be claimed. */
    long increaseBackoff() {
        backoffMillis = Math.min(MAX_BACKOFF_MILLIS, backoffMillis * 2 + 1);
        return backoffMillis;
    }

    void resetBackoff() {
        backoffMillis = 0;
    }

    private void moveEarlier(AtomicLong scheduled, long time) {
        if (time < scheduled.get()) {
            scheduled.accumulateAndGet(time, Math::min);
            wakeListener.accept(time);
        }
    }
}
