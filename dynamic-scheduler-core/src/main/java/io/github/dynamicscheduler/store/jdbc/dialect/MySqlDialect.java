package io.github.dynamicscheduler.store.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.github.dynamicscheduler.store.jdbc.sql.Index;
import io.github.dynamicscheduler.store.jdbc.sql.OrderBy;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** MySQL. InnoDB locks every row that it scans, so each locking statement names its index. */
sealed class MySqlDialect extends SqlDialect permits MariaDbDialect {

    /** Releases the locks of a node that froze or lost its connection in a transaction. The default takes hours. */
    private static final List<SessionSetting> SESSION_SETTINGS = List.of(new SessionSetting(
            "set @dynamic_wait_timeout = @@session.wait_timeout, session wait_timeout = 15",
            "set session wait_timeout = @dynamic_wait_timeout"));

    @Override
    public String getProductName() {
        return "MySQL";
    }

    @Override
    public String getMinimumVersion() {
        return "8.0.17";
    }

    /** MySQL's driver reports a MariaDB server as MySQL. */
    @Override
    boolean matchesProduct(String productName, String version) {
        return productName.equals("MySQL") && !version.contains("MariaDB");
    }

    @Override
    public String getCurrentTimeExpression() {
        return "timestampdiff(microsecond, '1970-01-01 00:00:00', utc_timestamp(6))";
    }

    @Override
    SqlErrorKind classifyError(String sqlState, int vendorCode) {
        return switch (vendorCode) {
            case 1020, 1205, 1213 -> SqlErrorKind.CONFLICT;
            case 1049, 1146 -> SqlErrorKind.MISSING_TABLE;
            case 1054 -> SqlErrorKind.MISSING_COLUMN;
            case 1044, 1142, 1143 -> SqlErrorKind.PERMISSION_DENIED;
            default ->
                switch (sqlState) {
                    case "40001" -> SqlErrorKind.CONFLICT;
                    case "42S02" -> SqlErrorKind.MISSING_TABLE;
                    default -> SqlErrorKind.OTHER;
                };
        };
    }

    @Override
    public List<SessionSetting> getSessionSettings() {
        return SESSION_SETTINGS;
    }

    @Override
    public boolean hasGapLocks() {
        return true;
    }

    @Override
    String buildIndexHint(Index index) {
        return " force index (" + requireNonNullElse(index.name(), "primary") + ")";
    }

    /** Omits the fixed columns: if the clause names a fixed text column, MariaDB sorts instead of using the index order. */
    @Override
    String buildOrderClause(OrderBy order) {
        return super.buildOrderClause(order.withFixedColumns());
    }

    @Override
    public <T> Sql buildInsertIfAbsent(Table<T> table, T row) {
        return Sql.of("insert ignore " + table.buildIntoClause() + " ?", table.buildValuesClause(List.of(row)));
    }

    /** An upsert is the only multi-row update that always uses the primary key. Every row exists, so none is inserted. */
    @Override
    public <T> Sql buildUpdate(
            Table<T> table, List<T> rows, Function<T, @Nullable String> rowLocator, List<String> omittedColumns) {
        List<Table.Column<T>> columns = new ArrayList<>(table.columns());
        String assignments = columns.stream()
                .skip(1)
                .map(column -> column.name() + " = values(" + column.name() + ")")
                .collect(joining(", "));
        omittedColumns.forEach(name -> columns.add(Table.Column.ofText(name, _ -> "")));
        return Sql.of("? on duplicate key update " + assignments, buildInsert(table.withColumns(columns), rows));
    }

    /** Only the multi-table syntax accepts an index hint. */
    @Override
    public Sql buildDeleteByKey(Table<?> table, Sql condition) {
        String hint = buildIndexHint(table.getPrimaryKey());
        return Sql.of("delete " + table.name() + " from " + table.name() + hint + " where ?", condition);
    }

    @Override
    public Sql buildLimitedDelete(Table<?> table, Sql condition, OrderBy order, int limit) {
        return Sql.of("?" + buildOrderClause(order) + " limit " + limit, table.buildDelete(condition));
    }
}
