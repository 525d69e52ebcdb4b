package io.github.dynamicscheduler.boot.source;

import io.github.dynamicscheduler.text.Text;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Reads rows as text. {@code getObject} loses information: a TINYINT(1) of 2 becomes true, and a timestamp is
 * converted through the JVM's zone.
 */
final class SqlRowReader {

    private final List<Column> keyColumns = new ArrayList<>();
    private final Column idColumn;

    SqlRowReader(ResultSetMetaData metadata) throws SQLException {
        Map<String, Column> byLabel = new LinkedHashMap<>();
        for (int index = 1; index <= metadata.getColumnCount(); index++) {
            String label = metadata.getColumnLabel(index);
            int type = metadata.getColumnType(index);
            Column column = new Column(index, label, type == Types.BOOLEAN || type == Types.BIT);
            Assert.state(
                    byLabel.put(Text.toRelaxedKey(label), column) == null,
                    () -> "The query has two columns labelled " + Text.quote(label) + ". Keep one.");
        }
        Column found = byLabel.remove("id");
        Assert.state(found != null, "The query has no column labelled id. Select one, as in: select task_key as id.");
        this.idColumn = found;
        keyColumns.addAll(byLabel.values());
    }

    /** A null id becomes an empty one, which is reported as invalid without failing the other rows. */
    String readId(ResultSet row) throws SQLException {
        return Objects.toString(idColumn.readText(row), "");
    }

    Map<String, @Nullable String> readKeys(ResultSet row) throws SQLException {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (Column column : keyColumns) {
            values.put(column.label(), column.readText(row));
        }
        return values;
    }

    private record Column(int index, String label, boolean isBoolean) {

        @Nullable
        String readText(ResultSet row) throws SQLException {
            String text = row.getString(index);
            if (!isBoolean || text == null) {
                return text;
            }
            return switch (text) {
                case "t", "TRUE" -> "true";
                case "f", "FALSE" -> "false";
                default -> text;
            };
        }
    }
}
