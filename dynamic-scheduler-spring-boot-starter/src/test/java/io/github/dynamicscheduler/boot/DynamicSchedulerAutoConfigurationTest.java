package io.github.dynamicscheduler.boot;

import static io.github.dynamicscheduler.boot.TestApplications.START;
import static io.github.dynamicscheduler.boot.TestApplications.advanceClock;
import static io.github.dynamicscheduler.boot.TestApplications.createManualTask;
import static io.github.dynamicscheduler.boot.TestApplications.createRunner;
import static io.github.dynamicscheduler.boot.TestApplications.createRunnerWithTestClock;
import static io.github.dynamicscheduler.boot.TestApplications.getRegistry;
import static io.github.dynamicscheduler.boot.TestApplications.getTaskStatus;
import static io.github.dynamicscheduler.boot.TestApplications.prefixProperties;
import static io.github.dynamicscheduler.boot.TestApplications.runTask;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.ScheduledAnnotationBeanPostProcessor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

@ExtendWith(OutputCaptureExtension.class)
class DynamicSchedulerAutoConfigurationTest {

    @Test
    void startsOnTheMemoryStoreWithTenWorkers(CapturedOutput output) {
        createRunner()
                .run(context -> assertThat(
                                context.getBean(SchedulerMonitor.class).engine().running())
                        .isTrue());
        assertThat(output)
                .containsOnlyOnce("Dynamic Scheduler started: store memory")
                .contains("pool size 10");
    }

    @Test
    void warnsIfDashboardIsEnabledWithoutSpringMvc(CapturedOutput output) {
        createRunner().run(context -> assertThat(output).doesNotContain("Spring MVC"));
        createRunner()
                .withPropertyValues(prefixProperties("web.enabled=yes"))
                .run(context -> assertThat(output).containsOnlyOnce("need a web application on Spring MVC"));
    }

    @Test
    void enabledPropertyControlsAutoConfiguration() {
        createRunner()
                .withPropertyValues(prefixProperties("enabled=Yes"))
                .run(context -> assertThat(context).hasSingleBean(TaskRegistry.class));
        createRunner()
                .withPropertyValues(prefixProperties("enabled=false"))
                .run(context -> assertThat(context).doesNotHaveBean(TaskRegistry.class));
    }

    @Test
    void editsButDoesNotRunWithoutAutoStart() {
        createRunnerWithTestClock()
                .withPropertyValues(prefixProperties("auto-start=false"))
                .run(context -> {
                    assertThat(getRegistry(context)
                                    .add(createManualTask("noop"))
                                    .source())
                            .isEmpty();
                    assertThat(context.getBean(DynamicScheduler.class).isRunning())
                            .isFalse();
                });
    }

    @Test
    void backsOffForUserDefinedRegistry() {
        DynamicScheduler userScheduler = DynamicScheduler.builder().build();
        createRunner().withBean(DynamicScheduler.class, () -> userScheduler).run(context -> {
            assertThat(context).getBean(TaskRegistry.class).isSameAs(userScheduler);
            assertThat(context).getBean(SchedulerMonitor.class).isSameAs(userScheduler.monitor());
        });
    }

    @Test
    void poolSizePrecedenceIsCustomizerThenDynamicThenBoot() {
        ApplicationContextRunner withBootProperty =
                createRunner().withPropertyValues("spring.task.scheduling.pool.size=3");
        ApplicationContextRunner withBothProperties =
                withBootProperty.withPropertyValues(prefixProperties("pool.size=4"));
        withBootProperty.run(context -> assertThat(getPoolSize(context)).isEqualTo(3));
        withBothProperties.run(context -> assertThat(getPoolSize(context)).isEqualTo(4));
        withBothProperties
                .withBean(SchedulerBuilderCustomizer.class, () -> builder -> builder.poolSize(5))
                .run(context -> assertThat(getPoolSize(context)).isEqualTo(5));
    }

    @Test
    void doesNotAffectApplicationExecutors(CapturedOutput output) {
        createRunner()
                .withConfiguration(AutoConfigurations.of(
                        TaskSchedulingAutoConfiguration.class, TaskExecutionAutoConfiguration.class))
                .withUserConfiguration(Scheduling.class)
                .run(context -> assertThat(context.getBeanNamesForType(Executor.class))
                        .containsExactlyInAnyOrder("taskScheduler", "applicationTaskExecutor"));
        createRunner()
                .run(context -> assertThat(context)
                        .doesNotHaveBean(Executor.class)
                        .doesNotHaveBean(ScheduledAnnotationBeanPostProcessor.class));
        assertThat(output).doesNotContain("do not apply");
    }

    @Test
    void logsOnceThatUserTaskSchedulerIsNotUsed(CapturedOutput output) {
        createRunner()
                .withBean("userScheduler", ThreadPoolTaskScheduler.class)
                .run(context -> assertThat(getPoolSize(context)).isEqualTo(10));
        assertThat(output).containsOnlyOnce("[userScheduler] do not apply");
    }

    @Test
    void survivesChildContextCloseAndAcceptsEditsWhileStopped() {
        createRunner().withBean("noop", Job.class, () -> _ -> {}).run(parent -> {
            new ApplicationContextRunner()
                    .withParent(parent)
                    .run(child -> assertThat(child).hasNotFailed());
            assertThat(runTask(parent, createManualTask("noop")).outcome()).isEqualTo(RunOutcome.SUCCEEDED);

            parent.stop();
            getRegistry(parent).add(TaskDefinition.of("late", "noop", Schedule.once(Instant.now())));
            parent.start();
            await().until(() -> getTaskStatus(parent, "late").state() == TaskState.FINISHED);
        });
    }

    @Test
    void startUpRunsWaitUntilTheApplicationIsReady() {
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(WarmUp.class)
                .web(WebApplicationType.NONE)
                .run("--spring.main.lazy-initialization=true")) {
            WarmUp warmUp = context.getBean(WarmUp.class);
            assertThat(warmUp.runsBeforeReady).isZero();
            advanceClock(context, Duration.ZERO);
            assertThat(warmUp.runs).hasValue(1);
        }
    }

    private static int getPoolSize(ApplicationContext context) {
        return context.getBean(SchedulerMonitor.class).engine().poolSize();
    }

    @EnableScheduling
    @EnableAsync
    static class Scheduling {}

    @ImportAutoConfiguration(DynamicSchedulerAutoConfiguration.class)
    static class WarmUp {
        final AtomicInteger runs = new AtomicInteger();
        int runsBeforeReady = -1;

        @DynamicJob(runOnStartup = true)
        void warm() {
            runs.incrementAndGet();
        }

        @Bean
        TestScheduler testScheduler() {
            return TestScheduler.at(START);
        }

        @Bean
        ApplicationRunner runner(TestScheduler scheduler) {
            return arguments -> {
                scheduler.advanceBy(Duration.ofSeconds(1));
                runsBeforeReady = runs.get();
            };
        }
    }
}
