package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.TaskRepository.BY_ID;
import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.INDEX_SCAN;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.store.Partitions;
import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Select.LockMode;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Finds tasks by a filter. A search scans the ranges of one index that can match, such as one for each state key, and
 * merges them. Each range is ordered by id, so the cost of a page does not depend on the number of tasks.
 */
final class TaskSearch {

    private static final int PAGE_SIZE = 1_000;

    private final Table<TaskRow> table;
    private final SqlDialect dialect;
    private final TransactionRunner transactions;
    private final TaskRepository tasks;
    private final DueTaskFinder dueTasks;
    private final IndexKeys indexKeys;

    TaskSearch(
            Table<TaskRow> table,
            SqlDialect dialect,
            TransactionRunner transactions,
            TaskRepository tasks,
            DueTaskFinder dueTasks) {
        this.table = table;
        this.dialect = dialect;
        this.transactions = transactions;
        this.tasks = tasks;
        this.dueTasks = dueTasks;
        this.indexKeys = new IndexKeys(table, dialect);
    }

    List<StoredTask> listTasks(TaskFilter filter, @Nullable String after, int limit) {
        List<StoredTask> result = new ArrayList<>();
        String cursor = after == null ? null : Text.toStorable(after, Table.MAX_KEY_LENGTH * 2);
        while (result.size() < limit) {
            int remainingCount = limit - result.size();
            List<LoadedTask> page = loadPage(filter, cursor, remainingCount);
            visitMatches(page, filter, result::add);
            if (page.size() < remainingCount) {
                break;
            }
            cursor = page.getLast().id();
        }
        return result;
    }

    void forEachTask(TaskFilter filter, Consumer<StoredTask> visitor) {
        if (filter.dueBefore() != null) {
            // The due index is not ordered by id, so each page would scan all of it again.
            List<String> ids = runRead(session -> findOverdueIds(session, filter, null, Integer.MAX_VALUE));
            for (List<String> pageIds : Partitions.split(ids, PAGE_SIZE)) {
                visitMatches(runRead(session -> tasks.loadTasks(session, pageIds, LockMode.NONE)), filter, visitor);
            }
            return;
        }
        List<LoadedTask> page = List.of();
        do {
            page = loadPage(filter, page.isEmpty() ? null : page.getLast().id(), PAGE_SIZE);
            visitMatches(page, filter, visitor);
        } while (page.size() == PAGE_SIZE);
    }

    int countTasks(TaskFilter filter, int cap) {
        if (filter.includeRetired() && filter.state() != null) {
            // The state column of a retired task does not contain its TaskState.
            return listTasks(filter, null, cap).size();
        }
        return runRead(session -> buildIdsToCountQuery(session, filter, cap)
                .map(ids -> dialect.buildSelect(Select.of("id", ids).limit(cap)))
                .map(ids -> session.queryLongs(Sql.of("select count(*) from (?) capped", ids)))
                .map(counts -> counts.getFirst().intValue())
                .orElse(0));
    }

    private Optional<Sql> buildIdsToCountQuery(SqlSession session, TaskFilter filter, int cap) {
        if (filter.dueBefore() != null) {
            return buildOverdueIdsQuery(session, filter, null, cap);
        }
        if (filter.flag() != null || filter.source() != null || filter.includeRetired()) {
            return buildRangesQuery(session, "id", filter, null, cap);
        }
        // One scan covers all state keys, because MySQL would read each range up to the cap. The keys imply the state.
        Sql condition =
                buildCondition(new TaskFilter(filter.idPrefix(), filter.job(), null, null, null, null, true), null);
        return findStateKeys(session, filter)
                .map(keys -> dialect.buildSelect(Select.of("id", table.getIndex("shelf"))
                        .where(Sql.of("shelf in (?)", Sql.ofList(keys)).and(condition))
                        .limit(cap)));
    }

    private Optional<List<String>> findStateKeys(SqlSession session, TaskFilter filter) {
        return Optional.of(indexKeys.findStateKeys(session, filter.job(), filter.state()))
                .filter(keys -> !keys.isEmpty());
    }

    private List<LoadedTask> loadPage(TaskFilter filter, @Nullable String after, int limit) {
        return runRead(session -> filter.dueBefore() != null
                ? tasks.loadTasks(session, findOverdueIds(session, filter, after, limit), LockMode.NONE)
                : buildRangesQuery(session, tasks.getSelectList(), filter, after, limit)
                        .map(ranges -> tasks.queryTasks(session, mergeById(ranges, limit)))
                        .orElse(List.of()));
    }

