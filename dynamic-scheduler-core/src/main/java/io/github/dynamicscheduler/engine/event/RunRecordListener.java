package io.github.dynamicscheduler.engine.event;

import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import org.jspecify.annotations.Nullable;

/** A component that reacts to new history records, on the thread that committed them. It must not block. */
public interface RunRecordListener {

    /** Called when {@code record} has been added to the history, with its task as of that commit. */
    void onRunRecorded(RunRecord record, @Nullable StoredTask task, long latenessMillis);
}
