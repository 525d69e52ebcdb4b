package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofKey;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofNumber;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofText;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.store.codec.TaskCodec;
import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.OrderBy;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.text.Text;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** The run history. The primary key has the rows by task and an index by outcome, both then by position. */
final class RunRepository {

    static final OrderBy BY_POSITION = OrderBy.of("started_at", "run_key", "attempt");
    static final OrderBy TASK_ORDER = BY_POSITION.withFixedColumns("namespace", "task_id");
    static final OrderBy OUTCOME_ORDER = BY_POSITION.withFixedColumns("outcome", "namespace");

    static final List<String> OUTCOMES =
            Stream.of(RunOutcome.values()).map(RunOutcome::name).toList();

    static final List<Table.Column<RunRecord>> COLUMNS = List.of(
            ofNumber("run_key", RunRecord::key),
            ofNumber("attempt", run -> (long) run.attempt()),
            ofKey("task_id", RunRecord::taskId),
            ofKey("job", run -> Table.toValidKey(run.job())),
            ofKey("run_trigger", run -> run.trigger().name()),
            ofNumber("scheduled_at", RunRecord::scheduledAt),
            ofNumber("last_scheduled_at", RunRecord::lastScheduledAt),
            ofNumber("started_at", RunRecord::startedAt),
            ofNumber("ended_at", RunRecord::endedAt),
            ofKey("node", RunRecord::node),
            ofKey("outcome", run -> run.outcome().name()),
            ofText("reason", RunRecord::reason),
            ofText("error", RunRecord::error),
            ofText("report", run -> TaskCodec.encodeOutput(run.output())));

    private static final Log logger = LogFactory.getLog(RunRepository.class);

    private final Table<RunRecord> table;
    private final SqlDialect dialect;

    RunRepository(Table<RunRecord> table, SqlDialect dialect) {
        this.table = table;
        this.dialect = dialect;
    }

    /** {@code taskId} is a string or {@link Sql}. */
    Sql buildTaskCondition(Object taskId) {
        return table.buildNamespaceCondition().and("task_id = ?", dialect.bindId(taskId));
    }

    /** {@code outcome} is a string or {@link Sql}. */
    Sql buildOutcomeCondition(Object outcome) {
        return table.buildNamespaceCondition().and("outcome = ?", outcome);
    }

    /** Expanded, because MySQL and H2 use no index for a row value comparison. */
    static Sql buildBeforeCondition(RunRecord.Position position) {
        return Sql.of(
                "started_at <= ? and (started_at < ? or run_key < ? or (run_key = ? and attempt < ?))",
                position.startedAt(),
                position.startedAt(),
                position.key(),
                position.key(),
                position.attempt());
    }

    Select selectNewestOfTask(Object taskId, @Nullable Sql condition) {
        return Select.of(table.getColumnNames(), table.getPrimaryKey())
                .where(buildTaskCondition(taskId).and(condition))
                .orderBy(TASK_ORDER.reversed());
    }

    Select selectNewestWithOutcome(Sql outcome, @Nullable Sql condition) {
        return Select.of(table.getColumnNames(), table.getIndex("outcome"))
                .where(buildOutcomeCondition(outcome).and(condition))
                .orderBy(OUTCOME_ORDER.reversed());
    }

    void insertRuns(SqlSession session, List<RunRecord> records) {
        dialect.splitRows(table, records).forEach(batch -> session.update(dialect.buildInsert(table, batch)));
    }

    /** Runs a query for the {@link #COLUMNS}, and skips unreadable rows. */
    List<RunRecord> queryRuns(SqlSession session, Sql query) {
        return session.query(query, (row, _) -> mapRow(row)).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<RunRecord> mapRow(ResultSet row) throws SQLException {
        try {
            return Optional.of(new RunRecord(
                    row.getLong("run_key"),
                    row.getInt("attempt"),
                    row.getString("task_id"),
                    row.getString("job"),
                    RunTrigger.valueOf(row.getString("run_trigger")),
                    row.getLong("scheduled_at"),
                    row.getLong("last_scheduled_at"),
                    row.getLong("started_at"),
                    row.getLong("ended_at"),
                    row.getString("node"),
                    RunOutcome.valueOf(row.getString("outcome")),
                    row.getString("reason"),
                    row.getString("error"),
                    TaskCodec.decodeOutput(row.getString("report"))));
        } catch (RuntimeException ex) {
            logger.debug("Skipping an unreadable run record of task " + Text.quote(row.getString("task_id")), ex);
            return Optional.empty();
        }
    }
}
