package io.github.dynamicscheduler.store.model;

import io.github.dynamicscheduler.TaskDefinition;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The link from a task to the source that lists it.
 *
 * @param source the source's name
 * @param sourceDefinition the source's last valid definition or, if there is none, its current one
 * @param overrides the keys whose effective value comes from an edit
 * @param problem why the source's current definition is invalid, if it is
 * @param valid whether the effective definition is valid
 */
public record SourceBinding(
        String source,
        TaskDefinition sourceDefinition,
        Set<String> overrides,
        @Nullable String problem,
        boolean valid) {

    public SourceBinding withProblem(@Nullable String problem) {
        return new SourceBinding(source, sourceDefinition, overrides, problem, valid);
    }
}
