package io.github.dynamicscheduler.text;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses and formats durations such as {@code 30s}, {@code 1h 30m}, {@code 5 minutes} and {@code PT5M}. */
public final class Durations {

    private static final int MAX_TEXT_LENGTH = 100;
    private static final Pattern COMPONENT = Pattern.compile("\\G\\s*(\\d+(?:\\.\\d+)?)\\s*([^\\d\\s]+)");
    private static final Map<Duration, String> UNIT_ALIASES = Map.of(
            Duration.ofDays(7), "w week weeks 周",
            Duration.ofDays(1), "d day days 天",
            Duration.ofHours(1), "h hr hrs hour hours 小时",
            Duration.ofMinutes(1), "m min mins minute minutes 分 分钟",
            Duration.ofSeconds(1), "s sec secs second seconds 秒",
            Duration.ofMillis(1), "ms milli millis millisecond milliseconds 毫秒",
            Duration.ofNanos(1000), "us micros microsecond microseconds",
            Duration.ofNanos(1), "ns nanos nanosecond nanoseconds");
    private static final Map<String, Duration> UNITS = new HashMap<>();

    static {
        UNIT_ALIASES.forEach((unit, aliases) -> List.of(aliases.split(" ")).forEach(alias -> UNITS.put(alias, unit)));
    }

    private Durations() {}

    /**
     * Parses {@code value}, which is a {@link Duration} or text.
     *
     * @throws IllegalArgumentException if {@code value} is invalid; the message states the fix
     */
    public static Duration parse(Object value) {
        if (value instanceof Duration duration) {
            return duration;
        }
        String text = Text.normalizeWidth(value).toLowerCase(Locale.ROOT);
        if (text.isEmpty() || text.length() > MAX_TEXT_LENGTH) {
            throw createParseException();
        }
        try {
            return text.startsWith("-") ? parseUnsigned(text.substring(1)).negated() : parseUnsigned(text);
        } catch (DateTimeException ex) {
            throw createParseException();
        } catch (ArithmeticException ex) {
            throw new IllegalArgumentException("it is too long. Use at most 100 years.", ex);
        }
    }

    /** Returns the shortest text that parses to {@code duration}. */
    public static String format(Duration duration) {
        long seconds = duration.toSeconds();
        if (duration.isNegative() || duration.toNanosPart() % 1_000_000 != 0 || seconds > Integer.MAX_VALUE) {
            return duration.toString();
        }
        if (duration.toNanosPart() != 0) {
            return duration.toMillis() + "ms";
        }
        if (seconds == 0 || seconds % 60 != 0) {
            return seconds + "s";
        }
        if (seconds % 3600 != 0) {
            return duration.toMinutes() + "m";
        }
        return seconds % 86_400 != 0 ? duration.toHours() + "h" : duration.toDays() + "d";
    }

    private static Duration parseUnsigned(String text) {
        if (text.startsWith("p")) {
            return Duration.parse(text);
        }
        Duration sum = Duration.ZERO;
        int end = -1;
        for (Matcher component = COMPONENT.matcher(text); component.find(); end = component.end()) {
            Duration unit = UNITS.get(component.group(2));
            if (unit == null) {
                throw createParseException();
            }
            BigDecimal nanos = new BigDecimal(component.group(1)).multiply(BigDecimal.valueOf(unit.toNanos()));
            sum = sum.plusNanos(nanos.toBigInteger().longValueExact());
        }
        if (end != text.length()) {
            throw createParseException();
        }
        return sum;
    }

    private static IllegalArgumentException createParseException() {
        return new IllegalArgumentException(
                "a duration needs a number and a unit (ms, s, m, h or d). Write it as 30s, 1h 30m or PT5M.");
    }
}
