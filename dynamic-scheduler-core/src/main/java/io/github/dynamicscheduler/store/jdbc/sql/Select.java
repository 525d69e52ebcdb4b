package io.github.dynamicscheduler.store.jdbc.sql;

import org.jspecify.annotations.Nullable;

/**
 * The clauses of a query, from which a dialect builds the statement. Null stands for an absent clause.
 *
 * @param columns the select list
 * @param source a table name, or a subquery with its alias
 * @param index the index to read the table through
 * @param condition the {@code where} clause
 * @param order the {@code order by} clause
 * @param limit an expression for the maximum row count
 * @param offset the number of rows to skip, which applies only with a limit
 * @param lock how the rows are locked
 */
public record Select(
        String columns,
        Sql source,
        @Nullable Index index,
        @Nullable Sql condition,
        @Nullable OrderBy order,
        @Nullable Sql limit,
        int offset,
        LockMode lock) {

    /** Whether a query locks its rows, and what it does about a row that another transaction has locked. */
    public enum LockMode {
        NONE,
        WAIT,
        SKIP_LOCKED
    }

    public static Select of(String columns, Table<?> table) {
        return new Select(columns, Sql.of(table.name()), null, null, null, null, 0, LockMode.NONE);
    }

    public static Select of(String columns, Index index) {
        return new Select(columns, Sql.of(index.tableName()), index, null, null, null, 0, LockMode.NONE);
    }

    public static Select of(String columns, Sql subquery) {
        return new Select(columns, Sql.of("(?) subquery", subquery), null, null, null, null, 0, LockMode.NONE);
    }

    public Select where(Sql condition) {
        return new Select(columns, source, index, condition, order, limit, offset, lock);
    }

    public Select orderBy(OrderBy order) {
        return new Select(columns, source, index, condition, order, limit, offset, lock);
    }

    public Select limit(int limit) {
        return limit(Sql.of(Integer.toString(limit)));
    }

    public Select limit(Sql limit) {
        return new Select(columns, source, index, condition, order, limit, offset, lock);
    }

    public Select offset(int offset) {
        return new Select(columns, source, index, condition, order, limit, offset, lock);
    }

    public Select lock(LockMode lock) {
        return new Select(columns, source, index, condition, order, limit, offset, lock);
    }
}
