package io.github.dynamicscheduler.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TestSchedulerTest {

    @Test
    void advanceByRunsDailyCronTask() {
        List<Instant> runs = new CopyOnWriteArrayList<>();
        try (TestScheduler scheduler = TestScheduler.at(Instant.parse("2027-01-04T12:00:00Z"))) {
            TaskRegistry registry = scheduler.start(
                    DynamicScheduler.builder().job("purge", context -> runs.add(context.scheduledAt())));
            registry.add(TaskDefinition.of("nightly", "purge", Schedule.cron("0 0 3 * * *", ZoneOffset.UTC)));

            scheduler.advanceBy(Duration.ofDays(2));

            assertThat(runs)
                    .containsExactly(Instant.parse("2027-01-05T03:00:00Z"), Instant.parse("2027-01-06T03:00:00Z"));
        }
    }

    @Test
    void advanceByRunsEveryIntermediateFireTime() {
        AtomicInteger runCount = new AtomicInteger();
        try (TestScheduler scheduler = TestScheduler.at(Instant.parse("2027-01-04T12:00:00Z"))) {
            TaskRegistry registry =
                    scheduler.start(DynamicScheduler.builder().job("tick", _ -> runCount.incrementAndGet()));
            for (int i = 0; i < 30; i++) {
                registry.add(TaskDefinition.of("tick-" + i, "tick", Schedule.cron("* * * * * *")));
            }

            scheduler.advanceBy(Duration.ofMinutes(10));

            assertThat(runCount).hasValue(30 * 600);
            assertThat(registry.history("tick-0", 1000))
                    .hasSize(600)
                    .allMatch(run -> run.outcome() == RunOutcome.SUCCEEDED);
        }
    }

    @Test
    void advanceByCompletesRunNowFuture() {
        try (TestScheduler scheduler = TestScheduler.at(Instant.parse("2027-01-04T12:00:00Z"))) {
            TaskRegistry registry = scheduler.start(DynamicScheduler.builder().job("report", _ -> {}));
            registry.add(TaskDefinition.of("manual", "report", Schedule.manual()));
            for (int i = 0; i < 1_000; i++) {
                CompletableFuture<TaskRun> run = registry.runNow("manual");

                scheduler.advanceBy(Duration.ZERO);

                assertThat(run).isCompleted();
            }
        }
    }

    @Test
    void advanceToRejectsPastTime() {
        TestScheduler scheduler = TestScheduler.at(Instant.EPOCH.plusSeconds(5));

        assertThatThrownBy(() -> scheduler.advanceTo(Instant.EPOCH)).hasMessageContaining("cannot go back");
    }
}
