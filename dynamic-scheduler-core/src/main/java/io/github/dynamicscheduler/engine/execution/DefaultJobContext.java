package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.engine.event.RunSnapshot;
import io.github.dynamicscheduler.engine.support.DeferredActions;
import io.github.dynamicscheduler.engine.support.TimerQueue;
import io.github.dynamicscheduler.rules.CompletionRules;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.model.RunOutput;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.store.model.Timestamps;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** A job's view of its {@link TaskExecution}. It buffers the job's output, and writes that at most once a second. */
final class DefaultJobContext implements JobContext, WriteCommand {

    private static final long WRITE_INTERVAL_MILLIS = 1_000;

    /** With this delay, the output of a short job is written only with its outcome. */
    private static final long WRITE_DELAY_MILLIS = 100;

    private final TaskExecution run;
    private final OutcomeWriter writer;
    private final TimerQueue timers;

    // Written under this lock. Most runs have no output, and the volatile fields let them end without the lock.
    private volatile @Nullable RunLog log;
    private volatile TaskRun.@Nullable Progress progress;
    private volatile @Nullable String checkpoint;
    private volatile boolean checkpointUnsaved;
    private boolean writeScheduled;
    private long nextWriteTime;

    DefaultJobContext(TaskExecution run, OutcomeWriter writer, TimerQueue timers) {
        this.run = run;
        this.writer = writer;
        this.timers = timers;
    }

    @Override
    public String taskId() {
        return run.task.getId();
    }

    @Override
    public String job() {
        return run.task.definition().job();
    }

    @Override
    public String runId() {
        return RunSnapshot.formatId(run.claim.run().key(), attempt());
    }

    @Override
    public Instant scheduledAt() {
        return Instant.ofEpochMilli(run.claim.run().scheduledAt());
    }

    @Override
    public ZoneId zone() {
        return run.task.definition().zone().orElseThrow();
    }

    @Override
    public int attempt() {
        return run.claim.run().attempt();
    }

    @Override
    public Map<String, String> params() {
        return run.task.definition().params();
    }

    @Override
    public Optional<Instant> lastSuccess() {
        return Timestamps.toInstant(run.task.executionState().lastSuccess());
    }

    @Override
    public boolean isCancelled() {
        StopReason stop = run.getStopReason();
        return stop != null && stop.outcome() != RunOutcome.SUCCEEDED;
    }

    @Override
    public void fail(Throwable cause) {
        run.stop(StopReason.ofFailure(cause));
    }

    @Override
    public synchronized Optional<String> checkpoint() {
        return Optional.ofNullable(
                checkpoint != null ? checkpoint : run.task.executionState().checkpoint());
    }

    /** In a transaction it is written after the commit, so that the job neither locks its task nor needs two connections. */
    @Override
    public void checkpoint(String value) {
        Assert.isTrue(
                value.length() <= MAX_CHECKPOINT_LENGTH,
                "A checkpoint has at most " + MAX_CHECKPOINT_LENGTH + " characters. Save a key to the data instead.");
        DeferredActions transaction = writer.findTransaction();
        if (transaction != null) {
            transaction.runOnCommit(() -> {
                setCheckpoint(value);
                requestWrite();
            });
        } else {
            setCheckpoint(value);
            Assert.state(
                    isClaimHeld(writer.writeNow(this)),
                    "The checkpoint was not saved: this run has ended or lost its claim");
        }
    }

    @Override
    public synchronized void progress(long done, long total) {
        progress = new TaskRun.Progress(done, total);
        scheduleWrite();
    }

    @Override
    public synchronized void log(String line) {
        if (log == null) {
            log = new RunLog();
        }
        log.addLine(String.valueOf(line));
        scheduleWrite();
    }

    @Override
    public String getTaskId() {
        return taskId();
    }

    @Override
    public TaskUpdate applyTo(StoredTask task, RuleContext context) {
        return CompletionRules.saveOutput(task, run.claim, getOutput(), getUnsavedCheckpoint(), context);
    }

    @Override
    public void onWritten(TaskUpdate update) {
        if (isClaimHeld(update)) {
            markCheckpointSaved(requireNonNull(update.task()).executionState().checkpoint());
        } else {
            run.stop(StopReason.CLAIM_LOST);
        }
    }

    /** Writes the output without delay. That also verifies the claim, and stops the run if it is lost. */
    void requestWrite() {
        writer.enqueue(this, IMMEDIATELY);
    }

    @Nullable
    RunOutput getOutput() {
        if (log == null && progress == null) {
            return null;
        }
        synchronized (this) {
            return new RunOutput(progress, log == null ? List.of() : log.getLines());
        }
    }

    @Nullable
    String getUnsavedCheckpoint() {
        return checkpointUnsaved ? checkpoint : null;
    }

    private boolean isClaimHeld(TaskUpdate update) {
        return update.task() != null
                && update.task().getClaims().stream().anyMatch(claim -> claim.id() == run.claim.id());
    }

    private synchronized void setCheckpoint(String value) {
        checkpoint = value;
        checkpointUnsaved = true;
    }

    private synchronized void markCheckpointSaved(@Nullable String value) {
        if (Objects.equals(checkpoint, value)) {
            checkpointUnsaved = false;
        }
    }

    private void scheduleWrite() {
        if (!writeScheduled) {
            writeScheduled = true;
            timers.schedule(Math.max(nextWriteTime, timers.getTime() + WRITE_DELAY_MILLIS), this::runScheduledWrite);
        }
    }

    private void runScheduledWrite() {
        synchronized (this) {
            writeScheduled = false;
            nextWriteTime = timers.getTime() + WRITE_INTERVAL_MILLIS;
        }
        if (!run.hasEnded()) {
            requestWrite();
        }
    }
}
