package io.github.dynamicscheduler.engine.execution;

import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.engine.support.StackTraces;
import io.github.dynamicscheduler.engine.support.Waits;
import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** Starts and stops the dispatcher, the workers and the outcome writer in order, and reports on them as a whole. */
public final class ExecutionPipeline {

    private static final Log logger = LogFactory.getLog(ExecutionPipeline.class);

    private final Dispatcher dispatcher;
    private final WorkerPool workers;
    private final JobRunner runner;
    private final ActiveRuns activeRuns;
    private final OutcomeWriter writer;

    public ExecutionPipeline(
            Dispatcher dispatcher, WorkerPool workers, JobRunner runner, ActiveRuns activeRuns, OutcomeWriter writer) {
        this.dispatcher = dispatcher;
        this.workers = workers;
        this.runner = runner;
        this.activeRuns = activeRuns;
        this.writer = writer;
    }

    public void startWorkersAndWriter() {
        workers.start();
        writer.getQueues().forEach(BackgroundLoop::start);
    }

    /** The dispatcher keeps the JVM alive, as an application that only runs tasks needs. */
    public void startDispatching() {
        dispatcher.startNonDaemon();
    }

    public void onTaskEdited(StoredTask task) {
        activeRuns.onTaskEdited(task);
    }

    /** Waits up to {@code shutdownPeriodMillis} for runs in progress, interrupts the rest, and writes all outcomes. */
    public void stop(long shutdownPeriodMillis) {
        workers.stopAccepting();
        activeRuns.getRuns().stream().filter(run -> run.job.isWindow()).forEach(run -> run.stop(StopReason.SHUTDOWN));
        // A job that closes its own application has done its work, and cannot return before this method does.
        List<TaskExecution> callers = activeRuns.getRunsOnWorkers().stream()
                .filter(TaskExecution::isOnCurrentThread)
                .toList();
        callers.forEach(runner::abandonRun);
        if (shutdownPeriodMillis > 0
                && activeRuns.getRuns().stream().anyMatch(run -> !run.job.isWindow() && !callers.contains(run))) {
            logger.info("Waiting up to " + Durations.format(Duration.ofMillis(shutdownPeriodMillis))
                    + " for runs in progress");
        }
        BooleanSupplier idle = () -> workers.getLoad() == callers.size()
                && activeRuns.getDetachedRuns().isEmpty();
        if (!Waits.waitUntil(idle, shutdownPeriodMillis)) {
            interruptRuns();
            Waits.waitUntil(idle, Waits.STOP_TIMEOUT_MILLIS);
            activeRuns.getRuns().forEach(runner::abandonRun);
        }
        workers.shutDown();
        BackgroundLoop.stopAll(List.of(dispatcher), Waits.STOP_TIMEOUT_MILLIS);
        writer.requestFlush();
        if (!Waits.waitUntil(writer::isEmpty, Waits.STOP_TIMEOUT_MILLIS)) {
            logger.warn("Failed to store all outcomes within " + Waits.STOP_TIMEOUT_MILLIS
                    + " ms. Their runs will be recorded as lost.");
        }
    }

    public void stopWriter() {
        BackgroundLoop.stopAll(writer.getQueues(), Waits.STOP_TIMEOUT_MILLIS);
    }

    public void interruptRuns() {
        activeRuns.getRuns().forEach(run -> run.stop(StopReason.SHUTDOWN));
    }

    /** The first store failure is {@code leaseFailure}, else that of the dispatcher or the writer. */
    public EngineStatus getStatus(String store, Instant now, @Nullable Throwable leaseFailure) {
        String failure = Stream.concat(
                        Stream.of(leaseFailure, dispatcher.getFailure()),
                        writer.getQueues().stream().map(BackgroundLoop::getFailure))
                .filter(Objects::nonNull)
                .findFirst()
                .map(StackTraces::formatSummary)
                .orElse(null);
        int busyCount = activeRuns.getRunsOnWorkers().size();
        int queuedCount = Math.max(0, workers.getLoad() - busyCount);
        int detachedCount = activeRuns.getDetachedRuns().size();
        return new EngineStatus(
                store,
                now,
                true,
                dispatcher.isStalled(),
                failure,
                workers.getSize(),
                busyCount,
                queuedCount,
                detachedCount);
    }

    /** Creates a driver for a manual clock, which does not wait for the runs of {@code unawaitedJobs}. */
    public ManualDriver createDriver(Predicate<String> unawaitedJobs) {
        return new ManualDriver(dispatcher, workers, activeRuns, writer, unawaitedJobs);
    }
}
