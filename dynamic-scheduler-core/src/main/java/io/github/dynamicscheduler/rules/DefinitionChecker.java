package io.github.dynamicscheduler.rules;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskDefinition;

/** Validates definitions against a node's jobs, calendars and defaults. */
public interface DefinitionChecker {

    /** Returns the definition with the default zone and dialect where it has none. */
    TaskDefinition resolve(TaskDefinition definition);

    /** Throws an {@link InvalidTaskException} if the definition cannot be used. */
    void check(TaskDefinition definition);

    /** Returns a checker that always throws {@code problem}, for a fault that is outside the definition itself. */
    default DefinitionChecker withProblem(InvalidTaskException problem) {
        return new DefinitionChecker() {
            @Override
            public TaskDefinition resolve(TaskDefinition definition) {
                return DefinitionChecker.this.resolve(definition);
            }

            @Override
            public void check(TaskDefinition definition) {
                throw problem;
            }
        };
    }
}
