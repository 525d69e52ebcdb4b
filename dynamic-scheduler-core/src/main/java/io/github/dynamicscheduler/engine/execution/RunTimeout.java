package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.engine.support.TimerQueue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Stops a run when its window ends or its timeout passes. Guarded by the run's lock. */
final class RunTimeout {

    /** How long a job may take to respond to the interrupt before its timeout is reported anyway. */
    private static final long INTERRUPT_GRACE_MILLIS = 1_000;

    private final TaskExecution run;
    private final TimerQueue timers;
    private final Runnable unresponsiveListener;
    private TimerQueue.@Nullable Timer timer;

    RunTimeout(TaskExecution run, TimerQueue timers, Runnable unresponsiveListener) {
        this.run = run;
        this.timers = timers;
        this.unresponsiveListener = unresponsiveListener;
    }

    void start(long closesAt) {
        if (run.job.isWindow()) {
            // A task that was stored for another kind of job has no window, and closes at once.
            closeWindowAt(closesAt == NEVER ? run.startedAt : closesAt);
        } else {
            Duration timeout = run.task.definition().timeout().orElseThrow();
            setTimer(run.startedAt + timeout.toMillis(), () -> stopRun(timeout));
        }
    }

    void closeWindowAt(long time) {
        setTimer(time, () -> run.stop(StopReason.WINDOW_END));
    }

    void cancel() {
        timers.cancel(timer);
    }

    private void setTimer(long time, Runnable action) {
        cancel();
        timer = timers.schedule(time, action);
    }

    private void stopRun(Duration timeout) {
        synchronized (run) {
            if (run.stop(StopReason.ofTimeout(timeout))) {
                setTimer(timers.getTime() + INTERRUPT_GRACE_MILLIS, unresponsiveListener);
            }
        }
    }
}
