package io.github.dynamicscheduler.store.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.github.dynamicscheduler.store.jdbc.sql.Index;
import io.github.dynamicscheduler.store.jdbc.sql.OrderBy;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Builds the SQL that differs between databases. The defaults are the form that most of them accept. */
public abstract class SqlDialect {

    /** Below every driver's parameter limit, and below the size at which MariaDB turns a list into a subquery. */
    private static final int MAX_ROWS_PER_STATEMENT = 500;

    /** At three bytes a character, still far below the smallest default packet size, MariaDB's 16 MB. */
    private static final int MAX_CHARACTERS_PER_STATEMENT = 1_000_000;

    /** A statement that changes a session variable, and one that restores it. */
    public record SessionSetting(String applySql, String restoreSql) {}

    /** The name in {@link java.sql.DatabaseMetaData}, in messages and, in lower case, of the schema script. */
    public abstract String getProductName();

    public abstract String getMinimumVersion();

    /** An expression for the current time in epoch microseconds, independent of the session's time zone. */
    public abstract String getCurrentTimeExpression();

    /** An insert that leaves the transaction usable if the key exists: it affects no row, or fails as a duplicate. */
    public abstract <T> Sql buildInsertIfAbsent(Table<T> table, T row);

    /**
     * Updates one batch of rows that the transaction has locked.
     *
     * @param table the columns to write, after the first, which is {@code id}
     * @param rowLocator returns the value that {@link #getRowLocatorColumn} had when the row was locked
     * @param omittedColumns the {@code not null} text columns that {@code table} omits
     */
    public abstract <T> Sql buildUpdate(
            Table<T> table, List<T> rows, Function<T, @Nullable String> rowLocator, List<String> omittedColumns);

    /** Deletes up to {@code limit} rows that match {@code condition}. An index provides {@code order}. */
    public abstract Sql buildLimitedDelete(Table<?> table, Sql condition, OrderBy order, int limit);

    abstract SqlErrorKind classifyError(String sqlState, int vendorCode);

    /** Classifies the {@link SQLException} that is the direct cause of {@code failure}. */
    public final SqlErrorKind classifyError(Throwable failure) {
        return failure instanceof DataAccessException && failure.getCause() instanceof SQLException cause
                ? classifyError(requireNonNullElse(cause.getSQLState(), ""), cause.getErrorCode())
                : SqlErrorKind.OTHER;
    }

    boolean matchesProduct(String productName, String version) {
        return productName.equals(getProductName());
    }

    public int getMaxRowsPerStatement() {
        return MAX_ROWS_PER_STATEMENT;
    }

    /** Splits {@code rows} into batches that each fit in one statement. */
    public final <T> List<List<T>> splitRows(Table<T> table, List<T> rows) {
        return table.splitRows(rows, getMaxRowsPerStatement(), MAX_CHARACTERS_PER_STATEMENT);
    }

    /** Statements that configure one of the store's own transactions, and whose effect ends with it. */
    public List<String> getTransactionSettings() {
        return List.of();
    }

    /** Settings for the store's own transactions that the database can apply only to the whole session. */
    public List<SessionSetting> getSessionSettings() {
        return List.of();
    }

    /** Whether {@code set transaction} affects one transaction, rather than the session. */
    public boolean supportsPerTransactionIsolation() {
        return true;
    }

    /** Whether, above READ COMMITTED, an attempt to lock an absent row blocks other transactions' inserts. */
    public boolean hasGapLocks() {
        return false;
    }

    /** The column by which {@link #buildUpdate} finds a locked row. */
    public String getRowLocatorColumn() {
        return "id";
    }

    public final Sql buildSelect(Select select) {
        Index index = select.index();
        OrderBy order = select.order();
        Sql limit = select.limit();
        return Sql.of(
                "select " + select.columns() + " from ?" + (index == null ? "" : buildIndexHint(index)) + "?"
                        + (order == null ? "" : buildOrderClause(order)) + "?" + buildLockClause(select.lock()),
                select.source(),
                select.condition() == null ? Sql.EMPTY : Sql.of(" where ?", select.condition()),
                limit == null ? Sql.EMPTY : buildLimitClause(limit, select.offset()));
    }

