package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskCondition;
import io.github.dynamicscheduler.TaskFailedException;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskState;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Overlap, misfire, timeout, retry, crash and concurrency policies. */
class PoliciesTest extends EngineFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skip    | 0 SUCCEEDED, 10 SKIPPED, 20 SKIPPED
            queue   | 0 SUCCEEDED, 10 RUNNING, 20 SKIPPED
            replace | 0 CANCELLED, 10 CANCELLED, 20 SUCCEEDED
            allow   | 0 SUCCEEDED, 10 RUNNING, 20 RUNNING
            """)
    void overlapPolicyDecidesOutcomes(String policy, String expected) {
        startScheduler();
        addTask("async", "fixed-rate=10s; overlap=" + policy);

        advanceClock("25s");
        completeOldestFuture();

        assertThat(formatHistory()).isEqualTo(expected);
    }

    @Test
    void fireTimesDuringRunOnOnlyWorkerAreSkipped() {
        startScheduler(builder -> builder.poolSize(1));
        addTask("blocking", "fixed-rate=10s");
        advanceClock("35s");

        registry.cancelRun("t");
        runDueTasks();

        assertThat(formatHistory()).isEqualTo("0 CANCELLED, 10-30 SKIPPED");
    }

    @Test
    void replaceCancelsRunOnOnlyWorker() {
        startScheduler(builder -> builder.poolSize(1));
        addTask("blocking", "fixed-rate=10s; overlap=replace");

        advanceClock("10s");

        assertThat(formatHistory()).isEqualTo("0 CANCELLED, 10 RUNNING");
    }

    @Test
    void allowLimitsConcurrentRuns() {
        startScheduler();
        addTask("async", "fixed-rate=1s; overlap=allow");

        advanceClock("101s");

        assertThat(getTaskStatus().activeRuns()).hasSize(100);
        assertThat(getTaskStatus().lastRun().orElseThrow().reason())
                .contains("100 runs were in progress, which is the limit.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            misfire=run-once                    | 15-30 MISSED, 45 SUCCEEDED
            misfire=skip                        | 15-45 MISSED
            misfire=catch-up                    | 15 SUCCEEDED, 30 SUCCEEDED, 45 SUCCEEDED
            misfire=catch-up; max-lateness=25s  | 15 MISSED, 30 SUCCEEDED, 45 SUCCEEDED
            misfire=run-once; max-lateness=2s   | 15-30 MISSED, 45 MISSED
            """)
    void misfirePolicyDecidesOutcomes(String keys, String expected) {
        startScheduler();
        addTask("ok", "cron=0/15 * * * * ?; " + keys);

        restartAfter("50s");

        assertThat(formatHistory()).isEqualTo(expected);
        assertThat(getTaskStatus().nextRun()).contains(toInstant(60));
        assertThat(registry.history("t", 10))
                .allMatch(run -> run.reason().isPresent() == (run.outcome() == RunOutcome.MISSED));
    }

    @Test
    void suspendedProcessRunsOnceAndStaysAlignedToPeriod() {
        startScheduler();
        addTask("ok", "fixed-rate=7s");

        setClock(toInstant(86_400 * 365));

        assertThat(formatHistory()).isEqualTo("0 SUCCEEDED, 7-31535987 MISSED, 31535994 SUCCEEDED");
        assertThat(getTaskStatus().nextRun()).contains(toInstant(31_536_001));
    }

    @Test
    void catchUpRunsLatest100FireTimesInOrder() {
        startScheduler();
        addTask("ok", "cron=* * * * * *; misfire=catch-up");

        restartAfter("1h");

        assertThat(getScheduledSeconds())
                .isEqualTo(IntStream.rangeClosed(3501, 3600).boxed().toList());
        assertThat(formatHistory()).startsWith("1-3500 MISSED, 3501 SUCCEEDED");
    }

    @Test
    void waitingForWorkerIsNotMisfire() {
        startScheduler(builder -> builder.poolSize(1));
        registry.add(createTask("busy", "blocking", "at=2027-01-04 12:00"));
        addTask("ok", "at=2027-01-04 12:00:01; misfire=skip");
        for (int i = 0; i < 30; i++) {
            advanceClock("1s");
        }

        registry.cancelRun("busy");
        runDueTasks();

        assertThat(formatHistory()).isEqualTo("1 SUCCEEDED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"blocking", "async"})
    void timeoutCancelsRunAndNotifiesErrorHandler(String job) {
        startScheduler();
        addTask(job, "fixed-rate=1h; timeout=5s");
        advanceClock("4999ms");
        assertThat(runs.getFirst().isCancelled()).isFalse();

        advanceClock("1ms");

        assertThat(formatHistory()).isEqualTo("0 TIMED_OUT");
        assertThat(runs.getFirst().isCancelled()).isTrue();
        assertThat(failures).singleElement().matches(failure -> !failure.willRetry() && failure.getCause() != null);
    }

    @Test
    void retriesBackOffAndPersistAcrossRestart() {
        startScheduler();
        addTask("failing", "at=2027-01-04 12:00; max-attempts=3; backoff=10s");
        assertThat(getTaskStatus().nextRun()).contains(toInstant(10));

        restartAfter("5s");
        advanceClock("1h");

        assertThat(registry.history("t", 10))
                .map(run -> toSeconds(run.startedAt()))
                .satisfiesExactly(
                        third -> assertThat(third).isBetween(28L, 30L),
                        second -> assertThat(second).isEqualTo(10),
                        first -> assertThat(first).isZero());
        assertThat(runs).map(JobContext::attempt).containsExactly(1, 2, 3);
        assertThat(getScheduledSeconds()).containsOnly(0);
        assertThat(failures).map(TaskFailedException::willRetry).containsExactly(true, true, false);
        assertThat(failures)
                .allMatch(failure -> failure.getCause().getMessage().equals("boom")
                        && failure.taskId().equals("t"));
        assertThat(getTaskStatus().state()).isEqualTo(TaskState.FINISHED);
    }

    @Test
    void pendingRetryCountsForOverlap() {
        startScheduler();
        addTask("failing", "fixed-rate=10s; max-attempts=2; backoff=15s");

        advanceClock("15s");

        assertThat(formatHistory()).isEqualTo("0 FAILED, 0 FAILED, 10 SKIPPED");
    }

    @Test
    void pauseDefersRetryAndCancelDiscardsIt() {
        startScheduler();
        addTask("failing", "fixed-rate=1d; max-attempts=5");
        registry.pause("t");
        advanceClock("1h");
        assertThat(runs).hasSize(1);

        registry.resume("t");
        runDueTasks();
        assertThat(registry.cancelRun("t")).isTrue();
        advanceClock("1h");

        assertThat(formatHistory()).isEqualTo("0 FAILED, 0 FAILED, 0 CANCELLED");
    }

    @ParameterizedTest
    @CsvSource({"rerun, 4", "skip, 1"})
    void runInterruptedByShutdownIsRerunUpToThreeTimes(String policy, int attemptCount) {
        startScheduler();
        addTask("blocking", "at=2027-01-04 12:00; on-crash=" + policy);

        for (int i = 0; i < 5; i++) {
            restartAfter("1s");
        }

        assertThat(registry.history("t", 10))
                .hasSize(attemptCount)
                .allMatch(run -> run.reason().orElseThrow().contains("shut down"));
        assertThat(getScheduledSeconds()).containsOnly(0);
        assertThat(failures).isEmpty();
    }

    @Test
    void backlogOfLimitedJobDoesNotDelayOtherJobs() {
        startScheduler(builder -> builder.maxConcurrent("async", 2));
        registry.putAll(IntStream.range(0, 500)
                .mapToObj(i -> createTask("backlog-" + i, "async", "at=2027-01-04 11:00"))
                .toList());
        addTask("ok", "fixed-rate=1s");
        advanceClock("3s");
        assertThat(jobFutures).hasSize(2);

        completeOldestFuture();

        assertThat(jobFutures).hasSize(3);
        assertThat(formatHistory()).isEqualTo("0 SUCCEEDED, 1 SUCCEEDED, 2 SUCCEEDED, 3 SUCCEEDED");
    }

    @Test
    void concurrencyLimitOnUnknownJobFailsStartup() {
        assertThatThrownBy(() -> startScheduler(builder -> builder.maxConcurrent("asinc", 2)))
                .hasMessageContaining("Did you mean 'async'?");
    }

    @Test
    void blockingJobDoesNotDelayOtherJobs() {
        startScheduler();
        registry.add(createTask("slow", "blocking", "fixed-rate=1h"));
        addTask("ok", "fixed-rate=1s");

        advanceClock("2s");

        assertThat(formatHistory()).isEqualTo("0 SUCCEEDED, 1 SUCCEEDED, 2 SUCCEEDED");
    }

    @Test
    void overdueTaskIsReportedOnce() {
        startScheduler(builder -> builder.poolSize(1));
        registry.add(createTask("busy", "blocking", "at=2027-01-04 12:00"));
        addTask("ok", "at=2027-01-04 12:00:01");

        advanceClock("2m");
        advanceClock("2m");

        assertThat(events).containsOnlyOnce("overdue t");
        assertThat(registry.list(TaskQuery.all().withCondition(TaskCondition.OVERDUE))
                        .tasks())
                .hasSize(1);
    }
}
