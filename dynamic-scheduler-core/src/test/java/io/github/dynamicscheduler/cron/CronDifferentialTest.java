package io.github.dynamicscheduler.cron;

import static io.github.dynamicscheduler.cron.CronFixtures.pickRandom;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.text.ParseException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

/**
 * Compares with Spring and Quartz in UTC. The generated text avoids their known bugs: {@code W} and {@code L-n} at
 * the edge of a month, {@code #5}, steps on names, and in Quartz any {@code W}, which can lose some of the
 * day's times.
 */
class CronDifferentialTest {

    private static final long START_OF_2020_MILLIS = CronFixtures.parseEpochMilli("2020-01-01T00:00Z");
    private static final long TWENTY_YEARS_MILLIS = 20 * 365 * 86_400_000L;

    private final Random random = new Random(7);

    @Test
    void matchesSpring() {
        for (int i = 0; i < 2000; i++) {
            String days = switch (random.nextInt(3)) {
                case 0 ->
                    generateDayOfMonth(false) + " " + generateField(1, 12, false) + " " + pickRandom(random, "*", "?");
                case 1 ->
                    pickRandom(random, "*", "?") + " " + generateField(1, 12, false) + " "
                            + generateDayOfWeek(0, false);
                default -> generateField(1, 28, false) + " * " + generateField(0, 7, false);
            };
            compareWithSpring(generateTimeFields(false) + " " + days);
        }
    }

    @Test
    void matchesSpringForEveryWeekdayRange() {
        List<String> days = List.of("0 1 2 3 4 5 6 7 SUN MON TUE WED THU FRI SAT".split(" ", -1));
        for (String first : days) {
            for (String last : days) {
                for (String step : List.of("", "/2", "/3")) {
                    String text = "0 0 6 * * " + first + "-" + last + step;
                    if (org.springframework.scheduling.support.CronExpression.isValidExpression(text)) {
                        compareWithSpring(text);
                    } else {
                        assertThat(tryGetNextTimes(text, Dialect.SPRING))
                                .as(text)
                                .isEmpty();
                    }
                }
            }
        }
    }

    private void compareWithSpring(String text) {
        var spring = org.springframework.scheduling.support.CronExpression.parse(text);
        compareWithReference(text, Dialect.SPRING, after -> {
            ZonedDateTime next = spring.next(Instant.ofEpochMilli(after).atZone(UTC));
            return next == null ? CronExpression.NEVER : next.toInstant().toEpochMilli();
        });
    }

    @Test
    @SuppressWarnings("JavaUtilDate") // Quartz's API requires Date.
    void matchesQuartz() throws ParseException {
        for (int i = 0; i < 2000; i++) {
            String days = random.nextBoolean()
                    ? generateDayOfMonth(true) + " " + generateField(1, 12, true) + " ?"
                    : "? " + generateField(1, 12, true) + " " + generateDayOfWeek(1, true);
            String text = generateTimeFields(true) + " " + days
                    + pickRandom(random, "", "", " *", " 2025-2035", " 2021,2033", " 2020-2060/3");
            var quartz = new org.quartz.CronExpression(text);
            quartz.setTimeZone(TimeZone.getTimeZone(UTC));
            compareWithReference(text, Dialect.QUARTZ, after -> {
                Date next = quartz.getTimeAfter(new Date(after));
                return next == null ? CronExpression.NEVER : next.getTime();
            });
        }
    }

    @Test
    void autoDialectAcceptsOnlyUnambiguousExpressions() {
        for (int i = 0; i < 2000; i++) {
            String text = "0 " + pickRandom(random, "0", "0", "0", "0/60", "/59") + " 6 "
                    + pickRandom(random, "?", "?", "?", "*") + " * "
                    + pickRandom(random, generateDayOfWeek(0, true), "SUN-SUN", "MON/2", "L", "?", "1L,2", "1#1,2#2");
            Optional<List<OffsetDateTime>> spring = tryGetNextTimes(text, Dialect.SPRING);
            Optional<List<OffsetDateTime>> quartz = tryGetNextTimes(text, Dialect.QUARTZ);
            boolean conflict = spring.isPresent() && quartz.isPresent() && !spring.equals(quartz);

            assertThat(tryGetNextTimes(text, Dialect.AUTO))
                    .as(text)
                    .isEqualTo(conflict ? Optional.empty() : spring.or(() -> quartz));
        }
    }

    private static Optional<List<OffsetDateTime>> tryGetNextTimes(String text, Dialect dialect) {
        try {
            return Optional.of(
                    CronFixtures.getNextTimes(CronExpression.parse(text, dialect), UTC, START_OF_2020_MILLIS, 40));
        } catch (InvalidCronException _) {
            return Optional.empty();
        }
    }

    private void compareWithReference(String text, Dialect dialect, LongUnaryOperator reference) {
        CronExpression cron = CronExpression.parse(text, dialect);
        for (int i = 0; i < 3; i++) {
            long after = START_OF_2020_MILLIS + random.nextLong(TWENTY_YEARS_MILLIS);
            for (int step = 0; step < 3 && after != CronExpression.NEVER; step++) {
                long next = cron.getNextTime(after, UTC);
                assertThat(next)
                        .as("%s after %s", text, Instant.ofEpochMilli(after))
                        .isEqualTo(reference.applyAsLong(after));
                after = next;
            }
        }
    }

    private String generateTimeFields(boolean wrap) {
        return generateField(0, 59, wrap) + " " + generateField(0, 59, wrap) + " " + generateField(0, 23, wrap);
    }

    private String generateDayOfMonth(boolean quartz) {
        return random.nextBoolean()
                ? generateField(1, 31, quartz)
                : pickRandom(
                        random,
                        "L",
                        quartz ? "L" : "LW",
                        "L-" + generateInt(1, 27),
                        quartz ? "1,L" : generateInt(1, 27) + "W");
    }

    private String generateDayOfWeek(int min, boolean wrap) {
        return random.nextBoolean()
                ? generateField(min, 7, wrap)
                : pickRandom(
                        random,
                        generateInt(min, 7) + "L",
                        generateInt(min, 7) + "#" + generateInt(1, 4),
                        "MON-FRI",
                        "SAT,SUN");
    }

    private String generateField(int min, int max, boolean wrap) {
        int first = generateInt(min, max);
        String range = first + "-" + generateInt(wrap ? min : first, max);
        String step = "/" + generateInt(1, Math.min(max, 7));
        return pickRandom(
                random,
                "*",
                "*" + step,
                "" + first,
                first + step,
                range,
                range + step,
                range + "," + generateInt(min, max));
    }

    private int generateInt(int min, int max) {
        return random.nextInt(min, max + 1);
    }
}