    /** The text after a table's name that forces {@code index}. Like the other clauses, it starts with a space. */
    String buildIndexHint(Index index) {
        return "";
    }

    /** Includes the fixed columns, because H2 reads an index in order only if the clause starts with its first column. */
    String buildOrderClause(OrderBy order) {
        String direction = order.descending() ? " desc" : "";
        return Stream.concat(order.fixedColumns().stream(), order.sortColumns().stream())
                .collect(joining(direction + ", ", " order by ", direction));
    }

    Sql buildLimitClause(Sql limit, int offset) {
        return Sql.of(offset == 0 ? " limit ?" : " limit ? offset " + offset, limit);
    }

    String buildLockClause(Select.LockMode lock) {
        return switch (lock) {
            case NONE -> "";
            case WAIT -> " for update";
            case SKIP_LOCKED -> " for update skip locked";
        };
    }

    /** The operand to compare an {@code id} or {@code task_id} column with. {@code id} is a string or {@link Sql}. */
    public Sql bindId(Object id) {
        return Sql.of("?", id);
    }

    /** The operand to compare a numeric column with a key of {@link #buildPerKeyQuery}. */
    public Sql castToInteger(Sql key) {
        return key;
    }

    /** A condition that the column {@code id} is among {@code ids}, which must not be empty. */
    public Sql buildIdCondition(List<String> ids) {
        return Sql.of("id in (?)", Sql.ofList(ids));
    }

    /** An equality on the first column of the index that the query must use. */
    public Sql buildIndexCondition(String column, Sql key) {
        return Sql.of(column + " = ?", key);
    }

    /** The rows of one query for each of at least one key. {@code query} receives the key and its limit. */
    public final Sql buildPerKeyQuery(Collection<String> keys, int limit, BiFunction<Sql, Sql, Select> query) {
        return buildPerKeyQuery(
                keys.stream().collect(Collectors.toMap(key -> key, _ -> limit, Math::max, TreeMap::new)), query);
    }

    Sql buildPerKeyQuery(Map<String, Integer> limitsByKey, BiFunction<Sql, Sql, Select> query) {
        return Sql.ofUnion(limitsByKey.entrySet().stream()
                .map(entry -> buildSelect(query.apply(
                        Sql.of("?", entry.getKey()), Sql.of(entry.getValue().toString()))))
                .toList());
    }

    /** Like {@link #buildPerKeyQuery} for a query that locks rows, in as few statements as the database allows. */
    public List<Sql> buildLockingPerKeyQueries(Map<String, Integer> limitsByKey, BiFunction<Sql, Sql, Select> query) {
        return List.of(buildPerKeyQuery(limitsByKey, query));
    }

    /**
     * A loose index scan for the distinct values of {@code column}, the first of {@code index}. It may omit values that
     * occur only in rows where {@code notNullColumn} is null.
     */
    public Sql buildDistinctKeysQuery(Index index, String column, String notNullColumn) {
        Sql keys = buildSelect(Select.of("distinct " + column, index));
        return buildSelect(Select.of(column, keys).where(Sql.of(column + " is not null")));
    }

    public <T> Sql buildInsert(Table<T> table, List<T> rows) {
        return Sql.of("insert " + table.buildIntoClause() + " ?", table.buildValuesClause(rows));
    }

    /** A query that inserts the rows whose keys are absent and returns their ids, or null if the database has none. */
    public <T> @Nullable Sql buildInsertReturningIds(Table<T> table, List<T> rows) {
        return null;
    }

    /** A delete whose {@code condition} is on the primary key. */
    public Sql buildDeleteByKey(Table<?> table, Sql condition) {
        return table.buildDelete(condition);
    }
}
