package io.github.dynamicscheduler.engine.execution;

import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.engine.support.TimerQueue;
import io.github.dynamicscheduler.engine.support.Waits;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Runs the pipeline on the calling thread until it is idle, for a clock that a test moves. */
public final class ManualDriver {

    public static final long IDLE_TIMEOUT_MILLIS = 10_000;

    private static final Log logger = LogFactory.getLog(ManualDriver.class);

    private final Dispatcher dispatcher;
    private final WorkerPool workers;
    private final ActiveRuns activeRuns;
    private final OutcomeWriter writer;
    private final Predicate<String> unawaitedJobs;

    ManualDriver(
            Dispatcher dispatcher,
            WorkerPool workers,
            ActiveRuns activeRuns,
            OutcomeWriter writer,
            Predicate<String> unawaitedJobs) {
        this.dispatcher = dispatcher;
        this.workers = workers;
        this.activeRuns = activeRuns;
        this.writer = writer;
        this.unawaitedJobs = unawaitedJobs;
    }

    /**
     * Runs all that is due, and returns the next time at which anything is.
     *
     * @param awaitCallbacks waits until listeners and futures have seen the outcomes so far
     */
    public long runUntilIdle(TimerQueue timers, Runnable awaitCallbacks) {
        for (long previousCount = -1, claimCount; ; previousCount = claimCount) {
            timers.runOnce();
            if (!Waits.waitUntil(this::isIdle, IDLE_TIMEOUT_MILLIS)) {
                logger.warn("Runs did not end within " + IDLE_TIMEOUT_MILLIS
                        + " ms, so the clock advances. Use leaveRunning() for such jobs.");
                activeRuns.getRuns().forEach(run -> run.idleTimeoutExceeded = true);
            }
            writer.getQueues().forEach(BackgroundLoop::runOnce);
            awaitCallbacks.run();
            claimCount = dispatcher.dispatchNow();
            long nextTimer = timers.getNextTime();
            if (claimCount == previousCount && isIdle() && writer.isEmpty() && nextTimer > timers.getTime()) {
                return Math.min(nextTimer, dispatcher.getNextDueTime());
            }
        }
    }

    private boolean isIdle() {
        int load = workers.getLoad();
        List<TaskExecution> onWorkers = activeRuns.getRunsOnWorkers();
        return (load == onWorkers.size() || onWorkers.size() == workers.getSize())
                && onWorkers.stream().allMatch(run -> run.isWaitingInJob() ? isUnawaited(run) : run.idleTimeoutExceeded)
                && activeRuns.getDetachedRuns().stream().allMatch(this::isUnawaited);
    }

    private boolean isUnawaited(TaskExecution run) {
        boolean expected = run.job.isWindow()
                ? !run.isWaitingInJob()
                : unawaitedJobs.test(run.task.definition().job());
        return run.idleTimeoutExceeded || (expected && run.getStopReason() == null);
    }
}
