package io.github.dynamicscheduler.store.jdbc.connection;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.text.Text;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.springframework.core.io.support.EncodedResource;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.datasource.init.ScriptUtils;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.jdbc.support.SQLExceptionTranslator;

/** Executes the statements of one unit of work on one connection, and translates their exceptions. Not thread-safe. */
public final class SqlSession {

    private static final SQLExceptionTranslator TRANSLATOR = new SQLExceptionSubclassTranslator();

    private final Connection connection;
    private final boolean callerTransaction;
    private final boolean transactional;

    /** Sent before the first statement of each transaction, in the same round trip. */
    private List<String> pendingSettings;

    private SqlSession(Connection connection, boolean callerTransaction, boolean transactional, List<String> settings) {
        this.connection = connection;
        this.callerTransaction = callerTransaction;
        this.transactional = transactional;
        this.pendingSettings = settings;
    }

    /** A session in a caller's transaction, whose settings it does not change. */
    static SqlSession ofCallerConnection(Connection connection) {
        return new SqlSession(connection, true, true, List.of());
    }

    static SqlSession ofStoreConnection(Connection connection, SqlDialect dialect, ConnectionMode mode) {
        List<String> settings = mode.needsTransactionSettings() ? dialect.getTransactionSettings() : List.of();
        return new SqlSession(connection, false, mode.isTransactional(), settings);
    }

    /** Whether the transaction continues after this session, at an isolation level that the caller chose. */
    public boolean isInCallerTransaction() {
        return callerTransaction;
    }

    public <T> List<T> query(Sql sql, RowMapper<T> mapper) {
        return execute(sql, statement -> {
            List<T> rows = new ArrayList<>();
            try (ResultSet results = statement.getResultSet()) {
                while (results.next()) {
                    rows.add(requireNonNull(mapper.mapRow(results, rows.size())));
                }
            }
            return rows;
        });
    }

    public List<String> queryStrings(Sql sql) {
        return query(sql, (row, _) -> row.getString(1));
    }

    public List<Long> queryLongs(Sql sql) {
        return query(sql, (row, _) -> row.getLong(1));
    }

    public int update(Sql sql) {
        return execute(sql, PreparedStatement::getUpdateCount);
    }

    /** Executes a statement of {@link SqlDialect#buildInsertIfAbsent}, and returns whether it inserted the row. */
    public boolean tryInsert(Sql insert) {
        try {
            return update(insert) == 1;
        } catch (DuplicateKeyException _) {
            return false;
        }
    }

    public void executeScript(EncodedResource script) {
        ScriptUtils.executeSqlScript(connection, script);
    }

    private <T> T execute(Sql sql, ResultReader<T> reader) {
        List<String> settings = pendingSettings;
        pendingSettings = transactional ? List.of() : pendingSettings;
        String text = settings.isEmpty() ? sql.text() : String.join("; ", settings) + "; " + sql.text();
        try (PreparedStatement statement = connection.prepareStatement(text)) {
            int index = 0;
            for (Object value : sql.values()) {
                statement.setObject(++index, value);
            }
            statement.execute();
            for (int skipped = 0; skipped < settings.size(); skipped++) {
                statement.getMoreResults();
            }
            return reader.read(statement);
        } catch (SQLException ex) {
            throw translateException(Text.toSingleLine(sql.text(), 200), ex);
        }
    }

    static DataAccessException translateException(String sql, SQLException failure) {
        DataAccessException translated = TRANSLATOR.translate("Task store", sql, failure);
        return translated != null ? translated : new UncategorizedSQLException("Task store", sql, failure);
    }

    private interface ResultReader<T> {
        T read(PreparedStatement statement) throws SQLException;
    }
}
