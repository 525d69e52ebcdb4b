package io.github.dynamicscheduler.boot.actuate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.mockito.BDDMockito.given;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;

import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.boot.DynamicSchedulerAutoConfiguration;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.testing.TestScheduler;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.actuate.endpoint.StatusAggregator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration;
import org.springframework.boot.micrometer.metrics.autoconfigure.MetricsAutoConfiguration;
import org.springframework.boot.micrometer.metrics.autoconfigure.export.simple.SimpleMetricsExportAutoConfiguration;
import org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ActuatorTest {

    private final ApplicationContextRunner runner = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(
                    DynamicSchedulerAutoConfiguration.class,
                    DynamicSchedulerHealthAutoConfiguration.class,
                    DynamicSchedulerMetricsAutoConfiguration.class,
                    DynamicTasksEndpointAutoConfiguration.class))
            .withBean("broken", Job.class, () -> run -> {
                throw new IOException("refused");
            })
            .withPropertyValues("spring.task.dynamic.tasks.feed.job=broken");

    @Test
    void addsNoBeansWithoutActuatorOrWhenDisabled() {
        runner.withClassLoader(new FilteredClassLoader(
                        "org.springframework.boot.actuate", "org.springframework.boot.health", "io.micrometer.core"))
                .run(context -> assertThat(context)
                        .hasSingleBean(TaskRegistry.class)
                        .doesNotHaveBean(HealthIndicator.class)
                        .doesNotHaveBean(RunMeters.class));
        runner.withPropertyValues("management.health.dynamic-scheduler.enabled=false")
                .run(context -> assertThat(context)
                        .doesNotHaveBean(HealthIndicator.class)
                        .doesNotHaveBean(DynamicTasksEndpoint.class));
    }

    @Test
    void failingJobLeavesHealthUp() {
        runner.run(context -> {
            context.getBean(TaskRegistry.class).runNow("feed").get();
            assertThat(context.getBean(HealthIndicator.class).health().getStatus())
                    .isEqualTo(Status.UP);
        });
    }

    @Test
    void failingSourceDegradesIndicatorButNotAggregateStatus() {
        runner.withBean("remote", TaskSource.class, () -> () -> {
                    throw new IOException("password=s3cret");
                })
                .run(context -> {
                    Health health = context.getBean(HealthIndicator.class).health();
                    assertThat(health.getStatus().getCode()).isEqualTo("DEGRADED");
                    assertThat(health.getDetails()).containsEntry("failingSources", List.of("remote"));
                    assertThat(health.toString()).doesNotContain("s3cret");
                    assertThat(StatusAggregator.getDefault().getAggregateStatus(Status.UP, health.getStatus()))
                            .isEqualTo(Status.UP);
                });
    }

    @Test
    void overdueTaskDegradesHealth() {
        try (TestScheduler testScheduler = TestScheduler.at(Instant.parse("2030-01-01T00:00:00Z"))) {
            DynamicScheduler stopped =
                    testScheduler.build(DynamicScheduler.builder().job("report", _ -> {}));
            stopped.add(TaskDefinition.of(
                    "late", "report", Schedule.once(testScheduler.now().plusSeconds(1))));
            testScheduler.advanceBy(Duration.ofHours(1));

            Health health = new SchedulerHealthIndicator(stopped.monitor()).health();
            assertThat(health.getStatus().getCode()).isEqualTo("DEGRADED");
            assertThat(health.getDetails()).containsEntry("overdueTasks", 1);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, , stalled", "false, password=s3cret, cannot be reached"})
    void stalledEngineOrFailingStoreIsDownWithoutQuery(boolean stalled, String storeFailure, String problem) {
        SchedulerMonitor monitor = mock();
        given(monitor.engine())
                .willReturn(new EngineStatus("jdbc", Instant.EPOCH, true, stalled, storeFailure, 10, 0, 0, 0));

        Health health = new SchedulerHealthIndicator(monitor).health();
        assertThat(health.getStatus().getCode()).isEqualTo("DOWN");
        assertThat(health.getDetails().toString()).contains(problem).doesNotContain("s3cret");
        verify(monitor, never()).sources();
    }

    @Test
    void metersAreTaggedByJobAndNeverByTask() {
        runner.withConfiguration(AutoConfigurations.of(
                        MetricsAutoConfiguration.class,
                        CompositeMeterRegistryAutoConfiguration.class,
                        SimpleMetricsExportAutoConfiguration.class,
                        ObservationAutoConfiguration.class))
                .run(context -> {
                    context.getBean(TaskRegistry.class).runNow("feed").get();
                    MeterRegistry meters = context.getBean(MeterRegistry.class);

                    await().ignoreExceptions()
                            .until(() -> meters.get("dynamic.scheduler.outcomes")
                                            .tags("job", "broken", "outcome", "failed")
                                            .counter()
                                            .count()
                                    == 1);
                    assertThat(meters.get("dynamic.scheduler.run")
                                    .tags("job", "broken", "outcome", "failed")
                                    .timer()
                                    .count())
                            .isOne();
                    assertThat(meters.get("dynamic.scheduler.lateness")
                                    .tag("job", "broken")
                                    .timer()
                                    .count())
                            .isOne();
                    assertThat(meters.get("dynamic.scheduler.pool.size").gauge().value())
                            .isEqualTo(10);
                    assertThat(meters.getMeters())
                            .allSatisfy(meter ->
                                    assertThat(meter.getId().toString()).doesNotContain("feed"));
                });
    }
}
