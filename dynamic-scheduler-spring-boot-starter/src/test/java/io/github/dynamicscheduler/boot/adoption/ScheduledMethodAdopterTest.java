package io.github.dynamicscheduler.boot.adoption;

import static io.github.dynamicscheduler.boot.TestApplications.START;
import static io.github.dynamicscheduler.boot.TestApplications.advanceClock;
import static io.github.dynamicscheduler.boot.TestApplications.createRunnerWithTestClock;
import static io.github.dynamicscheduler.boot.TestApplications.getRegistry;
import static io.github.dynamicscheduler.boot.TestApplications.getTaskStatus;
import static io.github.dynamicscheduler.boot.TestApplications.prefixProperties;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.ScheduledAnnotationBeanPostProcessor;

@ExtendWith(OutputCaptureExtension.class)
class ScheduledMethodAdopterTest {

    private final ApplicationContextRunner runner = createRunnerWithTestClock()
            .withUserConfiguration(Scheduling.class)
            .withBean("a", Methods.class)
            .withBean("b", Methods.class)
            .withPropertyValues("delay=PT12H");

    @Test
    void adoptsOnlyMatchingMethodsAndPreservesFireTimes() {
        runner.withPropertyValues(prefixProperties("adopt-scheduled=a.*", "zone=America/Lima", "dialect=quartz"))
                .run(context -> {
                    advanceClock(context, Duration.ofHours(23));

                    assertThat(getFireHours(context, "a.cron")).containsExactly(1L);
                    assertThat(getFireHours(context, "a.rate")).containsExactly(22L, 12L, 2L);
                    assertThat(getFireHours(context, "a.twice")).containsExactly(12L, 0L);
                    assertThat(getFireHours(context, "a.twice-2")).containsExactly(5L);
                    assertThat(getFireHours(context, "a.off")).isEmpty();
                    assertThat(getTaskStatus(context, "a.rate").definition().scope())
                            .isEqualTo(TaskScope.NODE);
                    assertThat(getTaskStatus(context, "a.rate").source()).contains("scheduled");
                    assertThat(context.getBean("a", Methods.class).calls).hasValue(7);
                    assertThat(getRegistry(context).find("b.cron")).isEmpty();
                    assertThat(countSpringScheduledTasks(context)).isEqualTo(4);
                    await().until(() ->
                            context.getBean("b", Methods.class).calls.get() > 0);
                });
    }

    @Test
    void unsupportedMethodsAreNotAdoptedAndWarnOnce(CapturedOutput output) {
        createRunnerWithTestClock()
                .withUserConfiguration(Scheduling.class)
                .withBean("odd", UnsupportedMethods.class)
                .withBean("late", Methods.class, Methods::new, definition -> definition.setLazyInit(true))
                .withPropertyValues("delay=5")
                .withPropertyValues(prefixProperties("adopt-scheduled=*"))
                .run(context -> {
                    assertThat(countSpringScheduledTasks(context)).isEqualTo(3);
                    context.getBean("late");
                    assertThat(countSpringScheduledTasks(context)).isEqualTo(7);
                    assertThat(context.getBean(SchedulerMonitor.class).jobs()).hasSize(1);
                });
        Stream.of("odd.once", "odd.async", "odd.wideStep", "late.twice")
                .forEach(method ->
                        assertThat(output).containsOnlyOnce("'" + method + "' stays on the application's scheduler"));
    }

    @Test
    void warnsAboutUnmatchedPattern(CapturedOutput output) {
        runner.withPropertyValues(prefixProperties("adopt-scheduled=a.crn"))
                .run(context -> assertThat(countSpringScheduledTasks(context)).isEqualTo(8));
        assertThat(output).contains("matches no @Scheduled method. Did you mean 'a.cron'?");
    }

    @Test
    void keepsSpringPostProcessorWithoutPatterns() {
        runner.run(context -> assertThat(context)
                .getBean(ScheduledAnnotationBeanPostProcessor.class)
                .isExactlyInstanceOf(ScheduledAnnotationBeanPostProcessor.class));
    }

    private static List<Long> getFireHours(ApplicationContext context, String id) {
        return getRegistry(context).history(id, 10).stream()
                .map(run -> Duration.between(START, run.scheduledAt()).toHours())
                .toList();
    }

    private static int countSpringScheduledTasks(ApplicationContext context) {
        return context.getBean(ScheduledAnnotationBeanPostProcessor.class)
                .getScheduledTasks()
                .size();
    }

    @EnableScheduling
    static class Scheduling {}

    static class Methods {
        final AtomicInteger calls = new AtomicInteger();

        @Scheduled(cron = "0 0 9 ? * 1", zone = "Asia/Shanghai")
        void cron() {
            calls.incrementAndGet();
        }

        @Scheduled(fixedRate = 10, initialDelayString = "2", timeUnit = TimeUnit.HOURS)
        void rate() {
            calls.incrementAndGet();
        }

        @Scheduled(fixedDelayString = "${delay}")
        @Scheduled(cron = "0 0 5 * * *", zone = "UTC")
        void twice() {
            calls.incrementAndGet();
        }

        @Scheduled(cron = "-")
        void off() {
            calls.incrementAndGet();
        }
    }

    static class UnsupportedMethods {
        @Scheduled(initialDelay = 100_000)
        void once() {}

        @Async
        @Scheduled(fixedRate = 100_000)
        void async() {}

        @Scheduled(cron = "0 */90 * * * *")
        void wideStep() {}
    }
}
