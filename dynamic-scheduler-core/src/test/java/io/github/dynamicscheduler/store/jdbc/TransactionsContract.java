package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.Samples.createDueTask;
import static io.github.dynamicscheduler.store.Samples.createManualTask;
import static io.github.dynamicscheduler.store.Samples.putTasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.store.ClusterContract;
import io.github.dynamicscheduler.store.Samples;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import jakarta.persistence.EntityManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

/** Callers' transactions, locks, small pools and unreadable rows. */
abstract class TransactionsContract {

    private static final String CREATE_SOURCE_TABLE = "create table source_row (id integer)";
    private static final String INSERT_SOURCE_ROW = "insert into source_row values (1)";

    private final TestDatabase database;
    private final HikariDataSource pool;
    private final Store store;
    private final TaskStore tasks;
    private final TransactionTemplate jdbcTransaction;

    TransactionsContract(TestDatabase.Kind kind) {
        database = TestDatabase.create(kind);
        pool = database.createPool();
        pool.setAutoCommit(false);
        store = JdbcStore.builder(new TransactionAwareDataSourceProxy(pool)).build();
        tasks = store.getTaskStore();
        jdbcTransaction = new TransactionTemplate(new DataSourceTransactionManager(pool));
    }

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    @Test
    void joinsCallersJdbcOrJpaTransaction() {
        for (TransactionTemplate template : List.of(jdbcTransaction, createJpaTransaction())) {
            template.executeWithoutResult(status -> {
                putTasks(store, createManualTask("rolled-back"));
                assertThat(tasks.findTask("rolled-back")).isNotNull();
                status.setRollbackOnly();
            });
            template.executeWithoutResult(
                    _ -> Stream.of("a", "a", "b").forEach(id -> putTasks(store, createManualTask(id))));

            assertThat(listTaskIds()).containsExactly("a", "b");
        }
    }

    @Test
    void leavesNoWriteInCallersTransactionIfMutationThrows() {
        putTasks(store, createManualTask("b"));
        jdbcTransaction.executeWithoutResult(_ -> assertThatThrownBy(() ->
                        tasks.createTasks(List.of("a", "b"), (id, task) -> {
                            Assert.state(task == null, "duplicate");
                            return TaskUpdate.of(id, createManualTask(id));
                        }))
                .hasMessage("duplicate"));

        assertThat(listTaskIds()).containsExactly("b");
    }

    @Test
    void joinsNeitherReadOnlyNorForeignTransaction() {
        new TransactionTemplate(new DataSourceTransactionManager(database.createPool())).executeWithoutResult(_ -> {
            new JdbcTemplate(pool).execute("select 1");
            assertThat(tasks.joinsTransaction()).isFalse();
            tasks.runExclusively("a", () -> addTask("a"));
        });
        for (TransactionTemplate template : List.of(jdbcTransaction, createJpaTransaction())) {
            template.setReadOnly(true);
            template.executeWithoutResult(_ -> {
                assertThat(tasks.joinsTransaction()).isFalse();
                tasks.runExclusively("b", () -> addTask("b"));
            });
        }

        assertThat(listTaskIds()).containsExactly("a", "b");
    }

