package io.github.dynamicscheduler.cron;

import static io.github.dynamicscheduler.cron.CronFixtures.getNextTimes;
import static io.github.dynamicscheduler.cron.CronFixtures.parseEpochMilli;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronExpressionTest {

    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

    // 2030-01-01 is a Tuesday.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 6 ? * 4#2           | QUARTZ | 2030-01-01 | 2030-01-09 2030-02-13
            0 0 6 ? * 4#2           | SPRING | 2030-01-01 | 2030-01-10 2030-02-14
            0 0 6 ? * WED#2         | AUTO   | 2030-01-01 | 2030-01-09 2030-02-13
            0 0 6 ? * 2L            | QUARTZ | 2030-01-01 | 2030-01-28 2030-02-25
            0 0 6 ? * 2L            | SPRING | 2030-01-01 | 2030-01-29 2030-02-26
            0 0 6 * * 3             | AUTO   | 2030-01-01 | 2030-01-02 2030-01-09
            0 0 6 ? * 3 *           | AUTO   | 2030-01-01 | 2030-01-01 2030-01-08
            0 0 6 ? * 0             | AUTO   | 2030-01-01 | 2030-01-06 2030-01-13
            0 0 6 ? * 1-7           | AUTO   | 2030-01-01 | 2030-01-01 2030-01-02
            0 0 6 ? * 7-2           | QUARTZ | 2030-01-01 | 2030-01-05 2030-01-06 2030-01-07 2030-01-12
            0 0 6 ? * 6-2           | AUTO   | 2030-01-01 | 2030-01-04 2030-01-05 2030-01-06 2030-01-07 2030-01-11
            0 0 6 ? * L             | AUTO   | 2030-01-01 | 2030-01-05 2030-01-12
            0 0 6 ? 12-1 3          | AUTO   | 2030-01-23 | 2030-01-29 2030-12-03
            0 0 6 ? * 1#1,1#3       | AUTO   | 2030-01-01 | 2030-01-07 2030-01-21
            0 0 6 ? * MON-FRI/3     | QUARTZ | 2030-01-01 | 2030-01-03 2030-01-07 2030-01-10
            0 0 6 * * SUN-TUE       | SPRING | 2030-01-01 | 2030-01-01 2030-01-06 2030-01-07
            0 6 * * SAT-SUN         | UNIX   | 2030-01-01 | 2030-01-05 2030-01-06 2030-01-12
            0 6 * * SUN-SUN         | UNIX   | 2030-01-01 | 2030-01-06 2030-01-13
            0 0 6 8-14 * THU        | AUTO   | 2030-01-01 | 2030-01-10 2030-02-14
            0 6 8-9 * THU           | AUTO   | 2030-01-01 | 2030-01-03 2030-01-08 2030-01-09 2030-01-10
            0 6 */10 * FRI          | UNIX   | 2030-01-01 | 2030-01-11 2030-02-01 2030-03-01
            0 6 13 * */7            | UNIX   | 2030-01-01 | 2030-01-13 2030-10-13
            0 0 6 5 FEB/5 ?         | QUARTZ | 2030-01-01 | 2030-02-05 2030-07-05 2030-12-05
            0 0 6 30-2 * ?          | AUTO   | 2030-02-02 | 2030-02-02 2030-03-01 2030-03-02 2030-03-30
            0 0 6 L * ?             | AUTO   | 2031-12-31 | 2031-12-31 2032-01-31 2032-02-29
            0 0 6 L-29 * *          | AUTO   | 2030-01-01 | 2030-01-02 2030-03-02 2030-04-01
            0 0 6 LW * *            | AUTO   | 2030-03-01 | 2030-03-29 2030-04-30
            0 0 6 L-2W * ?          | AUTO   | 2030-04-01 | 2030-04-29 2030-05-29
            0 0 6 1W * *            | AUTO   | 2030-05-02 | 2030-06-03 2030-07-01
            0 0 6 30W * *           | AUTO   | 2030-06-01 | 2030-06-28 2030-07-30
            0 0 6 29W 2 *           | AUTO   | 2030-01-01 | 2032-02-27 2036-02-29
            0 0 6 ? * TUE#5         | AUTO   | 2030-01-01 | 2030-01-29 2030-04-30
            0 0 6 29 2 MON          | AUTO   | 2072-03-01 | 2112-02-29
            0 0 6 2 3 ? 2040/75     | AUTO   | 2030-06-01 | 2040-03-02 2115-03-02 2190-03-02
            0 0 6 2 3 ? *           | AUTO   | 2500-06-01 | 2501-03-02
            @monthly                | UNIX   | 2030-01-02 | 2030-02-01 2030-03-01
            @Midnight               | AUTO   | 2030-01-02 | 2030-01-03 2030-01-04
            """)
    void firesOnExpectedDays(String text, Dialect dialect, String from, String days) {
        List<String> expected = List.of(days.split(" ", -1));

        assertThat(getNextTimes(
                        CronExpression.parse(text, dialect), UTC, parseEpochMilli(from + "T00:00Z"), expected.size()))
                .map(time -> time.toLocalDate().toString())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            */45 * * * * *   | UTC                 | 2030-01-01T00:00:00.5Z | 2030-01-01T00:00:45Z 2030-01-01T00:01Z
            0 */60 * * * *   | UTC                 | 2030-01-01T00:00Z      | 2030-01-01T01:00Z 2030-01-01T02:00Z
            0 0 21-3/4 * * ? | UTC                 | 2030-01-01T00:00Z      | 2030-01-01T01:00Z 2030-01-01T21:00Z
            * * * * * *      | UTC                 | 1969-12-31T23:59:58.5Z | 1969-12-31T23:59:59Z 1970-01-01T00:00Z
            0 20 2 * * *     | Europe/Paris        | 2024-03-30T12:00+01:00 | 2024-03-31T03:00+02:00 2024-04-01T02:20+02:00
            0 */20 2 * * *   | Europe/Paris        | 2024-03-30T12:00+01:00 | 2024-03-31T03:00+02:00 2024-04-01T02:00+02:00
            0 20 2 31 3 *    | Europe/Paris        | 2023-04-01T12:00+02:00 | 2024-03-31T03:00+02:00 2025-03-31T02:20+02:00
            0 20 2 * * *     | Europe/Paris        | 2024-10-26T12:00+02:00 | 2024-10-27T02:20+02:00 2024-10-28T02:20+01:00
            0 20 * * * *     | Europe/Paris        | 2024-10-27T02:00+02:00 | 2024-10-27T02:20+02:00 2024-10-27T02:20+01:00
            20 2 * * *       | Europe/Paris        | 2024-10-27T02:05+01:00 | 2024-10-28T02:20+01:00
            @hourly          | Europe/Paris        | 2024-10-27T02:00+02:00 | 2024-10-27T02:00+01:00
            0 0-1 2 27 10 ? 2024 | Europe/Paris    | 2024-10-27T02:01+02:00 | 2024-10-27T02:00+01:00 2024-10-27T02:01+01:00
            0 0 8 * * *      | Europe/Paris        | 2024-03-30T08:00+01:00 | 2024-03-31T08:00+02:00
            0 0 0 * * *      | America/Santiago    | 2022-09-10T12:00-04:00 | 2022-09-11T01:00-03:00 2022-09-12T00:00-03:00
            0 10 2 * * *     | Australia/Lord_Howe | 2022-10-01T12:00+10:30 | 2022-10-02T02:30+11:00 2022-10-03T02:10+11:00
            0 0 7 30 12 *    | Pacific/Apia        | 2011-01-01T12:00-10:00 | 2011-12-31T00:00+14:00
            """)
    void firesAtExpectedTimes(String text, ZoneId zone, String after, String times) {
        List<String> expected = List.of(times.split(" ", -1));

        assertThat(getNextTimes(
                        CronExpression.parse(text, Dialect.AUTO), zone, parseEpochMilli(after), expected.size()))
                .map(OffsetDateTime::toString)
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 0 6 31 4,6 *", "0 6 31 2 *", "0 0 6 L-29 2 ?", "0 0 6 1 * MON#2", "* * * * * ? 2029"})
    void returnsNeverWhenNoFireTimeRemains(String text) {
        assertThat(CronExpression.parse(text, Dialect.AUTO).getNextTime(parseEpochMilli("2030-01-01T00:00Z"), PARIS))
                .isEqualTo(CronExpression.NEVER);
    }

    @Test
    void singleOccurrenceFiresOnce() {
        CronExpression once = CronExpression.parse("5 4 3 2 1 ? 2031", Dialect.AUTO);

        assertThat(getNextTimes(once, PARIS, 0, 3))
                .map(OffsetDateTime::toString)
                .containsExactly("2031-01-02T03:04:05+01:00");
    }

    @Test
    void extremeTimestampsDoNotOverflow() {
        CronExpression weekly = CronExpression.parse("@weekly", Dialect.AUTO);

        assertThat(weekly.getNextTime(Long.MAX_VALUE, PARIS)).isEqualTo(CronExpression.NEVER);
        assertThat(weekly.getNextTime(Long.MAX_VALUE - 5000, PARIS)).isEqualTo(CronExpression.NEVER);
        assertThat(weekly.getNextTime(Long.MIN_VALUE, PARIS))
                .isBetween(Long.MIN_VALUE + 1, Long.MIN_VALUE + 7 * 86_400_000L);
    }
}
