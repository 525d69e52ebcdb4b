package io.github.dynamicscheduler.cluster;

import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.jdbc.JdbcStore;
import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import io.github.dynamicscheduler.store.model.NodeRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Schedulers that share a database, each with its own connection pool. */
final class TestCluster implements AutoCloseable {

    /** The limit for one wait on the test thread. */
    static final Duration WAIT_TIMEOUT = Duration.ofMinutes(1);

    /** The minimum lease, for a node whose claims the test expects to be recovered. */
    static final Duration SHORT_LEASE = Duration.ofSeconds(1);

    /** A job that blocks until it is interrupted. */
    static final Job BLOCKING_JOB = _ -> awaitLatch(new CountDownLatch(1));

    /** Longer than the timeout of {@link ClusterTest}, so a blocked scheduler thread never resumes during its test. */
    private static final Duration LATCH_TIMEOUT = Duration.ofMinutes(5);

    private final TestDatabase database;
    private final List<Node> nodes = new CopyOnWriteArrayList<>();

    private TestCluster(TestDatabase.Kind kind) {
        this.database = TestDatabase.create(kind);
    }

    static Stream<TestCluster> createForEachDatabase() {
        return TestDatabase.getAvailableKinds().stream().map(TestCluster::new);
    }

    static void waitUntil(Callable<Boolean> condition) {
        await().atMost(WAIT_TIMEOUT)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }

    static <T> T awaitResult(Future<T> future) throws Exception {
        return future.get(WAIT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Blocks a job or a {@link FaultInjectingDataSource.Hook} until the test counts {@code latch} down. */
    static void awaitLatch(CountDownLatch latch) throws InterruptedException, TimeoutException {
        if (!latch.await(LATCH_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new TimeoutException("The latch was not counted down within " + LATCH_TIMEOUT);
        }
    }

    /** Applies {@code action} to each item on a thread of its own, and waits for all of them. */
    static <T> void runConcurrently(List<T> items, Consumer<T> action) throws Exception {
        Executor threadPerTask = Thread.ofPlatform().daemon()::start;
        awaitResult(CompletableFuture.allOf(items.stream()
                .map(item -> CompletableFuture.runAsync(() -> action.accept(item), threadPerTask))
                .toArray(CompletableFuture<?>[]::new)));
    }

    static boolean isDispatcherThread() {
        return Thread.currentThread().getName().endsWith("dispatcher");
    }

    static boolean isOutcomeWriterThread() {
        return Thread.currentThread().getName().endsWith("outcome-writer");
    }

    static TaskDefinition createManualTask(String id) {
        return TaskDefinition.of(id, "job", Schedule.manual());
    }

    static TaskDefinition createFrequentTask(String id) {
        return createManualTask(id).withSchedule(Schedule.fixedRate(Duration.ofMillis(50)));
    }

    static TaskDefinition createImmediateTask(String id) {
        return createManualTask(id).withSchedule(Schedule.once(Instant.now()));
    }

    /** Starts a node with one job, named "job". */
    Node startNode(Job job) {
        return startNode(job, builder -> builder);
    }

    Node startNode(Job job, UnaryOperator<SchedulerBuilder> customizer) {
        return startNode(database.createPool(), store -> store, job, customizer);
    }

    /** Starts a node on {@code pool}. If {@code job} is null, the node has no job. */
    Node startNode(
            HikariDataSource pool,
            UnaryOperator<Store> storeDecorator,
            Job job,
            UnaryOperator<SchedulerBuilder> customizer) {
        FaultInjectingDataSource dataSource = new FaultInjectingDataSource(pool);
        Store store = JdbcStore.builder(dataSource).build();
        List<JobContext> runs = new CopyOnWriteArrayList<>();
        SchedulerBuilder builder = DynamicScheduler.builder()
                .store(storeDecorator.apply(store))
                .pollInterval(Duration.ofMillis(20))
                .syncInterval(Duration.ofMillis(20))
                .shutdownPeriod(Duration.ZERO);
        if (job != null) {
            builder.job("job", run -> {
                runs.add(run);
                job.run(run);
            });
        }
        Node node = new Node(customizer.apply(builder).build(), store, dataSource, runs);
        nodes.add(node);
        if (node.scheduler().isAutoStartup()) {
            node.scheduler().start();
        }
        return node;
    }

    TestDatabase getDatabase() {
        return database;
    }

    /** Returns the job invocations of all nodes. */
    List<JobContext> getRuns() {
        return nodes.stream().flatMap(node -> node.runs().stream()).toList();
    }

    @Override
    public void close() {
        nodes.forEach(node -> node.dataSource().clearHook());
        nodes.forEach(node -> node.scheduler().close());
        database.close();
    }

    @Override
    public String toString() {
        return database.toString();
    }

    /** One scheduler and the invocations of its job. */
    record Node(DynamicScheduler scheduler, Store store, FaultInjectingDataSource dataSource, List<JobContext> runs) {

        void awaitRuns(int count) {
            waitUntil(() -> runs.size() >= count);
        }

        /** Reads the store's clock, which the scheduler uses for all fire times and leases. */
        Instant getStoreTime() {
            return store.getClock().instant();
        }

        /** Returns the outcomes of task {@code id}, newest first. */
        List<RunOutcome> getOutcomes(String id) {
            return scheduler.history(id, 1_000).stream().map(TaskRun::outcome).toList();
        }

        /** Makes every statement fail, until {@link FaultInjectingDataSource#clearHook()} is called. */
        void disconnect() {
            dataSource.setHook(_ -> {
                throw FaultInjectingDataSource.createConnectionLostException();
            });
        }

        /** Waits until the node that started first has renewed its lease. */
        void awaitLeaseRenewal() {
            long previousExpiry = getOldestNodeLeaseExpiry();
            waitUntil(() -> getOldestNodeLeaseExpiry() > previousExpiry);
        }

        private long getOldestNodeLeaseExpiry() {
            return store.getClusterStore().findNodes().stream()
                    .min(Comparator.comparingLong(NodeRecord::startedAt))
                    .orElseThrow()
                    .expiresAt();
        }
    }
}
