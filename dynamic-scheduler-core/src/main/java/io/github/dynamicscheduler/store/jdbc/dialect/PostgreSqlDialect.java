package io.github.dynamicscheduler.store.jdbc.dialect;

import static java.util.stream.Collectors.joining;

import io.github.dynamicscheduler.store.jdbc.sql.Index;
import io.github.dynamicscheduler.store.jdbc.sql.OrderBy;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. A batch is bound as one array for each column. */
final class PostgreSqlDialect extends SqlDialect {

    /**
     * The planner statistics of a queue table are always stale, so every plan but an index scan is disabled. The last
     * setting releases the locks of a node that froze or lost its connection in a transaction.
     */
    private static final List<String> TRANSACTION_SETTINGS = List.of(Stream.of(
                    "enable_seqscan', 'off",
                    "enable_bitmapscan', 'off",
                    "enable_hashjoin', 'off",
                    "enable_mergejoin', 'off",
                    "jit', 'off",
                    "plan_cache_mode', 'force_custom_plan",
                    "lock_timeout', '50s",
                    "idle_in_transaction_session_timeout', '15s")
            .collect(joining("', true), set_config('", "select set_config('", "', true)")));

    @Override
    public String getProductName() {
        return "PostgreSQL";
    }

    @Override
    public String getMinimumVersion() {
        return "12";
    }

    @Override
    public String getCurrentTimeExpression() {
        return "cast(extract(epoch from clock_timestamp()) * 1000000 as bigint)";
    }

    @Override
    SqlErrorKind classifyError(String sqlState, int vendorCode) {
        return switch (sqlState) {
            case "40001", "40P01", "55P03" -> SqlErrorKind.CONFLICT;
            case "42P01", "3F000" -> SqlErrorKind.MISSING_TABLE;
            case "42703" -> SqlErrorKind.MISSING_COLUMN;
            case "42501" -> SqlErrorKind.PERMISSION_DENIED;
            default -> SqlErrorKind.OTHER;
        };
    }

    @Override
    public int getMaxRowsPerStatement() {
        return 2_000;
    }

    @Override
    public List<String> getTransactionSettings() {
        return TRANSACTION_SETTINGS;
    }

    /** The physical location of a locked row is stable, and using it saves a primary key lookup. */
    @Override
    public String getRowLocatorColumn() {
        return "ctid";
    }

    @Override
    public Sql castToInteger(Sql key) {
        return Sql.of("?::integer", key);
    }

    @Override
    public Sql buildIdCondition(List<String> ids) {
        return ids.size() == 1 ? Sql.of("id = ?", ids.getFirst()) : Sql.of("id = any(?)", bindTextArray(ids));
    }

    /** With a plain equality the planner might scan the primary key instead, which is also ordered by id. */
    @Override
    public Sql buildIndexCondition(String column, Sql key) {
        return Sql.of(column + " = any(array[?])", key);
    }

    @Override
    Sql buildPerKeyQuery(Map<String, Integer> limitsByKey, BiFunction<Sql, Sql, Select> query) {
        return Sql.of(
                "select matched.* from unnest(?, ?::bigint[]) per_key(name, row_limit), lateral (?) matched",
                bindTextArray(limitsByKey.keySet()),
                limitsByKey.values().stream().map(Integer::longValue).toArray(Long[]::new),
                buildSelect(query.apply(Sql.of("per_key.name"), Sql.of("per_key.row_limit"))));
    }

    @Override
    public Sql buildDistinctKeysQuery(Index index, String column, String notNullColumn) {
        Function<String, Sql> nextKey = previous -> buildSelect(Select.of(column, index)
                .where(Sql.of(notNullColumn + " is not null and " + column + " > " + previous))
                .orderBy(OrderBy.of(column))
                .limit(1));
        return Sql.of(
                "with recursive visited(name) as ((?) union all select (?) from visited where name is not null)"
                        + " select name from visited where name is not null",
                nextKey.apply("''"),
                nextKey.apply("visited.name"));
    }

    @Override
    public <T> Sql buildInsert(Table<T> table, List<T> rows) {
        return rows.size() == 1
                ? super.buildInsert(table, rows)
                : Sql.of(
                        "insert " + table.buildIntoClause() + " select ?, ?",
                        table.namespace(),
                        unnestRows(table, rows));
    }

    @Override
    public <T> Sql buildInsertIfAbsent(Table<T> table, T row) {
        return Sql.of("? on conflict do nothing", buildInsert(table, List.of(row)));
    }

    @Override
    public <T> Sql buildInsertReturningIds(Table<T> table, List<T> rows) {
        return Sql.of("? on conflict do nothing returning id", buildInsert(table, rows));
    }

    @Override
    public <T> Sql buildUpdate(
            Table<T> table, List<T> rows, Function<T, @Nullable String> rowLocator, List<String> omittedColumns) {
        List<Table.Column<T>> columns = new ArrayList<>(table.columns());
        columns.set(0, Table.Column.ofKey("row_locator", rowLocator));
        Table<T> batch = table.withColumns(columns);
        String assignments = columns.stream()
                .skip(1)
                .map(column -> column.name() + " = batch." + column.name())
                .collect(joining(", "));
        return Sql.of(
                "update " + table.name() + " target set " + assignments + " from (select ?) batch("
                        + batch.getColumnNames() + ") where target.ctid = batch.row_locator::tid",
                unnestRows(batch, rows));
    }

    @Override
    public Sql buildLimitedDelete(Table<?> table, Sql condition, OrderBy order, int limit) {
        Select rows = Select.of("ctid", table).where(condition).orderBy(order).limit(limit);
        return table.buildDelete(Sql.of("ctid = any(array(?))", buildSelect(rows)));
    }

    /** A select list that yields {@code rows}. The first column is always an array, so that it sets the row count. */
    private static <T> Sql unnestRows(Table<T> table, List<T> rows) {
        Table.Column<T> firstColumn = table.columns().getFirst();
        return Sql.join(
                ", ",
                table.columns().stream()
                        .map(column -> unnestColumn(column, rows, column.equals(firstColumn)))
                        .toList());
    }

    /** In most batches most columns have one value for all rows, which is then bound once. */
    private static <T> Sql unnestColumn(Table.Column<T> column, List<T> rows, boolean first) {
        boolean numeric = column.type() == Table.ColumnType.NUMBER;
        @Nullable Object[] values = numeric ? new Long[rows.size()] : new String[rows.size()];
        boolean constant = !first || rows.size() == 1;
        for (int i = 0; i < values.length; i++) {
            values[i] = column.getter().apply(rows.get(i));
            constant = constant && Objects.equals(values[i], values[0]);
        }
        String type = numeric ? "bigint" : "text";
        return constant ? Sql.of("?::" + type, values[0]) : Sql.of("unnest(?::" + type + "[])", (Object) values);
    }

    private static Sql bindTextArray(Collection<String> values) {
        return Sql.of("?::text[]", (Object) values.toArray(String[]::new));
    }
}
