package io.github.dynamicscheduler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.cron.CronTimes;
import io.github.dynamicscheduler.cron.Dialect;
import io.github.dynamicscheduler.cron.InvalidCronException;
import io.github.dynamicscheduler.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Converts each kind of {@link Schedule} from and to its task key, validates it, and previews its times. */
final class Schedules {

    private static final Map<TaskKey, Function<Object, Schedule>> FACTORIES = new EnumMap<>(Map.of(
            TaskKey.CRON,
                    text -> Text.normalizeWidth(text).equals("-") ? Schedule.manual() : Schedule.cron((String) text),
            TaskKey.FIXED_RATE, period -> Schedule.fixedRate((Duration) period),
            TaskKey.FIXED_DELAY, delay -> Schedule.fixedDelay((Duration) delay),
            TaskKey.AT, time -> Schedule.once((Instant) time)));

    private Schedules() {}

    static boolean isScheduleKey(TaskKey key) {
        return FACTORIES.containsKey(key);
    }

    static Schedule fromKey(TaskKey key, Object value) {
        return requireNonNull(FACTORIES.get(key)).apply(value);
    }

    /** Passes the schedule's key and value to {@code action}. A manual schedule has no key. */
    static void visitKey(Schedule schedule, BiConsumer<TaskKey, Object> action) {
        switch (schedule) {
            case Schedule.Cron cron -> action.accept(TaskKey.CRON, cron.expression());
            case Schedule.FixedRate(Duration period) -> action.accept(TaskKey.FIXED_RATE, period);
            case Schedule.FixedDelay(Duration delay) -> action.accept(TaskKey.FIXED_DELAY, delay);
            case Schedule.Once(Instant at) -> action.accept(TaskKey.AT, at);
            case Schedule.Manual _ -> {}
        }
    }

    static void checkSchedule(String taskId, Schedule schedule) {
        if (!(schedule instanceof Schedule.Cron cron)) {
            visitKey(schedule, (key, value) -> key.checkValue(taskId, value));
            return;
        }
        try {
            if (!CronTimes.hasMatch(cron.expression(), getDialect(cron), getZone(cron))) {
                throw TaskKey.CRON.createException(
                        taskId, cron.expression(), "no date matches it. Check the day against the month.");
            }
        } catch (InvalidCronException ex) {
            throw TaskKey.CRON.createException(taskId, cron.expression(), String.valueOf(ex.getMessage()));
        }
    }

    /** Returns a valid schedule's first time after {@code after}, or {@link Long#MAX_VALUE} if it has none. */
    static long getNextTime(Schedule schedule, long after) {
        return switch (schedule) {
            case Schedule.Cron cron -> CronTimes.getNextTime(cron.expression(), getDialect(cron), getZone(cron), after);
            case Schedule.FixedRate(Duration period) -> after + period.toMillis();
            case Schedule.FixedDelay(Duration delay) -> after + delay.toMillis();
            case Schedule.Once(Instant at) -> at.toEpochMilli() > after ? at.toEpochMilli() : Long.MAX_VALUE;
            case Schedule.Manual _ -> Long.MAX_VALUE;
        };
    }

    private static Dialect getDialect(Schedule.Cron cron) {
        return Dialect.valueOf(
                requireNonNullElse(cron.dialect(), CronDialect.AUTO).name());
    }

    private static ZoneId getZone(Schedule.Cron cron) {
        return cron.zone() != null ? cron.zone() : ZoneId.systemDefault();
    }
}
