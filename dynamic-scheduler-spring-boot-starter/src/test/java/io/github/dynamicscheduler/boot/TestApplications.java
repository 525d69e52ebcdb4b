package io.github.dynamicscheduler.boot;

import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

/** Context runners and helpers for the auto-configuration tests. */
public final class TestApplications {

    /** A Monday at midnight, where the clock of {@link #createRunnerWithTestClock()} starts. */
    public static final Instant START = Instant.parse("2027-03-01T00:00:00Z");

    private TestApplications() {}

    /** Creates a runner with the auto-configuration and the system clock. */
    public static ApplicationContextRunner createRunner() {
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(DynamicSchedulerAutoConfiguration.class));
    }

    /** Creates a runner with a {@link TestScheduler} and a job named {@code noop}. */
    public static ApplicationContextRunner createRunnerWithTestClock() {
        return createRunner()
                .withBean(TestScheduler.class, () -> TestScheduler.at(START))
                .withBean("noop", Job.class, () -> _ -> {});
    }

    /** Prepends {@code spring.task.dynamic} to each property. */
    public static String[] prefixProperties(String... properties) {
        return Stream.of(properties)
                .map(property -> "spring.task.dynamic." + property)
                .toArray(String[]::new);
    }

    public static TaskRegistry getRegistry(ApplicationContext context) {
        return context.getBean(TaskRegistry.class);
    }

    public static void advanceClock(ApplicationContext context, Duration duration) {
        context.getBean(TestScheduler.class).advanceBy(duration);
    }

    public static TaskStatus getTaskStatus(ApplicationContext context, String id) {
        return getRegistry(context).find(id).orElseThrow();
    }

    public static TaskDefinition createManualTask(String job) {
        return TaskDefinition.of(job, job, Schedule.manual());
    }

    /** Stores a task, runs it and waits for the outcome. */
    public static TaskRun runTask(ApplicationContext context, TaskDefinition task) {
        getRegistry(context).put(task);
        return getRegistry(context)
                .runNow(task.id())
                .orTimeout(30, TimeUnit.SECONDS)
                .join();
    }
}
