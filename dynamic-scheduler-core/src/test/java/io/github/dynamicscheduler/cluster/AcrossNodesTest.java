package io.github.dynamicscheduler.cluster;

import static io.github.dynamicscheduler.RunOutcome.CANCELLED;
import static io.github.dynamicscheduler.RunOutcome.FAILED;
import static io.github.dynamicscheduler.RunOutcome.SUCCEEDED;
import static io.github.dynamicscheduler.cluster.TestCluster.BLOCKING_JOB;
import static io.github.dynamicscheduler.cluster.TestCluster.awaitResult;
import static io.github.dynamicscheduler.cluster.TestCluster.createFrequentTask;
import static io.github.dynamicscheduler.cluster.TestCluster.createImmediateTask;
import static io.github.dynamicscheduler.cluster.TestCluster.createManualTask;
import static io.github.dynamicscheduler.cluster.TestCluster.runConcurrently;
import static io.github.dynamicscheduler.cluster.TestCluster.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.WindowJob;
import io.github.dynamicscheduler.cluster.TestCluster.Node;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Operations requested on one node take effect on another, and survive a restart. */
class AcrossNodesTest {

    @ClusterTest
    void nodeWithoutJobCanRequestMonitorAndCancelRun(TestCluster cluster) throws Exception {
        Node worker = cluster.startNode(run -> {
            run.progress(1, 4);
            BLOCKING_JOB.run(run);
        });
        DynamicScheduler other =
                startNodeWithoutJob(cluster, builder -> builder).scheduler();
        other.add(createManualTask("t"));
        other.put(createManualTask("t").withParam("edited", "yes"));

        CompletableFuture<TaskRun> result = other.runNow("t");
        waitUntil(() -> other.find("t").orElseThrow().activeRuns().stream()
                .anyMatch(run -> run.progress().isPresent()));
        other.cancelRun("t");

        TaskRun cancelled = awaitResult(result);
        assertThat(cancelled.outcome()).isEqualTo(CANCELLED);
        assertThat(cancelled.progress()).contains(new TaskRun.Progress(1, 4));
        assertThat(worker.runs())
                .singleElement()
                .satisfies(run -> assertThat(run.params()).containsKey("edited"));
    }

    @ClusterTest
    void retryAndCheckpointSurviveNodeShutdown(TestCluster cluster) {
        Node first = cluster.startNode(run -> {
            run.checkpoint("page " + run.attempt());
            throw new IllegalStateException("simulated failure");
        });
        first.scheduler().add(createImmediateTask("t").withMaxAttempts(99).withBackoff(Duration.ofMillis(100)));
        waitUntil(() -> first.getOutcomes("t").contains(FAILED));
        first.scheduler().stop();

        Node second = cluster.startNode(_ -> {});

        second.awaitRuns(1);
        assertThat(second.runs().getFirst().attempt()).isEqualTo(first.runs().size() + 1);
        assertThat(second.runs().getFirst().checkpoint())
                .contains("page " + first.runs().size());
    }

    @ClusterTest
    void windowFailsOverAtShutdownAndClosesOnRequestFromThirdNode(TestCluster cluster) {
        List<String> events = new CopyOnWriteArrayList<>();
        Node first =
                startNodeWithoutJob(cluster, builder -> builder.windowJob("job", createWindowJob("first", events)));
        first.scheduler().add(createImmediateTask("t").withWindow(Duration.ofHours(1)));
        waitUntil(() -> !events.isEmpty());
        startNodeWithoutJob(cluster, builder -> builder.windowJob("job", createWindowJob("second", events)));

        first.scheduler().stop();
        waitUntil(() -> events.size() == 3);
        startNodeWithoutJob(cluster, builder -> builder).scheduler().closeWindowAt("t", Instant.now());

        waitUntil(() -> first.getOutcomes("t").equals(List.of(SUCCEEDED, CANCELLED)));
        assertThat(events).containsExactly("first opens", "first closes", "second opens", "second closes");
    }

