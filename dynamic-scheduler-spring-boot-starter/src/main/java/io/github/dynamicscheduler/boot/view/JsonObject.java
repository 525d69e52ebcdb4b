package io.github.dynamicscheduler.boot.view;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds a JSON object as a map of strings, numbers and booleans, so that no JSON mapper's settings affect it. Absent
 * values are omitted.
 */
public final class JsonObject {

    private final Map<String, Object> members = new LinkedHashMap<>();

    /** Adds a member. An {@link Optional} is unwrapped; instants, zones and enum constants become strings. */
    public JsonObject with(String name, @Nullable Object value) {
        Object unwrapped = value instanceof Optional<?> optional ? optional.orElse(null) : value;
        if (unwrapped instanceof JsonObject nested) {
            members.put(name, nested.members);
        } else if (unwrapped instanceof Instant || unwrapped instanceof ZoneId || unwrapped instanceof Enum) {
            members.put(name, unwrapped.toString());
        } else if (unwrapped != null) {
            members.put(name, unwrapped);
        }
        return this;
    }

    /** Adds an array of objects. */
    public <T> JsonObject with(String name, Collection<T> items, Function<T, JsonObject> mapper) {
        return with(name, items.stream().map(mapper).map(JsonObject::toMap).toList());
    }

    /** Returns the members in insertion order. */
    public Map<String, Object> toMap() {
        return members;
    }
}
