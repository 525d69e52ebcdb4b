package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.engine.support.StackTraces;
import io.github.dynamicscheduler.rules.CompletionRules;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.rules.RunCompletion;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.micrometer.observation.Observation;
import org.jspecify.annotations.Nullable;

/** Writes the outcome of a run, and then passes a failure to the error handler. */
final class CompleteRunCommand implements WriteCommand {

    private final RunReporter reporter;
    private final Claim claim;
    private final RunCompletion completion;
    private final @Nullable Throwable cause;
    private final long latenessMillis;
    private final boolean unreportedFailure;

    CompleteRunCommand(
            TaskExecution run, @Nullable Throwable thrown, long endedAt, long rerunAt, RunReporter reporter) {
        StopReason stop = run.getStopReason();
        if (stop == null && thrown != null) {
            stop = StopReason.ofFailure(thrown);
        }
        RunOutcome outcome = stop == null ? RunOutcome.SUCCEEDED : stop.outcome();
        this.reporter = reporter;
        this.claim = run.claim;
        this.cause = stop == null ? null : stop.selectCause(thrown);
        this.latenessMillis = run.getLatenessMillis();
        this.unreportedFailure =
                (outcome == RunOutcome.FAILED || outcome == RunOutcome.TIMED_OUT) && !run.isFailureReported();
        String reason = stop == null ? null : stop.message();
        RunRecord record = claim.run()
                .toRecord(
                        run.task.definition(),
                        claim.node(),
                        run.startedAt,
                        Math.max(run.startedAt, endedAt),
                        outcome,
                        reason)
                .withDetails(cause == null ? null : StackTraces.formatTrace(cause), run.context.getOutput());
        this.completion = new RunCompletion(
                record, stop != null && stop.aborted() ? rerunAt : NEVER, run.context.getUnsavedCheckpoint());
    }

    void reportEnd(Observation observation) {
        reporter.reportEnd(completion.record(), observation, cause, unreportedFailure);
    }

    /** Reports the timeout of a run that has not ended, without writing anything. */
    void reportEarlyFailure(boolean willRetry) {
        reporter.logFailure(completion.record(), cause);
        reporter.notifyErrorHandler(completion.record(), willRetry, requireNonNull(cause));
    }

    @Override
    public String getTaskId() {
        return completion.record().taskId();
    }

    @Override
    public Claim getReleasedClaim() {
        return claim;
    }

    @Override
    public long getLatenessMillis(RunRecord record) {
        return record.key() == claim.run().key() ? latenessMillis : 0;
    }

    @Override
    public TaskUpdate applyTo(StoredTask task, RuleContext context) {
        return CompletionRules.completeRun(task, claim, completion, context);
    }

    /** A retried or late write finds its claim gone, and still reports the failure. */
    @Override
    public void onWritten(TaskUpdate update) {
        reporter.logCompletion(completion.record());
        if (unreportedFailure) {
            boolean willRetry =
                    update.task() != null && update.task().hasRun(claim.run().key());
            reporter.notifyErrorHandler(completion.record(), willRetry, requireNonNull(cause));
        }
    }
}
