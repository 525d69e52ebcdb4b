package io.github.dynamicscheduler.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.github.dynamicscheduler.store.Samples;
import io.github.dynamicscheduler.store.Store;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class JdbcSetupTest {

    private static final String DATABASES = "io.github.dynamicscheduler.store.jdbc.TestDatabase#getAvailableKinds";

    @ParameterizedTest
    @MethodSource(DATABASES)
    void concurrentNodesCreateTablesAndNamespacesAreIsolated(TestDatabase.Kind kind) {
        try (TestDatabase database = TestDatabase.create(kind)) {
            DataSource pool = database.createPool();
            Supplier<JdbcStore.Builder> builder = () -> JdbcStore.builder(pool).tablePrefix(" Jobs_ ");
            Store store =
                    Samples.runConcurrently(4, () -> builder.get().build()).getFirst();
            Store other =
                    builder.get().namespace("Default").initializeSchema(false).build();
            Samples.putTasks(store, Samples.createDueTask("a", "job", 1));

            assertThat(other.getTaskStore().findTask("a")).isNull();
            assertThat(Samples.claimDueTasks(other, 5, 9, "job")).isEmpty();
            assertThat(Samples.claimDueTasks(store, 5, 9, "job")).containsExactly("a");
        }
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void rejectsMissingNewerOrForeignTablesAndInvalidSettings(TestDatabase.Kind kind) {
        try (TestDatabase database = TestDatabase.create(kind)) {
            DataSource pool = database.createPool();
            assertRejected(JdbcStore.builder(pool).initializeSchema(false), "missing: dynamic_task");
            database.execute("create table my_task (title varchar(9))");
            assertRejected(JdbcStore.builder(pool).tablePrefix("my_"), "my_task is not the scheduler's");
            JdbcStore.builder(pool).build();
            database.execute("update dynamic_schema set version = 2");
            assertRejected(JdbcStore.builder(pool), "schema version 2");
            assertRejected(JdbcStore.builder(pool).tablePrefix("a;b"), "table prefix 'a;b'");
            assertRejected(JdbcStore.builder(pool).namespace(" "), "namespace ''");
        }
    }

    @Test
    void rejectsUserWithoutCreateOrWritePrivileges() {
        try (TestDatabase database = TestDatabase.create(TestDatabase.Kind.H2)) {
            database.execute("create user reader password ''; grant select on schema public to reader");
            DataSource reader = new DriverManagerDataSource("jdbc:h2:mem:" + database.getName(), "reader", "");

            assertRejected(JdbcStore.builder(reader), "Not enough rights");
            JdbcStore.builder(database.createPool()).build();
            assertRejected(JdbcStore.builder(reader), "Not enough rights");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Oracle, 23.1, cannot be stored in Oracle",
        "Oracle, 23.1, 'for PostgreSQL, MySQL, MariaDB or H2, or keep'",
        "MySQL, 5.7.44, MySQL 5.7.44 is too old",
        "MySQL, 5.5.5-10.5.9-MariaDB, Upgrade to 10.6"
    })
    void rejectsUnsupportedDatabase(String product, String version, String message) throws SQLException {
        DatabaseMetaData database = mock(DatabaseMetaData.class);
        when(database.getDatabaseProductName()).thenReturn(product);
        when(database.getDatabaseProductVersion()).thenReturn(version);

        assertThatThrownBy(() -> DatabaseDetector.detectDialect(database)).hasMessageContaining(message);
    }

    private static void assertRejected(JdbcStore.Builder builder, String problem) {
        assertThatExceptionOfType(StoreSetupException.class)
                .isThrownBy(builder::build)
                .satisfies(ex -> assertThat(ex.problem()).contains(problem));
    }
}
