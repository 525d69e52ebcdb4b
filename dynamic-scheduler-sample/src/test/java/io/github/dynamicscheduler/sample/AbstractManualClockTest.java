package io.github.dynamicscheduler.sample;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.sample.alerts.AlertSender;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.test.web.servlet.assertj.MvcTestResult;

/** Runs the whole sample on a manual clock. All subclasses share one context, so no test assumes the current date. */
@SpringBootTest(
        properties = {
            "spring.datasource.url=jdbc:h2:mem:stepped",
            "spring.task.dynamic.zone=UTC",
            "spring.task.dynamic.tasks.reindex.enabled=false",
            "sample.data=target/test-data/stepped"
        })
@AutoConfigureMockMvc
@Import({AbstractManualClockTest.TestSchedulerConfiguration.class, ProbeCleanUp.Registrar.class})
public abstract class AbstractManualClockTest {

    @Autowired
    protected TestScheduler scheduler;

    @Autowired
    protected TaskRegistry registry;

    @Autowired
    private MockMvcTester mvc;

    @MockitoBean
    protected AlertSender alertSender;

    /** Advancing the clock runs every elapsed fire time, and these tests advance it by days. */
    @BeforeEach
    void pauseFrequentTasks() {
        scheduler.advanceBy(Duration.ZERO);
        Stream.of("asia-live", "updatePrices", "pollSuppliers", "catalog.refreshCache", "old-usage", "old-arrears")
                .forEach(registry::pause);
    }

    /** Advances the clock to 00:00 UTC on the next occurrence of {@code day}. */
    protected Instant advanceToNext(DayOfWeek day) {
        scheduler.advanceTo(getCurrentDate()
                .with(TemporalAdjusters.next(day))
                .atStartOfDay(ZoneOffset.UTC)
                .toInstant());
        return scheduler.now();
    }

    protected LocalDate getCurrentDate() {
        return LocalDate.now(scheduler.clock());
    }

    protected MvcTestResult sendRequest(String method, String uri) {
        return sendRequest(method, uri, "");
    }

    protected MvcTestResult sendRequest(String method, String uri, String json) {
        return AdminRequests.sendRequest(mvc, method, uri, json);
    }

    @TestConfiguration
    static class TestSchedulerConfiguration {

        @Bean
        TestScheduler testScheduler() {
            return TestScheduler.at(Instant.parse("2027-01-04T12:00:00Z"));
        }
    }
}
