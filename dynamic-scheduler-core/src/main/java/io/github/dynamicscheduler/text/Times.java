package io.github.dynamicscheduler.text;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Date;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses date-times from text and from the types that JDBC drivers and YAML parsers return. */
public final class Times {

    /** The latest instant allowed in a task definition. */
    public static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999Z");

    private static final int MAX_TEXT_LENGTH = 100;
    private static final Pattern COMPACT =
            Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)(?:T(\\d\\d)(\\d\\d)(\\d\\d))?(?!\\d)");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?[-/.]\\d\\d?[-/.]\\d{2,4}\\b.*");
    private static final Pattern DATE_TIME = Pattern.compile("""
            (?<year>\\d{4}) \\s*[-/.年]\\s* (?<month>\\d\\d?) \\s*[-/.月]\\s* (?<day>\\d\\d?) 日?
            (?: (?:T|,?\\s+|(?<=日)) (?<hour>\\d\\d?) : (?<minute>\\d\\d)
                (?: : (?<second>\\d\\d) (?:[.,](?<fraction>\\d{1,9}))? )?
                \\s* (?<meridiem>[AP]M)? \\s* (?<offset>Z|(?:UTC|GMT)?[-+][\\d:]+|UTC|GMT)? (?:\\[[^]]+])? )?
            """, Pattern.COMMENTS);

    private Times() {}

    /**
     * Parses to millisecond precision: an {@link Instant} if there is an offset, or else a {@link LocalDateTime}.
     *
     * @param defaultTime the time of day to use if {@code value} is only a date
     * @throws IllegalArgumentException if {@code value} is invalid; the message states the fix
     */
    public static Temporal parse(Object value, LocalTime defaultTime) {
        if (value instanceof Instant instant) {
            return instant.truncatedTo(ChronoUnit.MILLIS);
        }
        // The JDBC subclasses of Date represent local date-times, which their toString() preserves.
        Object input = value.getClass() == Date.class ? ((Date) value).toInstant() : value;
        String text = Text.normalizeWidth(input).toUpperCase(Locale.ROOT);
        Matcher time = DATE_TIME.matcher(text.length() > MAX_TEXT_LENGTH ? "" : addSeparators(text));
        if (!time.matches()) {
            throw new IllegalArgumentException((YEAR_LAST.matcher(text).matches()
                            ? "day and month can be confused when the year is not first."
                            : "it is not a date and time.")
                    + " Write it as 2027-03-01 09:00, or with an offset as 2027-03-01T09:00+08:00.");
        }
        try {
            LocalDateTime local = LocalDate.of(
                            parseGroup(time, "year"), parseGroup(time, "month"), parseGroup(time, "day"))
                    .atTime(time.group("hour") == null ? defaultTime : parseTimeOfDay(time))
                    .truncatedTo(ChronoUnit.MILLIS);
            String offset = time.group("offset");
            return offset == null ? local : local.atZone(ZoneId.of(offset)).toInstant();
        } catch (DateTimeException ex) {
            throw new IllegalArgumentException("there is no such date and time. " + ex.getMessage() + ".", ex);
        }
    }

    /** Converts a result of {@link #parse} to an instant, using {@code zone} if it has no offset. */
    public static Instant resolve(Temporal time, ZoneId zone) {
        return time instanceof LocalDateTime local ? local.atZone(zone).toInstant() : Instant.from(time);
    }

    private static String addSeparators(String text) {
        return COMPACT.matcher(text).replaceFirst(match -> match.group(4) == null ? "$1-$2-$3" : "$1-$2-$3T$4:$5:$6");
    }

    private static LocalTime parseTimeOfDay(Matcher time) {
        int hour = parseGroup(time, "hour");
        String meridiem = time.group("meridiem");
        if (meridiem != null && hour <= 12) {
            hour = hour % 12 + (meridiem.equals("PM") ? 12 : 0);
        }
        String millis = (requireNonNullElse(time.group("fraction"), "") + "000").substring(0, 3);
        return LocalTime.of(
                hour, parseGroup(time, "minute"), parseGroup(time, "second"), Integer.parseInt(millis) * 1_000_000);
    }

    private static int parseGroup(Matcher time, String group) {
        return Integer.parseInt(requireNonNullElse(time.group(group), "0"));
    }
}
