package io.github.dynamicscheduler.store;

import io.github.dynamicscheduler.JobHandler;
import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Computes the update of a task while the store holds its lock. It must be fast and must not call the store. The only
 * application code that it calls is a {@link WorkCalendar}, and a {@link JobHandler#check}.
 */
@FunctionalInterface
public interface TaskMutation {

    /** The {@code task} is null if none has this id. */
    TaskUpdate apply(String id, @Nullable StoredTask task);

    /** Returns a mutation that applies {@code rule} to a task that exists, and does nothing otherwise. */
    static TaskMutation ifPresent(Function<StoredTask, TaskUpdate> rule) {
        return (id, task) -> task == null ? TaskUpdate.of(id, null) : rule.apply(task);
    }
}
