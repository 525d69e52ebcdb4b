package io.github.dynamicscheduler.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.faults.RunLog.JobCall;
import io.github.dynamicscheduler.store.jdbc.TestDatabase.Kind;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Three node processes under load, with default timings. */
@Tag("faults")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class LoadTest {

    @ParameterizedTest
    @Execution(ExecutionMode.CONCURRENT)
    @EnumSource(names = {"POSTGRESQL", "MYSQL", "MARIADB"})
    void runs500TasksPerSecondForOneMinuteAndRecoversClaimsOfKilledNode(Kind kind) throws Exception {
        try (ProcessCluster cluster = new ProcessCluster(kind, ProcessCluster.DEFAULT_TIMINGS, StoreDefect.NONE)) {
            TaskDefinition longTask =
                    TestTasks.createManualTask("long-running", "slow").withParam(TestTasks.DURATION_PARAM, 600_000);
            cluster.start(List.of(TestTasks.LOCKED));
            cluster.putTasks(IntStream.range(0, 500)
                    .mapToObj(i -> TestTasks.createEditedTask(RandomEditor.getTaskId(i), 1, "0"))
                    .toList());
            cluster.putTasks(List.of(longTask));
            assertThat(cluster.getRegistry().runNow(longTask.id())).isNotDone();
            RandomEditor editor = new RandomEditor(cluster, 1, 550);

            cluster.getNode(0).executeCommand("hold-transaction 60000");

            editor.stop();
            assertThat(cluster.getRunLog().getCalls())
                    .as("no run is repeated while all nodes are alive")
                    .allMatch(call -> call.getAttempt() == 1)
                    .filteredOn(call -> call.taskId().startsWith("edited"))
                    .extracting(JobCall::node)
                    .contains("node-0", "node-1", "node-2");

            NodeProcess killedNode = cluster.awaitNodeRunning(longTask.id());
            killedNode.kill();
            long killedAt = NodeEvent.currentTimeMillis();
            JobCall rerun = cluster.awaitCall(
                    "the rerun", call -> call.taskId().equals(longTask.id()) && call.getAttempt() == 2);
            System.out.printf("%s: taken over after %d ms%n", kind, rerun.startedAt() - killedAt);
            assertThat(rerun.startedAt() - killedAt).isLessThan(20_000);
            assertThat(cluster.getRegistry().history(longTask.id(), 9))
                    .extracting(TaskRun::outcome)
                    .containsExactly(RunOutcome.RUNNING, RunOutcome.LOST);
            cluster.getRegistry().cancelRun(longTask.id());
            cluster.replaceNode(killedNode, 1);

            Checker checker = cluster.stopAndCheck();
            System.out.printf("%s: %s%n", kind, checker.getSummary());
            assertThat(checker.getViolations()).isEmpty();
        }
    }
}
