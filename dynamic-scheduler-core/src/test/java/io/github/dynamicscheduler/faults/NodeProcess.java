package io.github.dynamicscheduler.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The parent's handle on a {@link NodeApplication}: its process, its database proxy, and its clock. */
final class NodeProcess {

    static final Duration REPLY_TIMEOUT = Duration.ofMinutes(3);

    private final String name;
    private final RunLog runLog;
    private final TcpProxy proxy;
    private final Path clockFile;
    private final Process process;
    private final Map<String, CompletableFuture<String>> pendingReplies = new ConcurrentHashMap<>();
    private final CompletableFuture<String> exit = new CompletableFuture<>();
    private volatile String nodeId = "";

    /** Starts the process, which writes its log to {@code logDirectory}. */
    NodeProcess(String name, Path logDirectory, RunLog runLog, TcpProxy proxy, List<String> args) throws IOException {
        this.name = name;
        this.runLog = runLog;
        this.proxy = proxy;
        this.clockFile = Files.writeString(logDirectory.resolve(name + ".clock"), "+0");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx96m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xlog:disable",
                "-Depoch=" + NodeEvent.EPOCH_OFFSET_MILLIS,
                "-Dlogback.configurationFile=io/github/dynamicscheduler/faults/logback.xml",
                NodeApplication.class.getName()));
        command.addAll(args);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(logDirectory.resolve(name + ".log").toFile());
        builder.environment()
                .putAll(Map.of(
                        "CLASSPATH",
                        System.getProperty("java.class.path"),
                        "LD_PRELOAD",
                        DatabaseServer.getRequiredVariable("FAKETIME_LIBRARY"),
                        "FAKETIME_TIMESTAMP_FILE",
                        clockFile.toString(),
                        "FAKETIME_CACHE_DURATION",
                        "1",
                        "FAKETIME_DONT_FAKE_MONOTONIC",
                        "1",
                        "FAKETIME_FORCE_MONOTONIC_FIX",
                        "0"));
        this.process = builder.start();
        startDaemonThread(this::readEvents);
    }

    static void startDaemonThread(Runnable action) {
        Thread.ofPlatform().daemon().start(action);
    }

    String getName() {
        return name;
    }

    /** Returns the node's id in the store. */
    String getNodeId() {
        return nodeId;
    }

    TcpProxy getProxy() {
        return proxy;
    }

    void awaitStart() {
        ProcessCluster.waitUntil(name + " has started", () -> {
            nodeId = sendCommand("get-node-id").join();
            assertThat(exit).as("the exit of %s", name).isNotDone();
            return !nodeId.startsWith(NodeApplication.FAILURE_PREFIX);
        });
    }

    /**
     * Sends a command. The reply starts with {@link NodeApplication#FAILURE_PREFIX} if the command threw or the process
     * exited. The future fails after {@link #REPLY_TIMEOUT}.
     */
    synchronized CompletableFuture<String> sendCommand(String command) {
        String id = UUID.randomUUID().toString();
        CompletableFuture<String> reply = new CompletableFuture<>();
        pendingReplies.put(id, reply);
        try {
            process.getOutputStream().write((id + " " + command + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException ex) {
            reply.complete(NodeApplication.FAILURE_PREFIX + ex);
        }
        return reply.applyToEither(exit, text -> text).orTimeout(REPLY_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Sends a command, waits for the reply and asserts success. */
    void executeCommand(String command) {
        assertThat(sendCommand(command).join()).as("%s on %s", command, name).isEqualTo("done");
    }

    /** Offsets the process's wall clock by {@code seconds} from the real time. */
    void setClockSkew(int seconds) throws IOException {
        Path temporaryFile = Files.writeString(Path.of(clockFile + ".next"), "%+d".formatted(seconds));
        Files.move(temporaryFile, clockFile, StandardCopyOption.ATOMIC_MOVE);
        ProcessCluster.waitUntil(
                name + "'s clock is skewed by " + seconds + " s",
                () -> Math.abs(Long.parseLong(sendCommand("get-clock-skew").join()) - seconds * 1_000L) < 1_000);
    }

    void sendSignal(String signal) throws Exception {
        DatabaseServer.runCommand("bash", "-c", "kill -" + signal + " " + process.pid());
    }

    /** Sends SIGKILL. */
    void kill() throws IOException {
        runLog.recordKill(name);
        process.toHandle().destroyForcibly();
        awaitExit();
    }

    /** Sends SIGTERM. */
    void terminate() {
        process.toHandle().destroy();
    }

    void awaitExit() throws IOException {
        ProcessCluster.waitUntil(name + " has exited", exit::isDone);
        proxy.close();
    }

    private void readEvents() {
        try {
            process.inputReader(UTF_8).lines().map(NodeEvent::parse).forEach(event -> {
                if (event.kind() == NodeEvent.Kind.REPLY) {
                    pendingReplies.remove(event.id()).complete(event.detail());
                } else {
                    runLog.addEvent(name, event);
                }
            });
        } finally {
            exit.complete(NodeApplication.FAILURE_PREFIX + name + " has exited");
        }
    }
}
