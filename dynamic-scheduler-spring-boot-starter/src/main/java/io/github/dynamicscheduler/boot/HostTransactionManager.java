package io.github.dynamicscheduler.boot;

import static java.util.Objects.requireNonNull;
import static org.springframework.transaction.support.TransactionSynchronizationUtils.unwrapResourceIfNecessary;

import java.util.Comparator;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.ResourceTransactionManager;

/**
 * Delegates to the application's transaction manager for a data source. It looks the bean up on first use, because a
 * manager may depend on the scheduler, as through a JPA entity listener.
 *
 * <p>Among the managers of the data source it prefers an ORM's, and of those the primary one: JDBC code can join an ORM's
 * transaction, but an ORM fails inside a JDBC one. If there is no manager, it uses a plain JDBC one.
 */
final class HostTransactionManager implements ResourceTransactionManager {

    private final ObjectProvider<PlatformTransactionManager> managers;
    private final DataSourceTransactionManager fallback;
    private final AtomicReference<@Nullable PlatformTransactionManager> delegate = new AtomicReference<>();

    private HostTransactionManager(ListableBeanFactory beans, DataSource dataSource) {
        this.managers = beans.getBeanProvider(PlatformTransactionManager.class);
        this.fallback = new DataSourceTransactionManager(dataSource);
    }

    static PlatformTransactionManager of(ListableBeanFactory beans, DataSource dataSource) {
        return new HostTransactionManager(beans, dataSource);
    }

    @Override
    public TransactionStatus getTransaction(@Nullable TransactionDefinition definition) {
        return getDelegate().getTransaction(definition);
    }

    @Override
    public void commit(TransactionStatus status) {
        getDelegate().commit(status);
    }

    @Override
    public void rollback(TransactionStatus status) {
        getDelegate().rollback(status);
    }

    @Override
    public Object getResourceFactory() {
        return (getDelegate() instanceof ResourceTransactionManager manager ? manager : fallback).getResourceFactory();
    }

    /** Holds no lock during the lookup, which may wait for the bean factory's. */
    private PlatformTransactionManager getDelegate() {
        return requireNonNull(delegate.updateAndGet(current -> current != null ? current : findManager()));
    }

    private PlatformTransactionManager findManager() {
        PlatformTransactionManager primary = managers.getIfUnique();
        if (primary != null && !(primary instanceof DataSourceTransactionManager) && managesDataSource(primary)) {
            return primary;
        }
        return managers.stream(ObjectProvider.UNFILTERED)
                .filter(this::managesDataSource)
                .min(Comparator.comparing(DataSourceTransactionManager.class::isInstance))
                .orElse(fallback);
    }

    /** Compares as Spring does when it binds a connection. The fallback has unwrapped a transaction-aware proxy. */
    private boolean managesDataSource(PlatformTransactionManager manager) {
        Object dataSource = findDataSource(manager);
        return dataSource != null
                && unwrapResourceIfNecessary(dataSource)
                        .equals(unwrapResourceIfNecessary(fallback.getResourceFactory()));
    }

    /** The JPA and Hibernate managers have this property but no common interface, and spring-orm is optional. */
    private static @Nullable Object findDataSource(PlatformTransactionManager manager) {
        if (manager instanceof DataSourceTransactionManager jdbcManager) {
            return jdbcManager.getDataSource();
        }
        BeanWrapper bean = new BeanWrapperImpl(manager);
        return bean.isReadableProperty("dataSource") ? bean.getPropertyValue("dataSource") : null;
    }
}
