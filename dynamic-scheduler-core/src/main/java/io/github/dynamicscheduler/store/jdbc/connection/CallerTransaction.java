package io.github.dynamicscheduler.store.jdbc.connection;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The current thread's Spring transaction on a data source, if it has one. */
final class CallerTransaction {

    private final DataSource dataSource;
    private final JdbcTransactionProbe probe;

    CallerTransaction(DataSource dataSource) {
        this.dataSource = dataSource;
        this.probe = new JdbcTransactionProbe(dataSource);
    }

    boolean isActive() {
        return TransactionSynchronizationManager.isSynchronizationActive()
                && TransactionSynchronizationManager.isActualTransactionActive()
                && hasManagedConnection();
    }

    /**
     * Whether a transaction manager has bound a connection. {@code JdbcTemplate} also binds one under any manager's
     * transaction, which nothing commits: its holder is synchronized but not active. JPA's is neither, and JDBC's is both.
     */
    boolean hasManagedConnection() {
        return TransactionSynchronizationManager.getResource(dataSource) instanceof ConnectionHolder holder
                && (probe.isTransactionActive() || !holder.isSynchronizedWithTransaction());
    }

    Connection getConnection() {
        return ((ConnectionHolder) requireNonNull(TransactionSynchronizationManager.getResource(dataSource)))
                .getConnection();
    }

    /** Unbinds a transaction manager's connection from the thread while {@code work} runs. */
    <T> T runWithoutConnection(Supplier<T> work) {
        return hasManagedConnection() ? runWithoutResource(dataSource, work) : work.get();
    }

    static <T> T runWithoutResource(Object key, Supplier<T> work) {
        Object holder = TransactionSynchronizationManager.unbindResource(key);
        try {
            return work.get();
        } finally {
            TransactionSynchronizationManager.bindResource(key, holder);
        }
    }

    /** Ensures that the next write is committed, even if the caller is in an {@code afterCommit} callback. */
    void ensureCommit() {
        Connection connection = getConnection();
        if (TransactionSynchronizationManager.getSynchronizations().stream()
                .noneMatch(other -> other instanceof LateCommit lateCommit && lateCommit.isPendingFor(connection))) {
            TransactionSynchronizationManager.registerSynchronization(new LateCommit(connection));
        }
    }

    /** {@link ConnectionHolder} exposes its active flag only through a protected method of the manager. */
    private static final class JdbcTransactionProbe extends DataSourceTransactionManager {

        private static final long serialVersionUID = 1L;

        JdbcTransactionProbe(DataSource dataSource) {
            super(dataSource);
        }

        boolean isTransactionActive() {
            return isExistingTransaction(doGetTransaction());
        }
    }

    /** Spring still reports a transaction as active in {@code afterCommit}, but does not commit it again. */
    private static final class LateCommit implements TransactionSynchronization {

        private final Connection connection;
        private boolean beforeCompletionCalled;

        LateCommit(Connection connection) {
            this.connection = connection;
        }

        boolean isPendingFor(Connection other) {
            return !beforeCompletionCalled && connection.equals(other);
        }

        @Override
        public int getOrder() {
            return HIGHEST_PRECEDENCE;
        }

        @Override
        public void beforeCompletion() {
            beforeCompletionCalled = true;
        }

        @Override
        public void afterCompletion(int status) {
            try {
                if (status == STATUS_COMMITTED && !beforeCompletionCalled && !connection.getAutoCommit()) {
                    connection.commit();
                }
            } catch (SQLException ex) {
                throw SqlSession.translateException("commit", ex);
            }
        }
    }
}
