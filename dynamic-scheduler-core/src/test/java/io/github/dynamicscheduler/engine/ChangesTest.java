package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.TaskPage;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.store.model.TaskExecutionState;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The registry's edit operations, including during a run. */
class ChangesTest extends EngineFixture {

    @BeforeEach
    void setUp() {
        startScheduler();
    }

    @Test
    void addRejectsDuplicateIdAndPutReplaces() {
        addTask("ok", "cron=0 * * * * *");

        assertThatThrownBy(() -> addTask("ok", "fixed-rate=1s"))
                .isInstanceOf(TaskConflictException.class)
                .hasMessageContaining("'t'");
        registry.put(createTask("t", "ok", "cron=30 * * * * *; params.region=EU"));
        advanceClock("1m");

        assertThat(runs).map(JobContext::params).containsExactly(Map.of("region", "EU"));
        assertThat(getScheduledSeconds()).containsExactly(30);
    }

    @Test
    void idsAreUnicodeNormalizedTrimmedAndCaseSensitive() {
        List.of("foo", "FOO", "仓库一", "caf\u00e9", "😀", "\uFF21").forEach(id -> registry.add(createTask(id, "ok", "")));

        assertThatThrownBy(() -> registry.add(createTask("foo\u3000", "ok", "")))
                .isInstanceOf(TaskConflictException.class);
        assertThat(registry.find(" cafe\u0301 ")).isPresent();
        assertThat(registry.list(TaskQuery.all()).tasks())
                .map(task -> task.definition().id())
                .containsExactly("FOO", "caf\u00e9", "foo", "仓库一", "\uFF21", "😀");
    }

    @Test
    void editKeepsNextFireTimeUnlessScheduleChanges() {
        addTask("ok", "fixed-rate=1h; start-at=2026-12-01 00:30");
        advanceClock("10m");

        assertThat(registry.put(getTaskStatus().definition().withDescription("new"))
                        .nextRun())
                .contains(toInstant(1800));
        assertThat(registry.reschedule("t", Schedule.cron("0 0 21 * * *")).nextRun())
                .contains(toInstant(9 * 3600));
        assertThat(registry.put(getTaskStatus().definition().withZone(ZoneId.of("Asia/Shanghai")))
                        .nextRun())
                .contains(toInstant(3600));
        assertThat(registry.reschedule("t", Schedule.cron("0 0 22 * * *")).nextRun())
                .contains(toInstant(7200));
        runDueTasks();
        assertThat(runs).isEmpty();
    }

