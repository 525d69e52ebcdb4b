package io.github.dynamicscheduler.store.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a rule for one task.
 *
 * @param id the task's id
 * @param task what to store: the instance that the rule was given if nothing changes, or null for no task
 * @param records what to add to the history
 * @param newClaim the run that this node may now start, if any
 */
public record TaskUpdate(
        String id,
        @Nullable StoredTask task,
        List<RunRecord> records,
        @Nullable Claim newClaim) {

    /** Creates an update with no record and no claim. */
    public static TaskUpdate of(String id, @Nullable StoredTask task) {
        return new TaskUpdate(id, task, List.of(), null);
    }

    /** Combines this update with the result of {@code rule} on its task. */
    public TaskUpdate andThen(Function<StoredTask, TaskUpdate> rule) {
        TaskUpdate next = rule.apply(requireNonNull(task));
        return new TaskUpdate(
                id,
                next.task,
                Stream.concat(records.stream(), next.records.stream()).toList(),
                next.newClaim);
    }
}
