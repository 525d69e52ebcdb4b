package io.github.dynamicscheduler.cron;

import java.time.ZoneId;

/** A parsed cron expression. Immutable and thread-safe. */
public final class CronExpression {

    /** Returned by {@link #getNextTime} when no fire time remains. */
    public static final long NEVER = Long.MAX_VALUE;

    private static final long MAX_EPOCH_SECOND = Long.MAX_VALUE / 1000;

    // Offsets lie within 18 hours of UTC, so no offset transition moves a local time this far.
    private static final long MAX_OFFSET_SHIFT_SECONDS = 2 * 86_400;

    private final TimePattern times;
    private final DatePattern dates;
    private final boolean repeatsInOverlap;

    CronExpression(TimePattern times, DatePattern dates, boolean repeatsInOverlap) {
        this.times = times;
        this.dates = dates;
        this.repeatsInOverlap = repeatsInOverlap;
    }

    /**
     * Parses an expression of at most 1,000 characters. One that never fires, such as February 30, is valid.
     *
     * @throws InvalidCronException if the dialect does not accept the text
     */
    public static CronExpression parse(String text, Dialect dialect) {
        return CronParser.parse(text, dialect);
    }

    /**
     * Returns the first fire time strictly after {@code afterEpochMilli}, in epoch milliseconds, or {@link #NEVER}.
     *
     * <p>Local times in a daylight saving gap fire once, at the end of the gap. Local times in an overlap fire at the
     * earlier offset, and at the later one too if the second, minute or hour field has a wildcard, range or step.
     */
    public long getNextTime(long afterEpochMilli, ZoneId zone) {
        long from = Math.floorDiv(afterEpochMilli, 1000) + 1;
        while (from <= MAX_EPOCH_SECOND) {
            OffsetSpan span = OffsetSpan.of(zone, from);
            long match = findFirstLocalMatch(span.getFirstLocalSecond(from, repeatsInOverlap));
            // Near this span's end, the next span may repeat local times that the search has already passed.
            boolean nearEnd = from + MAX_OFFSET_SHIFT_SECONDS >= span.end();
            if (match == NEVER) {
                if (!nearEnd) {
                    return NEVER;
                }
                from = span.end();
                continue;
            }
            // A match inside a gap maps to an instant before the span, and so moves to the span's start.
            long second = Math.max(match - span.offset(), from);
            if (second < span.end()) {
                return second <= MAX_EPOCH_SECOND ? second * 1000 : NEVER;
            }
            from = nearEnd ? span.end() : Math.max(span.end(), second - MAX_OFFSET_SHIFT_SECONDS);
        }
        return NEVER;
    }

    private long findFirstLocalMatch(long localSecond) {
        long day = Math.floorDiv(localSecond, 86_400);
        int time = times.findFirstSecond((int) (localSecond - day * 86_400));
        long match = dates.findFirstDay(time == TimePattern.NONE ? day + 1 : day);
        if (match == DatePattern.NONE) {
            return NEVER;
        }
        return match * 86_400 + (match == day ? time : times.getFirstSecond());
    }
}
