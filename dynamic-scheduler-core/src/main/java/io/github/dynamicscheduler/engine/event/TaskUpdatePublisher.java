package io.github.dynamicscheduler.engine.event;

import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Passes each committed edit to one listener, and each new history record to several, in order. */
public final class TaskUpdatePublisher {

    private final Consumer<StoredTask> editListener;
    private final RunRecordListener[] recordListeners;

    public TaskUpdatePublisher(Consumer<StoredTask> editListener, RunRecordListener... recordListeners) {
        this.editListener = editListener;
        this.recordListeners = recordListeners.clone();
    }

    public void publishEdits(List<TaskUpdate> updates) {
        for (int i = 0; i < updates.size(); i++) {
            TaskUpdate update = updates.get(i);
            if (update.task() != null) {
                editListener.accept(update.task());
            }
            publishRecords(update, _ -> 0);
        }
    }

    public void publishRecords(TaskUpdate update, ToLongFunction<RunRecord> lateness) {
        for (int i = 0; i < update.records().size(); i++) {
            RunRecord record = update.records().get(i);
            long latenessMillis = lateness.applyAsLong(record);
            for (RunRecordListener listener : recordListeners) {
                listener.onRunRecorded(record, update.task(), latenessMillis);
            }
        }
    }
}
