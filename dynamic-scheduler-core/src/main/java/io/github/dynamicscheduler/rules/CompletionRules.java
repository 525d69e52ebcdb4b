package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.RunOutput;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The writes of a run to its task. Each is fenced: if the task no longer has the run's claim, nothing changes. */
public final class CompletionRules {

    private CompletionRules() {}

    /** Records a run, releases its claim, and queues its next attempt if it has one. */
    public static TaskUpdate completeRun(
            StoredTask stored, Claim claim, RunCompletion completion, RuleContext context) {
        return applyFenced(stored, claim, context, (task, current) -> {
            if (task.definition.overlap() == Overlap.SKIP) {
                // If every worker was busy, no node has evaluated the times that came due during the run.
                ClaimRules.fireDueTimes(task, completion.record().endedAt() - 1);
            }
            recordCompletion(task, current, completion);
        });
    }

    /** Releases a claim whose run never started, so that any node can claim it. */
    public static TaskUpdate releaseClaim(StoredTask stored, Claim claim, RuleContext context) {
        return applyFenced(stored, claim, context, (task, current) -> {
            task.claims = ImmutableCopies.remove(task.claims, current);
            if (current.isCancelled() || current.isDisowned()) {
                RunOutcome outcome = current.isCancelled() ? RunOutcome.CANCELLED : RunOutcome.SKIPPED;
                task.discardRun(
                        current.run(), outcome, requireNonNull(current.signal()).getReason());
            } else {
                task.pendingRuns = ImmutableCopies.prepend(task.pendingRuns, current.run());
                DefinitionRules.discardObsoleteRuns(task);
            }
        });
    }

    /** Stores the output and checkpoint of a run in progress. */
    public static TaskUpdate saveOutput(
            StoredTask stored,
            Claim claim,
            @Nullable RunOutput output,
            @Nullable String checkpoint,
            RuleContext context) {
        return applyFenced(stored, claim, context, (task, current) -> {
            task.replaceClaims(other -> other.id() == current.id(), other -> other.withOutput(output));
            saveCheckpoint(task, current.isDisowned() ? null : checkpoint);
        });
    }

    /** Records as lost what {@code deadNodes} had claimed by {@code claimedBy}, and removes their triggers. */
    public static TaskUpdate recoverClaims(
            StoredTask stored, Set<String> deadNodes, long claimedBy, RuleContext context) {
        MutableTask task = new MutableTask(stored, context);
        long now = context.now();
        for (Claim claim : stored.getClaims()) {
            if (deadNodes.contains(claim.node()) && claim.claimedAt() <= claimedBy) {
                String reason = "Its node stopped renewing its lease.";
                RunRecord record = claim.run()
                        .toRecord(stored.definition(), claim.node(), claim.claimedAt(), now, RunOutcome.LOST, reason)
                        .withDetails(null, claim.output());
                task.selectTriggerOf(claim);
                recordCompletion(task, claim, new RunCompletion(record, now, null));
            }
        }
        NodeScopeRules.removeTriggers(task, deadNodes);
        return task.toUpdate();
    }

    private static TaskUpdate applyFenced(
            StoredTask stored, Claim claim, RuleContext context, BiConsumer<MutableTask, Claim> write) {
        MutableTask task = new MutableTask(stored, context);
        Claim current = task.selectTriggerOf(claim);
        if (current == null) {
            return TaskUpdate.of(stored.getId(), stored);
        }
        write.accept(task, current);
        return task.toUpdate();
    }

    private static void recordCompletion(MutableTask task, Claim claim, RunCompletion completion) {
        RunRecord record = completion.record();
        task.claims = ImmutableCopies.remove(task.claims, claim);
        task.addRecord(record);
        if (!claim.isDisowned()) {
            saveCheckpoint(task, completion.checkpoint());
            task.executionState = task.executionState.withResult(record);
            PendingRun next =
                    claim.isCancelled() || task.isRetired() ? null : createNextAttempt(task, claim.run(), completion);
            if (next != null) {
                task.pendingRuns = ImmutableCopies.prepend(task.pendingRuns, next);
            }
        }
        task.scheduleNextDelay(record.endedAt());
    }

    private static @Nullable PendingRun createNextAttempt(MutableTask task, PendingRun run, RunCompletion completion) {
        RunRecord record = completion.record();
        if (completion.rerunAt() != NEVER) {
            return task.isSharedTrigger() ? RetryRules.createRerun(task.definition, run, completion.rerunAt()) : null;
        }
        return record.outcome().isFailure() ? RetryRules.createRetry(task.definition, run, record.endedAt()) : null;
    }

    private static void saveCheckpoint(MutableTask task, @Nullable String checkpoint) {
        if (checkpoint != null) {
            task.executionState = task.executionState.withCheckpoint(checkpoint);
        }
    }
}
