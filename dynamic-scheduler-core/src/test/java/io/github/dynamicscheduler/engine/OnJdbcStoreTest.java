package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.store.jdbc.JdbcStore;
import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The engine's scenarios with leases, on PostgreSQL and MySQL, or on H2 if neither is available. */
@ParameterizedClass(name = "{0}")
@MethodSource("getDatabaseKinds")
class OnJdbcStoreTest {

    private static TestDatabase database;
    private static DataSource pool;

    @RegisterExtension
    static final BeforeEachCallback JDBC_STORE = context -> ((EngineFixture) context.getRequiredTestInstance())
            .useSharedStore(JdbcStore.builder(pool)
                    .namespace(UUID.randomUUID().toString())
                    .build());

    @Parameter
    TestDatabase.Kind kind;

    static List<TestDatabase.Kind> getDatabaseKinds() {
        List<TestDatabase.Kind> servers = TestDatabase.getAvailableKinds().stream()
                .filter(kind -> kind == TestDatabase.Kind.POSTGRESQL || kind == TestDatabase.Kind.MYSQL)
                .toList();
        return servers.isEmpty() ? List.of(TestDatabase.Kind.H2) : servers;
    }

    @BeforeParameterizedClassInvocation
    static void createDatabase(TestDatabase.Kind kind) {
        database = TestDatabase.create(kind);
        pool = database.createPool();
    }

    @AfterParameterizedClassInvocation
    static void dropDatabase() {
        database.close();
    }

    @Nested
    class Leases extends EngineFixture {

        @Test
        void singleNodeKeepsItsClaimAndResumesClaimingAfterLeaseExpires() {
            startScheduler();
            addTask("async", "fixed-rate=1m; overlap=allow");

            advanceClock("2m");
            completeOldestFuture();

            assertThat(leaseDriver.getRenewalsAfterExpiry()).isEqualTo(2);
            assertThat(formatHistory()).isEqualTo("0 SUCCEEDED, 60 RUNNING, 120 RUNNING");
        }
    }

    @Nested
    class Schedules extends SchedulesTest {}

    @Nested
    class Policies extends PoliciesTest {}

    @Nested
    class Windows extends WindowsTest {}

    @Nested
    class Changes extends ChangesTest {}

    @Nested
    class Runs extends RunsTest {}

    @Nested
    class TaskSources extends SourcesTest {}

    @Nested
    class OtherTransactions extends TransactionsTest {}

    @Nested
    class Model extends ModelTest {}

    @Nested
    class Races extends RacesTest {}
}
