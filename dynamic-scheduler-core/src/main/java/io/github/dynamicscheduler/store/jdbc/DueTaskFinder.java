package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.sql.Select.LockMode.SKIP_LOCKED;
import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.OrderBy;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.PollResult;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFlag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the due index, in which each job has its own queue, so that a query never scans the tasks of other jobs. Among
 * the requested jobs the earliest tasks come first, so a backlog of one job delays the later tasks of the others.
 */
final class DueTaskFinder {

    private static final OrderBy BY_DUE_TIME = OrderBy.of("due_at");
    private static final OrderBy QUEUE_ORDER = BY_DUE_TIME.withFixedColumns("queue");

    private final Table<TaskRow> table;
    private final SqlDialect dialect;
    private final TaskRepository tasks;
    private final DatabaseClock clock;

    DueTaskFinder(Table<TaskRow> table, SqlDialect dialect, TaskRepository tasks, DatabaseClock clock) {
        this.table = table;
        this.dialect = dialect;
        this.tasks = tasks;
        this.clock = clock;
    }

    /** Locks the earliest due tasks that no other transaction has locked. */
    List<LoadedTask> lockDueTasks(SqlSession session, long now, Set<String> jobs, int limit) {
        Set<String> queues = new HashSet<>(toQueueKeys(jobs));
        List<LoadedTask> result = new ArrayList<>();
        while (!queues.isEmpty() && result.size() < limit) {
            int remainingCount = limit - result.size();
            Map<String, Integer> quotas = queues.size() == 1
                    ? Map.of(queues.iterator().next(), remainingCount)
                    : computeQuotas(session, now, queues, remainingCount);
            List<LoadedTask> rows = lockQuotas(session, now, quotas);
            if (queues.size() == 1
                    || rows.size() == remainingCount
                    || quotas.values().stream().mapToInt(Integer::intValue).sum() < remainingCount) {
                result.addAll(rows);
                break;
            }
            // Some rows were locked by others. A queue below its quota is exhausted, so the other queues get the rest.
            Map<String, List<LoadedTask>> rowsByQueue =
                    rows.stream().collect(Collectors.groupingBy(LoadedTask::queueKey));
            quotas.forEach((queue, quota) -> {
                List<LoadedTask> queueRows = rowsByQueue.getOrDefault(queue, List.of());
                if (queueRows.size() < quota) {
                    result.addAll(queueRows);
                    queues.remove(queue);
                }
            });
        }
        result.sort(Comparator.comparingLong(LoadedTask::dueAt));
        return result;
    }

    /** Counts the earliest {@code limit} tasks by queue, which avoids locking {@code limit} rows of every queue. */
    private Map<String, Integer> computeQuotas(SqlSession session, long now, Set<String> queues, int limit) {
        Sql heads = dialect.buildPerKeyQuery(queues, limit, selectDue("queue, due_at", now, null));
        Sql earliest = dialect.buildSelect(
                Select.of("queue", heads).orderBy(BY_DUE_TIME).limit(limit));
        Sql query = Sql.of("select queue, count(*) from (?) earliest group by queue", earliest);
        return session.query(query, (row, _) -> Map.entry(row.getString(1), row.getInt(2))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private List<LoadedTask> lockQuotas(SqlSession session, long now, Map<String, Integer> quotas) {
        List<LoadedTask> rows = new ArrayList<>();
        if (!quotas.isEmpty()) {
            BiFunction<Sql, Sql, Select> lockingSelect =
                    selectDue(tasks.getSelectList(), now, null).andThen(select -> select.lock(SKIP_LOCKED));
            for (Sql query : dialect.buildLockingPerKeyQueries(quotas, lockingSelect)) {
                rows.addAll(tasks.queryTasks(session, query));
            }
        }
        return rows;
    }

    List<StoredTask> findEarliestTasks(SqlSession session, Set<String> jobs, int limit) {
        Sql heads = dialect.buildPerKeyQuery(toQueueKeys(jobs), limit, selectDue(tasks.getSelectList(), NEVER, null));
        return LoadedTask.getReadableTasks(tasks.queryTasks(session, heads)).stream()
                .sorted(Comparator.comparingLong(StoredTask::getDueTime))
                .limit(limit)
                .toList();
    }

    /** Reads the next due time, the watched tasks and the database's time in one statement. */
    PollResult pollTasks(SqlSession session, Set<String> jobs) {
        Sql heads = dialect.buildPerKeyQuery(
                jobs.isEmpty() ? Set.of("") : toQueueKeys(jobs),
                1,
                selectDue("due_at", NEVER, null).andThen(select -> select.limit(1)));
        Select watched = Select.of(tasks.getSelectList(), table.getIndex("marks"))
                .where(IndexKeys.buildFlagCondition(TaskFlag.WATCHED).and(table.buildNamespaceCondition()));
        Sql query = Sql.of(
                "select watched.*, earliest.next_due, " + clock.getTimeColumn()
                        + " from (select min(due_at) as next_due from (?) heads) earliest left join (?) watched on 1 = 1",
                heads,
                dialect.buildSelect(watched));
        List<LoadedTask> watchedRows = new ArrayList<>();
        List<Long> nextDueTimes = clock.queryAndSampleTime(session, query, (row, _) -> {
            if (row.getString(1) != null) {
                watchedRows.add(tasks.mapRow(row));
            }
            long time = row.getLong("next_due");
            return row.wasNull() ? NEVER : time;
        });
        return new PollResult(nextDueTimes.getFirst(), LoadedTask.getReadableTasks(watchedRows));
    }

    /** A query for the ids in {@code queues} that are due before {@code before}, or empty if none can be. */
    Optional<Sql> buildOverdueIdsQuery(List<String> queues, long before, Sql condition, int limitPerQueue) {
        return queues.isEmpty() || before == UNSET
                ? Optional.empty()
                : Optional.of(dialect.buildPerKeyQuery(queues, limitPerQueue, selectDue("id", before - 1, condition)));
    }

    private List<String> toQueueKeys(Set<String> jobs) {
        return jobs.stream()
                .map(job -> IndexKeys.toQueueKey(table.namespace(), job))
                .toList();
    }

    /** For a queue key and a limit, selects the first rows of that queue that are due by {@code until}. */
    private BiFunction<Sql, Sql, Select> selectDue(String columns, long until, @Nullable Sql condition) {
        // Without the lower bound, H2 would start its scan among the nulls.
        Sql due = Sql.of("due_at between ? and ?", UNSET + 1, until);
        Select select = Select.of(columns, table.getIndex("due")).orderBy(QUEUE_ORDER);
        return (queue, limit) ->
                select.where(Sql.of("queue = ?", queue).and(condition).and(due)).limit(limit);
    }
}
