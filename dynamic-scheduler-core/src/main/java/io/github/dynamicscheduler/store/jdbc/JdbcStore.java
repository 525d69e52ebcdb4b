package io.github.dynamicscheduler.store.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.github.dynamicscheduler.store.ClusterStore;
import io.github.dynamicscheduler.store.HistoryStore;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.jdbc.connection.ConnectionRunner;
import io.github.dynamicscheduler.store.jdbc.connection.LeaseConnection;
import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.text.Text;
import java.time.Clock;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

/** Stores all data in PostgreSQL, MySQL, MariaDB or H2. Thread-safe. Failures are Spring's data access exceptions. */
public final class JdbcStore implements Store {

    private final String description;
    private final DatabaseClock clock;
    private final JdbcTaskStore taskStore;
    private final JdbcHistoryStore historyStore;
    private final JdbcClusterStore clusterStore;

    private JdbcStore(
            Builder settings, TableNames names, ConnectionRunner connections, PlatformTransactionManager manager) {
        String namespace = settings.namespace;
        SqlDialect dialect = connections.getDialect();
        TransactionRunner transactions = new TransactionRunner(connections, dialect, manager);
        var taskTable = new Table<>(names.getQualifiedName("task"), namespace, TaskRow.createColumns(namespace));
        var runTable = new Table<>(names.getQualifiedName("run"), namespace, RunRepository.COLUMNS);
        var statisticsTable = new Table<>(names.getQualifiedName("tally"), namespace, StatisticsRepository.COLUMNS);
        var nodeTable = new Table<>(names.getQualifiedName("node"), namespace, JdbcClusterStore.COLUMNS);
        var sourceTable = new Table<>(names.getQualifiedName("source"), namespace, SourceRepository.COLUMNS);
        List<Table<?>> tables = List.of(taskTable, runTable, statisticsTable, nodeTable, sourceTable);
        new SchemaInitializer(names, tables, dialect, transactions).prepareSchema(settings.initializeSchema);

        this.description = "jdbc (%s, tables %s, namespace %s)"
                .formatted(dialect.getProductName(), names.getQualifiedName("*"), Text.quote(namespace));
        this.clock = new DatabaseClock(dialect, transactions);
        clock.sampleTime();

        var tasks = new TaskRepository(taskTable, dialect);
        var runs = new RunRepository(runTable, dialect);
        var dueTasks = new DueTaskFinder(taskTable, dialect, tasks, clock);
        var search = new TaskSearch(taskTable, dialect, transactions, tasks, dueTasks);
        var retention = new RunRetention(runTable, dialect, transactions, runs);
        var statistics = new StatisticsRepository(statisticsTable, dialect, transactions);
        var sources = new SourceRepository(sourceTable, dialect, transactions);
        this.taskStore = new JdbcTaskStore(transactions, clock, tasks, runs, dueTasks, search);
        this.historyStore = new JdbcHistoryStore(dialect, transactions, runs, retention, statistics);
        this.clusterStore = new JdbcClusterStore(
                nodeTable, dialect, transactions, new LeaseConnection(connections), clock, sources);
    }

    /** Returns a builder for a store on {@code dataSource}, which should be a connection pool. */
    public static Builder builder(DataSource dataSource) {
        return new Builder(dataSource);
    }

    @Override
    public TaskStore getTaskStore() {
        return taskStore;
    }

    @Override
    public HistoryStore getHistoryStore() {
        return historyStore;
    }

    @Override
    public ClusterStore getClusterStore() {
        return clusterStore;
    }

    @Override
    public Clock getClock() {
        return clock;
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public String getDescription() {
        return description;
    }

    /** The settings of a {@link JdbcStore}. */
    public static final class Builder {

        private final DataSource dataSource;
        private String namespace = "default";
        private String tablePrefix = TableNames.DEFAULT_PREFIX;
        private boolean initializeSchema = true;
        private @Nullable PlatformTransactionManager transactionManager;

        private Builder(DataSource dataSource) {
            this.dataSource = requireNonNull(dataSource, "dataSource");
        }

        /** Separates applications that share the tables: up to 200 characters, by default {@code default}. */
        public Builder namespace(String namespace) {
            this.namespace = Text.normalizeName(namespace);
            return this;
        }

        /** The prefix of the table names, which may include a schema: by default {@code dynamic_}. */
        public Builder tablePrefix(String tablePrefix) {
            this.tablePrefix = tablePrefix;
            return this;
        }

        /** Whether missing tables are created: by default they are. */
        public Builder initializeSchema(boolean initializeSchema) {
            this.initializeSchema = initializeSchema;
            return this;
        }

        /**
         * The application's transaction manager for the data source: by default a {@link DataSourceTransactionManager}.
         * If the caller has no read-write transaction on the data source, the store begins one with this manager, so
         * that a writable source's {@code save} or {@code delete} and the store's write commit together. A source that
         * uses JPA on the same data source needs the {@code JpaTransactionManager}.
         */
        public Builder transactionManager(PlatformTransactionManager transactionManager) {
            this.transactionManager = requireNonNull(transactionManager, "transactionManager");
            return this;
        }

        /**
         * Detects the database, creates or checks the tables, and reads the database's clock.
         *
         * @throws StoreSetupException if a setting is invalid, or the database cannot hold the store
         */
        public JdbcStore build() {
            if (!Table.isValidKey(namespace)) {
                throw new StoreSetupException(
                        "The namespace " + Text.quote(namespace) + " is not valid.",
                        "Use from 1 to " + Table.MAX_KEY_LENGTH
                                + " characters, with no line break or control character.");
            }
            return new JdbcStore(
                    this,
                    TableNames.parsePrefix(tablePrefix),
                    DatabaseDetector.createConnectionRunner(dataSource),
                    requireNonNullElseGet(transactionManager, () -> new DataSourceTransactionManager(dataSource)));
        }
    }
}
