package io.github.dynamicscheduler.store.jdbc.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.dynamicscheduler.store.jdbc.sql.Index;
import io.github.dynamicscheduler.store.jdbc.sql.OrderBy;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** H2 in any compatibility mode. It is usually embedded, where one statement for each row is cheap. */
final class H2Dialect extends SqlDialect {

    @Override
    public String getProductName() {
        return "H2";
    }

    @Override
    public String getMinimumVersion() {
        return "2.2";
    }

    @Override
    public String getCurrentTimeExpression() {
        return "cast(extract(epoch from current_timestamp(6)) * 1000000 as bigint)";
    }

    @Override
    SqlErrorKind classifyError(String sqlState, int vendorCode) {
        return switch (sqlState) {
            case "40001", "HYT00", "90131" -> SqlErrorKind.CONFLICT;
            case "42S02", "42S03", "42S04", "90079" -> SqlErrorKind.MISSING_TABLE;
            case "42S22" -> SqlErrorKind.MISSING_COLUMN;
            case "90096", "90040" -> SqlErrorKind.PERMISSION_DENIED;
            default -> SqlErrorKind.OTHER;
        };
    }

    /** H2 scans the whole table for a list of keys. */
    @Override
    public int getMaxRowsPerStatement() {
        return 1;
    }

    @Override
    public boolean supportsPerTransactionIsolation() {
        return false;
    }

    @Override
    String buildIndexHint(Index index) {
        return index.name() == null ? "" : " use index (" + index.name() + ")";
    }

    /** Some compatibility modes accept only the standard syntax. */
    @Override
    Sql buildLimitClause(Sql limit, int offset) {
        return Sql.of((offset == 0 ? "" : " offset " + offset + " rows") + " fetch first ? rows only", limit);
    }

    /** Waits 50 seconds like the other databases. H2's default lock timeout is 2 seconds. */
    @Override
    String buildLockClause(Select.LockMode lock) {
        return super.buildLockClause(lock) + (lock == Select.LockMode.WAIT ? " wait 50" : "");
    }

    /** Id columns are binary, and H2 does not compare binary values with text. */
    @Override
    public Sql bindId(Object id) {
        return Sql.of("cast(? as varbinary)", id);
    }

    @Override
    public Sql buildIdCondition(List<String> ids) {
        return Sql.of("id in (?)", Sql.join(", ", ids.stream().map(this::bindId).toList()));
    }

    @Override
    public List<Sql> buildLockingPerKeyQueries(Map<String, Integer> limitsByKey, BiFunction<Sql, Sql, Select> query) {
        return limitsByKey.entrySet().stream()
                .map(entry -> buildPerKeyQuery(Map.ofEntries(entry), query))
                .toList();
    }

    @Override
    public <T> Sql buildInsertIfAbsent(Table<T> table, T row) {
        return buildInsert(table, List.of(row));
    }

    /** A batch has one row: see {@link #getMaxRowsPerStatement}. */
    @Override
    public <T> Sql buildUpdate(
            Table<T> table, List<T> rows, Function<T, @Nullable String> rowLocator, List<String> omittedColumns) {
        T row = rows.getFirst();
        List<Table.Column<T>> columns =
                table.columns().subList(1, table.columns().size());
        List<@Nullable Object> values = new ArrayList<>();
        columns.forEach(column -> values.add(column.getter().apply(row)));
        return Sql.of(
                "update " + table.name() + " set ? where id = ? and namespace = ?",
                new Sql(columns.stream().map(column -> column.name() + " = ?").collect(joining(", ")), values),
                bindId(requireNonNull(table.columns().getFirst().getter().apply(row))),
                table.namespace());
    }

    @Override
    public Sql buildLimitedDelete(Table<?> table, Sql condition, OrderBy order, int limit) {
        return Sql.of("? fetch first " + limit + " rows only", table.buildDelete(condition));
    }
}
