package io.github.dynamicscheduler.store.jdbc.connection;

import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.support.JdbcUtils;

/** Runs work on a connection outside any caller's transaction, and then restores the connection's settings. */
public final class ConnectionRunner {

    private static final Log logger = LogFactory.getLog(ConnectionRunner.class);

    static final String SET_READ_COMMITTED = "set transaction isolation level read committed";

    private final DataSource dataSource;
    private final SqlDialect dialect;
    private final int defaultIsolation;

    public ConnectionRunner(DataSource dataSource, SqlDialect dialect, int defaultIsolation) {
        this.dataSource = dataSource;
        this.dialect = dialect;
        this.defaultIsolation = defaultIsolation;
    }

    DataSource getDataSource() {
        return dataSource;
    }

    public SqlDialect getDialect() {
        return dialect;
    }

    /** Whether a transaction needs {@link #SET_READ_COMMITTED}, which leaves no state in the database session. */
    boolean needsIsolationStatement() {
        return defaultIsolation != Connection.TRANSACTION_READ_COMMITTED && dialect.supportsPerTransactionIsolation();
    }

    /** Whether a transaction needs {@link Connection#setTransactionIsolation} to be READ COMMITTED. */
    boolean needsConnectionIsolation() {
        return defaultIsolation != Connection.TRANSACTION_READ_COMMITTED && !dialect.supportsPerTransactionIsolation();
    }

    Connection borrowConnection() {
        try {
            return dataSource.getConnection();
        } catch (SQLException ex) {
            throw new CannotGetJdbcConnectionException("Failed to obtain a JDBC connection for the task store", ex);
        }
    }

    <T> T run(ConnectionMode mode, Function<SqlSession, T> work) {
        Connection connection = borrowConnection();
        try {
            return run(connection, mode, work);
        } finally {
            JdbcUtils.closeConnection(connection);
        }
    }

    <T> T run(Connection connection, ConnectionMode mode, Function<SqlSession, T> work) {
        Deque<UndoStep> undoSteps = new ArrayDeque<>();
        try {
            prepareConnection(connection, mode, undoSteps);
            T result = work.apply(SqlSession.ofStoreConnection(connection, dialect, mode));
            if (mode.isTransactional()) {
                connection.commit();
                undoSteps.pop();
            }
            return result;
        } catch (SQLException ex) {
            throw SqlSession.translateException("begin or commit", ex);
        } finally {
            restoreConnection(connection, undoSteps);
        }
    }

    /** In a transactional mode, the top of {@code undoSteps} is the rollback afterwards. */
    private void prepareConnection(Connection connection, ConnectionMode mode, Deque<UndoStep> undoSteps)
            throws SQLException {
        int timeoutMillis = connection.getNetworkTimeout();
        connection.setNetworkTimeout(Runnable::run, mode.getNetworkTimeoutMillis());
        undoSteps.push(() -> connection.setNetworkTimeout(Runnable::run, timeoutMillis));
        boolean autoCommit = connection.getAutoCommit();
        if (autoCommit == mode.isTransactional()) {
            connection.setAutoCommit(!autoCommit);
            undoSteps.push(() -> connection.setAutoCommit(autoCommit));
        }
        if (!mode.isTransactional()) {
            return;
        }
        if (needsConnectionIsolation()) {
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            undoSteps.push(() -> connection.setTransactionIsolation(defaultIsolation));
        }
        for (SqlDialect.SessionSetting setting : dialect.getSessionSettings()) {
            executeStatement(connection, setting.applySql());
            undoSteps.push(() -> executeStatement(connection, setting.restoreSql()));
        }
        undoSteps.push(connection::rollback);
        if (needsIsolationStatement()) {
            executeStatement(connection, SET_READ_COMMITTED);
        }
    }

    static void executeStatement(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Stops at the first failure, because enabling auto-commit after a failed rollback would commit. */
    private static void restoreConnection(Connection connection, Deque<UndoStep> undoSteps) {
        try {
            for (UndoStep step : undoSteps) {
                step.run();
            }
        } catch (SQLException ex) {
            logger.debug("Aborting a connection whose settings could not be restored", ex);
            try {
                connection.abort(Runnable::run);
            } catch (SQLException abortFailure) {
                logger.trace("The connection is already closed", abortFailure);
            }
        }
    }

    private interface UndoStep {
        void run() throws SQLException;
    }
}
