package io.github.dynamicscheduler.engine.execution;

import io.github.dynamicscheduler.rules.CompletionRules;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import org.jspecify.annotations.Nullable;

/** One write by one run. It may be applied more than once, which the fence of its claim makes harmless. */
sealed interface WriteCommand permits CompleteRunCommand, DefaultJobContext, WriteCommand.ReleaseClaim {

    String getTaskId();

    TaskUpdate applyTo(StoredTask task, RuleContext context);

    /** Called after the commit, and before the update's records are published. */
    default void onWritten(TaskUpdate update) {}

    /** Returns the claim that this write releases, if any. */
    default @Nullable Claim getReleasedClaim() {
        return null;
    }

    default long getLatenessMillis(RunRecord record) {
        return 0;
    }

    /** Releases the claim of a run that did not start. */
    record ReleaseClaim(String taskId, Claim claim) implements WriteCommand {

        @Override
        public String getTaskId() {
            return taskId;
        }

        @Override
        public Claim getReleasedClaim() {
            return claim;
        }

        @Override
        public TaskUpdate applyTo(StoredTask task, RuleContext context) {
            return CompletionRules.releaseClaim(task, claim, context);
        }
    }
}
