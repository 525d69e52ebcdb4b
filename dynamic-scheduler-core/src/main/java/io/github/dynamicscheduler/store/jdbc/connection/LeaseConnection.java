package io.github.dynamicscheduler.store.jdbc.connection;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.jdbc.support.JdbcUtils;

/** The connection for lease renewals. It stays reserved between them, so that jobs cannot exhaust the pool first. */
public final class LeaseConnection {

    /** A smaller pool has none to reserve: a caller may hold one connection while the store needs another. */
    private static final int MIN_POOL_SIZE = 3;

    /** The pool size property of HikariCP, of Tomcat and Druid, of DBCP, and of c3p0 and UCP. */
    private static final List<String> POOL_SIZE_PROPERTIES =
            List.of("maximumPoolSize", "maxActive", "maxTotal", "maxPoolSize");

    private final ConnectionRunner connections;
    private final boolean reservable;
    private final Lock lock = new ReentrantLock();
    private @Nullable Connection connection;

    public LeaseConnection(ConnectionRunner connections) {
        this.connections = connections;
        this.reservable = canReserveConnection(connections.getDataSource());
    }

    /** Runs idempotent {@code work}. If it fails on the reserved connection, it is retried at once on a new one. */
    public <T> T run(Function<SqlSession, T> work) {
        lock.lock();
        try {
            return RetryRunner.runUninterruptibly(() -> {
                boolean newConnection = connection == null;
                try {
                    return runOnce(work);
                } catch (DataAccessException ex) {
                    if (newConnection) {
                        throw ex;
                    }
                    return runOnce(work);
                }
            });
        } finally {
            lock.unlock();
        }
    }

    private <T> T runOnce(Function<SqlSession, T> work) {
        boolean reserved = false;
        try {
            connection = connection != null ? connection : connections.borrowConnection();
            T result = connections.run(connection, ConnectionMode.LEASE, work);
            reserved = reservable;
            return result;
        } finally {
            if (!reserved) {
                releaseConnection();
            }
        }
    }

    public void releaseConnection() {
        lock.lock();
        try {
            JdbcUtils.closeConnection(connection);
            connection = null;
        } finally {
            lock.unlock();
        }
    }

    private static boolean canReserveConnection(@Nullable DataSource dataSource) {
        if (dataSource instanceof DelegatingDataSource proxy) {
            return canReserveConnection(proxy.getTargetDataSource());
        }
        if (dataSource instanceof AbstractRoutingDataSource router) {
            return router.getResolvedDataSources().values().stream().allMatch(LeaseConnection::canReserveConnection);
        }
        BeanWrapper pool = new BeanWrapperImpl(requireNonNull(dataSource));
        return POOL_SIZE_PROPERTIES.stream()
                .filter(pool::isReadableProperty)
                .noneMatch(name ->
                        pool.getPropertyValue(name) instanceof Integer size && size > 0 && size < MIN_POOL_SIZE);
    }
}