    private List<String> findOverdueIds(SqlSession session, TaskFilter filter, @Nullable String after, int limit) {
        return buildOverdueIdsQuery(session, filter, after, Integer.MAX_VALUE)
                .map(ids -> session.queryStrings(mergeById(ids, limit)))
                .orElse(List.of());
    }

    private Optional<Sql> buildOverdueIdsQuery(
            SqlSession session, TaskFilter filter, @Nullable String after, int limitPerQueue) {
        List<String> queues = indexKeys.findQueueKeys(session, filter.job());
        return dueTasks.buildOverdueIdsQuery(
                queues, requireNonNull(filter.dueBefore()), buildCondition(filter, after), limitPerQueue);
    }

    private Sql mergeById(Sql ranges, int limit) {
        return dialect.buildSelect(Select.of("*", ranges).orderBy(BY_ID).limit(limit));
    }

    /** A query for the first {@code limit} rows of each range, in the index that is most selective for the filter. */
    private Optional<Sql> buildRangesQuery(
            SqlSession session, String columns, TaskFilter filter, @Nullable String after, int limit) {
        Sql condition = buildCondition(filter, after);
        BiFunction<String, Sql, Select> selectRange = (column, range) -> Select.of(columns, table.getIndex(column))
                .where(range.and(condition))
                .orderBy(BY_ID.withFixedColumns(column))
                .limit(limit);
        if (filter.flag() != null) {
            return Optional.of(dialect.buildPerKeyQuery(IndexKeys.listFlagKeys(filter.flag()), limit, (bits, _) -> {
                Sql range = dialect.buildIndexCondition("marks", dialect.castToInteger(bits));
                return selectRange.apply("marks", Sql.of("marks <> 0").and(range));
            }));
        }
        if (filter.source() != null || filter.includeRetired()) {
            Select select = filter.source() != null
                    ? Select.of(columns, table.getIndex("source"))
                            .orderBy(BY_ID.withFixedColumns("source", "namespace"))
                    : Select.of(columns, table).orderBy(BY_ID);
            return Optional.of(dialect.buildSelect(select.where(condition).limit(limit)));
        }
        return findStateKeys(session, filter)
                .map(keys -> dialect.buildPerKeyQuery(
                        keys,
                        limit,
                        (key, _) -> selectRange.apply("shelf", dialect.buildIndexCondition("shelf", key))));
    }

    private Sql buildCondition(TaskFilter filter, @Nullable String after) {
        String prefix = StringUtils.hasLength(filter.idPrefix()) ? filter.idPrefix() : null;
        String source = filter.source();
        if ((prefix != null && !Table.isValidKey(prefix)) || (source != null && !Table.isValidKey(source))) {
            return Sql.of("1 = 0");
        }
        return table.buildNamespaceCondition()
                .and(buildStateCondition(filter))
                .and(
                        filter.flag() == null || filter.dueBefore() == null
                                ? null
                                : IndexKeys.buildFlagCondition(filter.flag()))
                .and("job = ?", filter.job() == null ? null : Table.toValidKey(filter.job()))
                .and("source = ?", source)
                .and("id > ?", bindIdIfPresent(after))
                .and("id >= ?", bindIdIfPresent(prefix))
                .and("id < ?", prefix == null ? null : bindIdIfPresent(computeUpperBound(prefix)));
    }

    private @Nullable Sql bindIdIfPresent(@Nullable String id) {
        return StringUtils.hasLength(id) ? dialect.bindId(id) : null;
    }

    private static @Nullable Sql buildStateCondition(TaskFilter filter) {
        if (filter.state() == null) {
            return filter.includeRetired() ? null : Sql.of("state <> '" + TaskRow.RETIRED + "'");
        }
        return Sql.of(
                "state in ('" + filter.state() + (filter.includeRetired() ? "', '" + TaskRow.RETIRED : "") + "')");
    }

    /** The smallest text that sorts after all texts that start with {@code prefix}, or null if there is none. */
    private static @Nullable String computeUpperBound(String prefix) {
        if (prefix.isEmpty()) {
            return null;
        }
        int last = prefix.codePointBefore(prefix.length());
        String start = prefix.substring(0, prefix.length() - Character.charCount(last));
        if (last == Character.MAX_CODE_POINT) {
            return computeUpperBound(start);
        }
        return start + Character.toString(last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1);
    }

    private static void visitMatches(List<LoadedTask> rows, TaskFilter filter, Consumer<StoredTask> visitor) {
        LoadedTask.getReadableTasks(rows).stream().filter(filter::matches).forEach(visitor);
    }

    private <T> T runRead(Function<SqlSession, T> work) {
        return transactions.runRead(INDEX_SCAN, work);
    }
}
