package io.github.dynamicscheduler.store.jdbc.connection;

import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlErrorKind;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Chooses the transaction that work runs in, and retries the store's own transactions after a conflict. */
public final class TransactionRunner {

    private static final int MAX_ATTEMPTS = 5;

    private final ConnectionRunner connections;
    private final CallerTransaction callerTransaction;
    private final ManagedTransaction managedTransaction;
    private final RetryRunner conflictRetry;

    public TransactionRunner(ConnectionRunner connections, SqlDialect dialect, PlatformTransactionManager manager) {
        this.connections = connections;
        this.callerTransaction = new CallerTransaction(connections.getDataSource());
        this.managedTransaction = new ManagedTransaction(manager, connections, callerTransaction);
        this.conflictRetry = new RetryRunner(MAX_ATTEMPTS, ex -> dialect.classifyError(ex) == SqlErrorKind.CONFLICT);
    }

    /** Whether this thread has a read-write transaction on the store's data source. */
    public boolean canJoinTransaction() {
        return callerTransaction.isActive() && !TransactionSynchronizationManager.isCurrentTransactionReadOnly();
    }

    /** Writes in the caller's transaction if it can be joined, and otherwise like {@link #runIndependently}. */
    public <T> T runWrite(ConnectionMode mode, Function<SqlSession, T> work) {
        if (!canJoinTransaction()) {
            return runIndependently(mode, work);
        }
        callerTransaction.ensureCommit();
        return runInCallerTransaction(work);
    }

    /** Joins a read-only transaction too: callers that each held one connection and needed a second would deadlock. */
    public <T> T runRead(ConnectionMode mode, Function<SqlSession, T> work) {
        return callerTransaction.isActive() ? runInCallerTransaction(work) : runIndependently(mode, work);
    }

    /** Runs {@code work} outside any caller's transaction, and again after a conflict. */
    public <T> T runIndependently(ConnectionMode mode, Function<SqlSession, T> work) {
        return conflictRetry.run(() -> connections.run(mode, work));
    }

    /** Runs {@code batch} in one short transaction after another, until it returns less than {@code batchSize}. */
    public void runBatches(int batchSize, Function<SqlSession, Integer> batch) {
        int rowCount;
        do {
            rowCount = runIndependently(ConnectionMode.TRANSACTION, batch);
        } while (rowCount == batchSize && !Thread.currentThread().isInterrupted());
    }

    /** Runs application code in a transaction that the store joins: the caller's, or else a new one. */
    public <T> T runInJoinableTransaction(Supplier<T> work) {
        return canJoinTransaction() ? work.get() : managedTransaction.run(work);
    }

    public void flushManagedTransaction() {
        managedTransaction.flush();
    }

    private <T> T runInCallerTransaction(Function<SqlSession, T> work) {
        return RetryRunner.runUninterruptibly(
                () -> work.apply(SqlSession.ofCallerConnection(callerTransaction.getConnection())));
    }
}
