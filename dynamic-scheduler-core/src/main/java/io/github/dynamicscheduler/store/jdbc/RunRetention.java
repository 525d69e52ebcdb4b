package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.RunRepository.OUTCOMES;
import static io.github.dynamicscheduler.store.jdbc.RunRepository.OUTCOME_ORDER;
import static io.github.dynamicscheduler.store.jdbc.RunRepository.TASK_ORDER;
import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.INDEX_SCAN;

import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.OrderBy;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.RunRecord;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;

/** Deletes the run records that exceed the maximum age, or the maximum count for their task. */
final class RunRetention {

    private static final int DELETE_BATCH_SIZE = 1_000;
    private static final int COUNT_BATCH_SIZE = 20_000;
    private static final int MAX_COUNT_BATCHES = 25;

    private final Table<RunRecord> table;
    private final SqlDialect dialect;
    private final TransactionRunner transactions;
    private final RunRepository runs;

    /** The id of the last task whose runs were counted, or null to start from the first. */
    private volatile @Nullable String countCursor;

    RunRetention(Table<RunRecord> table, SqlDialect dialect, TransactionRunner transactions, RunRepository runs) {
        this.table = table;
        this.dialect = dialect;
        this.transactions = transactions;
        this.runs = runs;
    }

    void deleteRunsBefore(long before) {
        Function<Object, Sql> expired =
                outcome -> runs.buildOutcomeCondition(outcome).and("started_at < ?", before);
        Select oldest = Select.of("outcome", table.getIndex("outcome"))
                .orderBy(OUTCOME_ORDER)
                .limit(1);
        Sql outcomes = dialect.buildPerKeyQuery(OUTCOMES, 1, (outcome, _) -> oldest.where(expired.apply(outcome)));
        runQuery(outcomes, (row, _) -> row.getString(1))
                .forEach(outcome -> deleteRuns(expired.apply(outcome), OUTCOME_ORDER));
    }

    /** Counting a large history on every call would be too slow, so each call continues from {@link #countCursor}. */
    void deleteExcessRuns(int maxPerTask) {
        for (int i = 0; i < MAX_COUNT_BATCHES && !Thread.currentThread().isInterrupted(); i++) {
            List<Map.Entry<String, Integer>> runCounts = countNextBatch();
            boolean lastBatch = runCounts.stream().mapToInt(Map.Entry::getValue).sum() < COUNT_BATCH_SIZE;
            // The last task of a full batch may have more runs than were counted.
            String partlyCountedId = lastBatch ? null : runCounts.getLast().getKey();
            for (Map.Entry<String, Integer> runCount : runCounts) {
                if (runCount.getValue() > maxPerTask || runCount.getKey().equals(partlyCountedId)) {
                    trimRuns(runCount.getKey(), maxPerTask);
                }
            }
            countCursor = partlyCountedId;
            if (lastBatch) {
                return;
            }
        }
    }

    private List<Map.Entry<String, Integer>> countNextBatch() {
        String cursor = countCursor;
        Sql batch = dialect.buildSelect(Select.of("task_id", table.getPrimaryKey())
                .where(table.buildNamespaceCondition()
                        .and("task_id > ?", cursor == null ? null : dialect.bindId(cursor)))
                .orderBy(OrderBy.of("task_id").withFixedColumns("namespace"))
                .limit(COUNT_BATCH_SIZE));
        return runQuery(
                Sql.of("select task_id, count(*) from (?) batch group by task_id order by task_id", batch),
                (row, _) -> Map.entry(row.getString(1), row.getInt(2)));
    }

    private void trimRuns(String taskId, int retainedCount) {
        Sql ofTask = runs.buildTaskCondition(taskId);
        Sql newestExcess = dialect.buildSelect(Select.of("started_at, run_key, attempt", table.getPrimaryKey())
                .where(ofTask)
                .orderBy(TASK_ORDER.reversed())
                .limit(1)
                .offset(retainedCount));
        runQuery(newestExcess, (row, _) -> new RunRecord.Position(row.getLong(1), row.getLong(2), row.getInt(3) + 1))
                .forEach(end -> deleteRuns(ofTask.and(RunRepository.buildBeforeCondition(end)), TASK_ORDER));
    }

    private void deleteRuns(Sql condition, OrderBy order) {
        Sql delete = dialect.buildLimitedDelete(table, condition, order, DELETE_BATCH_SIZE);
        transactions.runBatches(DELETE_BATCH_SIZE, session -> session.update(delete));
    }

    private <T> List<T> runQuery(Sql query, RowMapper<T> mapper) {
        return transactions.runIndependently(INDEX_SCAN, session -> session.query(query, mapper));
    }
}
