package io.github.dynamicscheduler.cluster;

import static io.github.dynamicscheduler.RunOutcome.SUCCEEDED;
import static io.github.dynamicscheduler.cluster.TestCluster.BLOCKING_JOB;
import static io.github.dynamicscheduler.cluster.TestCluster.awaitLatch;
import static io.github.dynamicscheduler.cluster.TestCluster.createFrequentTask;
import static io.github.dynamicscheduler.cluster.TestCluster.createImmediateTask;
import static io.github.dynamicscheduler.cluster.TestCluster.createManualTask;
import static io.github.dynamicscheduler.cluster.TestCluster.runConcurrently;
import static io.github.dynamicscheduler.cluster.TestCluster.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.TaskCondition;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.cluster.TestCluster.Node;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.store.CompositeStore;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.PollResult;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.jdbc.core.JdbcTemplate;

/** Distribution of runs across nodes, and the load that a node puts on the database. */
class SharingTest {

    @ClusterTest
    void eachFireTimeRunsOnceDespiteClockLagStaleReadsAndAutoCommitOff(TestCluster cluster) {
        Node punctual = cluster.startNode(_ -> {}, builder -> builder.poolSize(1));
        HikariDataSource pool = cluster.getDatabase().createPool();
        pool.setAutoCommit(false);
        Node lagging = cluster.startNode(pool, SharingTest::createLaggingStore, _ -> {}, builder -> builder);

        lagging.scheduler()
                .putAll(IntStream.range(0, 10)
                        .mapToObj(i -> createFrequentTask("t" + i))
                        .toList());
        punctual.awaitRuns(50);
        punctual.scheduler().stop();
        lagging.awaitRuns(50);

        assertThat(cluster.getRuns())
                .map(run -> run.taskId() + run.scheduledAt())
                .doesNotHaveDuplicates();
    }

    @ClusterTest
    void concurrentEditsInAnyOrderNeitherFailNorLeakClaims(TestCluster cluster) throws Exception {
        List<Node> nodes =
                Stream.generate(() -> cluster.startNode(_ -> {})).limit(3).toList();
        List<TaskDefinition> tasks = IntStream.range(0, 60)
                .mapToObj(i -> createFrequentTask("t" + i))
                .toList();
        nodes.getFirst().scheduler().putAll(tasks);

        runConcurrently(nodes, node -> putInRandomOrders(node, tasks));
        waitUntil(() -> cluster.getRuns().size() >= 300);
        DynamicScheduler scheduler = nodes.getFirst().scheduler();
        scheduler.putAll(tasks.stream().map(task -> task.withEnabled(false)).toList());

        waitUntil(() -> scheduler
                .list(TaskQuery.all().withCondition(TaskCondition.RUNNING))
                .tasks()
                .isEmpty());
        assertThat(cluster.getRuns())
                .map(run -> run.taskId() + run.scheduledAt())
                .doesNotHaveDuplicates();
    }

    @ClusterTest
    void slowRunsAreDistributedEvenIfTheirJobWasFastBefore(TestCluster cluster) {
        Job job = run -> awaitLatch(new CountDownLatch(run.taskId().startsWith("slow") ? 1 : 0));
        List<Node> nodes = Stream.generate(() -> cluster.startNode(job, builder -> builder.poolSize(2)))
                .limit(3)
                .toList();
        DynamicScheduler first = nodes.getFirst().scheduler();
        first.putAll(IntStream.range(0, 100)
                .mapToObj(i -> createImmediateTask("fast" + i))
                .toList());
        waitUntil(() -> cluster.getRuns().size() == 100);

        first.putAll(IntStream.range(0, 6)
                .mapToObj(i -> createImmediateTask("slow" + i))
                .toList());

        waitUntil(() -> cluster.getRuns().size() == 106);
        nodes.forEach(node -> assertThat(node.runs())
                .filteredOn(run -> run.taskId().startsWith("slow"))
                .hasSize(2));
    }

