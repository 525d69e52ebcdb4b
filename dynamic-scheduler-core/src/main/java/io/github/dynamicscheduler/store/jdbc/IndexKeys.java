package io.github.dynamicscheduler.store.jdbc;

import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.TaskFlag;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The composite keys that tasks are indexed by. A <em>queue key</em> (column {@code queue}) is a namespace and a job,
 * and is indexed with the due time. A <em>state key</em> (column {@code shelf}) adds the state, and is indexed with the
 * id. Each is one text, because an index on several columns is slower to maintain.
 */
final class IndexKeys {

    /** No valid key contains a control character. */
    private static final String SEPARATOR = "\t";

    private static final String ANY_JOB = "*";

    private final Table<TaskRow> table;
    private final SqlDialect dialect;

    IndexKeys(Table<TaskRow> table, SqlDialect dialect) {
        this.table = table;
        this.dialect = dialect;
    }

    static String toQueueKey(String namespace, String job) {
        return namespace + SEPARATOR + Table.toValidKey(job);
    }

    /** Invalid tasks share one state key, because each may have a different job name. */
    static String toStateKey(String namespace, String job, TaskState state) {
        return toQueueKey(namespace, state == TaskState.INVALID ? ANY_JOB : job) + SEPARATOR + state.name();
    }

    /** Every value of the column {@code marks} that includes {@code flag}. Flags are bits, so one index serves all. */
    static List<String> listFlagKeys(TaskFlag flag) {
        return IntStream.range(0, 1 << TaskFlag.values().length)
                .filter(bits -> (bits & flag.getBit()) != 0)
                .mapToObj(String::valueOf)
                .toList();
    }

    static Sql buildFlagCondition(TaskFlag flag) {
        return Sql.of("marks in (" + String.join(", ", listFlagKeys(flag)) + ")");
    }

    /** The queue keys that tasks of {@code job} may have. Null matches any job. */
    List<String> findQueueKeys(SqlSession session, @Nullable String job) {
        return (job != null ? Stream.of(job) : findJobs(session, "due", "queue", "due_at"))
                .map(name -> toQueueKey(table.namespace(), name))
                .toList();
    }

    /**
     * The state keys that tasks of {@code job} in {@code state} may have. Null matches any. Unused keys are included,
     * because a task may change its state before the next query.
     */
    List<String> findStateKeys(SqlSession session, @Nullable String job, @Nullable TaskState state) {
        List<TaskState> states = state == null ? List.of(TaskState.values()) : List.of(state);
        return (job != null ? Stream.of(job) : findJobs(session, "shelf", "shelf", "shelf"))
                .flatMap(name -> states.stream().map(candidate -> toStateKey(table.namespace(), name, candidate)))
                .distinct()
                .toList();
    }

    private Stream<String> findJobs(SqlSession session, String index, String column, String notNullColumn) {
        return session
                .queryStrings(dialect.buildDistinctKeysQuery(table.getIndex(index), column, notNullColumn))
                .stream()
                .filter(key -> key.startsWith(table.namespace() + SEPARATOR))
                .map(key -> key.split(SEPARATOR, 3)[1]);
    }
}
