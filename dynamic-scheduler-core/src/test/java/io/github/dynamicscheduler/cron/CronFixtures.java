package io.github.dynamicscheduler.cron;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

final class CronFixtures {

    private CronFixtures() {}

    static long parseEpochMilli(String dateTimeWithOffset) {
        return OffsetDateTime.parse(dateTimeWithOffset).toInstant().toEpochMilli();
    }

    /** Returns the next {@code count} fire times, or fewer if the schedule ends. */
    static List<OffsetDateTime> getNextTimes(CronExpression cron, ZoneId zone, long after, int count) {
        List<OffsetDateTime> times = new ArrayList<>();
        long time = cron.getNextTime(after, zone);
        while (time != CronExpression.NEVER && times.size() < count) {
            times.add(Instant.ofEpochMilli(time).atZone(zone).toOffsetDateTime());
            time = cron.getNextTime(time, zone);
        }
        return times;
    }

    static String pickRandom(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
