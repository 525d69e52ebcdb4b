package io.github.dynamicscheduler.cron;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CronTimesTest {

    private static final long HOUR_MILLIS = 3_600_000;

    @Test
    void cachedResultIsUsedOnlyWithinItsValidRange() {
        assertThat(CronTimes.getNextTime("@hourly", Dialect.AUTO, UTC, HOUR_MILLIS))
                .isEqualTo(2 * HOUR_MILLIS);
        assertThat(CronTimes.getNextTime("@hourly", Dialect.AUTO, UTC, 2 * HOUR_MILLIS - 1))
                .isEqualTo(2 * HOUR_MILLIS);
        assertThat(CronTimes.getNextTime("@hourly", Dialect.AUTO, UTC, 2 * HOUR_MILLIS))
                .isEqualTo(3 * HOUR_MILLIS);
        assertThat(CronTimes.getNextTime("@hourly", Dialect.AUTO, UTC, 2 * HOUR_MILLIS - 1))
                .isEqualTo(2 * HOUR_MILLIS);
    }

    @Test
    void textCachedForOneDialectIsStillRejectedInAnother() {
        assertThat(CronTimes.getNextTime("0 0 0 ? * 5", Dialect.SPRING, UTC, 0)).isEqualTo(24 * HOUR_MILLIS);

        assertThatThrownBy(() -> CronTimes.getNextTime("0 0 0 ? * 5", Dialect.AUTO, UTC, 0))
                .isInstanceOf(InvalidCronException.class);
    }

    @Test
    void concurrentCallersGetCorrectResultsDespiteSlotCollisions() {
        List<ZoneId> zones = List.of(UTC, ZoneId.of("Asia/Tokyo"), ZoneId.of("America/Denver"));
        IntStream.range(0, 4).parallel().forEach(seed -> {
            Random random = new Random(seed);
            for (int i = 0; i < 25_000; i++) {
                String text = "0 " + random.nextInt(60) + " " + random.nextInt(6) + " ? * " + random.nextInt(1, 8);
                Dialect dialect = random.nextBoolean() ? Dialect.SPRING : Dialect.QUARTZ;
                ZoneId zone = zones.get(random.nextInt(zones.size()));
                long after = random.nextLong(400 * HOUR_MILLIS);

                assertThat(CronTimes.getNextTime(text, dialect, zone, after))
                        .isEqualTo(CronExpression.parse(text, dialect).getNextTime(after, zone));
            }
        });
    }
}
