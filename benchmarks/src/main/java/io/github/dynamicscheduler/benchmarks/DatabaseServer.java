package io.github.dynamicscheduler.benchmarks;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import java.net.URI;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A database server, whose URL is in the environment variable that {@code .ci/databases start} prints. */
enum DatabaseServer {
    POSTGRESQL,
    MYSQL,
    MARIADB;

    URI getAddress() {
        return URI.create(getUrl().substring("jdbc:".length()));
    }

    JdbcTemplate createAdminTemplate() {
        return new JdbcTemplate(new DriverManagerDataSource(getUrl()));
    }

    void createSchema(String schema) {
        createAdminTemplate().execute("create schema if not exists " + schema);
    }

    void dropSchema(String schema) {
        createAdminTemplate().execute("drop schema if exists " + schema + (this == POSTGRESQL ? " cascade" : ""));
    }

    /** Creates a pool with a connection per worker plus five, and with the driver's batch rewriting enabled. */
    HikariDataSource createPool(String schema, @Nullable DelayProxy proxy) {
        URI address = getAddress();
        String authority = proxy == null ? address.getAuthority() : proxy.getAuthority();
        String pathAndQuery = switch (this) {
            case POSTGRESQL -> address.getPath() + "?reWriteBatchedInserts=true&currentSchema=" + schema;
            case MYSQL -> "/" + schema + "?rewriteBatchedStatements=true&useLocalSessionState=true&sslMode=DISABLED";
            case MARIADB -> "/" + schema + "?rewriteBatchedStatements=true";
        };
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:" + address.getScheme() + "://" + authority + pathAndQuery + "&" + address.getRawQuery());
        pool.setMaximumPoolSize(SchedulerAdapter.WORKER_COUNT + 5);
        if (this != POSTGRESQL) {
            // db-scheduler deadlocks on gap locks at InnoDB's default isolation level.
            pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        }
        return pool;
    }

    void analyzeTables(DataSource dataSource, String schema) {
        JdbcTemplate jdbc = new JdbcTemplate(dataSource);
        jdbc.queryForList(
                        "select table_name from information_schema.tables where table_schema = ? and table_type = 'BASE TABLE'",
                        String.class,
                        schema)
                .forEach(table -> jdbc.execute((this == POSTGRESQL ? "analyze " : "analyze table ") + table));
    }

    private String getUrl() {
        String variable = "TEST_" + this + "_URL";
        return requireNonNull(System.getenv(variable), variable + " is not set. Run .ci/databases start.");
    }
}
