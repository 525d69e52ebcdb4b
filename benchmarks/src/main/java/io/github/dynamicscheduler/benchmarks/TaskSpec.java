package io.github.dynamicscheduler.benchmarks;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler-independent description of a task.
 *
 * @param id the task id
 * @param cron a six-field expression that Spring and Quartz interpret identically, or null for a one-off
 * @param zone the zone of the expression
 * @param fireTime the first fire time, or {@link Instant#MAX} if the case does not use it
 */
record TaskSpec(String id, @Nullable String cron, ZoneId zone, Instant fireTime) {

    static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

    private static final List<String> DAY_FIELDS = Stream.concat(
                    Stream.of(" * * ?", " ? * MON-FRI"),
                    IntStream.rangeClosed(1, 28).mapToObj(day -> " " + day + " * ?"))
            .toList();

    static TaskSpec ofOneOff(int index, Instant fireTime) {
        return new TaskSpec("task-" + index, null, ZONE, fireTime);
    }

    static TaskSpec ofCron(int index, String cron, ZoneId zone, Instant fireTime) {
        return new TaskSpec("task-" + index, cron, zone, fireTime);
    }

    /** {@code variant} selects one of over a million distinct expressions, none of which fires within an hour. */
    static TaskSpec ofCronVariant(int index, int variant) {
        int hour = (LocalTime.now(ZONE).getHour() + 2 + variant % 22) % 24;
        int quotient = variant / 22;
        String dayFields = DAY_FIELDS.get(quotient / 3600);
        return ofCron(index, quotient / 60 % 60 + " " + quotient % 60 + " " + hour + dayFields, ZONE, Instant.MAX);
    }

    static List<TaskSpec> createList(int count, IntFunction<TaskSpec> factory) {
        return IntStream.range(0, count).mapToObj(factory).toList();
    }
}
