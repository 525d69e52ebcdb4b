package io.github.dynamicscheduler.cron;

import static io.github.dynamicscheduler.cron.CronFixtures.pickRandom;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares {@code getNextTime} with a minute-by-minute search around real offset transitions. */
class CronClockChangeTest {

    private static final long MINUTE_MILLIS = 60_000;
    private static final long DAY_MILLIS = 1440 * MINUTE_MILLIS;

    private record GeneratedField(String text, Predicate<Integer> matcher, boolean interval) {}

    @ParameterizedTest
    @CsvSource({
        "America/New_York, 2020", "Europe/Dublin, 2045", "Australia/Lord_Howe, 2020", "America/Sao_Paulo, 2012",
        "America/Havana, 2018", "Africa/Cairo, 2010", "Africa/Casablanca, 2018", "Antarctica/Troll, 2020",
        "Pacific/Chatham, 2020", "Pacific/Apia, 2011", "Pacific/Kwajalein, 1969", "America/St_Johns, 2005"
    })
    void matchesBruteForceSearchAroundOffsetTransitions(ZoneId zone, int fromYear) {
        Random random = new Random(zone.getId().hashCode());
        ZoneOffsetTransition transition = zone.getRules().nextTransition(Instant.parse(fromYear + "-01-01T00:00:00Z"));
        for (int transitionCount = 0; transitionCount < 4 && transition != null; transitionCount++) {
            for (int i = 0; i < 25; i++) {
                assertMatchesBruteForce(zone, transition, random);
            }
            transition = zone.getRules().nextTransition(transition.getInstant());
        }
    }

    private static void assertMatchesBruteForce(ZoneId zone, ZoneOffsetTransition transition, Random random) {
        LocalDateTime nearbyTime = transition.getDateTimeBefore().plusMinutes(random.nextInt(-90, 90));
        GeneratedField minute = generateField(nearbyTime.getMinute(), 60, random);
        GeneratedField hour = generateField(nearbyTime.getHour(), 24, random);
        String date = pickRandom(
                random,
                "* * ?",
                nearbyTime.getDayOfMonth() + " " + nearbyTime.getMonthValue() + " ? " + nearbyTime.getYear());
        boolean singleDate = !date.startsWith("*") && nearbyTime.getYear() >= 1970;
        String text = "0 " + minute.text + " " + hour.text + " " + (singleDate ? date : "* * ?");
        Predicate<LocalDateTime> matches = local -> minute.matcher.test(local.getMinute())
                && hour.matcher.test(local.getHour())
                && (!singleDate || local.toLocalDate().equals(nearbyTime.toLocalDate()));

        long transitionMillis = transition.getInstant().toEpochMilli();
        NavigableSet<Long> fireTimes = findFireTimesByBruteForce(
                zone,
                transitionMillis - 2 * DAY_MILLIS,
                transitionMillis + 3 * DAY_MILLIS,
                matches,
                minute.interval || hour.interval);
        CronExpression cron = CronExpression.parse(text, Dialect.AUTO);
        for (int i = 0; i < 40; i++) {
            long radiusMinutes = i < 30 ? 150 : 1440;
            long after = transitionMillis
                    + random.nextLong(-radiusMinutes, radiusMinutes) * MINUTE_MILLIS
                    - random.nextInt(2);
            if (i == 0) {
                after = singleDate ? transitionMillis - 700 * DAY_MILLIS : transitionMillis - 1;
            }
            Long expected = fireTimes.higher(after);
            assertThat(cron.getNextTime(after, zone))
                    .as("%s after %s", text, Instant.ofEpochMilli(after))
                    .isEqualTo(expected == null ? CronExpression.NEVER : expected);
        }
    }

    /** A matching local minute fires when first reached or skipped, and again in an overlap if {@code interval}. */
    private static NavigableSet<Long> findFireTimesByBruteForce(
            ZoneId zone, long from, long to, Predicate<LocalDateTime> matches, boolean interval) {
        NavigableSet<Long> fireTimes = new TreeSet<>();
        LocalDateTime latestLocalTime = LocalDateTime.ofInstant(Instant.ofEpochMilli(from), zone);
        for (long time = from + MINUTE_MILLIS; time <= to; time += MINUTE_MILLIS) {
            LocalDateTime local = LocalDateTime.ofInstant(Instant.ofEpochMilli(time), zone);
            boolean due = interval && matches.test(local);
            while (latestLocalTime.isBefore(local)) {
                latestLocalTime = latestLocalTime.plusMinutes(1);
                due |= matches.test(latestLocalTime);
            }
            if (due) {
                fireTimes.add(time);
            }
        }
        return fireTimes;
    }

    private static GeneratedField generateField(int value, int valueCount, Random random) {
        int other = random.nextInt(value, valueCount);
        int step = random.nextInt(2, valueCount / 2);
        return switch (random.nextInt(7)) {
            case 0 -> new GeneratedField("*", n -> true, true);
            case 1 -> new GeneratedField("*/" + step, n -> n % step == 0, true);
            case 2 -> new GeneratedField(value + "-" + other, n -> n >= value && n <= other, true);
            case 3 -> new GeneratedField(value + "," + other, n -> n == value || n == other, false);
            default -> new GeneratedField("" + value, n -> n == value, false);
        };
    }
}
