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

import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskFailedException;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.WritableTaskSource;
import io.github.dynamicscheduler.testing.TestScheduler;
import io.micrometer.observation.ObservationRegistry;
import jakarta.annotation.PostConstruct;
import java.io.IOException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.TaskDecorator;
import org.springframework.util.ErrorHandler;

class BeanConfigurerTest {

    private final List<Object> events = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void beansOfEveryRoleMayUseTheRegistry(boolean lazy) {
        createRunnerWithTestClock()
                .withInitializer(context -> {
                    if (lazy) {
                        context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor());
                    }
                })
                .withBean("all", MultiRoleBean.class)
                .run(context -> {
                    advanceClock(context, Duration.ofMinutes(1));

                    assertThat(context.getBean(MultiRoleBean.class).events)
                            .contains("finished early", "failed early", "finished listed");
                    assertThat(getTaskStatus(context, "listed").source()).contains("all");
                });
    }

    @Test
    void sourceCapabilitiesComeFromInstanceType() {
        createRunner()
                .withBean("noop", Job.class, () -> _ -> {})
                .withPropertyValues(prefixProperties("sync-interval=1d"))
                .withUserConfiguration(SupertypeSourceConfiguration.class)
                .run(context -> {
                    getRegistry(context).add(createManualTask("noop"), "table");
                    Map<String, TaskDefinition> rows = context.getBean(InMemorySource.class).rows;
                    assertThat(rows).containsOnlyKeys("noop");

                    rows.put("second", TaskDefinition.of("second", "noop", Schedule.manual()));
                    await().until(() -> getRegistry(context).find("second").isPresent());
                });
    }

    @Test
    void prefersErrorHandlerNamedTaskErrorHandler() {
        createRunnerWithTestClock()
                .withBean("other", ErrorHandler.class, () -> failure -> events.add("other"))
                .withBean(
                        "taskErrorHandler",
                        ErrorHandler.class,
                        () -> failure -> events.add(failure.getCause().getMessage()))
                .withBean("bad", Job.class, () -> run -> {
                    throw new IOException("disk");
                })
                .withPropertyValues(prefixProperties("tasks.bad.fixed-rate=1h"))
                .run(context -> advanceClock(context, Duration.ZERO));
        assertThat(events).containsExactly("disk");
    }

    @Test
    void jobRunsInsideObservationMdcAndDecorator() {
        ObservationRegistry observations = ObservationRegistry.create();
        observations.observationConfig().observationHandler(context -> true);
        createRunner()
                .withBean(ObservationRegistry.class, () -> observations)
                .withBean(
                        TaskDecorator.class,
                        () -> job -> () -> {
                            events.add("before");
                            job.run();
                            events.add("after");
                        })
                .withBean(
                        "probe",
                        Job.class,
                        () -> run -> events.addAll(List.of(
                                MDC.get("taskId"),
                                MDC.get("runId"),
                                observations
                                        .getCurrentObservation()
                                        .getContext()
                                        .getContextualName(),
                                Thread.currentThread().getName().startsWith("mine-"))))
                .withPropertyValues("spring.task.scheduling.thread-name-prefix=mine-")
                .run(context -> {
                    TaskRun run = runTask(context, createManualTask("probe"));
                    assertThat(events).containsExactly("before", "probe", run.id(), "task probe", true, "after");
                });
    }

    @Test
    void jobsUseApplicationClassLoader() {
        ClassLoader restarted = new FilteredClassLoader("none");
        createRunner()
                .withClassLoader(restarted)
                .withBean(
                        "probe",
                        Job.class,
                        () -> run -> events.add(Thread.currentThread().getContextClassLoader()))
                .run(context -> runTask(context, createManualTask("probe")));
        assertThat(events).containsExactly(restarted);
    }

    @Test
    void virtualThreadsKeepTheOverlapPolicy() {
        CountDownLatch release = new CountDownLatch(1);
        createRunnerWithTestClock()
                .withBean("slow", Job.class, () -> run -> {
                    events.add(Thread.currentThread().isVirtual());
                    release.await();
                })
                .withPropertyValues("spring.threads.virtual.enabled=true")
                .withPropertyValues(prefixProperties("tasks.slow.fixed-rate=1s"))
                .run(context -> {
                    context.getBean(TestScheduler.class).leaveRunning("slow");
                    await().until(() -> !events.isEmpty());
                    advanceClock(context, Duration.ofSeconds(5));
                    release.countDown();

                    assertThat(events).containsExactly(true);
                    await().untilAsserted(() -> assertThat(getRegistry(context).history("slow", 10))
                            .extracting(TaskRun::outcome)
                            .contains(RunOutcome.SKIPPED, RunOutcome.SUCCEEDED));
                });
    }

    @Test
    void concurrencyLimitBlocksOnlyItsJob() {
        CountDownLatch release = new CountDownLatch(1);
        createRunner()
                .withBean("noop", Job.class, () -> _ -> {})
                .withBean("reports.send", Job.class, () -> run -> {
                    events.add(run.taskId());
                    release.await();
                })
                .withPropertyValues(prefixProperties("jobs.reports.send.max-concurrent=2"))
                .run(context -> {
                    IntStream.range(0, 20)
                            .forEach(i -> getRegistry(context)
                                    .add(TaskDefinition.of("r" + i, "reports.send", Schedule.once(Instant.now()))));
                    await().until(() -> events.size() >= 2);
                    assertThat(runTask(context, createManualTask("noop")).outcome())
                            .isEqualTo(RunOutcome.SUCCEEDED);
                    assertThat(events).hasSize(2);
                    release.countDown();
                    await().until(() -> events.size() == 20);
                });
    }

    @Test
    void calendarsComeFromPropertiesAndBeans() {
        createRunnerWithTestClock()
                .withBean("sundays", WorkCalendar.class, () -> day -> day.getDayOfWeek() == DayOfWeek.SUNDAY)
                .withBean(
                        "log",
                        Job.class,
                        () -> run -> events.add(run.taskId()
                                + run.scheduledAt().atZone(run.zone()).getDayOfMonth()))
                .withPropertyValues(prefixProperties(
                        "zone=utc",
                        "calendars.cn.weekdays=Mon to Wed",
                        "calendars.cn.holidays=2027/3/2",
                        "calendars.cn.extra-workdays[0]=2027-03-06",
                        "tasks.a.job=log",
                        "tasks.a.cron=0 9 * * *",
                        "tasks.a.calendar=cn",
                        "tasks.b.job=log",
                        "tasks.b.cron=0 9 * * *",
                        "tasks.b.calendar=sundays"))
                .run(context -> advanceClock(context, Duration.ofDays(7)));
        assertThat(events).containsExactly("a1", "a3", "a6", "b7");
    }

    static class MultiRoleBean implements Job, TaskSource, TaskListener, ErrorHandler {
        final List<String> events = new CopyOnWriteArrayList<>();
        private final TaskRegistry registry;

        MultiRoleBean(TaskRegistry registry) {
            this.registry = registry;
        }

        @PostConstruct
        void addTaskDuringInitialization() {
            registry.add(TaskDefinition.of("early", "all", Schedule.once(START)));
        }

        @Override
        public void run(JobContext context) {
            throw new IllegalStateException("always");
        }

        @Override
        public List<TaskDefinition> load() {
            return List.of(TaskDefinition.of("listed", "noop", Schedule.fixedRate(Duration.ofHours(1))));
        }

        @Override
        public void runFinished(TaskRun run) {
            events.add("finished " + run.taskId());
        }

        @Override
        public void handleError(Throwable failure) {
            events.add("failed " + ((TaskFailedException) failure).taskId());
        }
    }

    static class SupertypeSourceConfiguration {
        @Bean
        TaskSource table() {
            return new InMemorySource();
        }
    }

    static class InMemorySource implements WritableTaskSource {
        final Map<String, TaskDefinition> rows = new ConcurrentHashMap<>();

        @Override
        public List<TaskDefinition> load() {
            return List.copyOf(rows.values());
        }

        @Override
        public void save(TaskDefinition task) {
            rows.put(task.id(), task);
        }

        @Override
        public void delete(String id) {
            rows.remove(id);
        }

        @Override
        public Optional<Duration> syncInterval() {
            return Optional.of(Duration.ofMillis(20));
        }
    }
}
