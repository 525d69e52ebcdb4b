package io.github.dynamicscheduler.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.faults.Checker.Violation;
import io.github.dynamicscheduler.faults.Checker.ViolationType;
import io.github.dynamicscheduler.store.jdbc.TestDatabase.Kind;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The checker detects each {@link StoreDefect}. */
@Tag("faults")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class CheckerTest {

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void detectsClaimWithoutLock() throws Exception {
        try (ProcessCluster cluster =
                new ProcessCluster(Kind.POSTGRESQL, ProcessCluster.LEASE_MILLIS, StoreDefect.UNLOCKED_CLAIM)) {
            cluster.start(List.of());
            cluster.putTasks(List.of(TestTasks.createPeriodicTask(1, "slow", "slow")
                    .withParam(TestTasks.DURATION_PARAM, 0)
                    .withOverlap(Overlap.ALLOW)));
            ProcessCluster.waitUntil("two nodes have run the same fire time", () -> {
                List<Long> times = cluster.getRunLog().getCalls().stream()
                        .filter(call -> call.taskId().equals("slow"))
                        .map(RunLog.JobCall::scheduledAt)
                        .toList();
                return times.stream().distinct().count() < times.size();
            });

            assertThat(cluster.stopAndCheck().getViolations())
                    .extracting(Violation::type)
                    .contains(ViolationType.DUPLICATE_RUN);
        }
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void detectsUnfencedWrite() throws Exception {
        try (ProcessCluster cluster =
                new ProcessCluster(Kind.POSTGRESQL, ProcessCluster.LEASE_MILLIS, StoreDefect.UNFENCED_WRITE)) {
            cluster.start(List.of(TestTasks.createCounterTask("count")));
            ProcessCluster.waitUntil("a node was suspended just before its checkpoint", () -> {
                Fault.SUSPEND_BEYOND_LEASE.injectAndAwaitRecovery(cluster, new Random(1));
                List<String> saved = cluster.getRunLog().getCheckpoints().stream()
                        .map(NodeEvent::detail)
                        .toList();
                return saved.stream().distinct().count() < saved.size();
            });

            assertThat(cluster.stopAndCheck().getViolations())
                    .extracting(Violation::type)
                    .contains(ViolationType.UNFENCED_WRITE);
        }
    }
}
