package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.cron.CronTimes;
import io.github.dynamicscheduler.cron.Dialect;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The times of one task: its schedule, within its bounds and calendar.
 *
 * <p>A trigger stores <em>candidates</em>, which ignore the calendar. The calendar is consulted when a candidate is due,
 * so a changed calendar applies without an update of every task.
 */
public final class FireTimes {

    private static final int MAX_DAYS_OFF = 3_660;
    private static final Optional<Boolean> WORKDAY = Optional.of(true);

    private final TaskDefinition task;
    private final @Nullable WorkCalendar calendar;

    /** The {@code task} must have its zone resolved. */
    public FireTimes(TaskDefinition task, Map<String, WorkCalendar> calendars) {
        this.task = task;
        this.calendar = task.calendar().map(calendars::get).orElse(null);
    }

    /** Whether the task is recurring, and has no time after {@code now}. */
    public boolean isExpired(long now) {
        return isRecurring() && getFirstCandidate(now, UNSET) == NEVER;
    }

    /** Returns the times of a task that is added at {@code now}, assuming that a fixed delay's runs take no time. */
    public LongStream streamTimes(long now) {
        return LongStream.iterate(
                skipDaysOff(getFirstCandidate(now, UNSET)),
                time -> time != NEVER,
                time -> skipDaysOff(getCandidateFrom(time, time + 1)));
    }

    boolean isRecurring() {
        return switch (task.schedule()) {
            case Schedule.Cron _, Schedule.FixedRate _, Schedule.FixedDelay _ -> true;
            case Schedule.Once _, Schedule.Manual _ -> false;
        };
    }

    /** Whether the times are a fixed duration apart, instead of following the wall clock. */
    boolean isPeriodic() {
        return switch (task.schedule()) {
            case Schedule.FixedRate _, Schedule.FixedDelay _ -> true;
            case Schedule.Cron _, Schedule.Once _, Schedule.Manual _ -> false;
        };
    }

    /** Returns the first candidate of a schedule that applies from {@code now}. It is in the past for an open window. */
    long getFirstCandidate(long now, long lastTime) {
        long start = toMillis(task.startAt(), UNSET + 1);
        long delay = toMillis(task.initialDelay());
        long lowerBound = Math.max(start, lastTime + 1);
        long earliest = Math.max(lowerBound, now + delay);
        long earliestOpen = delay > 0 ? earliest : Math.max(lowerBound, now - toMillis(task.window()) + 1);
        return switch (task.schedule()) {
            case Schedule.Cron _ -> getCandidateFrom(NEVER, earliestOpen);
            case Schedule.FixedRate _
            when task.startAt().isPresent() -> getCandidateFrom(start, Math.min(earliest, earliestOpen));
            case Schedule.FixedRate _, Schedule.FixedDelay _ -> limitToEnd(earliest);
            case Schedule.Once(Instant at) -> at.toEpochMilli() == lastTime ? NEVER : at.toEpochMilli();
            case Schedule.Manual _ -> NEVER;
        };
    }

    /** Returns the first candidate at or after {@code from}. A rate or delay stays aligned with {@code anchor}. */
    long getCandidateFrom(long anchor, long from) {
        long candidate = switch (task.schedule()) {
            case Schedule.Cron cron -> {
                Dialect dialect = Dialect.valueOf(
                        requireNonNullElse(cron.dialect(), CronDialect.AUTO).name());
                yield CronTimes.getNextTime(cron.expression(), dialect, getZone(), from - 1);
            }
            case Schedule.FixedRate(Duration period) -> alignToPeriod(anchor, from, period);
            case Schedule.FixedDelay(Duration delay) -> alignToPeriod(anchor, from, delay);
            case Schedule.Once(Instant at) -> at.toEpochMilli() >= from ? at.toEpochMilli() : NEVER;
            case Schedule.Manual _ -> NEVER;
        };
        return limitToEnd(candidate);
    }

    /** Returns the candidate that follows {@code time}. A fixed delay has none until its run has ended. */
    long getCandidateAfter(long time) {
        return task.schedule() instanceof Schedule.FixedDelay ? NEVER : getCandidateFrom(time, time + 1);
    }

    /** Returns the first candidate on a later day than that of {@code time}. */
    long getCandidateOnLaterDay(long anchor, long time) {
        long midnight =
                toDate(time).plusDays(1).atStartOfDay(getZone()).toInstant().toEpochMilli();
        return task.schedule() instanceof Schedule.FixedDelay
                ? limitToEnd(midnight)
                : getCandidateFrom(anchor, midnight);
    }

    /** Returns the next candidate after a period whose times do not run. A rate or delay that has run stays aligned. */
    long getCandidateAfterGap(long anchor, long lastTime, long now) {
        return !isPeriodic() || lastTime == UNSET
                ? getFirstCandidate(now, lastTime)
                : getCandidateFrom(anchor, Math.max(lastTime + 1, now - toMillis(task.window()) + 1));
    }

    /** Returns {@code candidate}, or the first one after it that is on a working day. */
    long skipDaysOff(long candidate) {
        for (int i = 0;
                calendar != null && candidate != NEVER && !isWorkday(candidate).orElse(true);
                i++) {
            candidate = i == MAX_DAYS_OFF ? NEVER : getCandidateOnLaterDay(candidate, candidate);
        }
        return candidate;
    }

    /** Returns the last time from {@code first} to {@code limit}, by binary search. */
    long getLastTime(long first, long limit) {
        long last = first;
        for (long high = limit; last < high; ) {
            long middle = last + (high - last + 1) / 2;
            long found = skipDaysOff(getCandidateFrom(first, middle));
            if (found <= high) {
                last = found;
            } else {
                high = middle - 1;
            }
        }
        return last;
    }

    /** Returns nothing if the calendar is missing or throws, which must not fail the other tasks of a batch. */
    Optional<Boolean> isWorkday(long time) {
        if (calendar == null) {
            return task.calendar().isPresent() ? Optional.empty() : WORKDAY;
        }
        try {
            return Optional.of(calendar.isWorkday(toDate(time)));
        } catch (RuntimeException _) {
            return Optional.empty();
        }
    }

    /** Returns the end of the window that opens at {@code time}, or {@code NEVER} if the task has no window. */
    long getWindowEnd(long time) {
        long window = toMillis(task.window());
        return window == 0 ? NEVER : time + window;
    }

    long limitToEnd(long time) {
        return time <= toMillis(task.endAt(), NEVER) ? time : NEVER;
    }

    private LocalDate toDate(long time) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(time), getZone());
    }

    private ZoneId getZone() {
        return task.zone().orElseThrow();
    }

    private static long alignToPeriod(long anchor, long from, Duration period) {
        return from <= anchor ? anchor : from + Math.floorMod(anchor - from, period.toMillis());
    }

    private static long toMillis(Optional<Instant> time, long defaultValue) {
        return time.isPresent() ? time.get().toEpochMilli() : defaultValue;
    }

    private static long toMillis(Optional<Duration> duration) {
        return duration.isPresent() ? duration.get().toMillis() : 0;
    }
}
