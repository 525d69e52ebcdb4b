package io.github.dynamicscheduler.store.jdbc.connection;

import java.sql.SQLException;
import java.util.function.Supplier;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs application code in a new transaction of the application's manager, which the store's writes then join. */
final class ManagedTransaction {

    private final ScopedValue<Boolean> running = ScopedValue.newInstance();
    private final PlatformTransactionManager manager;
    private final ConnectionRunner connections;
    private final CallerTransaction currentTransaction;
    private final TransactionTemplate requiresNew;
    private final TransactionTemplate notSupported;

    ManagedTransaction(
            PlatformTransactionManager manager, ConnectionRunner connections, CallerTransaction currentTransaction) {
        this.manager = manager;
        this.connections = connections;
        this.currentTransaction = currentTransaction;
        this.notSupported = new TransactionTemplate(manager);
        notSupported.setPropagationBehavior(TransactionDefinition.PROPAGATION_NOT_SUPPORTED);
        this.requiresNew = new TransactionTemplate(manager);
        requiresNew.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        if (connections.needsConnectionIsolation()) {
            requiresNew.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);
        }
    }

    /**
     * A read-only or completed transaction may still have its connection bound. The manager suspends its own
     * transactions. It would reuse or reject the connection of another manager's, so that one is unbound.
     */
    <T> T run(Supplier<T> work) {
        return currentTransaction.hasManagedConnection()
                ? notSupported.execute(_ -> currentTransaction.runWithoutConnection(() -> runInNewTransaction(work)))
                : runInNewTransaction(work);
    }

    /** Flushes the persistence context of the transaction that {@link #run} began on this thread, if any. */
    void flush() {
        if (running.isBound()) {
            PersistenceContexts.flushAndClear(manager);
        }
    }

    private <T> T runInNewTransaction(Supplier<T> work) {
        return PersistenceContexts.runWithoutViewContext(
                manager,
                () -> requiresNew.execute(_ -> {
                    if (!currentTransaction.isActive()) {
                        throw new IllegalTransactionStateException(
                                "The transactionManager of the JdbcStore exposes no connection of the store's DataSource."
                                        + " Pass the JDBC or JPA transaction manager of that DataSource to JdbcStore.Builder.");
                    }
                    if (connections.needsIsolationStatement()) {
                        setReadCommitted();
                    }
                    return ScopedValue.where(running, true).call(work::get);
                }));
    }

    /** Unlike an isolation level in the transaction definition, a statement needs no support from the JPA dialect. */
    private void setReadCommitted() {
        try {
            ConnectionRunner.executeStatement(currentTransaction.getConnection(), ConnectionRunner.SET_READ_COMMITTED);
        } catch (SQLException ex) {
            throw SqlSession.translateException(ConnectionRunner.SET_READ_COMMITTED, ex);
        }
    }
}
