package io.github.dynamicscheduler.sample.customers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.sample.AbstractManualClockTest;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class CustomerReportControllerTest extends AbstractManualClockTest {

    @Test
    void sendsEachReportInItsCustomersZone() {
        Instant monday = advanceToNext(DayOfWeek.MONDAY);
        String subscriptions = """
                [{"customer": 1, "cron": "0 8 * * TUE", "zone": "Asia/Tokyo"},
                 {"customer": 2, "cron": "0 8 * * TUE", "zone": "America/Lima"}]""";
        assertThat(sendRequest("PUT", "/customer-reports", subscriptions)).hasStatusOk();

        scheduler.advanceBy(Duration.ofDays(2));

        TaskRun tokyoRun = registry.history("customer-1", 1).getFirst();
        assertThat(tokyoRun.scheduledAt()).isEqualTo(monday.plus(Duration.ofHours(23)));
        assertThat(tokyoRun.log())
                .containsExactly("Sent the report of " + getCurrentDate().minusDays(1) + " to customer 1");
        assertThat(registry.history("customer-2", 10))
                .extracting(TaskRun::scheduledAt)
                .containsExactly(monday.plus(Duration.ofHours(37)));
    }

    @Test
    void storesNoSubscriptionIfOneIsInvalid() {
        String subscriptions = """
                [{"customer": 3, "cron": "0 8 * * *", "zone": "UTC"}, {"customer": 4, "cron": "8am", "zone": "UTC"}]""";

        assertThat(sendRequest("PUT", "/customer-reports", subscriptions))
                .hasStatus(400)
                .bodyText()
                .contains("customer-4");
        assertThat(registry.find("customer-3")).isEmpty();
    }
}
