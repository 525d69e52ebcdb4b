package io.github.dynamicscheduler.store.jdbc.connection;

/** The transaction and the network timeout for work on a connection that the store borrows itself. */
public enum ConnectionMode {
    /** Auto-committed statements on a small table or by key. */
    AUTO_COMMIT(30),
    /** Like {@link #AUTO_COMMIT}, with a timeout that leaves time for a retry before the lease expires. */
    LEASE(4),
    /** Like {@link #AUTO_COMMIT}, but it may wait for a caller's lock. */
    BLOCKING_AUTO_COMMIT(120),
    /** Auto-committed queries that must use an index regardless of the planner statistics. */
    INDEX_SCAN(30),
    /** One READ COMMITTED transaction that waits for no caller's lock. */
    TRANSACTION(30),
    /** One READ COMMITTED transaction that may wait for a caller's lock. */
    BLOCKING_TRANSACTION(120);

    private final int networkTimeoutSeconds;

    ConnectionMode(int networkTimeoutSeconds) {
        this.networkTimeoutSeconds = networkTimeoutSeconds;
    }

    int getNetworkTimeoutMillis() {
        return networkTimeoutSeconds * 1000;
    }

    boolean isTransactional() {
        return this == TRANSACTION || this == BLOCKING_TRANSACTION;
    }

    boolean needsTransactionSettings() {
        return this == INDEX_SCAN || isTransactional();
    }
}
