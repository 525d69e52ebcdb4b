package io.github.dynamicscheduler.text;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** Parses scalar values. Invalid input causes an {@link IllegalArgumentException} whose message states the fix. */
public final class Values {

    private static final Set<String> TRUE_VALUES = Set.of("true", "t", "yes", "y", "on", "1", "1.0", "是");
    private static final Set<String> FALSE_VALUES = Set.of("false", "f", "no", "n", "off", "0", "0.0", "否");
    private static final Pattern INTEGER = Pattern.compile("([-+]?\\d{1,9})(\\.0*)?");

    private Values() {}

    /** Parses a boolean. Numbers other than 0 and 1 are rejected, since tables use them for either value. */
    public static boolean parseBoolean(Object value) {
        if (value instanceof Boolean flag) {
            return flag;
        }
        String key = Text.normalizeWidth(value).toLowerCase(Locale.ROOT);
        if (TRUE_VALUES.contains(key) || FALSE_VALUES.contains(key)) {
            return TRUE_VALUES.contains(key);
        }
        throw new IllegalArgumentException("use true or false (or 1 or 0). In SQL, select a condition: status = 1.");
    }

    /** Parses an integer of at most nine digits. */
    public static int parseInteger(Object value) {
        Matcher number = INTEGER.matcher(Text.normalizeWidth(value));
        Assert.isTrue(number.matches(), "use an integer, such as 3.");
        return Integer.parseInt(number.group(1));
    }

    /** Parses an enum constant, ignoring case and separators. */
    public static <E extends Enum<E>> E parseEnum(Class<E> type, Object value) {
        if (type.isInstance(value)) {
            return type.cast(value);
        }
        String key = Text.toRelaxedKey(value);
        return Stream.of(type.getEnumConstants())
                .filter(constant -> constant.name().replace("_", "").equalsIgnoreCase(key))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(Stream.of(type.getEnumConstants())
                        .map(Text::toKebabCase)
                        .collect(Collectors.joining(", ", "use one of: ", "."))));
    }

    /** Parses a time zone, ignoring case. */
    public static ZoneId parseZone(Object value) {
        if (value instanceof ZoneId zone) {
            return zone;
        }
        String text = Text.normalizeWidth(value);
        try {
            return ZoneId.of(text);
        } catch (DateTimeException ex) {
            return parseRelaxedZone(Text.toSingleLine(text));
        }
    }

    private static ZoneId parseRelaxedZone(String text) {
        Set<String> regions = ZoneId.getAvailableZoneIds();
        String normalized = text.replaceAll("\\s*([-+/])\\s*", "$1").replace(' ', '_');
        try {
            return ZoneId.of(regions.stream()
                    .filter(normalized::equalsIgnoreCase)
                    .findFirst()
                    .orElse(normalized.toUpperCase(Locale.ROOT)));
        } catch (DateTimeException ex) {
            // Abbreviations such as CST are within edit distance 1 of other zones, so only a region gets a suggestion.
            Optional<String> nearest =
                    text.contains("/") ? NameSuggestions.findNearest(text, regions) : Optional.empty();
            throw new IllegalArgumentException(
                    "there is no such time zone. "
                            + nearest.map(id -> "Did you mean '" + id + "'?")
                                    .orElse("Use a region such as Asia/Shanghai, or an offset such as +08:00."),
                    ex);
        }
    }
}
