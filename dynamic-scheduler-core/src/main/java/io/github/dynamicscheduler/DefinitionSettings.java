package io.github.dynamicscheduler;

import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The optional keys of a definition that differ from their defaults. They are a separate object so that tasks
 * with none share one instance.
 */
record DefinitionSettings(
        @Nullable ZoneId zone,
        @Nullable CronDialect dialect,
        Map<TaskKey, Object> values,
        List<ValidationError> errors) {

    static final DefinitionSettings EMPTY = new DefinitionSettings(null, null, Map.of(), List.of());

    static DefinitionSettings of(Map<TaskKey, Object> given, List<ValidationError> errors) {
        Map<TaskKey, Object> values = new EnumMap<>(TaskKey.class);
        given.forEach(
                (key, value) -> values.compute(key, (_, _) -> value.equals(key.getDefaultValue()) ? null : value));
        ZoneId zone = (ZoneId) values.remove(TaskKey.ZONE);
        CronDialect dialect = (CronDialect) values.remove(TaskKey.DIALECT);
        return create(zone, dialect, Map.copyOf(values), List.copyOf(errors));
    }

    @Nullable
    Object get(TaskKey key) {
        return values.isEmpty() ? null : values.get(key);
    }

    /** Sets {@code key}, or for null unsets it, and discards its errors. */
    DefinitionSettings with(TaskKey key, @Nullable Object value) {
        if (value == null && values.isEmpty() && errors.isEmpty() && key != TaskKey.ZONE && key != TaskKey.DIALECT) {
            return this;
        }
        Map<TaskKey, Object> changed = new HashMap<>(values);
        changed.compute(TaskKey.ZONE, (_, _) -> zone);
        changed.compute(TaskKey.DIALECT, (_, _) -> dialect);
        changed.compute(key, (_, _) -> value);
        return of(
                changed, errors.stream().filter(error -> !error.appliesTo(key)).toList());
    }

    DefinitionSettings with(@Nullable ZoneId zone, @Nullable CronDialect dialect) {
        return create(zone, dialect, values, errors);
    }

    private static DefinitionSettings create(
            @Nullable ZoneId zone,
            @Nullable CronDialect dialect,
            Map<TaskKey, Object> values,
            List<ValidationError> errors) {
        boolean none = zone == null && dialect == null && values.isEmpty() && errors.isEmpty();
        return none ? EMPTY : new DefinitionSettings(zone, dialect, values, errors);
    }
}
