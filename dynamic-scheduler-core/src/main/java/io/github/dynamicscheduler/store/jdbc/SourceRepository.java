package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.AUTO_COMMIT;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofKey;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofNumber;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofText;

import io.github.dynamicscheduler.store.codec.ClusterCodec;
import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.SourceRecord;
import io.github.dynamicscheduler.text.Text;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;

/** One row for each source. An update is a compare-and-set on the column {@code stamp}, and needs no transaction. */
final class SourceRepository {

    static final List<Table.Column<SourceRow>> COLUMNS = List.of(
            ofKey("name", row -> row.source.name()),
            ofNumber("stamp", SourceRow::stamp),
            ofText("details", row -> ClusterCodec.encodeSource(row.source)));

    private static final int MAX_ATTEMPTS = 100;
    private static final long MAX_BACKOFF_NANOS = 20_000_000;

    private final Table<SourceRow> table;
    private final SqlDialect dialect;
    private final TransactionRunner transactions;
    private final Map<String, SourceRow> cachedRows = new ConcurrentHashMap<>();

    SourceRepository(Table<SourceRow> table, SqlDialect dialect, TransactionRunner transactions) {
        this.table = table;
        this.dialect = dialect;
        this.transactions = transactions;
    }

    List<SourceRecord> findSources() {
        return loadRows(null).stream().map(SourceRow::source).toList();
    }

    SourceRecord updateSource(String name, UnaryOperator<SourceRecord> update) {
        SourceRow cachedRow = cachedRows.get(name);
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            boolean fromCache = attempt == 0 && cachedRow != null;
            SourceRow oldRow =
                    fromCache ? cachedRow : loadRows(name).stream().findFirst().orElse(null);
            SourceRecord before = oldRow != null ? oldRow.source : SourceRecord.createEmpty(name);
            SourceRow newRow = new SourceRow(
                    update.apply(before), ThreadLocalRandom.current().nextLong());
            if (oldRow != null && newRow.source.equals(before)) {
                if (!fromCache) {
                    cachedRows.put(name, oldRow);
                    return before;
                }
            } else if (compareAndSet(oldRow, newRow)) {
                cachedRows.put(name, newRow);
                return newRow.source;
            } else if (!fromCache) {
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MAX_BACKOFF_NANOS));
            }
        }
        throw new ConcurrencyFailureException("Failed to update the record of source " + Text.quote(name) + ": all "
                + MAX_ATTEMPTS + " attempts conflicted");
    }

    void deleteSource(String name) {
        cachedRows.remove(name);
        run(session -> session.update(table.buildDelete(buildCondition(name))));
    }

    private boolean compareAndSet(@Nullable SourceRow oldRow, SourceRow newRow) {
        if (oldRow == null) {
            return run(session -> session.tryInsert(dialect.buildInsertIfAbsent(table, newRow)));
        }
        Sql update = Sql.of(
                "update " + table.name() + " set stamp = ?, details = ? where ?",
                newRow.stamp,
                ClusterCodec.encodeSource(newRow.source),
                buildCondition(oldRow.source.name()).and("stamp = ?", oldRow.stamp));
        return run(session -> session.update(update) == 1);
    }

    private List<SourceRow> loadRows(@Nullable String name) {
        Sql query = dialect.buildSelect(Select.of(table.getColumnNames(), table).where(buildCondition(name)));
        return run(session -> session.query(
                query,
                (row, _) ->
                        new SourceRow(ClusterCodec.decodeSource(row.getString(1), row.getString(3)), row.getLong(2))));
    }

    private Sql buildCondition(@Nullable String name) {
        return table.buildNamespaceCondition().and("name = ?", name);
    }

    private <T> T run(Function<SqlSession, T> work) {
        return transactions.runIndependently(AUTO_COMMIT, work);
    }

    /** A record, with the random stamp of its last write. */
    record SourceRow(SourceRecord source, long stamp) {}
}
