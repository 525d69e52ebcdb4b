package io.github.dynamicscheduler.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@SpringBootTest(
        properties = {
            "spring.task.dynamic.tasks.eu-daily.job=report",
            "spring.task.dynamic.tasks.eu-daily.cron=0 0 9 * * MON-FRI",
            "spring.task.dynamic.tasks.eu-daily.zone=UTC",
            "spring.task.dynamic.tasks.eu-daily.params.region=EU"
        })
class TestSchedulerInBootTest {

    @Autowired
    TestScheduler scheduler;

    @Autowired
    Reports reports;

    @Test
    void sendsTheReportOnEachWeekday() {
        scheduler.advanceBy(Duration.ofDays(7));

        assertThat(reports.sent).hasSize(5).containsOnly("EU");
    }

    @Configuration(proxyBeanMethods = false)
    @ImportAutoConfiguration(DynamicSchedulerAutoConfiguration.class)
    @Import(Reports.class)
    static class Application {

        @Bean
        TestScheduler testScheduler() {
            return TestScheduler.at(Instant.parse("2027-03-01T00:00:00Z"));
        }
    }

    static class Reports {
        final List<String> sent = new CopyOnWriteArrayList<>();

        @DynamicJob("report")
        void send(String region) {
            sent.add(region);
        }
    }
}
