package io.github.dynamicscheduler.faults;

import static io.github.dynamicscheduler.faults.ProcessCluster.LEASE_MILLIS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.cluster.FaultInjectingDataSource.InjectionPoint;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** The injectable faults. Each injector causes its fault, holds it until it takes effect, and then clears it. */
@SuppressWarnings("ImmutableEnumChecker") // injectors are stateless
enum Fault {
    KILL_IN_MID_RUN((cluster, _) -> killAndReplace(cluster, cluster.awaitNodeRunning("count"))),

    KILL_IN_MID_WINDOW((cluster, _) -> killAndReplace(cluster, cluster.awaitNodeRunning(TestTasks.LONG_WINDOW.id()))),

    SUSPEND_BEYOND_LEASE((cluster, _) -> {
        NodeProcess node = cluster.awaitNodeRunning("count");
        node.sendSignal("STOP");
        cluster.awaitClaimRecovery(node);
        Thread.sleep(1_500);
        node.sendSignal("CONT");
    }),

    SIGTERM((cluster, _) -> Deployments.restartNode(
            cluster, cluster.awaitNodeRunning("mixed"), Deployments.getCurrentVersion(cluster))),

    DATABASE_RESTART((cluster, random) -> cluster.getServer().crashAndRestart(random.nextLong(LEASE_MILLIS))),

    DATABASE_READ_ONLY((cluster, random) -> {
        cluster.getServer().setReadOnly(true);
        try {
            ProcessCluster.waitUntil(
                    "writes fail",
                    () -> cluster.getNode(0)
                            .sendCommand("put-manual probe")
                            .join()
                            .matches("(?i).*read.only.*"));
            Thread.sleep(LEASE_MILLIS / 2 + random.nextLong(LEASE_MILLIS));
        } finally {
            cluster.getServer().setReadOnly(false);
        }
    }),

    NETWORK_PARTITION((cluster, random) -> {
        NodeProcess node = cluster.awaitNodeRunning(random.nextBoolean() ? TestTasks.LONG_WINDOW.id() : "mixed");
        node.getProxy().startPartition();
        cluster.awaitClaimRecovery(node);
        node.getProxy().endPartition();
    }),

    FAILURE_ON_OPEN((cluster, _) -> executeOnAllNodes(cluster, "fail-connections " + InjectionPoint.OPEN)),

    FAILURE_BEFORE_COMMIT(
            (cluster, _) -> executeOnAllNodes(cluster, "fail-connections " + InjectionPoint.BEFORE_COMMIT)),

    FAILURE_AFTER_COMMIT((cluster, _) -> executeOnAllNodes(cluster, "fail-connections " + InjectionPoint.AFTER_COMMIT)),

    DEADLOCK((cluster, random) -> DeadlockInjector.injectDeadlock(cluster, cluster.getNode(random.nextInt()))),

    POOL_EXHAUSTION((cluster, _) -> {
        TaskDefinition task = TestTasks.createManualTask("exhaust-pool", "exhaust-pool")
                .withParam(TestTasks.DURATION_PARAM, LEASE_MILLIS);
        cluster.putTasks(List.of(task));
        assertThat(cluster.getRegistry()
                        .runNow(task.id())
                        .get(2, TimeUnit.MINUTES)
                        .outcome())
                .isIn(RunOutcome.SUCCEEDED, RunOutcome.LOST);
    }),

    LONG_TRANSACTION((cluster, random) ->
            cluster.getNode(random.nextInt()).executeCommand("hold-transaction " + LEASE_MILLIS * 3 / 2)),

    /** The clocks remain skewed for the faults that follow. */
    CLOCK_SKEW((cluster, random) -> {
        int first = random.nextInt(ProcessCluster.NODE_COUNT);
        for (int sign : List.of(1, -1)) {
            cluster.getNode(first).setClockSkew(sign * (120 + random.nextInt(600)));
            cluster.getNode(first + 1).setClockSkew(-sign * (120 + random.nextInt(600)));
            cluster.awaitSteadyState();
        }
    }),

    ROLLING_DEPLOY((cluster, _) -> Deployments.deployRolling(cluster)),

    ROLLBACK((cluster, random) -> Deployments.deployCanaryAndRollBack(cluster, cluster.getNode(random.nextInt()))),

    BLOCKED_SOURCE((cluster, _) -> {
        // A node whose read is blocked stops syncing, so each node in turn reads the source and blocks.
        executeOnAllNodes(cluster, "block-source");
        cluster.awaitSteadyState();
        executeOnAllNodes(cluster, "unblock-source");
    });

    private final Injector injector;

    private interface Injector {
        void inject(ProcessCluster cluster, Random random) throws Exception;
    }

    Fault(Injector injector) {
        this.injector = injector;
    }

    /** Injects the fault, and returns when every node and task runs again. */
    void injectAndAwaitRecovery(ProcessCluster cluster, Random random) throws Exception {
        injector.inject(cluster, random);
        cluster.awaitSteadyState();
    }

    private static void killAndReplace(ProcessCluster cluster, NodeProcess node) throws Exception {
        node.kill();
        cluster.replaceNode(node, Deployments.getCurrentVersion(cluster));
        cluster.awaitClaimRecovery(node);
    }

    private static void executeOnAllNodes(ProcessCluster cluster, String command) {
        assertThat(cluster.getNodes().stream()
                        .map(node -> node.sendCommand(command))
                        .toList())
                .allSatisfy(reply -> assertThat(reply.join()).isEqualTo("done"));
    }
}
