package io.github.dynamicscheduler.boot.jobs;

import static io.github.dynamicscheduler.boot.TestApplications.START;
import static io.github.dynamicscheduler.boot.TestApplications.advanceClock;
import static io.github.dynamicscheduler.boot.TestApplications.createManualTask;
import static io.github.dynamicscheduler.boot.TestApplications.createRunner;
import static io.github.dynamicscheduler.boot.TestApplications.createRunnerWithTestClock;
import static io.github.dynamicscheduler.boot.TestApplications.getRegistry;
import static io.github.dynamicscheduler.boot.TestApplications.getTaskStatus;
import static io.github.dynamicscheduler.boot.TestApplications.runTask;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.WindowJob;
import io.github.dynamicscheduler.monitor.JobInfo;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ErrorHandler;

class BeanJobRegistrarTest {

    private static final List<String> calls = new CopyOnWriteArrayList<>();

    @BeforeEach
    void clearCalls() {
        calls.clear();
    }

    @Test
    void findsEveryKindOfJobAndItsTask() {
        createRunnerWithTestClock()
                .withBean("kinds", JobKindsConfiguration.class)
                .withPropertyValues("rate=1500")
                .run(context -> {
                    assertThat(context.getBean(SchedulerMonitor.class).jobs())
                            .extracting(JobInfo::name)
                            .containsExactlyInAnyOrder("noop", "kinds.poll", "widened", "lambda", "window");
                    assertThat(getTaskStatus(context, "kinds.poll").definition().schedule())
                            .isEqualTo(Schedule.fixedRate(Duration.ofMillis(1500)));
                    assertThat(getTaskStatus(context, "lambda").source()).contains("annotations");

                    runTask(context, createManualTask("widened"));
                    getRegistry(context)
                            .add(TaskDefinition.of("w", "window", Schedule.once(START))
                                    .withWindow(Duration.ofSeconds(1)));
                    advanceClock(context, Duration.ofSeconds(2));
                    assertThat(calls).containsExactly("widened", "open", "close");
                });
    }

    @ParameterizedTest
    @ValueSource(classes = {JdkProxies.class, ClassProxies.class})
    void callsThroughTheProxyOfASelfInjectedBean(Class<?> proxies) {
        createRunnerWithTestClock()
                .withAllowCircularReferences(true)
                .withUserConfiguration(proxies)
                .withBean("billing", Billing.class)
                .run(context -> runTask(context, createManualTask("billing.bill")));
        assertThat(calls).containsExactly("in a transaction: true");
    }

    @Test
    void fetchesAScopedBeanForEachRun() {
        createRunnerWithTestClock().withUserConfiguration(Scoped.class).run(context -> {
            assertThat(calls).isEmpty();
            runTask(context, createManualTask("fresh.work"));
            runTask(context, createManualTask("fresh.work"));
        });
        assertThat(calls).containsExactly("created", "work", "created", "work");
    }

    @Test
    void asyncJobRunsUntilFutureCompletes() {
        createRunner().withBean("later", AsyncFutureJob.class).run(context -> {
            getRegistry(context).add(createManualTask("later.work"));
            CompletableFuture<TaskRun> first = getRegistry(context).runNow("later.work");
            await().until(() -> !calls.isEmpty());
            assertThat(getRegistry(context).runNow("later.work").get().outcome())
                    .isEqualTo(RunOutcome.SKIPPED);

            context.getBean(AsyncFutureJob.class).getResult().completeExceptionally(new IOException("late"));
            assertThat(first.get().outcome()).isEqualTo(RunOutcome.FAILED);
        });
    }

    @Test
    void timedOutAsyncJobCountsForOverlapUntilFutureCompletes() {
        CompletableFuture<Throwable> handledError = new CompletableFuture<>();
        createRunner()
                .withBean("later", AsyncFutureJob.class)
                .withBean(ErrorHandler.class, () -> handledError::complete)
                .run(context -> {
                    getRegistry(context).add(createManualTask("later.work").withTimeout(Duration.ofMillis(1)));
                    CompletableFuture<TaskRun> first = getRegistry(context).runNow("later.work");
                    assertThat(handledError.get()).hasMessageContaining("timed out");

                    assertThat(getRegistry(context).runNow("later.work").get().outcome())
                            .isEqualTo(RunOutcome.SKIPPED);
                    context.getBean(AsyncFutureJob.class).getResult().complete(null);
                    assertThat(first.get().outcome()).isEqualTo(RunOutcome.TIMED_OUT);
                });
    }

