package io.github.dynamicscheduler.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class NightlyJobTest {

    @Test
    void runsEveryNight() {
        List<Instant> runs = new CopyOnWriteArrayList<>();
        try (TestScheduler scheduler = TestScheduler.at(Instant.parse("2027-03-01T12:00:00Z"))) {
            TaskRegistry registry = scheduler.start(
                    DynamicScheduler.builder().zone(ZoneOffset.UTC).job("purge", run -> runs.add(run.scheduledAt())));
            registry.add(TaskDefinition.of("nightly", "purge", Schedule.cron("0 0 3 * * *")));

            scheduler.advanceBy(Duration.ofDays(2));

            assertThat(runs)
                    .containsExactly(Instant.parse("2027-03-02T03:00:00Z"), Instant.parse("2027-03-03T03:00:00Z"));
        }
    }
}
