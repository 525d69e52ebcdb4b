package io.github.dynamicscheduler.boot.config.binding;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;

/** The valid keys under {@code spring.task.dynamic}. */
final class PropertySchema {

    /** Includes the web keys, since a misspelled one leaves the auto-configuration that binds them disabled. */
    static final List<String> FIXED_KEYS = Stream.concat(
                    getKeyTypes(DynamicSchedulerProperties.class, "").keySet().stream(),
                    Stream.of("web.enabled", "web.path", "web.read-only"))
            .toList();

    /** The keys of an entry, by map property. */
    static final Map<String, List<String>> ENTRY_KEYS = Map.of(
            "jobs", getKeys(MapProperties.JobLimits.class),
            "calendars", getKeys(MapProperties.Calendar.class),
            "sources", getKeys(MapProperties.Source.class),
            "tasks", TaskDefinition.getKeyNames());

    private PropertySchema() {}

    static List<String> getKeys(Class<? extends Record> type) {
        return Stream.of(type.getRecordComponents())
                .map(component -> DataObjectPropertyName.toDashedForm(component.getName()))
                .toList();
    }

    /** Returns the type of each key that a record binds, such as {@code jdbc.lease}. */
    static Map<String, Class<?>> getKeyTypes(Class<?> type, String prefix) {
        Map<String, Class<?>> types = new LinkedHashMap<>();
        for (RecordComponent component : type.getRecordComponents()) {
            String key = prefix + DataObjectPropertyName.toDashedForm(component.getName());
            Class<?> valueType = component.getType();
            types.putAll(valueType.isRecord() ? getKeyTypes(valueType, key + ".") : Map.of(key, valueType));
        }
        return types;
    }
}
