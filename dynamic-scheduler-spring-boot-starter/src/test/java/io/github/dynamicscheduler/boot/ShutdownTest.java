package io.github.dynamicscheduler.boot;

import static io.github.dynamicscheduler.boot.TestApplications.createManualTask;
import static io.github.dynamicscheduler.boot.TestApplications.createRunner;
import static io.github.dynamicscheduler.boot.TestApplications.getRegistry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShutdownTest {

    /**
     * The job blocks until it is interrupted or released, and is released only once the shutdown is waiting. The
     * timeout is shorter than the default shutdown period, so that an ignored property fails the CANCELLED cases.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dynamic.enabled=true                                                                           | SUCCEEDED
            dynamic.shutdown.await-termination=false                                                       | CANCELLED
            scheduling.shutdown.await-termination=false                                                    | CANCELLED
            scheduling.shutdown.await-termination-period=1ms                                               | CANCELLED
            scheduling.shutdown.await-termination=false dynamic.shutdown.await-termination=true            | SUCCEEDED
            scheduling.shutdown.await-termination=false dynamic.shutdown.await-termination-period=15s      | SUCCEEDED
            scheduling.shutdown.await-termination-period=1h dynamic.shutdown.await-termination-period=1ms  | CANCELLED
            """)
    @Timeout(18)
    void dynamicShutdownPropertiesOverrideBootProperties(String properties, RunOutcome expected) {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        Job job = _ -> {
            started.countDown();
            release.await();
        };
        createRunner()
                .withBean("slow", Job.class, () -> job)
                .withPropertyValues(Pattern.compile(" ")
                        .splitAsStream(properties)
                        .map(key -> "spring.task." + key)
                        .toArray(String[]::new))
                .run(context -> {
                    TaskRegistry registry = getRegistry(context);
                    registry.add(createManualTask("slow").withSchedule(Schedule.once(Instant.now())));
                    started.await();

                    Thread shutdownThread = Thread.ofPlatform().start(context::close);
                    try {
                        if (expected == RunOutcome.SUCCEEDED) {
                            await().until(() -> isWaitingInScheduler(shutdownThread) || !shutdownThread.isAlive());
                            release.countDown();
                        }
                        shutdownThread.join();
                    } finally {
                        release.countDown();
                    }

                    assertThat(registry.history("slow", 10))
                            .map(TaskRun::outcome)
                            .containsExactly(expected);
                });
    }

    /** A shutdown that does not await runs interrupts them before its first timed wait. */
    private static boolean isWaitingInScheduler(Thread thread) {
        return Stream.of(thread.getStackTrace())
                        .map(StackTraceElement::getClassName)
                        .anyMatch(DynamicScheduler.class.getName()::equals)
                && thread.getState() == Thread.State.TIMED_WAITING;
    }
}
