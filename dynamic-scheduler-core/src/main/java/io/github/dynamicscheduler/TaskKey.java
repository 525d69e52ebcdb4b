package io.github.dynamicscheduler;

import io.github.dynamicscheduler.text.Durations;
import io.github.dynamicscheduler.text.Text;
import java.time.Duration;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a task, each with its type and default. A constant here is all that a key needs to be parsed, validated,
 * stored and overridden, whether it comes from YAML, SQL, REST or {@link TaskDefinition#fromMap}.
 */
@SuppressWarnings("ImmutableEnumChecker") // the types and defaults are immutable
enum TaskKey {
    JOB(ValueType.NAME),
    DESCRIPTION(ValueType.TEXT),
    ENABLED(ValueType.BOOLEAN, true),
    CRON(ValueType.TEXT),
    FIXED_RATE(ValueType.POSITIVE_DURATION),
    FIXED_DELAY(ValueType.POSITIVE_DURATION),
    AT(ValueType.ofTime(LocalTime.MIN)),
    ZONE(ValueType.ZONE),
    DIALECT(ValueType.ofEnum(CronDialect.class)),
    INITIAL_DELAY(ValueType.DURATION),
    START_AT(ValueType.ofTime(LocalTime.MIN)),
    END_AT(ValueType.ofTime(LocalTime.MAX)),
    JITTER(ValueType.DURATION),
    CALENDAR(ValueType.NAME),
    SCOPE(ValueType.ofEnum(TaskScope.class), TaskScope.CLUSTER),
    RUN_ON_STARTUP(ValueType.BOOLEAN, false),
    WINDOW(ValueType.POSITIVE_DURATION),
    OVERLAP(ValueType.ofEnum(Overlap.class), Overlap.SKIP),
    MISFIRE(ValueType.ofEnum(Misfire.class), Misfire.RUN_ONCE),
    MAX_LATENESS(ValueType.POSITIVE_DURATION),
    TIMEOUT(ValueType.POSITIVE_DURATION),
    MAX_ATTEMPTS(ValueType.ofCount(1_000, "no retry"), 1),
    BACKOFF(ValueType.DURATION, Duration.ofSeconds(10)),
    ON_CRASH(ValueType.ofEnum(OnCrash.class), OnCrash.RERUN);

    private static final Map<String, TaskKey> BY_NAME = new HashMap<>();

    static {
        for (TaskKey key : values()) {
            BY_NAME.put(key.label, key);
            BY_NAME.put(Text.toRelaxedKey(key.label), key);
        }
    }

    private final String label = Text.toKebabCase(this);
    private final ValueType type;
    private final @Nullable Object defaultValue;

    TaskKey(ValueType type) {
        this(type, null);
    }

    TaskKey(ValueType type, @Nullable Object defaultValue) {
        this.type = type;
        this.defaultValue = defaultValue;
    }

    static @Nullable TaskKey findByName(String name) {
        TaskKey key = BY_NAME.get(name);
        return key != null ? key : BY_NAME.get(Text.toRelaxedKey(name));
    }

    /** Returns a value in the form of {@link TaskDefinition#toMap()}, which {@link #parseValue} accepts. */
    static Object formatValue(Object value) {
        return switch (value) {
            case Duration duration -> Durations.format(duration);
            case Enum<?> constant -> Text.toKebabCase(constant);
            case Boolean _, Integer _ -> value;
            default -> value.toString();
        };
    }

    String getLabel() {
        return label;
    }

    @Nullable
    Object getDefaultValue() {
        return defaultValue;
    }

    boolean isSchedule() {
        return Schedules.isScheduleKey(this);
    }

    Object parseValue(Object value) {
        return type.parser().apply(value);
    }

    void checkValue(String taskId, Object value) {
        if (!type.constraint().test(value)) {
            throw createException(taskId, value, type.fix());
        }
    }

    InvalidTaskException createException(String taskId, Object value, String problem) {
        return new InvalidTaskException(taskId, label, formatValue(value), problem);
    }
}
