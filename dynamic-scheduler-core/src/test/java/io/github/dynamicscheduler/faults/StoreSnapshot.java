package io.github.dynamicscheduler.faults;

import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The contents of the store after all nodes have stopped. */
record StoreSnapshot(Map<String, StoredTask> tasks, List<RunRecord> history) {

    static StoreSnapshot from(Store store) {
        Map<String, StoredTask> tasks = new HashMap<>();
        store.getTaskStore()
                .forEachTask(
                        new TaskFilter(null, null, null, null, null, null, true),
                        task -> tasks.put(task.getId(), task));
        List<RunRecord> history = new ArrayList<>();
        RunRecord.Position last = null;
        while (history.addAll(store.getHistoryStore().findRuns(null, null, last, 5_000))) {
            last = history.getLast().getPosition();
        }
        return new StoreSnapshot(tasks, history);
    }
}
