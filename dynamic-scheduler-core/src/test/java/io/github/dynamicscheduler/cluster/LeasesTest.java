package io.github.dynamicscheduler.cluster;

import static io.github.dynamicscheduler.RunOutcome.CANCELLED;
import static io.github.dynamicscheduler.RunOutcome.LOST;
import static io.github.dynamicscheduler.RunOutcome.RUNNING;
import static io.github.dynamicscheduler.RunOutcome.SUCCEEDED;
import static io.github.dynamicscheduler.RunOutcome.TIMED_OUT;
import static io.github.dynamicscheduler.cluster.TestCluster.BLOCKING_JOB;
import static io.github.dynamicscheduler.cluster.TestCluster.SHORT_LEASE;
import static io.github.dynamicscheduler.cluster.TestCluster.awaitLatch;
import static io.github.dynamicscheduler.cluster.TestCluster.awaitResult;
import static io.github.dynamicscheduler.cluster.TestCluster.createImmediateTask;
import static io.github.dynamicscheduler.cluster.TestCluster.isDispatcherThread;
import static io.github.dynamicscheduler.cluster.TestCluster.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.OnCrash;
import io.github.dynamicscheduler.cluster.FaultInjectingDataSource.InjectionPoint;
import io.github.dynamicscheduler.cluster.TestCluster.Node;
import io.github.dynamicscheduler.store.jdbc.TestDatabase;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Lease renewal, and the recovery of claims whose lease has expired. */
class LeasesTest {

    @ClusterTest
    void disconnectedNodeLosesItsClaimsAndItsWritesAreFenced(TestCluster cluster) {
        Node disconnected = cluster.startNode(BLOCKING_JOB, builder -> builder.lease(SHORT_LEASE));
        disconnected
                .scheduler()
                .putAll(List.of(
                        createImmediateTask("rerun"),
                        createImmediateTask("skip").withOnCrash(OnCrash.SKIP)));
        disconnected.awaitRuns(2);
        disconnected.disconnect();
        Node other = cluster.startNode(BLOCKING_JOB);

        other.awaitRuns(1);
        waitUntil(() -> other.getOutcomes("skip").equals(List.of(LOST)));
        disconnected.dataSource().clearHook();

        waitUntil(() -> disconnected.runs().stream().allMatch(JobContext::isCancelled));
        assertThatIllegalStateException()
                .isThrownBy(() -> disconnected.runs().getFirst().checkpoint("late"));
        disconnected.scheduler().stop();
        assertThat(other.getOutcomes("rerun")).containsExactly(RUNNING, LOST);
        assertThat(other.runs()).map(JobContext::taskId).containsExactly("rerun");
    }

    @ClusterTest
    void claimRecoveredBeforeItsCommitReturnsDoesNotStart(TestCluster cluster) {
        Node stalled = cluster.startNode(_ -> {}, builder -> builder.lease(SHORT_LEASE));
        CountDownLatch resume = new CountDownLatch(1);
        AtomicBoolean claimed = new AtomicBoolean();
        stalled.dataSource().setHook(point -> {
            if (point == InjectionPoint.AFTER_COMMIT && isDispatcherThread()) {
                claimed.set(true);
                awaitLatch(resume);
            } else if (claimed.get() && resume.getCount() > 0) {
                throw FaultInjectingDataSource.createConnectionLostException();
            }
        });
        Node editor = cluster.startNode(_ -> {}, builder -> builder.autoStart(false));
        editor.scheduler().add(createImmediateTask("t"));
        waitUntil(claimed::get);
        Node other = cluster.startNode(BLOCKING_JOB, builder -> builder.poolSize(1));
        other.awaitRuns(1);

        // The node renews its lease before the claim's commit returns.
        claimed.set(false);
        waitUntil(() -> other.scheduler().monitor().nodes().size() == 2);
        waitUntil(() -> stalled.scheduler().monitor().engine().storeFailure() == null);
        resume.countDown();
        other.scheduler().add(createImmediateTask("next"));

        waitUntil(() -> other.getOutcomes("next").contains(SUCCEEDED));
        assertThat(stalled.runs()).map(JobContext::taskId).doesNotContain("t");
    }

    @ClusterTest
    void stoppingNodeRenewsLeaseAndWritesOutcomeDespiteInterrupt(TestCluster cluster) throws Exception {
        CountDownLatch finish = new CountDownLatch(1);
        Node stopping = cluster.startNode(
                run -> {
                    awaitLatch(finish);
                    Thread.currentThread().interrupt();
                },
                builder -> builder.lease(Duration.ofSeconds(3)).shutdownPeriod(Duration.ofMinutes(1)));
        stopping.scheduler().add(createImmediateTask("t"));
        stopping.awaitRuns(1);

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(stopping.scheduler()::stop);
        stopping.awaitLeaseRenewal();
        finish.countDown();
        awaitResult(stopped);

        assertThat(stopping.getOutcomes("t")).containsExactly(SUCCEEDED);
    }

    @ClusterTest
    void runInterruptedByShutdownIsRecordedAndRerunOnAnotherNode(TestCluster cluster) {
        Node first = cluster.startNode(BLOCKING_JOB);
        first.scheduler().add(createImmediateTask("t"));
        first.awaitRuns(1);
        Node second = cluster.startNode(_ -> {});

        first.scheduler().stop();

        waitUntil(() -> second.getOutcomes("t").equals(List.of(SUCCEEDED, CANCELLED)));
    }

    @ClusterTest
    void exhaustedPoolBlocksNeitherLeaseRenewalNorRunTimeout(TestCluster cluster) throws Exception {
        HikariDataSource pool = cluster.getDatabase().createPool();
        pool.setMaximumPoolSize(3);
        Node node = cluster.startNode(pool, store -> store, BLOCKING_JOB, builder -> builder.lease(SHORT_LEASE));
        Node observer = cluster.startNode(null, builder -> builder.autoStart(false));
        node.scheduler().add(createImmediateTask("t").withTimeout(Duration.ofMillis(300)));
        node.awaitRuns(1);

        try (Connection first = pool.getConnection();
                Connection second = pool.getConnection()) {
            assertThat(first).isNotSameAs(second);
            waitUntil(node.runs().getFirst()::isCancelled);
            observer.awaitLeaseRenewal();
        }

        waitUntil(() -> node.getOutcomes("t").equals(List.of(TIMED_OUT)));
    }

    /** Tagged because the server releases the locks after 15 seconds, which is too slow for the default build. */
    @Tag("faults")
    @Execution(ExecutionMode.CONCURRENT)
    @ClusterTest
    void nodeStalledInTransactionLosesItsRowLocks(TestCluster cluster) {
        assumeTrue(cluster.getDatabase().getKind() != TestDatabase.Kind.H2, "H2 has no idle transaction timeout");
        Node stalled = cluster.startNode(_ -> {});
        CountDownLatch resume = new CountDownLatch(1);
        AtomicBoolean commitBlocked = new AtomicBoolean();
        stalled.dataSource().setHook(point -> {
            if (point == InjectionPoint.BEFORE_COMMIT && isDispatcherThread()) {
                commitBlocked.set(true);
                awaitLatch(resume);
            }
        });
        stalled.scheduler().add(createImmediateTask("t"));
        waitUntil(commitBlocked::get);

        cluster.startNode(_ -> {}).awaitRuns(1);
        resume.countDown();
        stalled.scheduler().stop();

        assertThat(stalled.runs()).isEmpty();
    }
}
