package io.github.dynamicscheduler.rules;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.SourceBinding;
import io.github.dynamicscheduler.store.model.StoredTask;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A task without its runs.
 *
 * @param definition the definition that applies, with its overrides and defaults
 * @param binding what its source lists, or null if it has no source
 */
public record EffectiveDefinition(
        TaskDefinition definition, @Nullable SourceBinding binding) {

    /** Whether {@code task} is visible and already has this definition and binding. */
    public boolean isAppliedTo(@Nullable StoredTask task) {
        return StoredTask.isVisible(task)
                && definition.equals(task.definition())
                && Objects.equals(binding, task.binding());
    }

    EffectiveDefinition withProblem(@Nullable String problem) {
        return new EffectiveDefinition(definition, requireNonNull(binding).withProblem(problem));
    }
}