    @Test
    void commitsWriteMadeInAfterCommitCallback() {
        jdbcTransaction.executeWithoutResult(
                _ -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                        addTask("late");
                    }
                }));

        assertThat(listTaskIds()).containsExactly("late");
    }

    @Test
    void exclusiveWorkIsOneJdbcTransactionByDefault() {
        TransactionTemplate independent = new TransactionTemplate(new DataSourceTransactionManager(pool));
        independent.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);

        assertThatThrownBy(() -> tasks.runExclusively("a", () -> {
                    independent.executeWithoutResult(_ -> addTask("independent"));
                    jdbcTransaction.executeWithoutResult(_ -> addTask("joined"));
                    addTask("a");
                    throw new IllegalStateException("rejected");
                }))
                .hasMessage("rejected");

        assertThat(listTaskIds()).containsExactly("independent");
    }

    @Test
    void exclusiveWorkIsOneTransactionOfTheGivenJpaManager() {
        JpaTransactionManager manager = createJpaManager(pool);
        TransactionTemplate joined = new TransactionTemplate(manager);
        TransactionTemplate independent = new TransactionTemplate(manager);
        independent.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        EntityManager entityManager =
                SharedEntityManagerCreator.createSharedEntityManager(manager.getEntityManagerFactory());
        database.execute(CREATE_SOURCE_TABLE);

        assertThatThrownBy(() -> createTaskStore(pool, manager).runExclusively("a", () -> {
                    independent.executeWithoutResult(_ -> addTask("independent"));
                    joined.executeWithoutResult(_ -> {
                        entityManager.createNativeQuery(INSERT_SOURCE_ROW).executeUpdate();
                        addTask("joined");
                    });
                    addTask("a");
                    throw new IllegalStateException("rejected");
                }))
                .hasMessage("rejected");

        assertThat(listTaskIds()).containsExactly("independent");
        assertThat(countSourceRows(pool)).isZero();
    }

    @Test
    void exclusiveWorkIsAtomicInsideReadOnlyAndForeignTransactions() {
        database.execute(CREATE_SOURCE_TABLE);
        List<PlatformTransactionManager> managers =
                List.of(new DataSourceTransactionManager(pool), createJpaManager(pool));
        List<TransactionTemplate> outerTransactions =
                managers.stream().map(TransactionTemplate::new).collect(Collectors.toList());
        outerTransactions.forEach(outer -> outer.setReadOnly(true));
        outerTransactions.add(new TransactionTemplate(new DataSourceTransactionManager(database.createPool())));
        List<String> expectedIds = new ArrayList<>();

        for (PlatformTransactionManager manager : managers) {
            TaskStore taskStore = createTaskStore(pool, manager);
            for (TransactionTemplate outer : outerTransactions) {
                String id = "committed-" + expectedIds.size();
                expectedIds.add(id);
                outer.executeWithoutResult(status -> {
                    countSourceRows(pool);
                    Object outerHolder = TransactionSynchronizationManager.getResource(pool);
                    assertThatThrownBy(() -> taskStore.runExclusively(id, () -> {
                                throw new IllegalStateException(saveSourceRowAndTask("rolled-back"));
                            }))
                            .hasMessage("rolled-back");
                    taskStore.runExclusively(id, () -> saveSourceRowAndTask(id));
                    assertThat(TransactionSynchronizationManager.getResource(pool))
                            .isSameAs(outerHolder);
                    status.setRollbackOnly();
                });
            }
        }

        assertThat(listTaskIds()).isEqualTo(expectedIds);
        assertThat(countSourceRows(pool)).isEqualTo(expectedIds.size());
    }

    @Test
    void exclusiveWorkIsReadCommittedRegardlessOfPoolDefault() {
        database.execute(CREATE_SOURCE_TABLE);
        HikariDataSource snapshotPool = database.createPool();
        snapshotPool.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");

        for (var manager : List.of(new DataSourceTransactionManager(snapshotPool), createJpaManager(snapshotPool))) {
            int newRowCount = createTaskStore(snapshotPool, manager).runExclusively("a", () -> {
                int initialRowCount = countSourceRows(snapshotPool);
                database.execute(INSERT_SOURCE_ROW);
                return countSourceRows(snapshotPool) - initialRowCount;
            });

            assertThat(newRowCount).isOne();
        }
    }

    @Test
    void exclusiveWorkCommitsAfterRequestScopedEntityManagerHasQueried() {
        JpaTransactionManager manager = createJpaManager(pool);
        TaskStore taskStore = createTaskStore(pool, manager);
        try (EntityManager entityManager = manager.getEntityManagerFactory().createEntityManager()) {
            TransactionSynchronizationManager.bindResource(
                    manager.getResourceFactory(), new EntityManagerHolder(entityManager));
            entityManager.createNativeQuery("select count(*) from dynamic_task").getSingleResult();
            taskStore.runExclusively("a", () -> addTask("a"));
        } finally {
            TransactionSynchronizationManager.unbindResource(manager.getResourceFactory());
        }

        assertThat(listTaskIds()).containsExactly("a");
    }

    @Test
    void rejectsTransactionManagerOfAnotherDataSource() {
        TaskStore taskStore = createTaskStore(pool, new DataSourceTransactionManager(database.createPool()));

        assertThatThrownBy(() -> taskStore.runExclusively("a", () -> addTask("a")))
                .hasMessageContaining("exposes no connection of the store's DataSource");
        assertThat(listTaskIds()).isEmpty();
    }

    @Test
    void skipsTasksLockedByCaller() {
        putTasks(store, createDueTask("locked", "x", 1), createDueTask("unlocked", "y", 2));

        jdbcTransaction.executeWithoutResult(_ -> {
            tasks.updateTasks(List.of("locked", "absent"), Samples.NO_CHANGE);
            Samples.runConcurrently(1, () -> {
                assertThat(Samples.claimDueTasks(store, 5, 1, "x", "y")).containsExactly("unlocked");
                assertThat(tasks.updateUnlockedTasks(List.of("locked", "unlocked", "missing"), Samples.NO_CHANGE))
                        .extracting(TaskUpdate::id)
                        .containsExactlyInAnyOrder("unlocked", "missing");
                return addTask("absent2");
            });
        });

        assertThat(Samples.claimDueTasks(store, 5, 1, "x", "y")).containsExactly("locked");
    }

    @Test
    void postponesUnreadableRowUntilRepaired() {
        putTasks(store, createDueTask("corrupt", "job", 1), createDueTask("valid", "job", 2));
        database.execute("update dynamic_task set origin = 'malformed', unused_since = 1 where due_at = 1");

        assertThat(Samples.claimDueTasks(store, 5, 9, "job")).containsExactly("valid");
        assertThat(tasks.pollTasks(Set.of("job")).nextDueTime()).isEqualTo(60_005);
        assertThat(tasks.listTasks(TaskFilter.ALL, null, 1))
                .extracting(StoredTask::getId)
                .containsExactly("valid");
        assertThatThrownBy(() -> tasks.findTask("corrupt")).hasMessageContaining("'corrupt' cannot be read");
        tasks.purgeTasks(5);
        database.execute("update dynamic_task set origin = null");
        assertThat(Samples.claimDueTasks(store, 60_005, 9, "job")).containsExactly("corrupt");
    }

    @Test
    void reservesLeaseConnectionOnlyInPoolOfThreeOrMore() {
        HikariDataSource smallPool = database.createPool();
        smallPool.setMaximumPoolSize(2);
        JdbcStore.builder(smallPool).build().getClusterStore().renewNode(ClusterContract.createNode("a", 1));
        store.getClusterStore().renewNode(ClusterContract.createNode("b", 1));

        assertThat(smallPool.getHikariPoolMXBean().getActiveConnections()).isZero();
        assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isOne();
        store.getClusterStore().deleteNode("b");
        assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    }

    private String addTask(String id) {
        putTasks(store, createManualTask(id));
        return id;
    }

    private List<String> listTaskIds() {
        return tasks.listTasks(TaskFilter.ALL, null, 99).stream()
                .map(StoredTask::getId)
                .toList();
    }

    private String saveSourceRowAndTask(String id) {
        new JdbcTemplate(pool).update(INSERT_SOURCE_ROW);
        return addTask(id);
    }

    private static int countSourceRows(DataSource dataSource) {
        return new JdbcTemplate(dataSource).queryForObject("select count(*) from source_row", Integer.class);
    }

    private static TaskStore createTaskStore(DataSource dataSource, PlatformTransactionManager manager) {
        return JdbcStore.builder(dataSource).transactionManager(manager).build().getTaskStore();
    }

    private TransactionTemplate createJpaTransaction() {
        return new TransactionTemplate(createJpaManager(pool));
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