    @Test
    void runCompletionDoesNotRevertEdits() {
        addTask("async", "fixed-delay=10s");
        registry.reschedule("t", Schedule.cron("0 * * * * *"));
        registry.pause("t");

        completeOldestFuture();
        advanceClock("5m");

        assertThat(formatHistory()).isEqualTo("0 SUCCEEDED");
        assertThat(getTaskStatus().state()).isEqualTo(TaskState.PAUSED);
        assertThat(registry.resume("t").nextRun()).contains(toInstant(360));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cron=*/20 * * * * *; misfire=catch-up | 60 SUCCEEDED
            fixed-rate=20s                        | 0 SUCCEEDED, 60 SUCCEEDED
            fixed-delay=20s; scope=node           | 0 SUCCEEDED, 60 SUCCEEDED
            at=2027-01-04 12:00:30                | 30 SKIPPED
            at=2027-01-04 12:00:55                | 55 SUCCEEDED
            """)
    void resumeSkipsPausedFireTimes(String keys, String expected) {
        addTask("ok", keys);
        registry.pause("t");
        advanceClock("50s");

        registry.resume("t");
        advanceClock("10s");

        assertThat(formatHistory()).isEqualTo(expected);
    }

    @Test
    void rescheduleRecordsUnclaimedFireTimesAsSkipped() {
        addTask("ok", "cron=*/10 * * * * *");
        registry.stop();
        advanceClock("25s");

        registry.reschedule("t", Schedule.cron("0 0 * * * *"));

        assertThat(formatHistory()).isEqualTo("10-20 SKIPPED");
    }

    @Test
    void removeKeepsActiveRunAndRecreatedTaskDoesNotOverlapIt() {
        addTask("async", "fixed-rate=10s");

        assertThat(registry.remove("t")).isTrue();
        assertThat(registry.remove("t")).isFalse();
        assertThat(registry.find("t")).isEmpty();
        advanceClock("15s");
        addTask("async", "fixed-rate=10s");
        completeOldestFuture();

        assertThat(formatHistory()).isEqualTo("0 SUCCEEDED, 15 SKIPPED");
    }

    @Test
    void removedTaskIsDeletedWhenItsRunEnds() {
        addTask("async", "fixed-rate=10s; max-attempts=3");
        registry.remove("t");

        jobFutures.getFirst().completeExceptionally(new IllegalStateException());
        advanceClock("1h");

        assertThat(store.getTaskStore().findTask("t")).isNull();
        assertThat(formatHistory()).isEqualTo("0 FAILED");
    }

    @Test
    void stopInterruptsAndRestartResumes() {
        addTask("blocking", "fixed-rate=10s");

        assertThat(registry.stop("t").state()).isEqualTo(TaskState.PAUSED);
        advanceClock("15s");
        assertThat(registry.cancelRun("t")).isFalse();
        registry.restart("t");
        registry.resume("t");
        advanceClock("5s");

        assertThat(formatHistory()).isEqualTo("0 CANCELLED, 20 RUNNING");
        assertThat(failures).isEmpty();
    }

    @Test
    void oneOffRunsOncePerFireTimeAndCanBeRescheduledDuringItsRun() {
        addTask("async", "at=2027-01-04 12:00");
        registry.reschedule("t", Schedule.once(toInstant(5)));
        advanceClock("10s");
        completeOldestFuture();
        completeOldestFuture();

        registry.put(getTaskStatus().definition().withDescription("again?"));
        registry.pause("t");
        registry.resume("t");
        restartAfter("1m");

        assertThat(formatHistory()).isEqualTo("0 SUCCEEDED, 5 SUCCEEDED");
        assertThat(getTaskStatus().state()).isEqualTo(TaskState.FINISHED);
    }

    @Test
    void rescheduledOneOffSkipsPreviousFireTime() {
        addTask("ok", "at=2027-01-04 12:00:10");
        registry.stop();
        advanceClock("20s");

        registry.pause("t");
        registry.reschedule("t", Schedule.once(toInstant(60)));
        registry.resume("t");
        restartAfter("0s");
        advanceClock("1m");

        assertThat(formatHistory()).isEqualTo("10 SKIPPED, 60 SUCCEEDED");
    }

    @Test
    void runOfRemovedTaskDoesNotModifyRecreatedTask() {
        addTask("async", "fixed-rate=1h; max-attempts=3");
        registry.remove("t");
        addTask("ok", "cron=0 0 0 * * *; max-attempts=3");

        runs.getFirst().checkpoint("old");
        jobFutures.getFirst().completeExceptionally(new IllegalStateException());
        advanceClock("1h");

        assertThat(formatHistory()).isEqualTo("0 FAILED");
        assertThat(store.getTaskStore().findTask("t").executionState()).isEqualTo(TaskExecutionState.EMPTY);
    }

    @Test
    void scopeChangeDuringRunStartsNoConcurrentRun() {
        addTask("async", "fixed-rate=1h");

        registry.put(getTaskStatus().definition().withScope(TaskScope.NODE));
        advanceClock("1s");
        assertThat(jobFutures).hasSize(1);
        completeOldestFuture();

        assertThat(jobFutures).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"20s, 0s", "0s, 20s"})
    void nodeScopedOneOffRunsOnceAcrossRestartsAndEdits(String uptime, String downtime) {
        addTask("ok", "at=2027-01-04 12:00:10; scope=node");
        advanceClock(uptime);
        restartAfter(downtime);

        restartAfter("2d");
        registry.put(getTaskStatus().definition().withDescription("edited"));
        restartAfter("0s");
        registry.put(getTaskStatus().definition().withScope(TaskScope.CLUSTER));
        advanceClock("1m");

        assertThat(formatHistory()).isEqualTo("10 SUCCEEDED");
    }

    @Test
    void extendingEndAtReschedulesFinishedTaskAlignedToItsPeriod() {
        addTask("ok", "fixed-rate=10s; end-at=2027-01-04 12:00:15");
        advanceClock("35s");

        registry.put(getTaskStatus().definition().withEndAt(toInstant(50)));
        advanceClock("1m");

        assertThat(getScheduledSeconds()).containsExactly(0, 10, 40, 50);
    }

    @Test
    void replaceRejectsStaleRevisionAndRunsKeepRevision() {
        addTask("ok", "fixed-rate=1s");
        TaskStatus snapshot = getTaskStatus();
        advanceClock("3s");

        registry.replace(snapshot.definition().withDescription("first"), snapshot.revision());

        assertThatThrownBy(() -> registry.replace(snapshot.definition().withDescription("second"), snapshot.revision()))
                .isInstanceOf(TaskConflictException.class);
        assertThat(getTaskStatus().definition().description()).contains("first");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            okay | cron=0 * * * * *                    | job      | Did you mean 'ok'?
            ok   | cron=0 0 25 * * ?                   | cron     | hour
            ok   | cron=0 0 20 19 8 ? 2019             | cron     | no time left
            ok   | fixed-rate=1s; end-at=2020-01-01    | end-at   | no time left
            ok   | calendar=cn                         | calendar | no such calendar
            """)
    void invalidDefinitionRejectsWholeBatch(String job, String keys, String key, String expectedMessage) {
        addTask("ok", "fixed-rate=1h");
        TaskStatus before = getTaskStatus();

        assertThatThrownBy(() -> registry.putAll(List.of(createTask("valid", "ok", ""), createTask("t", job, keys))))
                .isInstanceOfSatisfying(
                        InvalidTaskException.class, ex -> assertThat(ex.key()).isEqualTo(key))
                .hasMessageContainingAll("'t'", expectedMessage);

        assertThat(getTaskStatus().revision()).isEqualTo(before.revision());
        assertThat(registry.find("valid")).isEmpty();
    }