    @ClusterTest
    void nodeScopedTaskRunsAndPausesOnEveryNode(TestCluster cluster) {
        Node first = cluster.startNode(_ -> {});
        first.scheduler().add(createFrequentTask("t").withScope(TaskScope.NODE));
        Node second = cluster.startNode(_ -> {});
        first.awaitRuns(2);
        second.awaitRuns(2);

        second.scheduler().pause("t");
        // Each node estimates the database's time separately, and either node may have claimed the last run.
        Instant pausedAt = Collections.max(List.of(first.getStoreTime(), second.getStoreTime()));
        first.scheduler().add(createFrequentTask("control"));

        waitUntil(() -> cluster.getRuns().stream()
                        .filter(run -> run.taskId().equals("control"))
                        .count()
                > 3);
        assertThat(cluster.getRuns())
                .filteredOn(run -> run.taskId().equals("t"))
                .noneMatch(run -> run.scheduledAt().isAfter(pausedAt));
    }

    @ClusterTest
    void fireTimeMissedDuringDowntimeRunsAfterRestart(TestCluster cluster) {
        TaskDefinition daily = createManualTask("t")
                .withSchedule(Schedule.fixedRate(Duration.ofDays(1)))
                .withInitialDelay(Duration.ofMillis(300));
        Node stoppedNode = cluster.startNode(_ -> {});
        stoppedNode.scheduler().stop();
        Instant due = stoppedNode.scheduler().add(daily).nextRun().orElseThrow();
        waitUntil(() -> stoppedNode.getStoreTime().isAfter(due));

        Node restartedNode = cluster.startNode(_ -> {});
        restartedNode.scheduler().put(daily);

        restartedNode.awaitRuns(1);
        assertThat(cluster.getRuns()).map(JobContext::scheduledAt).containsExactly(due);
    }

    @ClusterTest
    void declaredTaskRunsOnceAfterConcurrentStartAndStaysPausedWhenRedeclared(TestCluster cluster) throws Exception {
        TaskDefinition once = createManualTask("once").withSchedule(Schedule.fixedRate(Duration.ofDays(1)));
        List<Node> nodes = new CopyOnWriteArrayList<>();
        runConcurrently(
                List.of(1, 2, 3),
                _ -> nodes.add(
                        cluster.startNode(_ -> {}, builder -> builder.declaredSource("yaml", () -> List.of(once)))));
        waitUntil(() -> nodes.getFirst().getOutcomes("once").contains(SUCCEEDED));
        nodes.getLast().scheduler().pause("once");
        nodes.forEach(node -> node.scheduler().stop());

        Node next = cluster.startNode(
                _ -> {}, builder -> builder.declaredSource("yaml", () -> List.of(createFrequentTask("once"))));

        TaskStatus status = next.scheduler().find("once").orElseThrow();
        assertThat(status.definition().schedule())
                .isEqualTo(createFrequentTask("once").schedule());
        assertThat(status.state()).isEqualTo(TaskState.PAUSED);
        assertThat(cluster.getRuns()).hasSize(1);
    }

    @ClusterTest
    void addJoinsCallerTransactionWithoutBlockingClaims(TestCluster cluster) {
        Node node = cluster.startNode(_ -> {});
        TransactionTemplate transaction = new TransactionTemplate(new DataSourceTransactionManager(node.dataSource()));
        node.scheduler().add(createFrequentTask("periodic"));

        transaction.executeWithoutResult(status -> {
            node.scheduler().add(createImmediateTask("rolled-back"));
            node.awaitRuns(node.runs().size() + 3);
            status.setRollbackOnly();
        });
        transaction.executeWithoutResult(_ -> node.scheduler().add(createImmediateTask("committed")));

        waitUntil(() -> node.getOutcomes("committed").contains(SUCCEEDED));
        assertThat(node.scheduler().find("rolled-back")).isEmpty();
        assertThat(node.runs()).map(JobContext::taskId).doesNotContain("rolled-back");
    }

    private static Node startNodeWithoutJob(TestCluster cluster, UnaryOperator<SchedulerBuilder> customizer) {
        return cluster.startNode(null, customizer);
    }

    private static WindowJob createWindowJob(String node, List<String> events) {
        return new WindowJob() {
            @Override
            public void open(JobContext run) {
                events.add(node + " opens");
            }

            @Override
            public void close(JobContext run) {
                events.add(node + " closes");
            }
        };
    }
}
