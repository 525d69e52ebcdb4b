package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.JobHandler;
import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.job.RegisteredJob;
import io.github.dynamicscheduler.engine.support.TimerQueue;
import io.github.dynamicscheduler.rules.RetryRules;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.micrometer.observation.Observation;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a {@link TaskExecution} from its start to its outcome: invokes the job, and awaits its future or window. */
public final class JobRunner {

    private final LocalNode node;
    private final TimerQueue timers;
    private final Executor backgroundExecutor;
    private final ActiveRuns activeRuns;
    private final OutcomeWriter writer;
    private final RunReporter reporter;
    private final Function<TaskExecution, DefaultJobContext> contextFactory;

    public JobRunner(
            LocalNode node,
            TimerQueue timers,
            Executor backgroundExecutor,
            ActiveRuns activeRuns,
            OutcomeWriter writer,
            RunReporter reporter) {
        this.node = node;
        this.timers = timers;
        this.backgroundExecutor = backgroundExecutor;
        this.activeRuns = activeRuns;
        this.writer = writer;
        this.reporter = reporter;
        this.contextFactory = run -> new DefaultJobContext(run, writer, timers);
    }

    TaskExecution createRun(StoredTask task, Claim claim, RegisteredJob job, long startDeadline) {
        job.addActiveRuns(1);
        return new TaskExecution(task, claim, job, startDeadline, backgroundExecutor, contextFactory);
    }

    /** Returns false if the run was stopped while it was queued. */
    boolean startRun(TaskExecution run, long now) {
        boolean timed = run.job.isWindow() || run.task.definition().timeout().isPresent();
        return run.tryStart(
                now,
                timed
                        ? new RunTimeout(run, timers, () -> backgroundExecutor.execute(() -> reportUnresponsive(run)))
                        : null);
    }

    /** Invokes the job of a started run on the current thread, and passes its duration to {@code prefetch}. */
    void invokeJob(TaskExecution run, PrefetchEstimator prefetch) {
        Future<?> future = null;
        Throwable thrown = null;
        try {
            run.observation = reporter.reportStart(run);
            run.jobInvoked = true;
            future = JobFutures.findFuture(invokeHandler(run, run.job.getStartHandler()));
        } catch (Throwable ex) {
            thrown = ex;
        }
        run.unbindThread();
        long now = node.getTime();
        prefetch.recordRun(run.job, run.task.definition(), now - run.startedAt);
        if (run.job.isWindow()) {
            holdWindow(run, thrown);
        } else if (future != null) {
            awaitFuture(run, future);
        } else {
            completeRun(run, thrown, now, now);
        }
    }

    /** Releases the claim of a run that did not start. */
    void releaseRun(TaskExecution run) {
        writer.releaseClaim(run.task.getId(), run.claim);
        releasePermit(run);
    }

    /** Records a run that outlasts the shutdown. Other nodes rerun it after one lease, so that this process can exit. */
    void abandonRun(TaskExecution run) {
        long now = node.getTime();
        completeRun(run, null, now, node.isStoreShared() ? now + node.getLeaseMillis() : now);
    }

    private static @Nullable Object invokeHandler(TaskExecution run, JobHandler handler) throws Exception {
        if (run.observation.isNoop()) {
            return handler.invoke(run.context);
        }
        try (Observation.Scope _ = run.observation.openScope()) {
            return handler.invoke(run.context);
        }
    }

    private void holdWindow(TaskExecution run, @Nullable Throwable openFailure) {
        if (openFailure != null) {
            run.stop(StopReason.ofFailure(openFailure));
        }
        detachRun(run, () -> {
            try {
                invokeHandler(run, run.job.getCloseHandler());
            } catch (Throwable ex) {
                run.recordCloseFailure(ex);
            }
            completeRun(run, null);
        });
    }

    private void awaitFuture(TaskExecution run, Future<?> future) {
        detachRun(run, () -> future.cancel(true));
        JobFutures.whenDone(future, backgroundExecutor, failure -> completeRun(run, failure));
    }

    private void detachRun(TaskExecution run, Runnable stopAction) {
        // Under the run's lock, so that a run that ends afterwards is known to be in the set.
        synchronized (run) {
            activeRuns.addDetachedRun(run);
            run.detach(stopAction);
        }
    }

    private void completeRun(TaskExecution run, @Nullable Throwable thrown) {
        long now = node.getTime();
        completeRun(run, thrown, now, now);
    }

    private void completeRun(TaskExecution run, @Nullable Throwable thrown, long now, long rerunAt) {
        if (!run.tryEnd()) {
            return;
        }
        CompleteRunCommand command = new CompleteRunCommand(run, thrown, now, rerunAt, reporter);
        try {
            command.reportEnd(run.observation);
        } finally {
            writer.enqueue(command, now);
            if (run.isDetached()) {
                activeRuns.removeDetachedRun(run);
            }
            releasePermit(run);
        }
    }

    /** A job that ignores its interrupt may never return. It keeps its claim, but its timeout is reported now. */
    private void reportUnresponsive(TaskExecution run) {
        if (run.tryMarkFailureReported()) {
            run.context.log("[timed out; waiting for the job to return]");
            new CompleteRunCommand(run, null, node.getTime(), NEVER, reporter)
                    .reportEarlyFailure(RetryRules.hasAttemptLeft(run.task.definition(), run.claim.run()));
        }
    }

    private void releasePermit(TaskExecution run) {
        if (run.job.isLimited()) {
            run.job.addActiveRuns(-1);
            activeRuns.notifyCapacityFreed();
        }
    }
}
