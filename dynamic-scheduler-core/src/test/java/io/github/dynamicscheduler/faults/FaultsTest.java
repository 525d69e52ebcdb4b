package io.github.dynamicscheduler.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.store.jdbc.TestDatabase.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Injects every fault {@code faults.rounds} times, in an order set by {@code faults.seed}, under tasks and edits. */
@Tag("faults")
@Timeout(value = 1, unit = TimeUnit.HOURS) // Overrides the default, which is shorter than .ci/soak.
class FaultsTest {

    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int ROUNDS = Integer.getInteger("faults.rounds", 1);

    @ParameterizedTest
    @Execution(ExecutionMode.CONCURRENT)
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void guaranteesHoldUnderEveryFault(Kind kind) throws Exception {
        Random random = new Random(SEED * 31 + kind.name().hashCode());
        List<Fault> faults = new ArrayList<>();
        Collections.nCopies(ROUNDS, List.of(Fault.values())).forEach(faults::addAll);
        Collections.shuffle(faults, random);
        try (ProcessCluster cluster = new ProcessCluster(kind, ProcessCluster.LEASE_MILLIS, StoreDefect.NONE)) {
            cluster.start(TestTasks.createMixedWorkload(random));
            RandomEditor editor = new RandomEditor(cluster, random.nextLong(), 20);
            for (Fault fault : faults) {
                long start = NodeEvent.currentTimeMillis();
                fault.injectAndAwaitRecovery(cluster, random);
                System.out.printf(
                        "%s: %s at %d, recovered after %d ms%n",
                        kind, fault, start, NodeEvent.currentTimeMillis() - start);
            }
            editor.stop();
            Checker checker = cluster.stopAndCheck();
            System.out.printf("%s, seed %d: %d faults, %s%n", kind, SEED, faults.size(), checker.getSummary());
            assertThat(checker.getViolations()).isEmpty();
        }
    }
}
