package io.github.dynamicscheduler.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.cluster.FaultInjectingDataSource;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import io.github.dynamicscheduler.faults.NodeEvent.Kind;
import io.github.dynamicscheduler.monitor.NodeStatus;
import io.github.dynamicscheduler.store.jdbc.JdbcStore;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

/**
 * The main class of a child JVM that runs one node. It reads commands from stdin, writes {@link NodeEvent}s to
 * stdout, and exits when its parent does.
 */
public final class NodeApplication {

    /** The shortest pause of the whole process that is reported as a stall. */
    static final long STALL_THRESHOLD_MILLIS = 250;

    static final String FAILURE_PREFIX = "failed: ";

    private static final Duration SOURCE_BLOCK_TIMEOUT = Duration.ofMinutes(10);
    private static final PrintStream PARENT_PIPE = System.out;

    private final FaultInjectingDataSource dataSource;
    private final DynamicScheduler scheduler;
    private final Semaphore blockedSourceReads = new Semaphore(0);
    private final Semaphore injectedFailures = new Semaphore(0);
    private volatile CountDownLatch sourceUnblocked = new CountDownLatch(0);

    private NodeApplication(String url, String tablePrefix, int version, long leaseMillis, StoreDefect defect) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(6);
        dataSource = new FaultInjectingDataSource(pool);
        SchedulerBuilder builder = DynamicScheduler.builder()
                .store(defect.apply(
                        JdbcStore.builder(dataSource).tablePrefix(tablePrefix).build()))
                .historyMaxPerTask(Integer.MAX_VALUE)
                .declaredSource("yaml", () -> TestTasks.createDeclaredTasks(version))
                .source("table", this::readTableSource);
        if (leaseMillis > 0) {
            builder.lease(Duration.ofMillis(leaseMillis))
                    .pollInterval(Duration.ofMillis(leaseMillis / 15))
                    .syncInterval(Duration.ofMillis(leaseMillis / 3));
        }
        TestJobs.register(builder, version, pool);
        scheduler = builder.build();
    }

    /** Takes the constructor's arguments. If {@code leaseMillis} is 0, all timings keep their defaults. */
    public static void main(String[] args) throws IOException {
        System.setOut(System.err);
        NodeApplication app = new NodeApplication(
                args[0], args[1], Integer.parseInt(args[2]), Long.parseLong(args[3]), StoreDefect.valueOf(args[4]));
        Executor executor = Executors.newCachedThreadPool();
        executor.execute(NodeApplication::reportStalls);
        Runtime.getRuntime().addShutdownHook(new Thread(app.scheduler::stop));
        app.scheduler.start();
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(line -> executor.execute(() -> app.handleCommand(List.of(line.split(" ", -1)))));
        Runtime.getRuntime().halt(1);
    }

    static void writeEvent(NodeEvent event) {
        PARENT_PIPE.writeBytes(event.toLine().getBytes(UTF_8));
        PARENT_PIPE.flush();
    }

    private static void reportStalls() {
        for (long previous = NodeEvent.currentTimeMillis(), now; ; previous = now) {
            LockSupport.parkNanos(50_000_000);
            now = NodeEvent.currentTimeMillis();
            if (now - previous > STALL_THRESHOLD_MILLIS) {
                writeEvent(NodeEvent.of(Kind.STALL, "", previous));
            }
        }
    }

    private void handleCommand(List<String> tokens) {
        Object reply;
        try {
            reply = executeCommand(tokens.get(1), tokens.subList(2, tokens.size()));
        } catch (Exception ex) {
            reply = FAILURE_PREFIX + ex;
        }
        writeEvent(NodeEvent.of(Kind.REPLY, tokens.get(0), reply));
    }

    private Object executeCommand(String command, List<String> args) throws InterruptedException {
        switch (command) {
            case "get-node-id" -> {
                return scheduler.monitor().nodes().stream()
                        .filter(NodeStatus::self)
                        .findAny()
                        .orElseThrow()
                        .id();
            }
            case "get-clock-skew" -> {
                return System.currentTimeMillis() - NodeEvent.currentTimeMillis();
            }
            case "put" ->
                scheduler.put(TestTasks.createEditedTask(args.get(0), Integer.parseInt(args.get(1)), args.get(2)));
            case "put-manual" ->
                scheduler.putAll(args.stream()
                        .map(id -> TestTasks.createManualTask(id, "no-op"))
                        .toList());
            case "pause" -> scheduler.pause(args.getFirst());
            case "resume" -> scheduler.resume(args.getFirst());
            case "remove" -> scheduler.remove(args.getFirst());
            case "hold-transaction" -> holdTransaction(Long.parseLong(args.getFirst()));
            case "fail-connections" ->
                injectConnectionFailures(FaultInjectingDataSource.InjectionPoint.valueOf(args.getFirst()));
            case "block-source" -> {
                sourceUnblocked = new CountDownLatch(1);
                acquirePermits(blockedSourceReads, 1);
            }
            case "unblock-source" -> sourceUnblocked.countDown();
            default -> throw new IllegalArgumentException("Unknown command: " + command);
        }
        return "done";
    }

    /** Pauses a task in a transaction that stays open for {@code millis} and then rolls back. */
    private void holdTransaction(long millis) {
        new TransactionTemplate(new DataSourceTransactionManager(dataSource)).executeWithoutResult(transaction -> {
            scheduler.pause(TestTasks.LOCKED.id());
            TestJobs.sleepUninterruptibly(millis);
            transaction.setRollbackOnly();
        });
    }

    /** Fails half of the connections that reach {@code failurePoint}, until ten have failed. */
    private void injectConnectionFailures(FaultInjectingDataSource.InjectionPoint failurePoint)
            throws InterruptedException {
        injectedFailures.drainPermits();
        dataSource.setHook(point -> {
            if (point == failurePoint && ThreadLocalRandom.current().nextBoolean()) {
                injectedFailures.release();
                throw FaultInjectingDataSource.createConnectionLostException();
            }
        });
        acquirePermits(injectedFailures, 10);
        dataSource.clearHook();
    }

    private static void acquirePermits(Semaphore semaphore, int count) throws InterruptedException {
        Assert.state(
                semaphore.tryAcquire(count, NodeProcess.REPLY_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS),
                "Failed to acquire " + count + " permits within " + NodeProcess.REPLY_TIMEOUT);
    }

    private List<TaskDefinition> readTableSource() throws InterruptedException {
        CountDownLatch latch = sourceUnblocked;
        if (latch.getCount() > 0) {
            blockedSourceReads.release();
            Assert.state(
                    latch.await(SOURCE_BLOCK_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS),
                    "The source was not unblocked within " + SOURCE_BLOCK_TIMEOUT);
        }
        return List.of(TestTasks.FROM_TABLE);
    }
}
