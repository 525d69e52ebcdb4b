package io.github.dynamicscheduler.boot.jobs;

import io.github.dynamicscheduler.text.Durations;
import io.github.dynamicscheduler.text.Text;
import io.github.dynamicscheduler.text.Times;
import io.github.dynamicscheduler.text.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.format.annotation.DateTimeFormat;

/** Converts a param's text to an argument, with the parsers of task keys or else Boot's conversion service. */
final class ParamConverter {

    private static final TypeDescriptor STRING_TYPE = TypeDescriptor.valueOf(String.class);

    private static final Map<Class<?>, BiFunction<String, ZoneId, Object>> PARSERS = Map.of(
            Boolean.class, (text, _) -> Values.parseBoolean(text),
            Duration.class, (text, _) -> Durations.parse(text),
            ZoneId.class, (text, _) -> Values.parseZone(text),
            Instant.class, (text, zone) -> parseDateTime(text, zone).toInstant(),
            LocalDate.class, (text, zone) -> parseDateTime(text, zone).toLocalDate(),
            LocalDateTime.class, (text, zone) -> parseDateTime(text, zone).toLocalDateTime(),
            LocalTime.class,
                    (text, _) ->
                            parseDateTime("2000-01-01 " + text, ZoneOffset.UTC).toLocalTime());

    private ParamConverter() {}

    static boolean supports(TypeDescriptor type) {
        return type.getType() == String.class
                || PARSERS.containsKey(type.getObjectType())
                || ApplicationConversionService.getSharedInstance().canConvert(STRING_TYPE, type);
    }

    /** Returns text unchanged for a {@code String}. For any other type, blank text converts to null. */
    static @Nullable Object convert(String text, TypeDescriptor type, ZoneId zone) {
        Class<?> target = type.getObjectType();
        if (target.isInstance(text)) {
            return text;
        }
        String trimmed =
                target.isEnum() || Number.class.isAssignableFrom(target) ? Text.normalizeWidth(text) : Text.trim(text);
        if (trimmed.isEmpty()) {
            return null;
        }
        BiFunction<String, ZoneId, Object> parser = PARSERS.get(target);
        if (parser != null && type.getAnnotation(DateTimeFormat.class) == null) {
            return parser.apply(trimmed, zone);
        }
        // A DECIMAL column yields 3.00 for an integer.
        boolean integral = target == Integer.class || target == Long.class;
        return ApplicationConversionService.getSharedInstance()
                .convert(integral ? trimmed.replaceFirst("\\.0+$", "") : trimmed, STRING_TYPE, type);
    }

    static String describeType(TypeDescriptor type) {
        Class<?> target = type.getObjectType();
        if (target.isEnum()) {
            return "one of " + Arrays.toString(target.getEnumConstants());
        }
        return target == Duration.class
                ? "a duration with a unit"
                : "a value of type " + type.getType().getSimpleName();
    }

    private static ZonedDateTime parseDateTime(String text, ZoneId zone) {
        return Times.resolve(Times.parse(text, LocalTime.MIN), zone).atZone(zone);
    }
}