    @Test
    void unknownIdThrowsTaskNotFound() {
        Stream.<Consumer<String>>of(
                        registry::pause,
                        registry::resume,
                        registry::stop,
                        registry::restart,
                        registry::reset,
                        registry::cancelRun)
                .forEach(call ->
                        assertThatThrownBy(() -> call.accept("unknown")).isInstanceOf(TaskNotFoundException.class));
        assertThatThrownBy(() -> registry.runNow("unknown")).isInstanceOf(TaskNotFoundException.class);
    }

    @Test
    void listPaginatesByIdAndFilters() {
        registry.putAll(IntStream.range(10, 35)
                .mapToObj(i -> createTask("a_" + i, i % 2 == 0 ? "ok" : "failing", "enabled=" + (i < 30)))
                .toList());
        registry.add(createTask("ab", "ok", ""));
        TaskQuery query = TaskQuery.all()
                .withIdPrefix("a_")
                .withJob("ok")
                .withState(TaskState.SCHEDULED)
                .withLimit(6);

        TaskPage first = registry.list(query);
        TaskPage second = registry.list(query.after(first.next().orElseThrow()));

        assertThat(first.tasks()).hasSize(6);
        assertThat(second.tasks()).map(task -> task.definition().id()).containsExactly("a_22", "a_24", "a_26", "a_28");
        assertThat(second.next()).isEmpty();
        assertThat(registry.monitor().count(query, 1_000)).isEqualTo(10);
    }

    @Test
    void retentionDeletesOldHistoryAndFinishedOneOffs() {
        restartAfter("0s", builder -> builder.historyMaxPerTask(3).historyMaxAge(Duration.ofHours(1)));
        addTask("ok", "fixed-rate=1m");
        registry.add(createTask("once", "ok", "at=2027-01-04 12:00"));

        advanceClock("59m");
        assertThat(registry.find("once")).isPresent();
        advanceClock("2m");

        assertThat(registry.find("once")).isEmpty();
        assertThat(registry.history("once", 10)).isEmpty();
        assertThat(store.getHistoryStore().findRuns("t", null, null, 100)).hasSize(3);
    }
}
