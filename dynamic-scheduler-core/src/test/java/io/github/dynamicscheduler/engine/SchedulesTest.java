package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.WorkCalendar;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When each kind of schedule fires. */
class SchedulesTest extends EngineFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cron=*/20 * * * * *                                  | [20, 40, 60]        | SCHEDULED
            cron=*/20 * * * * *; initial-delay=30s               | [40, 60]            | SCHEDULED
            cron=*/20 * * * * *; start-at=2027-01-04 12:00:40    | [40, 60]            | SCHEDULED
            cron=*/20 * * * * *; end-at=2027-01-04 12:00:40      | [20, 40]            | FINISHED
            cron=30 0 12 4 1 ? 2027                              | [30]                | FINISHED
            cron=30 0 20 * * *; zone=Asia/Shanghai               | [30]                | SCHEDULED
            fixed-rate=25s                                       | [0, 25, 50]         | SCHEDULED
            fixed-rate=25s; initial-delay=5s                     | [5, 30, 55]         | SCHEDULED
            fixed-rate=25s; start-at=2027-01-04 11:59:00         | [15, 40]            | SCHEDULED
            fixed-delay=25s; start-at=2024-03-01 09:00:00        | [0, 25, 50]         | SCHEDULED
            fixed-delay=25s; start-at=2027-01-04 12:00:20        | [20, 45]            | SCHEDULED
            fixed-delay=25s; end-at=2027-01-04 12:00:30          | [0, 25]             | FINISHED
            at=2027-01-04 12:00:10                               | [10]                | FINISHED
            at=2027-01-04 20:00:10; zone=Asia/Shanghai           | [10]                | FINISHED
            at=2027-01-04 11:00:00; misfire=skip                 | [-3600]             | FINISHED
            fixed-rate=25s; scope=node                           | [0, 25, 50]         | SCHEDULED
            fixed-delay=25s; scope=node; initial-delay=1s        | [1, 26, 51]         | SCHEDULED
            at=2027-01-04 12:00:10; scope=node                   | [10]                | FINISHED
            fixed-rate=25s; enabled=false                        | []                  | PAUSED
            description=manual                                   | []                  | SCHEDULED
            """)
    void scheduleFiresAtExpectedTimes(String keys, String expectedTimes, TaskState state) {
        startScheduler();
        addTask("ok", keys);

        advanceClock("1m");

        assertThat(getScheduledSeconds()).hasToString(expectedTimes);
        assertThat(getTaskStatus().state()).isEqualTo(state);
    }

    @Test
    void fixedDelayIsMeasuredFromEndOfRun() {
        startScheduler();
        addTask("async", "fixed-delay=10s");
        advanceClock("7s");
        assertThat(getTaskStatus().nextRun()).isEmpty();
        assertThat(getTaskStatus().state()).isEqualTo(TaskState.SCHEDULED);

        completeOldestFuture();

        assertThat(getTaskStatus().nextRun()).contains(toInstant(17));
    }

    @Test
    void jitterDelaysStartWithinBoundAndKeepsScheduledTime() {
        startScheduler();
        addTask("ok", "cron=0 * * * * *; jitter=30s");

        advanceClock("20m 30s");

        assertThat(getScheduledSeconds()).hasSize(20).allMatch(second -> second % 60 == 0);
        assertThat(registry.history("t", 100).stream()
                        .map(run -> Duration.between(run.scheduledAt(), run.startedAt())
                                .toMillis()))
                .allMatch(delay -> delay >= 0 && delay < 30_000)
                .anyMatch(delay -> delay < 15_000)
                .anyMatch(delay -> delay > 15_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cron=0 0 9 * * *", "fixed-rate=1d; start-at=2027-01-01 09:00"})
    void calendarSkipsHolidaysAndAddsWorkdays(String schedule) {
        startScheduler(builder -> builder.calendar(
                "cn",
                WorkCalendar.of(
                        EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY),
                        List.of(LocalDate.of(2027, 1, 5)),
                        List.of(LocalDate.of(2027, 1, 9)))));
        addTask("ok", schedule + "; calendar=cn; zone=Asia/Shanghai");
        assertThat(getTaskStatus().nextRun()).contains(Instant.parse("2027-01-06T01:00:00Z"));

        advanceClock("7d");

        assertThat(runs)
                .map(run -> run.scheduledAt().atZone(run.zone()).getDayOfMonth())
                .containsExactly(6, 7, 8, 9, 11);
        assertThat(registry.history("t", 100)).hasSize(5);
    }

    @Test
    void changedCalendarAppliesToStoredFireTimes() {
        startScheduler(builder -> builder.calendar("days", day -> day.getDayOfMonth() > 20));
        addTask("ok", "cron=0 0 9 * * *; calendar=days");
        advanceClock("1d");

        restartAfter("0s", builder -> builder.calendar("days", day -> day.getDayOfMonth() == 7));
        advanceClock("20d");

        assertThat(runs).map(JobContext::scheduledAt).containsExactly(Instant.parse("2027-01-07T09:00:00Z"));
    }

    @Test
    void throwingCalendarAffectsOnlyItsOwnTasks() {
        startScheduler(builder -> builder.calendar("throwing", _ -> {
            throw new IllegalStateException();
        }));
        addTask("ok", "cron=0 * * * * *; calendar=throwing");
        registry.add(createTask("other", "ok", "cron=0 * * * * *"));

        advanceClock("1m");

        assertThat(formatHistory()).isEqualTo("60 MISSED");
        assertThat(runs).map(JobContext::taskId).containsExactly("other");
    }

    @Test
    void oneOffOnNonWorkdayIsRecordedAsSkipped() {
        startScheduler(builder -> builder.calendar("never", _ -> false));
        addTask("ok", "at=2027-01-04 12:00:10; calendar=never");

        advanceClock("1m");

        assertThat(formatHistory()).isEqualTo("10 SKIPPED");
    }

    @Test
    void restartKeepsNextFireTime() {
        startScheduler();
        addTask("ok", "fixed-rate=24h");
        advanceClock("20h");

        restartAfter("1h");
        advanceClock("3h");

        assertThat(getScheduledSeconds()).containsExactly(0, 86_400);
    }

    @Test
    void smallBackwardClockJumpCausesNoEarlyOrDuplicateRun() {
        startScheduler();
        addTask("ok", "cron=0 * * * * *");
        advanceClock("59999ms");
        setClock(testScheduler.now().minusMillis(300));
        advanceClock("300ms");
        assertThat(runs).isEmpty();

        advanceClock("1ms");
        setClock(toInstant(58));
        advanceClock("1m");

        assertThat(getScheduledSeconds()).containsExactly(60);
    }

    @Test
    void largeBackwardClockJumpReschedulesTasks() {
        startScheduler();
        addTask("ok", "cron=30 * * * * *");
        registry.add(createTask("rate", "ok", "fixed-rate=1m; initial-delay=45s"));
        advanceClock("1m");
        runs.clear();

        setClock(testScheduler.now().minus(Duration.ofDays(30)));
        advanceClock("1m");

        assertThat(runs).map(JobContext::taskId).containsExactly("t", "rate");
    }

    @Test
    void startupRunExecutesOnceAfterApplicationIsReady() {
        startScheduler();
        addTask("ok", "cron=0 0 0 * * *; run-on-startup=true");
        assertThat(runs).isEmpty();

        restartAfter("1m", builder -> builder.awaitReady(true));
        assertThat(runs).isEmpty();
        registry.ready();
        advanceClock("1m");

        assertThat(registry.history("t", 10)).map(TaskRun::trigger).containsExactly(RunTrigger.STARTUP);
        assertThat(getTaskStatus().nextRun()).contains(Instant.parse("2027-01-05T00:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource({"fixed-rate=1h, 1", "fixed-rate=1h; scope=node, 1", "scope=node, 1", "fixed-rate=1h; enabled=false, 0"})
    void startupRunIsCoalescedWithDueRun(String keys, int expected) {
        startScheduler(builder ->
                builder.source("table", () -> List.of(createTask("t", "ok", keys + "; run-on-startup=true"))));

        advanceClock("1m");

        assertThat(registry.history("t", 10)).hasSize(expected).allMatch(run -> run.outcome() == RunOutcome.SUCCEEDED);
    }
}
