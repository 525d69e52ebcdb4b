package io.github.dynamicscheduler.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.Misfire;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PoliciesTest {

    private final TestScheduler scheduler = TestScheduler.at(Instant.parse("2027-03-01T00:00:00Z"));
    private final TaskRegistry registry = scheduler.start(DynamicScheduler.builder()
            .zone(ZoneOffset.UTC)
            .job("import", _ -> Thread.sleep(Duration.ofMinutes(1)))
            .job("report", _ -> {}));

    @AfterEach
    void closeScheduler() {
        scheduler.close();
    }

    @Test
    void appliesTimeoutAndMaxAttemptsSetInJava() {
        registry.add(TaskDefinition.of("prices", "import", Schedule.cron("0 0 6 * * *", ZoneId.of("Europe/Paris")))
                .withTimeout(Duration.ofMinutes(10))
                .withMaxAttempts(3)
                .withMisfire(Misfire.SKIP));

        scheduler.leaveRunning("import");
        scheduler.advanceBy(Duration.ofHours(6));

        assertThat(registry.history("prices", 10))
                .extracting(TaskRun::outcome)
                .containsExactly(RunOutcome.TIMED_OUT, RunOutcome.TIMED_OUT, RunOutcome.TIMED_OUT);
    }

    @Test
    void reschedulesPausesAndRunsATaskAtRuntime() {
        registry.add(TaskDefinition.of("weekly", "report", Schedule.cron("0 9 * * MON"))
                .withParam("region", "EU"));
        registry.reschedule("weekly", Schedule.cron("0 9 * * FRI"));
        registry.pause("weekly");
        CompletableFuture<TaskRun> run = registry.runNow("weekly");

        scheduler.advanceBy(Duration.ofDays(10));

        assertThat(run).isCompletedWithValueMatching(completedRun -> completedRun.outcome() == RunOutcome.SUCCEEDED);
        assertThat(registry.history("weekly", 10)).hasSize(1);
        assertThat(registry.resume("weekly").nextRun()).contains(Instant.parse("2027-03-12T09:00:00Z"));
    }
}
