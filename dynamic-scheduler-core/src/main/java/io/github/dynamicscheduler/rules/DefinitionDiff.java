package io.github.dynamicscheduler.rules;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares and combines definitions key by key. Each param is a key, and the schedule's keys change as one. */
public final class DefinitionDiff {

    static final String ENABLED = "enabled";

    private static final String PARAM = "params.";
    private static final Set<String> SCHEDULE = Set.copyOf(Schedule.getKeyNames());

    private DefinitionDiff() {}

    /** Returns the keys whose values differ, sorted. */
    public static Set<String> findChangedKeys(TaskDefinition a, TaskDefinition b) {
        Set<String> changed = new TreeSet<>();
        if (!a.equals(b)) {
            Map<String, Object> before = flattenKeys(a);
            Map<String, Object> after = flattenKeys(b);
            Stream.concat(before.keySet().stream(), after.keySet().stream())
                    .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                    .forEach(key -> changed.addAll(getKeyGroup(key)));
        }
        return changed;
    }

    /** Returns {@code keys} without the schedule keys that {@code task} does not use. */
    public static Set<String> retainUsedKeys(TaskDefinition task, Set<String> keys) {
        Map<String, Object> values = task.toMap();
        String used = SCHEDULE.stream()
                .sorted()
                .filter(values::containsKey)
                .findFirst()
                .orElse("cron");
        return keys.stream()
                .filter(key -> key.equals(used) || !SCHEDULE.contains(key))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Returns {@code target} with the values that {@code from} has for {@code keys}. */
    static TaskDefinition copyKeys(Set<String> keys, TaskDefinition from, TaskDefinition target) {
        if (keys.isEmpty()) {
            return target;
        }
        Map<String, Object> source = flattenKeys(from);
        Map<String, Object> merged = flattenKeys(target);
        keys.stream()
                .flatMap(key -> getKeyGroup(key).stream())
                .forEach(key -> merged.compute(key, (_, _) -> source.get(key)));
        Map<String, Object> params = new HashMap<>();
        Map<String, Object> nested = new LinkedHashMap<>(Map.of("params", params));
        merged.forEach((key, value) -> {
            if (key.startsWith(PARAM)) {
                params.put(key.substring(PARAM.length()), value);
            } else {
                nested.put(key, value);
            }
        });
        return TaskDefinition.fromMap(target.id(), nested);
    }

    private static Set<String> getKeyGroup(String key) {
        return SCHEDULE.contains(key) ? SCHEDULE : Set.of(key);
    }

    static Map<String, Object> flattenKeys(TaskDefinition task) {
        Map<String, Object> keys = new LinkedHashMap<>(task.toMap());
        keys.computeIfPresent("params", (_, value) -> value instanceof Map ? null : value);
        task.params().forEach((name, value) -> keys.put(PARAM + name, value));
        return keys;
    }
}
