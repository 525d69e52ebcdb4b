package io.github.dynamicscheduler.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;

/** Locks two tasks in the opposite order to a node that is changing both, so that the database must abort one. */
final class DeadlockInjector {

    private static final String EDIT_COMMAND = "put-manual lock-a lock-b";

    private DeadlockInjector() {}

    static void injectDeadlock(ProcessCluster cluster, NodeProcess node) throws SQLException {
        node.executeCommand(EDIT_COMMAND);
        cluster.getServer().database().execute("create table if not exists filler (amount integer)");
        String url = cluster.getServer().database().getUrl();
        try (Connection competitor = DriverManager.getConnection(url);
                Connection observer = DriverManager.getConnection(url)) {
            competitor.setAutoCommit(false);
            // The database may abort either transaction, so repeat until it aborts that of the node.
            ProcessCluster.waitUntil(
                    "the node is the victim of a deadlock", () -> attemptDeadlock(node, competitor, observer));
        }
    }

    private static boolean attemptDeadlock(NodeProcess node, Connection competitor, Connection observer)
            throws SQLException {
        try (Statement statement = createStatement(competitor)) {
            // InnoDB aborts the transaction that has written the fewest rows.
            statement.execute("insert into filler values (0)" + ", (0)".repeat(100));
        }
        lockTask(competitor, "lock-b", "");
        CompletableFuture<String> edit = node.sendCommand(EDIT_COMMAND);
        ProcessCluster.waitUntil("the node has the first lock", () -> !lockTask(observer, "lock-a", " skip locked"));
        try {
            return lockTask(competitor, "lock-a", "");
        } catch (SQLException ex) {
            assertThat(ex.getSQLState()).startsWith("40");
            return false;
        } finally {
            competitor.rollback();
            assertThat(edit.join()).as("reply to the deadlocked edit").isEqualTo("done");
        }
    }

    private static Statement createStatement(Connection connection) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setQueryTimeout((int) ProcessCluster.WAIT_TIMEOUT.toSeconds());
        return statement;
    }

    private static boolean lockTask(Connection connection, String id, String lockOption) throws SQLException {
        try (Statement statement = createStatement(connection);
                ResultSet rows = statement.executeQuery("select id from dynamic_task where id = '" + id
                        + "' and namespace = 'default' for update" + lockOption)) {
            return rows.next();
        }
    }
}
