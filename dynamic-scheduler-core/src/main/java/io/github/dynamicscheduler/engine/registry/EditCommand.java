package io.github.dynamicscheduler.engine.registry;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.rules.DefinitionChecker;
import io.github.dynamicscheduler.rules.DefinitionRules;
import io.github.dynamicscheduler.rules.EffectiveDefinition;
import io.github.dynamicscheduler.rules.OverrideRules;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.rules.RunControlRules;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A caller's change to a task's definition.
 *
 * @param change computes the new definition from the old
 * @param pause whether it is a pause
 * @param cancel whether the task's runs are cancelled in the same update
 * @param expectedRevision the revision that the task must have, if any
 */
record EditCommand(
        UnaryOperator<TaskDefinition> change,
        boolean pause,
        boolean cancel,
        @Nullable Long expectedRevision) {

    static final EditCommand PAUSE = new EditCommand(task -> task.withEnabled(false), true, false, null);
    static final EditCommand RESUME = of(task -> task.withEnabled(true));

    static EditCommand of(UnaryOperator<TaskDefinition> change) {
        return new EditCommand(change, false, false, null);
    }

    EditCommand withCancel() {
        return new EditCommand(change, pause, true, expectedRevision);
    }

    void checkRevision(StoredTask task) {
        if (expectedRevision != null && expectedRevision != task.revision()) {
            throw createStaleException(
                    task.getId(), "has revision " + task.revision() + ", expected " + expectedRevision);
        }
    }

    static TaskConflictException createStaleException(String id, String conflict) {
        return new TaskConflictException(id, conflict + ". Read it again and repeat the edit.");
    }

    /** Applies this edit without writing to the task's source. */
    TaskUpdate applyInStore(StoredTask task, DefinitionChecker checker, RuleContext context) {
        return apply(
                task, OverrideRules.applyEdit(task, change.apply(task.definition()), pause, checker), UNSET, context);
    }

    /** Gives {@code task} the definition that this edit produced. A restart also reopens the window that it closes. */
    TaskUpdate apply(StoredTask task, EffectiveDefinition edited, long staleBefore, RuleContext context) {
        if (!cancel) {
            return DefinitionRules.defineTask(task, edited, staleBefore, context);
        }
        return RunControlRules.cancelRuns(task, context)
                .andThen(cancelled -> DefinitionRules.defineTask(cancelled, edited, staleBefore, context))
                .andThen(defined -> RunControlRules.reopenWindow(defined, context));
    }
}
