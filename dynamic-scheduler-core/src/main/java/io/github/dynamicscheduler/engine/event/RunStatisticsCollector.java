package io.github.dynamicscheduler.engine.event;

import io.github.dynamicscheduler.store.HistoryStore;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.RunStatistics;
import io.github.dynamicscheduler.store.model.StoredTask;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums runs by minute and outcome until they are flushed to the store. */
public final class RunStatisticsCollector implements RunRecordListener {

    private static final long MINUTE_MILLIS = 60_000;

    private final HistoryStore history;
    private final List<RunStatistics> pending = new ArrayList<>();

    public RunStatisticsCollector(HistoryStore history) {
        this.history = history;
    }

    @Override
    public synchronized void onRunRecorded(RunRecord record, @Nullable StoredTask task, long latenessMillis) {
        long minute = record.endedAt() - Math.floorMod(record.endedAt(), MINUTE_MILLIS);
        RunStatistics run = new RunStatistics(minute, record.outcome(), 1, latenessMillis, latenessMillis);
        for (int i = pending.size() - 1; i >= 0; i--) {
            if (pending.get(i).minute() == minute && pending.get(i).outcome() == run.outcome()) {
                pending.set(i, pending.get(i).merge(run));
                return;
            }
        }
        pending.add(run);
    }

    /** A failed write is not retried, since it may have committed and would then be counted twice. */
    public void flush() {
        List<RunStatistics> batch;
        synchronized (this) {
            batch = List.copyOf(pending);
            pending.clear();
        }
        if (!batch.isEmpty()) {
            history.addStatistics(batch);
        }
    }
}
