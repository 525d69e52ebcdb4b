package io.github.dynamicscheduler.faults;

import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.faults.RunLog.JobCall;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.jdbc.JdbcStore;
import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import io.github.dynamicscheduler.store.model.TaskFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.springframework.dao.DataAccessException;

/** Three child JVMs on one database, with their task plan and run log. Their logs go to {@code target/faults}. */
final class ProcessCluster implements AutoCloseable {

    static final int NODE_COUNT = 3;

    /** Short, so that a test need not wait long for claim recovery. */
    static final long LEASE_MILLIS = 3_000;

    /** The value of {@code leaseMillis} that keeps all default timings. */
    static final long DEFAULT_TIMINGS = 0;

    static final Duration WAIT_TIMEOUT = Duration.ofMinutes(2);

    private final DatabaseServer server;
    private final long leaseMillis;
    private final StoreDefect defect;
    private final Path logDirectory;
    private final Store store;
    private final TaskRegistry registry;
    private final TaskPlan plan = new TaskPlan();
    private final RunLog runLog = new RunLog();
    private final List<NodeProcess> nodes = new CopyOnWriteArrayList<>();
    private final List<NodeProcess> startedProcesses = new ArrayList<>();
    private final List<String> steadyTaskIds = new ArrayList<>();

    ProcessCluster(TestDatabase.Kind kind, long leaseMillis, StoreDefect defect) throws IOException {
        this.server = new DatabaseServer(TestDatabase.create(kind));
        this.leaseMillis = leaseMillis;
        this.defect = defect;
        this.logDirectory = Files.createDirectories(Path.of(
                        "target", "faults", kind + "-" + server.database().getName()))
                .toAbsolutePath();
        HikariDataSource pool = server.database().createPool();
        this.store =
                JdbcStore.builder(pool).tablePrefix(server.getTablePrefix()).build();
        this.registry = DynamicScheduler.builder().store(store).build();
    }

    /** Polls {@code condition} until it is true, ignoring database errors, for at most {@link #WAIT_TIMEOUT}. */
    static void waitUntil(String description, Callable<Boolean> condition) {
        await(description)
                .atMost(WAIT_TIMEOUT)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .ignoreExceptionsInstanceOf(DataAccessException.class)
                .until(condition);
    }

    /** Starts the nodes concurrently, and adds {@code tasks}, which are never edited. */
    void start(List<TaskDefinition> tasks) throws IOException {
        for (int index = 0; index < NODE_COUNT; index++) {
            nodes.add(launchNode(index, 1));
        }
        nodes.forEach(NodeProcess::awaitStart);
        TestTasks.createDeclaredTasks(1).forEach(task -> plan.recordChange(task.id(), 0, task));
        plan.recordChange(TestTasks.FROM_TABLE.id(), 0, TestTasks.FROM_TABLE);
        putTasks(List.of(TestTasks.HEARTBEAT));
        putTasks(tasks);
        steadyTaskIds.addAll(List.of("declared", TestTasks.FROM_TABLE.id()));
        tasks.stream()
                .filter(task -> !task.equals(TestTasks.LONG_WINDOW))
                .forEach(task -> steadyTaskIds.add(task.id()));
        awaitSteadyState();
    }

    /** Adds tasks through a scheduler that is not started. */
    void putTasks(List<TaskDefinition> tasks) {
        waitUntil("the tasks are stored", () -> registry.putAll(tasks).size() == tasks.size());
        tasks.forEach(task -> plan.recordChange(task.id(), 0, task));
    }

    /** Replaces {@code exitedNode} with a new process that runs {@code version} of the application. */
    NodeProcess replaceNode(NodeProcess exitedNode, int version) throws IOException {
        int index = nodes.indexOf(exitedNode);
        NodeProcess process = launchNode(index, version);
        process.awaitStart();
        nodes.set(index, process);
        return process;
    }

    /** Waits until every node and every steady task has started a run for a fire time after this call. */
    void awaitSteadyState() {
        long now = NodeEvent.currentTimeMillis();
        nodes.forEach(node -> awaitCall(
                "a run on " + node.getName(),
                call -> call.scheduledAt() > now && call.node().equals(node.getName())));
        steadyTaskIds.forEach(id -> awaitCall(
                "a run of " + id,
                call -> call.scheduledAt() > now && call.taskId().equals(id)));
    }

    JobCall awaitCall(String description, Predicate<JobCall> predicate) {
        JobCall[] found = {null};
        waitUntil(description, () -> (found[0] = runLog.findLastCall(predicate).orElse(null)) != null);
        return found[0];
    }

    /** Waits for an active run of a task whose id starts with {@code taskIdPrefix}, and returns its node. */
    NodeProcess awaitNodeRunning(String taskIdPrefix) {
        String name = awaitCall(
                        "a run of " + taskIdPrefix,
                        call -> call.taskId().startsWith(taskIdPrefix) && runLog.getEndTime(call) == Long.MAX_VALUE)
                .node();
        return nodes.stream()
                .filter(node -> node.getName().equals(name))
                .findAny()
                .orElseThrow();
    }

    /** Waits until the record of {@code failedNode} is deleted, which follows the recovery of all its claims. */
    void awaitClaimRecovery(NodeProcess failedNode) {
        waitUntil(
                "claim recovery for " + failedNode.getName(),
                () -> store.getClusterStore().findNodes().stream()
                        .noneMatch(node -> node.id().equals(failedNode.getNodeId())));
    }

    /** Shuts the nodes down, and checks the run log against the guarantees. */
    Checker stopAndCheck() throws IOException {
        awaitSteadyState();
        long end = NodeEvent.currentTimeMillis();
        TaskFilter overdue = new TaskFilter(null, null, null, null, null, end, false);
        waitUntil("no task is overdue", () -> store.getTaskStore().countTasks(overdue, 1) == 0);
        nodes.forEach(NodeProcess::terminate);
        for (NodeProcess node : nodes) {
            node.awaitExit();
        }
        return new Checker(plan, runLog, StoreSnapshot.from(store), end);
    }

    NodeProcess getNode(int index) {
        return nodes.get(Math.floorMod(index, NODE_COUNT));
    }

    List<NodeProcess> getNodes() {
        return List.copyOf(nodes);
    }

    DatabaseServer getServer() {
        return server;
    }

    TaskRegistry getRegistry() {
        return registry;
    }

    TaskPlan getPlan() {
        return plan;
    }

    RunLog getRunLog() {
        return runLog;
    }

    @Override
    public void close() throws IOException {
        for (NodeProcess process : startedProcesses) {
            process.kill();
        }
        server.database().close();
    }

    private NodeProcess launchNode(int index, int version) throws IOException {
        TcpProxy proxy = new TcpProxy(server.getPortForNode(index));
        List<String> args = List.of(
                server.getProxiedUrl(proxy), server.getTablePrefix(), "" + version, "" + leaseMillis, defect.name());
        NodeProcess process = new NodeProcess("node-" + startedProcesses.size(), logDirectory, runLog, proxy, args);
        startedProcesses.add(process);
        return process;
    }
}
