package io.github.dynamicscheduler.engine.lifecycle;

import io.github.dynamicscheduler.engine.event.ListenerNotifier;
import io.github.dynamicscheduler.engine.registry.TaskQueryService;
import io.github.dynamicscheduler.rules.OneOffRules;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Notifies the listeners of each overdue task, once for each due time. */
public final class OverdueTaskReporter implements MaintenanceLoop.LeaderTask {

    private static final int MAX_TASK_COUNT = 1_000;

    private final TaskStore tasks;
    private final TaskQueryService queries;
    private final ListenerNotifier notifier;
    private final long overdueAfterMillis;
    private Map<String, Long> reportedDueTimes = Map.of();

    public OverdueTaskReporter(
            TaskStore tasks, TaskQueryService queries, ListenerNotifier notifier, long overdueAfterMillis) {
        this.tasks = tasks;
        this.queries = queries;
        this.notifier = notifier;
        this.overdueAfterMillis = overdueAfterMillis;
    }

    @Override
    public long getIntervalMillis() {
        return overdueAfterMillis / 2;
    }

    @Override
    public void runTask(long now) {
        long threshold = now - overdueAfterMillis;
        Map<String, Long> dueTimes = new HashMap<>();
        for (StoredTask task :
                tasks.listTasks(new TaskFilter(null, null, null, null, null, threshold, false), null, MAX_TASK_COUNT)) {
            if (OneOffRules.getWaitStart(task.definition(), task.getEditedAt(), task.getDueTime()) <= threshold) {
                dueTimes.put(task.getId(), task.getDueTime());
                if (!Objects.equals(reportedDueTimes.get(task.getId()), task.getDueTime())) {
                    notifier.notifyTaskOverdue(queries.createStatus(task));
                }
            }
        }
        reportedDueTimes = dueTimes;
    }
}
