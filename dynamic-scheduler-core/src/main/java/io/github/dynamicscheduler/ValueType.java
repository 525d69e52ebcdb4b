package io.github.dynamicscheduler;

import io.github.dynamicscheduler.text.Durations;
import io.github.dynamicscheduler.text.Text;
import io.github.dynamicscheduler.text.Times;
import io.github.dynamicscheduler.text.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The type of a {@link TaskKey}.
 *
 * @param parser converts input to the type, or throws an {@link IllegalArgumentException} with the fix
 * @param constraint tests whether a converted value is in range
 * @param fix the message for a value that is out of range
 */
record ValueType(UnaryOperator<Object> parser, Predicate<Object> constraint, String fix) {

    private static final int MAX_TEXT_LENGTH = 4_000;
    private static final Duration MAX_DURATION = Duration.ofDays(36_525);

    static final ValueType TEXT = ofText(Text::trim);
    static final ValueType NAME = ofText(Text::normalizeName);
    static final ValueType BOOLEAN = of(Values::parseBoolean);
    static final ValueType ZONE = of(Values::parseZone);
    static final ValueType DURATION = ofDuration(Duration.ZERO);
    static final ValueType POSITIVE_DURATION = ofDuration(Duration.ofMillis(1));

    static <E extends Enum<E>> ValueType ofEnum(Class<E> type) {
        return of(value -> Values.parseEnum(type, value));
    }

    static ValueType ofCount(int max, String meaningOfOne) {
        return new ValueType(
                Values::parseInteger,
                value -> value instanceof Integer count && count >= 1 && count <= max,
                "use from 1, which means " + meaningOfOne + ", to " + max + ".");
    }

    /** A date and time, in which a date alone stands for {@code timeOfDay}. */
    static ValueType ofTime(LocalTime timeOfDay) {
        return new ValueType(
                value -> Times.parse(value, timeOfDay),
                value -> isBetween(Times.resolve((Temporal) value, ZoneOffset.UTC), Instant.EPOCH, Times.LATEST),
                "use a time in the years 1970 to 9999.");
    }

    private static ValueType ofDuration(Duration min) {
        return new ValueType(
                Durations::parse,
                value -> isBetween((Duration) value, min, MAX_DURATION),
                "use from " + Durations.format(min) + " to 100 years.");
    }

    private static ValueType ofText(UnaryOperator<String> normalizer) {
        return new ValueType(
                value -> normalizer.apply(value.toString()),
                value -> value.toString().length() <= MAX_TEXT_LENGTH,
                "use at most " + MAX_TEXT_LENGTH + " characters.");
    }

    private static ValueType of(UnaryOperator<Object> parser) {
        return new ValueType(parser, _ -> true, "");
    }

    private static <T extends Comparable<T>> boolean isBetween(T value, T min, T max) {
        return value.compareTo(min) >= 0 && value.compareTo(max) <= 0;
    }
}
