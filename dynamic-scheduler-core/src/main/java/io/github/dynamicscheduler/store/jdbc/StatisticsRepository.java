package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.AUTO_COMMIT;
import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.TRANSACTION;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofKey;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofNumber;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.RunStatistics;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** The run statistics: one row for each minute and outcome, which every node increments. */
final class StatisticsRepository {

    static final List<Table.Column<RunStatistics>> COLUMNS = List.of(
            ofNumber("minute_at", RunStatistics::minute),
            ofKey("outcome", statistics -> statistics.outcome().name()),
            ofNumber("runs", RunStatistics::runCount),
            ofNumber("total_lateness", RunStatistics::totalLateness),
            ofNumber("max_lateness", RunStatistics::maxLateness));

    private final Table<RunStatistics> table;
    private final SqlDialect dialect;
    private final TransactionRunner transactions;

    StatisticsRepository(Table<RunStatistics> table, SqlDialect dialect, TransactionRunner transactions) {
        this.table = table;
        this.dialect = dialect;
        this.transactions = transactions;
    }

    void addStatistics(Collection<RunStatistics> increments) {
        List<RunStatistics> inLockOrder = increments.stream()
                .sorted(Comparator.comparingLong(RunStatistics::minute).thenComparing(RunStatistics::outcome))
                .toList();
        if (!inLockOrder.isEmpty()) {
            transactions.runIndependently(TRANSACTION, session -> {
                inLockOrder.forEach(increment -> incrementRow(session, increment));
                return true;
            });
        }
    }

    private void incrementRow(SqlSession session, RunStatistics increment) {
        Sql update = Sql.of(
                "update " + table.name() + " set runs = runs + ?, total_lateness = total_lateness + ?,"
                        + " max_lateness = greatest(max_lateness, ?) where namespace = ? and minute_at = ? and outcome = ?",
                increment.runCount(),
                increment.totalLateness(),
                increment.maxLateness(),
                table.namespace(),
                increment.minute(),
                increment.outcome().name());
        if (session.update(update) == 0 && !session.tryInsert(dialect.buildInsertIfAbsent(table, increment))) {
            session.update(update);
        }
    }

    List<RunStatistics> findStatistics(long since) {
        Sql condition = table.buildNamespaceCondition().and("minute_at >= ?", since);
        Sql query = dialect.buildSelect(Select.of(table.getColumnNames(), table).where(condition));
        return transactions.runRead(AUTO_COMMIT, session -> session.query(query, (row, _) -> mapRow(row)));
    }

    void deleteStatisticsBefore(long before) {
        Sql delete = table.buildDelete(table.buildNamespaceCondition().and("minute_at < ?", before));
        transactions.runIndependently(AUTO_COMMIT, session -> session.update(delete));
    }

    private static RunStatistics mapRow(ResultSet row) throws SQLException {
        return new RunStatistics(
                row.getLong(1), RunOutcome.valueOf(row.getString(2)), row.getLong(3), row.getLong(4), row.getLong(5));
    }
}
