package io.github.dynamicscheduler.store.model;

import io.github.dynamicscheduler.TaskState;
import org.jspecify.annotations.Nullable;

/**
 * Selects tasks. A null criterion matches everything.
 *
 * @param idPrefix the text that ids start with
 * @param job the job's name
 * @param state the state
 * @param source the source's name
 * @param flag a flag that tasks have
 * @param dueBefore a time that {@link StoredTask#getDueTime()} is before
 * @param includeRetired whether retired tasks match too
 */
public record TaskFilter(
        @Nullable String idPrefix,
        @Nullable String job,
        @Nullable TaskState state,
        @Nullable String source,
        @Nullable TaskFlag flag,
        @Nullable Long dueBefore,
        boolean includeRetired) {

    /** Every visible task. */
    public static final TaskFilter ALL = new TaskFilter(null, null, null, null, null, null, false);

    /** Every task with {@code flag}, even a retired one. */
    public static TaskFilter ofFlag(TaskFlag flag) {
        return new TaskFilter(null, null, null, null, flag, null, true);
    }

    /** Every task of a source, even a retired one. */
    public static TaskFilter ofSource(String source) {
        return new TaskFilter(null, null, null, source, null, null, true);
    }

    /** Whether a task is selected. */
    public boolean matches(StoredTask task) {
        return (includeRetired || !task.isRetired())
                && (idPrefix == null || task.getId().startsWith(idPrefix))
                && (job == null || job.equals(task.definition().job()))
                && (state == null || state == task.getState())
                && (source == null || source.equals(task.getSource()))
                && (flag == null || task.hasFlag(flag))
                && (dueBefore == null || task.getDueTime() < dueBefore);
    }
}
