package io.github.dynamicscheduler;

import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * When a task runs. Building one never throws: the registry and {@link #nextTimes} check it.
 *
 * <p>Build schedules with the factory methods and read them with the accessors. The records may gain components.
 */
public sealed interface Schedule {

    /** A cron expression in the task's zone and dialect. */
    static Schedule cron(String expression) {
        return new Cron(expression, null, null);
    }

    /** A cron expression in the given zone. */
    static Schedule cron(String expression, ZoneId zone) {
        return new Cron(expression, zone, null);
    }

    /** A cron expression in the given zone and dialect. */
    static Schedule cron(String expression, ZoneId zone, CronDialect dialect) {
        return new Cron(expression, zone, dialect);
    }

    /** At once, and then with this time from one start to the next. */
    static Schedule fixedRate(Duration period) {
        return new FixedRate(period);
    }

    /** At once, and then with this time from one run's end to the next start. */
    static Schedule fixedDelay(Duration delay) {
        return new FixedDelay(delay);
    }

    /** Once, at this time. */
    static Schedule once(Instant at) {
        return new Once(at);
    }

    /** Only on request. */
    static Schedule manual() {
        return new Manual();
    }

    /**
     * The times after a given one; fewer than asked for where the schedule ends. A rate or delay counts from that time,
     * and a cron with no zone uses the JVM's.
     *
     * @param count how many, up to 10,000
     * @throws InvalidTaskException if the schedule is invalid
     */
    default List<Instant> nextTimes(Instant after, int count) {
        Assert.isTrue(count >= 0 && count <= 10_000, "count must be from 0 to 10,000");
        Schedules.checkSchedule("", this);
        List<Instant> times = new ArrayList<>();
        long time = after.toEpochMilli();
        while (times.size() < count && (time = Schedules.getNextTime(this, time)) != Long.MAX_VALUE) {
            times.add(Instant.ofEpochMilli(time));
        }
        return List.copyOf(times);
    }

    /** Returns the task keys that state a schedule, such as {@code cron}. A task has at most one of them. */
    static List<String> getKeyNames() {
        return Stream.of(TaskKey.values())
                .filter(TaskKey::isSchedule)
                .map(TaskKey::getLabel)
                .toList();
    }

    /**
     * A cron expression.
     *
     * @param expression the text
     * @param zone its zone, or null for the task's
     * @param dialect its dialect, or null for the task's
     */
    record Cron(
            String expression,
            @Nullable ZoneId zone,
            @Nullable CronDialect dialect) implements Schedule {

        public Cron {
            expression = Text.trim(requireNonNullElse(expression, ""));
        }
    }

    /**
     * A fixed rate.
     *
     * @param period the time from one start to the next
     */
    record FixedRate(Duration period) implements Schedule {

        public FixedRate {
            period = requireNonNullElse(period, Duration.ZERO);
        }
    }

    /**
     * A fixed delay.
     *
     * @param delay the time from one run's end to the next start
     */
    record FixedDelay(Duration delay) implements Schedule {

        public FixedDelay {
            delay = requireNonNullElse(delay, Duration.ZERO);
        }
    }

    /**
     * A single time.
     *
     * @param at the time, to the millisecond
     */
    record Once(Instant at) implements Schedule {

        public Once {
            at = requireNonNullElse(at, Instant.MIN).truncatedTo(ChronoUnit.MILLIS);
        }
    }

    /** No times: the task runs on request. */
    record Manual() implements Schedule {}
}