    static Stream<Arguments> getInvalidJobBeans() {
        return Map.of(
                        AsyncVoid.class, "Return a CompletableFuture",
                        AsyncJob.class, "Return a CompletableFuture",
                        Reactive.class, "nothing would subscribe",
                        Overloaded.class, "Two jobs are named 'bad.work'",
                        PrivateMethod.class, "neither private nor final",
                        FinalMethod.class, "neither private nor final",
                        AnnotatedNonJobClass.class, "Move the annotation",
                        BeanArgument.class, "cannot be converted from a param",
                        NoSchedule.class, "need a schedule")
                .entrySet()
                .stream()
                .map(entry -> Arguments.of(entry.getKey(), entry.getValue()));
    }

    @ParameterizedTest
    @MethodSource("getInvalidJobBeans")
    void rejectsInvalidJobBean(Class<?> type, String message) {
        createRunnerWithTestClock()
                .withUserConfiguration(ClassProxies.class)
                .withBean("bad", type)
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining(message));
    }

    static class JobKindsConfiguration {
        @DynamicJob(fixedRate = "${rate}")
        void poll() {}

        @Bean
        Object widened() {
            return new Annotated();
        }

        @Bean
        @DynamicJob(cron = "0 9 * * *")
        Runnable lambda() {
            return () -> {};
        }

        @Bean
        Runnable notAJob() {
            return () -> {};
        }

        @Bean
        WindowJob window() {
            return new WindowJob() {
                @Override
                public void open(JobContext context) {
                    calls.add("open");
                }

                @Override
                public void close(JobContext context) {
                    calls.add("close");
                }
            };
        }
    }

    @DynamicJob
    static class Annotated implements Runnable {
        @Override
        public void run() {
            calls.add("widened");
        }
    }

    static class Transactions {
        @Bean
        PlatformTransactionManager transactions() {
            return new JdbcTransactionManager(new DriverManagerDataSource("jdbc:h2:mem:"));
        }
    }

    @EnableTransactionManagement
    static class JdkProxies extends Transactions {}

    @EnableTransactionManagement(proxyTargetClass = true)
    static class ClassProxies extends Transactions {}

    interface BillingService {
        void bill();
    }

    static class Billing implements BillingService {
        @Autowired
        BillingService self;

        @Override
        @DynamicJob
        @Transactional
        public void bill() {
            calls.add("in a transaction: " + TransactionSynchronizationManager.isActualTransactionActive());
        }
    }

    static class Scoped {
        @Bean
        @Scope(value = "prototype", proxyMode = ScopedProxyMode.TARGET_CLASS)
        PrototypeJob fresh() {
            return new PrototypeJob();
        }
    }

    static class PrototypeJob {
        PrototypeJob() {
            calls.add("created");
        }

        @DynamicJob
        public void work() {
            calls.add("work");
        }
    }

    @EnableAsync
    static class AsyncFutureJob {
        private final CompletableFuture<Void> result = new CompletableFuture<>();

        CompletableFuture<Void> getResult() {
            return result;
        }

        @Async
        @DynamicJob
        CompletableFuture<Void> work() {
            calls.add("work");
            return result;
        }
    }

    static class AsyncVoid {
        @Async
        @DynamicJob
        void work() {}
    }

    @Async
    static class AsyncJob implements Job {
        @Override
        public void run(JobContext context) {}
    }

    static class Reactive {
        @DynamicJob
        Flow.Publisher<String> work() {
            return subscriber -> {};
        }
    }

    static class Overloaded {
        @DynamicJob
        void work() {}

        @DynamicJob
        void work(String text) {}
    }

    @Transactional
    static class PrivateMethod {
        @DynamicJob
        @SuppressWarnings("UnusedMethod")
        private void work() {}

        public void other() {}
    }

    @Transactional
    static class FinalMethod {
        @DynamicJob
        public final void work() {}
    }

    @DynamicJob
    static class AnnotatedNonJobClass {}

    static class BeanArgument {
        @DynamicJob
        void work(TaskRegistry registry) {}
    }

    static class NoSchedule {
        @DynamicJob(initialDelay = "5s")
        void work() {}
    }
}
