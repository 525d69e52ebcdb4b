package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.TaskDefinition;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FireTimesTest extends RuleFixture {

    private static final long NOW = Instant.parse("2027-03-12T00:00:00Z").toEpochMilli();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cron       | 0 */20 * * * *
            cron       | 0 30 2 * * *
            cron       | 0 0 9 ? * MON#2
            fixed-rate | 97m
            """)
    void binarySearchForLastTimeMatchesLinearSearch(String key, String value) {
        FireTimes times = new FireTimes(
                TaskDefinition.fromMap("t", Map.of(key, value, "zone", "America/New_York", "calendar", "odd")),
                Map.of("odd", day -> day.getDayOfMonth() % 2 == 1));
        long first = times.skipDaysOff(times.getFirstCandidate(NOW, UNSET));

        new Random(3)
                .longs(200, first, first + Duration.ofDays(70).toMillis())
                .forEach(limit -> assertThat(times.getLastTime(first, limit))
                        .isEqualTo(LongStream.iterate(
                                        first,
                                        time -> time <= limit,
                                        time -> times.skipDaysOff(times.getCandidateFrom(time, time + 1)))
                                .max()
                                .orElseThrow()));
    }

    @Test
    void calendarWithoutWorkdaysYieldsNoFireTime() {
        FireTimes times = new FireTimes(
                TaskDefinition.fromMap("t", Map.of("cron", "* * * * * *", "zone", "UTC", "calendar", "none")),
                Map.of("none", _ -> false));

        assertThat(times.skipDaysOff(NOW)).isEqualTo(NEVER);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cron=*/20 * * * * *                                   | [20, 40, 60]
            cron=*/20 * * * * *; initial-delay=40s                | [40, 60, 80]
            cron=*/20 * * * * *; window=30s                       | [-20, 0, 20]
            cron=*/20 * * * * *; end-at=2027-01-04 12:00:40       | [20, 40]
            cron=0 0 21 * * *; zone=Asia/Shanghai                 | [3600, 90000, 176400]
            cron=0 0 12 * * *; calendar=tuesdays                  | [86400, 691200, 1296000]
            fixed-rate=25s                                        | [0, 25, 50]
            fixed-rate=25s; start-at=2027-01-04 11:59             | [15, 40, 65]
            fixed-rate=25s; start-at=2027-01-04 11:59; window=11s | [-10, 15, 40]
            fixed-rate=25s; start-at=2027-01-04 12:01             | [60, 85, 110]
            fixed-delay=25s; start-at=2027-01-04 11:59            | [0, 25, 50]
            fixed-delay=1d; calendar=tuesdays                     | [43200, 648000, 1252800]
            at=2027-01-04 11:59                                   | [-60]
            cron=-                                                | []
            """)
    void streamsFireTimesWithinBoundsAndCalendar(String keys, String expected) {
        LongStream times = createFireTimes(keys).streamTimes(START).limit(3);

        assertThat(times.mapToObj(RuleFixture::formatTime).toList()).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=1s; end-at=2027-01-04 12:00    | false
            fixed-rate=1s; end-at=2027-01-04 11:59:59 | true
            cron=0 0 20 19 8 ? 2019                   | true
            at=2020-01-01                             | false
            cron=-                                    | false
            """)
    void onlyRecurringScheduleWithoutFutureTimeIsExpired(String keys, boolean expired) {
        assertThat(createFireTimes(keys).isExpired(START)).isEqualTo(expired);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=20s             | true  | 60
            fixed-rate=20s             | false | 50
            fixed-rate=20s; window=11s | true  | 40
            fixed-rate=20s; window=10s | true  | 60
            cron=15 * * * * *          | true  | 75
            """)
    void periodicScheduleStaysAlignedAfterGapIfItHasFired(String keys, boolean hasFired, String expected) {
        long candidate = createFireTimes(keys).getCandidateAfterGap(START, hasFired ? START : UNSET, toMillis(50));

        assertThat(formatTime(candidate)).isEqualTo(expected);
    }

    private static FireTimes createFireTimes(String keys) {
        return new FireTimes(parseDefinition(keys), CALENDARS);
    }
}
