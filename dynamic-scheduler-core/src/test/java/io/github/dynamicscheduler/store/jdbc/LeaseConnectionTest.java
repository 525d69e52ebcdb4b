package io.github.dynamicscheduler.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.store.ClusterContract;
import io.github.dynamicscheduler.store.ClusterStore;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class LeaseConnectionTest {

    @Test
    void renewsLeaseWithExhaustedPoolAndAfterConnectionAbort() throws SQLException {
        try (TestDatabase database = TestDatabase.create(TestDatabase.Kind.H2)) {
            HikariDataSource pool = database.createPool();
            pool.setMaximumPoolSize(3);
            ClusterStore cluster = JdbcStore.builder(pool).build().getClusterStore();
            cluster.renewNode(ClusterContract.createNode("a", 1));

            try (Connection one = pool.getConnection();
                    Connection other = pool.getConnection()) {
                assertThat(one).isNotSameAs(other);
                assertThat(cluster.renewNode(ClusterContract.createNode("a", 2)))
                        .containsExactly(ClusterContract.createNode("a", 2));
            }
            pool.getHikariPoolMXBean().softEvictConnections();
            database.execute(
                    "select abort_session(session_id) from information_schema.sessions where session_id <> session_id()");

            assertThat(cluster.renewNode(ClusterContract.createNode("a", 3)))
                    .containsExactly(ClusterContract.createNode("a", 3));
        }
    }
}
