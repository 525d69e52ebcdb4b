package io.github.dynamicscheduler.engine.support;

import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link TaskMutation} that is given a new {@link RuleContext} for each task, once that task is locked. */
@FunctionalInterface
public interface TaskRule {

    TaskUpdate apply(String id, @Nullable StoredTask task, RuleContext context);

    /** Returns a rule that applies {@code rule} to a task that exists, and does nothing otherwise. */
    static TaskRule ifPresent(BiFunction<StoredTask, RuleContext, TaskUpdate> rule) {
        return (id, task, context) -> task == null ? TaskUpdate.of(id, null) : rule.apply(task, context);
    }

    default TaskMutation toMutation(Supplier<RuleContext> contexts) {
        return (id, task) -> apply(id, task, contexts.get());
    }
}
