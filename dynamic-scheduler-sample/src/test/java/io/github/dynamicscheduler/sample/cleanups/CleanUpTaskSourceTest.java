package io.github.dynamicscheduler.sample.cleanups;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.sample.AbstractManualClockTest;
import io.github.dynamicscheduler.sample.ProbeCleanUp;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class CleanUpTaskSourceTest extends AbstractManualClockTest {

    @Autowired
    ProbeCleanUp probe1;

    @Autowired
    ProbeCleanUp probe2;

    @Test
    void firstRunsAtStartUpFromTheDefaultDate() {
        // The first cron run is at midnight, and would pass 2027-01-05 as the end date.
        assertThat(probe1.calls).first().isEqualTo(List.of(LocalDate.of(2025, 1, 1), LocalDate.of(2027, 1, 4)));
    }

    @Test
    void failureKeepsItsCheckpointAndDoesNotAffectOtherTasks() {
        LocalDate date = getCurrentDate();
        probe1.action = () -> {
            throw new IllegalStateException("locked");
        };
        scheduler.advanceBy(Duration.ofDays(1));
        probe1.action = () -> {};
        scheduler.advanceBy(Duration.ofDays(1));

        assertThat(probe1.calls.subList(probe1.calls.size() - 2, probe1.calls.size()))
                .containsExactly(List.of(date, date.plusDays(1)), List.of(date, date.plusDays(2)));
        assertThat(probe2.calls).last().isEqualTo(List.of(date.plusDays(1), date.plusDays(2)));
    }
}
