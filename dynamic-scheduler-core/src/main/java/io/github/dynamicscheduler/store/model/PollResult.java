package io.github.dynamicscheduler.store.model;

import java.util.List;

/**
 * The result of a node's poll.
 *
 * @param nextDueTime the earliest {@link StoredTask#getDueTime()} among the tasks of its jobs, or {@link Timestamps#NEVER}
 * @param watchedTasks every task, of any job, that has {@link TaskFlag#WATCHED}
 */
public record PollResult(long nextDueTime, List<StoredTask> watchedTasks) {}
