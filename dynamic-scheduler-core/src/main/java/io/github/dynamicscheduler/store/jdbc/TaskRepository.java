package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.sql.Select.LockMode.SKIP_LOCKED;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.store.Partitions;
import io.github.dynamicscheduler.store.codec.TaskCodec;
import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.OrderBy;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Select.LockMode;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.text.Text;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DuplicateKeyException;

/** Reads, locks and writes task rows. Ids must be distinct and sorted, so that all writers lock in the same order. */
final class TaskRepository {

    private static final Log logger = LogFactory.getLog(TaskRepository.class);
    private static final int MAX_LOGGED_IDS = 1_000;
    private static final OrderBy BY_UNUSED_SINCE = OrderBy.of("unused_since").withFixedColumns("namespace");

    static final OrderBy BY_ID = OrderBy.of("id");

    private final Table<TaskRow> table;
    private final SqlDialect dialect;
    private final TaskCodec codec = new TaskCodec();
    private final Set<String> loggedUnreadableIds = ConcurrentHashMap.newKeySet();

    TaskRepository(Table<TaskRow> table, SqlDialect dialect) {
        this.table = table;
        this.dialect = dialect;
    }

    /** The select list that {@link #mapRow} expects. */
    String getSelectList() {
        return "id, " + dialect.getRowLocatorColumn()
                + " as row_locator, queue, due_at, progress, definition, origin, checkpoint";
    }

    List<LoadedTask> queryTasks(SqlSession session, Sql query) {
        return session.query(query, (row, _) -> mapRow(row));
    }

    LoadedTask mapRow(ResultSet row) throws SQLException {
        String id = row.getString(1);
        StoredTask task = null;
        try {
            task = codec.decodeTask(id, row.getString(5), row.getString(6), row.getString(7), row.getString(8));
        } catch (RuntimeException ex) {
            if (loggedUnreadableIds.size() < MAX_LOGGED_IDS && loggedUnreadableIds.add(id)) {
                logger.error(
                        "Task " + Text.quote(id) + " does not run on this node, because its row in " + table.name()
                                + " cannot be read. The row is kept.",
                        ex);
            }
        }
        return new LoadedTask(id, row.getString(2), row.getString(3), row.getLong(4), task);
    }

    List<LoadedTask> loadTasks(SqlSession session, List<String> ids, LockMode lock) {
        List<LoadedTask> rows = new ArrayList<>();
        buildIdConditions(ids)
                .forEach(condition -> rows.addAll(queryTasks(session, buildSelect(getSelectList(), condition, lock))));
        return rows;
    }

    /** Like {@link #loadTasks}, for ids that may be absent. In a caller's transaction, locking those could lock a gap. */
    List<LoadedTask> lockExistingTasks(SqlSession session, List<String> ids, LockMode lock) {
        return loadTasks(
                session, session.isInCallerTransaction() && hasGapLocks() ? findExistingIds(session, ids) : ids, lock);
    }

    List<LoadedTask> lockUnusedTasks(SqlSession session, long before, int limit) {
        Select select = Select.of(getSelectList(), table.getIndex("unused"))
                .where(table.buildNamespaceCondition()
                        .and("unused_since > ?", UNSET)
                        .and("unused_since < ?", before))
                .orderBy(BY_UNUSED_SINCE)
                .limit(limit)
                .lock(SKIP_LOCKED);
        return queryTasks(session, dialect.buildSelect(select));
    }

    boolean hasGapLocks() {
        return dialect.hasGapLocks();
    }

    List<String> findExistingIds(SqlSession session, List<String> ids) {
        return buildIdConditions(ids)
                .flatMap(condition -> session.queryStrings(buildSelect("id", condition, LockMode.NONE)).stream())
                .toList();
    }

    /** Inserts the rows whose ids are absent, and returns the ids of the others. */
    List<String> insertTasks(SqlSession session, List<TaskRow> rows) {
        return dialect.splitRows(table, rows).stream()
                .flatMap(batch -> insertBatch(session, batch).stream())
                .toList();
    }

    void updateTasks(SqlSession session, List<TaskRow> rows) {
        rows.stream()
                .collect(Collectors.partitioningBy(row -> row.content() != null))
                .forEach((hasContent, group) -> {
                    Table<TaskRow> target = hasContent
                            ? table
                            : table.withColumns(table.columns().subList(0, TaskRow.PROGRESS_COLUMN_COUNT));
                    List<String> omittedColumns = hasContent ? List.of() : TaskRow.REQUIRED_CONTENT_COLUMNS;
                    for (List<TaskRow> batch : dialect.splitRows(target, group)) {
                        session.update(dialect.buildUpdate(target, batch, TaskRow::rowLocator, omittedColumns));
                    }
                });
    }

    void deleteTasks(SqlSession session, List<String> ids) {
        buildIdConditions(ids).forEach(condition -> session.update(dialect.buildDeleteByKey(table, condition)));
    }

    /**
     * Sets the indexed time {@code column} of each unreadable row to {@code until}, so that it does not block the rows
     * after it. The encoded texts keep the real times, for a node that can read them or until they are repaired.
     */
    void postponeUnreadableRows(SqlSession session, List<LoadedTask> rows, String column, long until) {
        for (LoadedTask row : rows) {
            if (row.task() == null) {
                session.update(Sql.of(
                        "update " + table.name() + " set " + column + " = ? where id = ? and namespace = ?",
                        until,
                        dialect.bindId(row.id()),
                        table.namespace()));
            }
        }
    }

    /** Returns the ids that already exist. */
    private List<String> insertBatch(SqlSession session, List<TaskRow> rows) {
        if (rows.size() > 1) {
            Sql insertReturningIds = dialect.buildInsertReturningIds(table, rows);
            if (insertReturningIds != null) {
                List<String> ids = rows.stream().map(TaskRow::getId).toList();
                return subtractIds(ids, session.queryStrings(insertReturningIds));
            }
            try {
                session.update(dialect.buildInsert(table, rows));
                return List.of();
            } catch (DuplicateKeyException _) {
                // Only the statement was rolled back, and the error does not list the duplicate ids.
            }
        }
        return rows.stream()
                .filter(row -> !session.tryInsert(dialect.buildInsertIfAbsent(table, row)))
                .map(TaskRow::getId)
                .toList();
    }

    /** The {@code ids} that are not in {@code subset}. */
    static List<String> subtractIds(List<String> ids, List<String> subset) {
        if (subset.size() == ids.size()) {
            return List.of();
        }
        Set<String> excluded = new HashSet<>(subset);
        return ids.stream().filter(id -> !excluded.contains(id)).toList();
    }

    private Sql buildSelect(String columns, Sql condition, LockMode lock) {
        return dialect.buildSelect(Select.of(columns, table.getPrimaryKey())
                .where(condition)
                .orderBy(BY_ID)
                .lock(lock));
    }

    /** One condition for each batch of {@code ids} that fits in a statement. */
    private Stream<Sql> buildIdConditions(List<String> ids) {
        return Partitions.split(ids.stream().filter(Table::isValidKey).toList(), dialect.getMaxRowsPerStatement())
                .stream()
                .map(batch -> dialect.buildIdCondition(batch).and("namespace = ?", table.namespace()));
    }
}
