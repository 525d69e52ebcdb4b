package io.github.dynamicscheduler.store.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.StoreContract;
import io.github.dynamicscheduler.store.jdbc.TestDatabase.Kind;
import java.nio.file.Path;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The contract on each database, with default and with non-default settings. */
class JdbcStoreContractTest {

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class OnDatabase extends StoreContract {

        private final Kind kind;
        private final Consumer<HikariDataSource> settings;
        private final TimeZone originalZone = TimeZone.getDefault();
        private TestDatabase database;
        private HikariDataSource pool;

        OnDatabase(Kind kind, Consumer<HikariDataSource> settings) {
            this.kind = kind;
            this.settings = settings;
        }

        @BeforeAll
        void createDatabase() {
            database = TestDatabase.create(kind);
            pool = database.createPool();
            settings.accept(pool);
        }

        @AfterAll
        void dropDatabase() {
            TimeZone.setDefault(originalZone);
            if (database != null) {
                database.close();
            }
        }

        @Override
        protected Store createStore() {
            return JdbcStore.builder(pool)
                    .namespace(UUID.randomUUID().toString())
                    .build();
        }
    }

    /** Auto-commit off, another isolation level, and different time zones for the JVM and the session. */
    private static Consumer<HikariDataSource> withNonDefaultSettings(String setZone, String urlOptions) {
        return pool -> {
            TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Kiritimati"));
            pool.setJdbcUrl(pool.getJdbcUrl() + urlOptions);
            pool.setAutoCommit(false);
            pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
            pool.setIsolateInternalQueries(true);
            pool.setConnectionInitSql(setZone);
        };
    }

    private static Consumer<HikariDataSource> withUrlOptions(String urlOptions) {
        return pool -> pool.setJdbcUrl(pool.getJdbcUrl() + urlOptions);
    }

    @TempDir
    static Path databaseDirectory;

    @Nested
    class H2 extends OnDatabase {
        H2() {
            super(Kind.H2, withUrlOptions(""));
        }
    }

    @Nested
    class H2NonDefault extends OnDatabase {
        H2NonDefault() {
            super(Kind.H2, withNonDefaultSettings("set time zone '-09:30'", ";MODE=Oracle"));
        }
    }

    @Nested
    class H2File extends OnDatabase {
        H2File() {
            super(Kind.H2, pool -> pool.setJdbcUrl("jdbc:h2:" + databaseDirectory.resolve("tasks")));
        }
    }

    @Nested
    class H2AsMySql extends OnDatabase {
        H2AsMySql() {
            super(Kind.H2, withUrlOptions(";MODE=MySQL;DATABASE_TO_LOWER=TRUE;IGNORECASE=TRUE"));
        }
    }

    @Nested
    class H2AsPostgreSql extends OnDatabase {
        H2AsPostgreSql() {
            super(Kind.H2, withUrlOptions(";MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE;DEFAULT_NULL_ORDERING=HIGH"));
        }
    }

    @Nested
    class PostgreSql extends OnDatabase {
        PostgreSql() {
            super(Kind.POSTGRESQL, withUrlOptions(""));
        }
    }

    @Nested
    class PostgreSqlNonDefault extends OnDatabase {
        PostgreSqlNonDefault() {
            super(
                    Kind.POSTGRESQL,
                    withNonDefaultSettings(
                            "set time zone 'Pacific/Marquesas'", "&prepareThreshold=0&stringtype=unspecified"));
        }
    }

    @Nested
    class MySql extends OnDatabase {
        MySql() {
            super(Kind.MYSQL, withUrlOptions(""));
        }
    }

    @Nested
    class MySqlNonDefault extends OnDatabase {
        MySqlNonDefault() {
            super(
                    Kind.MYSQL,
                    withNonDefaultSettings(
                            "set time_zone = '-09:30'", "&useAffectedRows=true&useServerPrepStmts=true"));
        }
    }

    @Nested
    class MariaDb extends OnDatabase {
        MariaDb() {
            super(Kind.MARIADB, withUrlOptions(""));
        }
    }

    @Nested
    class MariaDbNonDefault extends OnDatabase {
        MariaDbNonDefault() {
            super(
                    Kind.MARIADB,
                    withNonDefaultSettings(
                            "set time_zone = '-09:30', sql_mode = 'ANSI,ONLY_FULL_GROUP_BY,NO_BACKSLASH_ESCAPES'",
                            "&useAffectedRows=true"));
        }
    }
}
