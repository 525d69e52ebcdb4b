package io.github.dynamicscheduler;

import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Turns a definition into the keys that {@link DefinitionReader} reads. */
final class DefinitionWriter {

    private DefinitionWriter() {}

    static Map<String, Object> write(TaskDefinition task, DefinitionSettings settings) {
        Map<TaskKey, Object> values = new EnumMap<>(TaskKey.class);
        values.put(TaskKey.JOB, task.job());
        values.put(TaskKey.ENABLED, task.enabled());
        Schedules.visitKey(task.schedule(), values::put);
        task.zone().ifPresent(zone -> values.put(TaskKey.ZONE, zone));
        task.dialect().ifPresent(dialect -> values.put(TaskKey.DIALECT, dialect));
        values.putAll(settings.values());

        Map<String, Object> keys = new LinkedHashMap<>();
        values.forEach((key, value) -> keys.put(key.getLabel(), TaskKey.formatValue(value)));
        if (!task.params().isEmpty()) {
            keys.put("params", Collections.unmodifiableMap(new TreeMap<>(task.params())));
        }
        settings.errors().forEach(error -> keys.put(error.key(), error.value()));
        return Collections.unmodifiableMap(keys);
    }
}
