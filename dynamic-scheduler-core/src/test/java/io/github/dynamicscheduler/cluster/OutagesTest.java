package io.github.dynamicscheduler.cluster;

import static io.github.dynamicscheduler.RunOutcome.MISSED;
import static io.github.dynamicscheduler.RunOutcome.SUCCEEDED;
import static io.github.dynamicscheduler.cluster.TestCluster.BLOCKING_JOB;
import static io.github.dynamicscheduler.cluster.TestCluster.SHORT_LEASE;
import static io.github.dynamicscheduler.cluster.TestCluster.createImmediateTask;
import static io.github.dynamicscheduler.cluster.TestCluster.createManualTask;
import static io.github.dynamicscheduler.cluster.TestCluster.isDispatcherThread;
import static io.github.dynamicscheduler.cluster.TestCluster.isOutcomeWriterThread;
import static io.github.dynamicscheduler.cluster.TestCluster.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.OnCrash;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.cluster.FaultInjectingDataSource.InjectionPoint;
import io.github.dynamicscheduler.cluster.TestCluster.Node;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Node behaviour during and after database outages. */
class OutagesTest {

    @ClusterTest
    void singleNodeKeepsItsRunDuringOutageAndResumesClaiming(TestCluster cluster) {
        Node node = cluster.startNode(BLOCKING_JOB, builder -> builder.lease(SHORT_LEASE));
        Node editor = cluster.startNode(_ -> {}, builder -> builder.autoStart(false));
        node.scheduler().add(createImmediateTask("long"));
        node.awaitRuns(1);

        node.disconnect();
        waitUntil(() -> editor.scheduler().monitor().nodes().isEmpty());
        editor.scheduler().add(createImmediateTask("later"));
        waitUntil(() -> node.scheduler().monitor().engine().storeFailure() != null);
        assertThat(node.runs()).hasSize(1);
        node.dataSource().clearHook();

        node.awaitRuns(2);
        waitUntil(() -> node.scheduler().monitor().engine().storeFailure() == null);
        assertThat(node.runs()).noneMatch(JobContext::isCancelled);
    }

    @ClusterTest
    void connectionFailuresDuringClaimAndCompletionNeitherDuplicateNorLoseRuns(TestCluster cluster) {
        Node node = cluster.startNode(_ -> {});
        for (InjectionPoint failurePoint :
                List.of(InjectionPoint.OPEN, InjectionPoint.BEFORE_COMMIT, InjectionPoint.AFTER_COMMIT)) {
            AtomicBoolean claimFailed = new AtomicBoolean();
            AtomicBoolean completionFailed = new AtomicBoolean();
            node.dataSource().setHook(point -> {
                boolean completing = isOutcomeWriterThread()
                        && node.runs().stream().anyMatch(run -> run.taskId().equals(failurePoint.name()));
                if (point == failurePoint
                        && ((isDispatcherThread() && !claimFailed.getAndSet(true))
                                || (completing && !completionFailed.getAndSet(true)))) {
                    throw FaultInjectingDataSource.createConnectionLostException();
                }
            });

            node.scheduler().add(createImmediateTask(failurePoint.name()).withOnCrash(OnCrash.SKIP));

            waitUntil(() -> completionFailed.get()
                    && node.getOutcomes(failurePoint.name()).equals(List.of(SUCCEEDED)));
        }
        assertThat(node.runs()).hasSize(3);
    }

    @ClusterTest
    void connectionWaitCountsTowardMaxLateness(TestCluster cluster) {
        Node node = cluster.startNode(_ -> {});
        AtomicInteger openCount = new AtomicInteger();
        node.dataSource().setHook(point -> {
            boolean claiming = StackWalker.getInstance()
                    .walk(frames ->
                            frames.anyMatch(frame -> frame.getMethodName().equals("updateDueTasks")));
            if (point == InjectionPoint.OPEN && claiming && openCount.getAndIncrement() == 0) {
                Instant deadline = node.getStoreTime().plusMillis(400);
                waitUntil(() -> node.getStoreTime().isAfter(deadline));
            }
        });

        node.scheduler()
                .add(createManualTask("t")
                        .withSchedule(Schedule.fixedRate(Duration.ofDays(1)))
                        .withMaxLateness(Duration.ofMillis(300)));

        waitUntil(() -> node.getOutcomes("t").contains(MISSED) || !node.runs().isEmpty());
        assertThat(node.runs()).isEmpty();
    }

    @ClusterTest
    void olderVersionThatReconnectsFirstWaitsOneLeaseBeforeSyncing(TestCluster cluster) {
        Duration lease = Duration.ofSeconds(2);
        Node older = cluster.startNode(
                _ -> {},
                builder -> builder.lease(lease).declaredSource("yaml", () -> List.of(createManualTask("old"))));
        Node newer = cluster.startNode(
                _ -> {},
                builder -> builder.lease(lease).declaredSource("yaml", () -> List.of(createManualTask("new"))));
        DynamicScheduler observer =
                cluster.startNode(null, builder -> builder.autoStart(false)).scheduler();
        assertThat(older.scheduler().monitor().nodes()).hasSize(2);
        older.awaitLeaseRenewal();
        older.disconnect();
        newer.disconnect();
        waitUntil(() -> observer.monitor().nodes().isEmpty());

        Instant reconnectedAt = older.getStoreTime();
        older.dataSource().clearHook();

        waitUntil(() -> observer.find("old").isPresent());
        assertThat(older.getStoreTime())
                .as("store time after the sync, which must allow the newer version one lease to reconnect")
                .isAfterOrEqualTo(reconnectedAt.plus(lease));
        assertThat(observer.monitor().nodes()).hasSize(1);
    }
}
