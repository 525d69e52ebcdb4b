package io.github.dynamicscheduler.boot.source;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.boot.config.binding.PropertyReader;
import java.util.List;

/** Loads the tasks under {@code spring.task.dynamic.tasks} at each sync, so that refreshed properties apply. */
public record YamlSource(PropertyReader propertyReader) implements TaskSource {

    /** This source's name. */
    public static final String NAME = "yaml";

    @Override
    public List<TaskDefinition> load() {
        return propertyReader.readMapEntries("tasks").entrySet().stream()
                .map(task ->
                        TaskDefinition.fromMap(task.getKey(), task.getValue().values()))
                .toList();
    }
}
