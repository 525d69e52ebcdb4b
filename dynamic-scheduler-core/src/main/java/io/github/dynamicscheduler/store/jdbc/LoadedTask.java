package io.github.dynamicscheduler.store.jdbc;

import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.text.Text;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataRetrievalFailureException;

/**
 * A row that was read from the task table.
 *
 * @param id the task's id
 * @param rowLocator identifies the row for an update while it is locked
 * @param queueKey the value of the column {@code queue}
 * @param dueAt the value of the column {@code due_at}, if it is not null
 * @param task the task, or null if this node cannot decode the row
 */
record LoadedTask(
        String id,
        String rowLocator,
        String queueKey,
        long dueAt,
        @Nullable StoredTask task) {

    static List<StoredTask> getReadableTasks(List<LoadedTask> rows) {
        return rows.stream().map(LoadedTask::task).filter(Objects::nonNull).toList();
    }

    StoredTask requireTask() {
        if (task == null) {
            throw new DataRetrievalFailureException("The row of task " + Text.quote(id)
                    + " cannot be read. The log has the cause. Repair or delete the row in the database.");
        }
        return task;
    }
}