    @ClusterTest
    void nodeSkipsUnknownJobsAndUnreadableRows(TestCluster cluster) {
        Node newer = cluster.startNode(_ -> {}, builder -> builder.job("new", _ -> {}));
        newer.scheduler().stop();
        newer.scheduler()
                .putAll(IntStream.range(0, 50)
                        .mapToObj(i -> createImmediateTask("new" + i).withJob("new"))
                        .toList());
        newer.scheduler().putAll(List.of(createImmediateTask("unreadable"), createImmediateTask("known")));
        new JdbcTemplate(newer.dataSource())
                .update("update dynamic_task set definition = 'cron=x;' where id = ?", "unreadable");

        Node older = cluster.startNode(_ -> {}, builder -> builder.poolSize(1));

        older.awaitRuns(1);
        assertThat(older.runs()).map(JobContext::taskId).containsExactly("known");
        assertThat(older.scheduler().find("new0").orElseThrow().problem())
                .get()
                .asString()
                .contains("no such job");
        newer.scheduler().start();
        waitUntil(() -> older.getOutcomes("new49").equals(List.of(SUCCEEDED)));
    }

    @ClusterTest
    void runHoldsNoConnection(TestCluster cluster) {
        HikariDataSource pool = cluster.getDatabase().createPool();
        pool.setMaximumPoolSize(1);
        Node node = cluster.startNode(pool, store -> store, BLOCKING_JOB, builder -> builder);

        node.scheduler().putAll(List.of(createImmediateTask("a"), createImmediateTask("b")));

        node.awaitRuns(2);
        waitUntil(() -> pool.getHikariPoolMXBean().getActiveConnections() == 0);
    }

    /**
     * All timings are a tenth of their defaults. The statement count of each store call does not depend on timing. The
     * total is a rate, so it is measured on the store's clock; a slow machine can only lower it.
     */
    @ClusterTest
    void idleNodeSendsAtMostTwoStatementsPerPollInterval(TestCluster cluster) {
        Duration pollInterval = Duration.ofMillis(100);
        StatementCounter counter = new StatementCounter();
        Node node = cluster.startNode(
                cluster.getDatabase().createPool(),
                counter::decorateStore,
                _ -> {},
                builder -> builder.autoStart(false)
                        .pollInterval(pollInterval)
                        .lease(Duration.ofMillis(1_500))
                        .syncInterval(Duration.ofSeconds(1))
                        .declaredSource(
                                "yaml",
                                () -> List.of(createFrequentTask("declared").withInitialDelay(Duration.ofDays(1))))
                        .source("table", () -> List.of(createManualTask("listed"))));
        node.dataSource().setHook(counter);
        node.scheduler().start();
        int startUpCount = counter.getTotal();
        // Excludes start-up work. The first claim recovery ends with deleteExpiredNodes.
        waitUntil(() -> counter.getTotal() >= startUpCount + 15
                && !counter.getCountsPerCall("deleteExpiredNodes").isEmpty());
        Instant start = node.getStoreTime();
        counter.reset();

        waitUntil(() -> counter.getTotal() >= 60
                && !counter.getCountsPerCall("pollTasks").isEmpty()
                && !counter.getCountsPerCall("renewNode").isEmpty());

        long statementCount = counter.getTotal();
        long intervalCount = Duration.between(start, node.getStoreTime()).dividedBy(pollInterval);
        assertThat(counter.getCountsPerCall("pollTasks"))
                .as("statements per poll")
                .containsOnly(1);
        assertThat(counter.getCountsPerCall("renewNode"))
                .as("statements per lease renewal")
                .allMatch(count -> count <= 2);
        assertThat(counter.getCountsPerCall("updateDueTasks"))
                .as("claim attempts")
                .isEmpty();
        assertThat(statementCount)
                .as("statements in %d poll intervals", intervalCount)
                .isLessThanOrEqualTo(2 * intervalCount);
    }

    private static void putInRandomOrders(Node node, List<TaskDefinition> tasks) {
        IntStream.range(0, 5).forEach(round -> {
            List<TaskDefinition> shuffled = new ArrayList<>(tasks);
            Collections.shuffle(shuffled);
            shuffled.replaceAll(task -> task.withParam("round", round));
            node.scheduler().putAll(shuffled);
        });
    }

    /** Returns a store whose clock is 200 ms behind, and whose polls always report a due task. */
    private static Store createLaggingStore(Store delegate) {
        ProxyFactory tasks = new ProxyFactory(TaskStore.class, (MethodInterceptor)
                call -> call.getMethod().getName().equals("pollTasks") ? new PollResult(0, List.of()) : call.proceed());
        tasks.setTarget(delegate.getTaskStore());
        Clock laggingClock = Clock.offset(delegate.getClock(), Duration.ofMillis(-200));
        return new CompositeStore(delegate, (TaskStore) tasks.getProxy(), laggingClock, true);
    }
}
