package io.github.dynamicscheduler.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

class HostTransactionManagerTest {

    private final TestDatabase database = TestDatabase.create(TestDatabase.Kind.H2);
    private final DataSource pool = database.createPool();
    private final DefaultListableBeanFactory beans = new DefaultListableBeanFactory();
    private final List<String> usedManagers = new ArrayList<>();

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    @Test
    void usesPlainJdbcManagerIfNoBeanManagesTheDataSource() {
        registerManager("other", new DataSourceTransactionManager(database.createPool()));
        beans.registerSingleton("withoutDataSource", mock(PlatformTransactionManager.class));

        runTransaction(HostTransactionManager.of(beans, pool));

        assertThat(usedManagers).isEmpty();
    }

    @Test
    void prefersOrmManagerOfTheDataSourceToJdbcManagerAndForeignPrimary() {
        registerManager("other", createJpaManager(database.createPool())).setPrimary(true);
        registerManager("jdbc", new DataSourceTransactionManager(pool));
        registerManager("jpa", createJpaManager(pool)).setDefaultCandidate(false);

        runTransaction(HostTransactionManager.of(beans, new TransactionAwareDataSourceProxy(pool)));

        assertThat(usedManagers).containsExactly("jpa");
    }

    @Test
    void prefersOrmManagerToPrimaryJdbcManager() {
        registerManager("jpa", createJpaManager(pool));
        registerManager("jdbc", new DataSourceTransactionManager(pool)).setPrimary(true);

        runTransaction(HostTransactionManager.of(beans, pool));

        assertThat(usedManagers).containsExactly("jpa");
    }

    @Test
    void prefersPrimaryOrmManagerAndCreatesNoOther() {
        registerManager("other", createJpaManager(pool));
        registerManager("primary", createJpaManager(pool)).setPrimary(true);

        runTransaction(HostTransactionManager.of(beans, pool));

        assertThat(usedManagers).containsExactly("primary");
        assertThat(beans.containsSingleton("other")).isFalse();
    }

    @Test
    void createsManagerBeanOnlyOnFirstTransaction() {
        registerManager("jpa", createJpaManager(pool)).setLazyInit(true);

        PlatformTransactionManager manager = HostTransactionManager.of(beans, pool);
        assertThat(beans.containsSingleton("jpa")).isFalse();
        runTransaction(manager);

        assertThat(usedManagers).containsExactly("jpa");
    }

    private void runTransaction(PlatformTransactionManager manager) {
        new TransactionTemplate(manager)
                .executeWithoutResult(_ -> assertThat(TransactionSynchronizationManager.hasResource(pool))
                        .isTrue());
    }

    private AbstractBeanDefinition registerManager(String name, AbstractPlatformTransactionManager manager) {
        manager.addListener(new TransactionExecutionListener() {
            @Override
            public void beforeCommit(TransactionExecution transaction) {
                usedManagers.add(name);
            }
        });
        RootBeanDefinition definition = new RootBeanDefinition(PlatformTransactionManager.class, () -> manager);
        beans.registerBeanDefinition(name, definition);
        return definition;
    }

    private static JpaTransactionManager createJpaManager(DataSource dataSource) {
        LocalContainerEntityManagerFactoryBean factory = new LocalContainerEntityManagerFactoryBean();
        factory.setDataSource(dataSource);
        factory.setPackagesToScan("no.entities");
        factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
        factory.afterPropertiesSet();
        return new JpaTransactionManager(factory.getObject());
    }
}
