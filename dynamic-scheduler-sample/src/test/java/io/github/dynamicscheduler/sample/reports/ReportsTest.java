package io.github.dynamicscheduler.sample.reports;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.sample.AbstractManualClockTest;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class ReportsTest extends AbstractManualClockTest {

    @Test
    void sendsOnWeekdaysAtNine(CapturedOutput output) {
        Instant saturday = advanceToNext(DayOfWeek.SATURDAY);
        registry.add(TaskDefinition.of("us-daily", "report", Schedule.cron("0 0 9 * * MON-FRI"))
                .withParam("region", "US"));

        scheduler.advanceBy(Duration.ofDays(3));

        assertThat(registry.history("us-daily", 10))
                .extracting(TaskRun::scheduledAt)
                .containsExactly(saturday.plus(Duration.ofDays(2).plusHours(9)));
        assertThat(output).contains("Sending the report for EU").containsOnlyOnce("Sending the report for US");
    }
}
