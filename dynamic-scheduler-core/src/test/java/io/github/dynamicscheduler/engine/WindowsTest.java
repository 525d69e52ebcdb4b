package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskFailedException;
import io.github.dynamicscheduler.WindowJob;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every open gets one close, and an open window holds no thread. */
class WindowsTest extends EngineFixture {

    private static final String ONE_OFF_KEYS = "at=2027-01-04 12:00:10; window=1m";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at=2027-01-04 12:00:10; window=1m                 | [open 10, close 70]
            at=2027-01-04 11:59:30; window=1m; misfire=skip   | [open 0, close 30]
            at=2027-01-04 11:58:00; window=1m                 | []
            cron=50 * * * * *; window=20s                     | [open 0, close 10, open 50, close 70]
            fixed-rate=40s; window=40s                        | [open 0, close 40, open 40, close 80, open 80]
            fixed-delay=20s; window=25s                       | [open 0, close 25, open 45, close 70, open 90]
            """)
    void windowOpensAndClosesOnSchedule(String keys, String expected) {
        startScheduler();
        addTask("window", keys);

        advanceClock("90s");

        assertThat(windowEvents).hasToString(expected);
    }

    @Test
    void openWindowsUseNoWorkerAndCloseWhileWorkersAreBusy() {
        startScheduler(builder -> builder.poolSize(2));
        IntStream.range(0, 50).forEach(i -> registry.add(createTask("w" + i, "window", ONE_OFF_KEYS)));
        IntStream.range(0, 2).forEach(i -> registry.add(createTask("busy" + i, "blocking", "at=2027-01-04 12:00:20")));

        advanceClock("70s");

        assertThat(Collections.frequency(windowEvents, "open 10")).isEqualTo(50);
        assertThat(Collections.frequency(windowEvents, "close 70")).isEqualTo(50);
        assertThat(registry.monitor().engine().busyWorkers()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"30, 30", "200, 200", "5, 20"})
    void closeWindowAtMovesEnd(int end, int expectedClose) {
        startScheduler();
        addTask("window", ONE_OFF_KEYS);
        advanceClock("20s");

        assertThat(registry.closeWindowAt("t", toInstant(end))
                        .activeRuns()
                        .getFirst()
                        .closesAt())
                .contains(toInstant(end));
        advanceClock("1h");

        assertThat(windowEvents).containsExactly("open 10", "close " + expectedClose);
        assertThat(formatHistory()).isEqualTo("10 SUCCEEDED");
    }

    @Test
    void editingDurationMovesEndOfOpenWindow() {
        startScheduler();
        addTask("window", ONE_OFF_KEYS);
        advanceClock("20s");

        registry.put(getTaskStatus().definition().withWindow(Duration.ofMinutes(2)));
        advanceClock("1h");

        assertThat(windowEvents).containsExactly("open 10", "close 130");
    }

    @Test
    void windowReopensAfterEachRestartUntilMovedEnd() {
        startScheduler();
        addTask("window", ONE_OFF_KEYS);
        advanceClock("20s");
        registry.closeWindowAt("t", toInstant(100));

        for (int i = 0; i < 5; i++) {
            restartAfter("10s");
        }
        advanceClock("1h");

        assertThat(windowEvents)
                .hasSize(12)
                .startsWith("open 10", "close 20", "open 30")
                .endsWith("open 70", "close 100");
    }

    @ParameterizedTest
    @CsvSource({
        "cancel, 20, CANCELLED",
        "remove, 20, CANCELLED",
        "stop, 20, CANCELLED",
        "fail, 20, FAILED",
        "pause, 70, SUCCEEDED"
    })
    void windowClosesExactlyOnceAfterEachOperation(String action, int expectedClose, RunOutcome outcome) {
        startScheduler();
        addTask("window", ONE_OFF_KEYS);
        advanceClock("20s");

        switch (action) {
            case "cancel" -> registry.cancelRun("t");
            case "remove" -> registry.remove("t");
            case "stop" -> registry.stop("t");
            case "fail" -> runs.getFirst().fail(new IllegalStateException("stream dropped"));
            default -> registry.pause("t");
        }
        advanceClock("1h");

        assertThat(windowEvents).containsExactly("open 10", "close " + expectedClose);
        assertThat(formatHistory()).isEqualTo("10 " + outcome);
        assertThat(failures).hasSize(outcome == RunOutcome.FAILED ? 1 : 0);
    }

    @Test
    void failedOpenIsClosedAndRetriedUntilWindowEnds() {
        startScheduler(builder -> builder.windowJob("failing-open", new WindowJob() {
            @Override
            public void open(JobContext context) {
                throw new IllegalStateException("no stream");
            }

            @Override
            public void close(JobContext context) {
                windowEvents.add("close " + context.attempt());
            }
        }));
        addTask("failing-open", ONE_OFF_KEYS + "; max-attempts=9; backoff=30s");

        advanceClock("1h");

        assertThat(windowEvents).containsExactly("close 1", "close 2");
        assertThat(failures).map(TaskFailedException::willRetry).containsExactly(true, false);
    }

    @Test
    void restartClosesAndReopensWindow() {
        startScheduler();
        addTask("window", ONE_OFF_KEYS);
        advanceClock("20s");

        registry.restart("t");
        advanceClock("1h");

        assertThat(windowEvents).containsExactly("open 10", "close 20", "open 20", "close 70");
    }

    @Test
    void failedCloseFailsCancelledRun() {
        startScheduler(builder -> builder.windowJob("failing-close", new WindowJob() {
            @Override
            public void open(JobContext context) {}

            @Override
            public void close(JobContext context) {
                throw new IllegalStateException("still recording");
            }
        }));
        addTask("failing-close", ONE_OFF_KEYS + "; max-attempts=3");
        advanceClock("20s");

        registry.cancelRun("t");
        advanceClock("1h");

        assertThat(formatHistory()).isEqualTo("10 FAILED");
        assertThat(failures.getFirst()).hasRootCauseMessage("still recording");
    }

    @Test
    void resumeDuringWindowOpensIt() {
        startScheduler();
        addTask("window", "cron=10 * * * * *; window=30s; enabled=false");
        advanceClock("80s");

        registry.resume("t");
        advanceClock("30s");

        assertThat(windowEvents).containsExactly("open 80", "close 100");
    }

    @Test
    void firstSyncDuringWindowOpensIt() {
        startScheduler(builder ->
                builder.source("table", () -> List.of(createTask("t", "window", "at=2027-01-04 11:00; window=61m"))));

        advanceClock("1h");

        assertThat(windowEvents).containsExactly("open 0", "close 60");
    }

    @Test
    void rejectsInvalidEndAndMismatchedJobType() {
        startScheduler();
        addTask("window", ONE_OFF_KEYS);

        assertThatThrownBy(() -> registry.closeWindowAt("t", toInstant(99))).isInstanceOf(TaskConflictException.class);
        assertThatThrownBy(() -> registry.closeWindowAt("t", Instant.MAX)).isInstanceOf(InvalidTaskException.class);
        assertThatThrownBy(() -> registry.add(createTask("a", "ok", ONE_OFF_KEYS)))
                .hasMessageContaining("not a WindowJob");
        assertThatThrownBy(() -> registry.add(createTask("a", "window", "fixed-rate=1h")))
                .hasMessageContaining("is a WindowJob");
    }
}
