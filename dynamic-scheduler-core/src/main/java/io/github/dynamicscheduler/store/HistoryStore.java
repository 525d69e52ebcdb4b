package io.github.dynamicscheduler.store;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.RunStatistics;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and trims the records that {@link TaskUpdate}s added. Scheduling never depends on it. */
public interface HistoryStore {

    /**
     * Records, newest first.
     *
     * @param taskId the task, or null for all
     * @param outcome the outcome, or null for all
     * @param before the position that they precede, or null to start from the newest
     */
    List<RunRecord> findRuns(
            @Nullable String taskId, @Nullable RunOutcome outcome, RunRecord.@Nullable Position before, int limit);

    /** The newest records of each of these tasks, newest first. A task with none may be left out. */
    Map<String, List<RunRecord>> findLatestRuns(Collection<String> taskIds, int limitPerTask);

    /** Deletes, in batches, what is older than {@code before}, and each task's records beyond {@code maxPerTask}. */
    void pruneRuns(long before, int maxPerTask);

    /** Adds to the statistics of these minutes. */
    void addStatistics(Collection<RunStatistics> statistics);

    /** Returns the statistics from {@code since} on, one for each minute and outcome, in no particular order. */
    List<RunStatistics> findStatistics(long since);
}
