package io.github.dynamicscheduler.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import io.github.dynamicscheduler.store.jdbc.TestDatabase.Kind;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A database on one of the servers that {@code .ci/faults} starts exclusively for these tests. */
record DatabaseServer(TestDatabase database) {

    private static final Duration COMMAND_TIMEOUT = Duration.ofMinutes(5);

    static String getRequiredVariable(String name) {
        return Objects.requireNonNull(System.getenv(name), name + " is not set. Run these tests with .ci/faults.");
    }

    static void runCommand(String... command) throws IOException, InterruptedException {
        // Reading the output from a pipe would block without a timeout.
        Path outputFile = Files.createTempFile("faults-command", ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(outputFile.toFile())
                .start();
        try {
            boolean exited = process.waitFor(COMMAND_TIMEOUT);
            String output = new String(Files.readAllBytes(outputFile), UTF_8);
            assertThat(exited)
                    .as("%s exited within %s: %s", List.of(command), COMMAND_TIMEOUT, output)
                    .isTrue();
            assertThat(process.exitValue())
                    .as("exit code of %s: %s", List.of(command), output)
                    .isZero();
        } finally {
            process.destroyForcibly();
            Files.delete(outputFile);
        }
    }

    /** Includes the schema, because PgBouncer does not forward the search path. */
    String getTablePrefix() {
        return database.getName() + ".dynamic_";
    }

    /** On PostgreSQL odd-numbered nodes connect through PgBouncer in transaction mode. */
    int getPortForNode(int nodeIndex) {
        return isPostgreSql() && nodeIndex % 2 == 1
                ? Integer.parseInt(getRequiredVariable("PGBOUNCER_PORT"))
                : getPort();
    }

    /** Disables named prepared statements, which Debian 12's PgBouncer does not support. */
    String getProxiedUrl(TcpProxy proxy) {
        // To a node whose clock is behind, the certificate of a new MySQL server is not valid yet.
        String sslOption = database.getKind() == Kind.MYSQL ? "&sslMode=DISABLED" : "";
        return (database.getUrl() + sslOption)
                .replace(":" + getPort() + "/", ":" + proxy.getPort() + "/")
                .replaceFirst("currentSchema=\\w+", "prepareThreshold=0");
    }

    void setReadOnly(boolean readOnly) {
        if (isPostgreSql()) {
            database.execute("alter system set default_transaction_read_only = " + readOnly);
            database.execute("select pg_reload_conf()");
        } else {
            database.execute("set global super_read_only = " + readOnly + ", global read_only = " + readOnly);
        }
    }

    /** Kills the server, and restarts it after {@code downtimeMillis}. */
    void crashAndRestart(long downtimeMillis) throws Exception {
        Path serverDirectory = Path.of(
                getRequiredVariable("FAULTS_HOME"), database.getKind().name().toLowerCase(Locale.ROOT));
        // The script starts every server that is down.
        synchronized (DatabaseServer.class) {
            String pid = Files.readAllLines(serverDirectory.resolve(isPostgreSql() ? "data/postmaster.pid" : "pid"))
                    .getFirst();
            runCommand("bash", "-c", (isPostgreSql() ? "kill -QUIT " : "kill -KILL ") + pid);
            Thread.sleep(downtimeMillis);
            ProcessCluster.waitUntil("the server has exited", () -> !Files.exists(Path.of("/proc", pid)));
            runCommand("../.ci/databases", "start");
        }
    }

    private boolean isPostgreSql() {
        return database.getKind() == Kind.POSTGRESQL;
    }

    private int getPort() {
        return URI.create(database.getUrl().substring("jdbc:".length())).getPort();
    }
}
