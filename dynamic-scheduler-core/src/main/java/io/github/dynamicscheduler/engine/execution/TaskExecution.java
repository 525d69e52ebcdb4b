package io.github.dynamicscheduler.engine.execution;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.engine.job.RegisteredJob;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.micrometer.observation.Observation;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The state of one attempt on this node, from its claim to its end. The {@link JobRunner} advances it, and any thread
 * may stop it. A window or a returned future leaves its worker and stays <em>detached</em>, with its claim and no thread.
 */
final class TaskExecution {

    final StoredTask task;
    final Claim claim;
    final RegisteredJob job;
    final long startDeadline;
    final DefaultJobContext context;

    long startedAt;
    Observation observation = Observation.NOOP;
    boolean jobInvoked;

    /** Whether a {@link ManualDriver} has stopped waiting for it. */
    boolean idleTimeoutExceeded;

    private final Executor backgroundExecutor;

    // Written under this lock, and read without it.
    private volatile @Nullable StopReason stopReason;
    private volatile @Nullable Runnable stopAction;

    // Guarded by this.
    private @Nullable Thread thread;
    private @Nullable RunTimeout timeout;
    private long closesAt;
    private boolean ended;
    private boolean failureReported;

    TaskExecution(
            StoredTask task,
            Claim claim,
            RegisteredJob job,
            long startDeadline,
            Executor backgroundExecutor,
            Function<TaskExecution, DefaultJobContext> contextFactory) {
        this.task = task;
        this.claim = claim;
        this.job = job;
        this.startDeadline = startDeadline;
        this.backgroundExecutor = backgroundExecutor;
        this.startedAt = claim.claimedAt();
        this.closesAt = claim.run().closesAt();
        this.context = contextFactory.apply(this);
    }

    /** Returns how long after it could have started it did. It could not start before its task's last edit. */
    long getLatenessMillis() {
        long editedAt = task.getEditedAt() > startedAt ? 0 : task.getEditedAt();
        return Math.max(0, startedAt - Math.max(claim.run().notBefore(), editedAt));
    }

    @Nullable
    StopReason getStopReason() {
        return stopReason;
    }

    synchronized boolean isOnCurrentThread() {
        return Thread.currentThread().equals(thread);
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    boolean isDetached() {
        return stopAction != null;
    }

    synchronized boolean isFailureReported() {
        return failureReported;
    }

    /** Whether its worker is inside the job, in a waiting state. */
    synchronized boolean isWaitingInJob() {
        Thread.State state = thread == null || !jobInvoked ? Thread.State.NEW : thread.getState();
        return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    }

    /** Binds the run to the current thread and starts {@code timeout}, unless the run has been stopped. */
    synchronized boolean tryStart(long now, @Nullable RunTimeout timeout) {
        if (stopReason != null) {
            return false;
        }
        this.startedAt = now;
        this.thread = Thread.currentThread();
        this.timeout = timeout;
        if (timeout != null) {
            timeout.start(closesAt);
        }
        return true;
    }

    /** Clears the interrupt flag, so that an interrupt for this run cannot reach the worker's next. */
    synchronized void unbindThread() {
        thread = null;
        Thread.interrupted();
    }

    /** Sets the {@code stopAction} that ends a detached run, and runs it if the run has been stopped. */
    synchronized void detach(Runnable stopAction) {
        this.stopAction = stopAction;
        if (stopReason != null) {
            backgroundExecutor.execute(stopAction);
        }
    }

    /** Applies the signal of this run's claim as it is now stored. */
    synchronized void applySignal(Claim current) {
        if (current.isCancelled()) {
            stop(StopReason.ofSignal(requireNonNull(current.signal())));
        } else if (!ended && current.signal() == Claim.Signal.MOVED) {
            closesAt = current.run().closesAt();
            if (timeout != null) {
                timeout.closeWindowAt(closesAt);
            }
        }
    }

    /**
     * Interrupts the job, cancels its future or closes its window. The run ends when that has taken effect.
     *
     * @return whether {@code reason} is the first, and so becomes the outcome
     */
    synchronized boolean stop(StopReason reason) {
        if (stopReason != null || ended) {
            return false;
        }
        stopReason = reason;
        if (thread != null && !isOnCurrentThread()) {
            thread.interrupt();
        }
        if (stopAction != null) {
            backgroundExecutor.execute(stopAction);
        }
        return true;
    }

    synchronized void recordCloseFailure(Throwable failure) {
        stopReason = requireNonNull(stopReason).withCloseFailure(failure);
    }

    /** Returns false if the run has ended, in which case its completion reports the failure. */
    synchronized boolean tryMarkFailureReported() {
        failureReported |= !ended;
        return !ended;
    }

    /** Returns false if the run had already ended. */
    synchronized boolean tryEnd() {
        if (ended) {
            return false;
        }
        ended = true;
        if (timeout != null) {
            timeout.cancel();
        }
        return true;
    }
}
