package io.github.dynamicscheduler.store.jdbc.sql;

import static java.util.stream.Collectors.joining;

import io.github.dynamicscheduler.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Maps objects to the rows of one namespace in a table.
 *
 * @param name the qualified name of the table
 * @param namespace the value of the column {@code namespace}
 * @param columns the other columns
 */
public record Table<T>(String name, String namespace, List<Column<T>> columns) {

    public static final int MAX_KEY_LENGTH = 200;

    /** Whether a key column stores {@code text} unchanged. Drivers reject or alter other text, so no row has it. */
    public static boolean isValidKey(String text) {
        return !text.isEmpty() && text.length() <= MAX_KEY_LENGTH && Text.isPrintable(text);
    }

    /** Escapes and truncates {@code name} if it is not a valid key. The job name of an invalid task can be any text. */
    public static String toValidKey(String name) {
        return isValidKey(name) ? name : Text.toStorable(Text.quote(name), MAX_KEY_LENGTH);
    }

    public Index getPrimaryKey() {
        return new Index(name, null);
    }

    /** The index named {@code <table>_<suffix>}. The name of an index has no schema qualifier. */
    public Index getIndex(String suffix) {
        return new Index(name, name.substring(name.indexOf('.') + 1) + "_" + suffix);
    }

    public Table<T> withColumns(List<Column<T>> newColumns) {
        return new Table<>(name, namespace, newColumns);
    }

    public String getColumnNames() {
        return columns.stream().map(Column::name).collect(joining(", "));
    }

    public Sql buildNamespaceCondition() {
        return Sql.of("namespace = ?", namespace);
    }

    public Sql buildDelete(Sql condition) {
        return Sql.of("delete from " + name + " where ?", condition);
    }

    public String buildIntoClause() {
        return "into " + name + " (namespace, " + getColumnNames() + ")";
    }

    public Sql buildValuesClause(List<T> rows) {
        List<@Nullable Object> values = new ArrayList<>();
        for (T row : rows) {
            values.add(namespace);
            columns.forEach(column -> values.add(column.getter().apply(row)));
        }
        String tuple = "(?" + ", ?".repeat(columns.size()) + ")";
        return new Sql("values " + String.join(", ", Collections.nCopies(rows.size(), tuple)), values);
    }

    /** Splits {@code rows} into batches. A batch ends at {@code maxRows}, or once its texts reach {@code maxCharacters}. */
    public List<List<T>> splitRows(List<T> rows, int maxRows, int maxCharacters) {
        List<List<T>> batches = new ArrayList<>();
        List<Column<T>> textColumns = columns.stream()
                .filter(column -> column.type() == ColumnType.TEXT)
                .toList();
        long characterCount = 0;
        for (int start = 0, end = 1; end <= rows.size(); end++) {
            for (Column<T> column : textColumns) {
                characterCount += column.getter().apply(rows.get(end - 1)) instanceof String text ? text.length() : 0;
            }
            if (end == rows.size() || end - start == maxRows || characterCount >= maxCharacters) {
                batches.add(rows.subList(start, end));
                start = end;
                characterCount = 0;
            }
        }
        return batches;
    }

    /** The kind of value in a column. Only {@link #TEXT} is unbounded. */
    public enum ColumnType {
        NUMBER,
        KEY,
        TEXT
    }

    /** A column, with the function that gets its value from an object. */
    public record Column<T>(String name, ColumnType type, Function<T, ? extends @Nullable Object> getter) {

        public static <T> Column<T> ofNumber(String name, Function<T, @Nullable Long> getter) {
            return new Column<>(name, ColumnType.NUMBER, getter);
        }

        public static <T> Column<T> ofKey(String name, Function<T, @Nullable String> getter) {
            return new Column<>(name, ColumnType.KEY, getter);
        }

        public static <T> Column<T> ofText(String name, Function<T, @Nullable String> getter) {
            return new Column<>(name, ColumnType.TEXT, getter);
        }
    }
}
