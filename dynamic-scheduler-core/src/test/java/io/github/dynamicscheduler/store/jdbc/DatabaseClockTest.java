package io.github.dynamicscheduler.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DatabaseClockTest {

    private static final long HOUR_MICROS = 3_600_000_000L;

    @Test
    void followsDatabaseTimeInBothDirectionsButIgnoresSlowResponse() {
        DatabaseClock clock = new DatabaseClock(null, null);
        long now = DatabaseClock.getMonotonicMicros();

        clock.recordSample(10 * HOUR_MICROS, now, now);
        assertThat(getHours(clock)).isEqualTo(10);
        clock.recordSample(8 * HOUR_MICROS, now - 3 * HOUR_MICROS, now);
        assertThat(getHours(clock)).isEqualTo(10);
        clock.recordSample(8 * HOUR_MICROS, now, now);
        assertThat(getHours(clock)).isEqualTo(8);
        clock.recordSample(12 * HOUR_MICROS, now - HOUR_MICROS, now);
        assertThat(getHours(clock)).isEqualTo(12);
    }

    private static long getHours(Clock clock) {
        return Duration.ofMillis(clock.millis()).toHours();
    }
}
