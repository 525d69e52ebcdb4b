package io.github.dynamicscheduler.store.jdbc.sql;

import java.util.List;

/**
 * A sort order that an index provides.
 *
 * @param fixedColumns the leading index columns, for each of which the condition allows only one value
 * @param sortColumns the index columns that follow them
 * @param descending whether all columns are in descending order
 */
public record OrderBy(List<String> fixedColumns, List<String> sortColumns, boolean descending) {

    public static OrderBy of(String... sortColumns) {
        return new OrderBy(List.of(), List.of(sortColumns), false);
    }

    public OrderBy withFixedColumns(String... columns) {
        return new OrderBy(List.of(columns), sortColumns, descending);
    }

    public OrderBy reversed() {
        return new OrderBy(fixedColumns, sortColumns, !descending);
    }
}
