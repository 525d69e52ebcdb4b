package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.RunRepository.BY_POSITION;
import static io.github.dynamicscheduler.store.jdbc.RunRepository.OUTCOMES;
import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.INDEX_SCAN;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.HistoryStore;
import io.github.dynamicscheduler.store.Partitions;
import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.OrderBy;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.RunStatistics;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and prunes the run history and the run statistics. */
final class JdbcHistoryStore implements HistoryStore {

    private static final int MAX_TASKS_PER_QUERY = 100;

    private final SqlDialect dialect;
    private final TransactionRunner transactions;
    private final RunRepository runs;
    private final RunRetention retention;
    private final StatisticsRepository statistics;

    JdbcHistoryStore(
            SqlDialect dialect,
            TransactionRunner transactions,
            RunRepository runs,
            RunRetention retention,
            StatisticsRepository statistics) {
        this.dialect = dialect;
        this.transactions = transactions;
        this.runs = runs;
        this.retention = retention;
        this.statistics = statistics;
    }

    @Override
    public List<RunRecord> findRuns(
            @Nullable String taskId, @Nullable RunOutcome outcome, RunRecord.@Nullable Position before, int limit) {
        if (limit <= 0 || (taskId != null && !Table.isValidKey(taskId))) {
            return List.of();
        }
        Sql earlier = before == null ? null : RunRepository.buildBeforeCondition(before);
        if (taskId != null) {
            // upper() prevents a scan of the outcome index, which has the runs of all tasks.
            Sql condition = outcome == null
                    ? earlier
                    : Sql.of("upper(outcome) = ?", outcome.name()).and(earlier);
            return queryRuns(dialect.buildSelect(
                    runs.selectNewestOfTask(taskId, condition).limit(limit)));
        }
        Sql perOutcome = dialect.buildPerKeyQuery(
                outcome == null ? OUTCOMES : List.of(outcome.name()),
                limit,
                (key, keyLimit) -> runs.selectNewestWithOutcome(key, earlier).limit(keyLimit));
        OrderBy newestFirst = BY_POSITION.reversed();
        return queryRuns(dialect.buildSelect(
                Select.of("*", perOutcome).orderBy(newestFirst).limit(limit)));
    }

    @Override
    public Map<String, List<RunRecord>> findLatestRuns(Collection<String> taskIds, int limitPerTask) {
        List<String> ids = taskIds.stream()
                .filter(id -> limitPerTask > 0 && Table.isValidKey(id))
                .distinct()
                .toList();
        return Partitions.split(ids, MAX_TASKS_PER_QUERY).stream()
                .map(batch -> dialect.buildPerKeyQuery(
                        batch,
                        limitPerTask,
                        (id, limit) -> runs.selectNewestOfTask(id, null).limit(limit)))
                .flatMap(query -> queryRuns(query).stream())
                .sorted(RunRecord.NEWEST_FIRST)
                .collect(Collectors.groupingBy(RunRecord::taskId));
    }

    @Override
    public void pruneRuns(long before, int maxPerTask) {
        retention.deleteRunsBefore(before);
        retention.deleteExcessRuns(maxPerTask);
        statistics.deleteStatisticsBefore(before);
    }

    @Override
    public void addStatistics(Collection<RunStatistics> increments) {
        statistics.addStatistics(increments);
    }

    @Override
    public List<RunStatistics> findStatistics(long since) {
        return statistics.findStatistics(since);
    }

    private List<RunRecord> queryRuns(Sql query) {
        return transactions.runRead(INDEX_SCAN, session -> runs.queryRuns(session, query));
    }
}
