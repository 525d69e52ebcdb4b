package io.github.dynamicscheduler.rules;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.Claim;

/** What a node can accept while it claims one batch. */
public interface ClaimCapacity {

    /** Whether a run of {@code task} could start soon. */
    boolean hasCapacityFor(TaskDefinition task);

    /** Counts a run of {@code task} as claimed. */
    void reserve(TaskDefinition task);

    /** Whether the run of {@code claim} has ended on this node, and its outcome is not stored yet. */
    boolean isCompleted(Claim claim);
}
