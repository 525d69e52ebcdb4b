package io.github.dynamicscheduler.boot.config.scanner;

import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.text.NameSuggestions;
import io.github.dynamicscheduler.text.Text;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One property under {@code spring.task.dynamic}, as raw text.
 *
 * @param name its full name
 * @param path the elements of the name after the prefix
 * @param value its text, or for a list the items joined by commas
 * @param source the name of its property source
 */
public record ScannedProperty(String name, List<String> path, String value, String source) {

    /** Returns the element of {@code knownKeys} that equals {@code key} when case and separators are ignored. */
    public static @Nullable String findKnownKey(String key, List<String> knownKeys) {
        String normalizedKey = normalizeKey(key);
        return knownKeys.stream()
                .filter(known -> known.replace("-", "").replace(".", "").equals(normalizedKey))
                .findFirst()
                .orElse(null);
    }

    static String normalizeKey(String key) {
        return Text.toRelaxedKey(key).replace(".", "");
    }

    /** Returns the name without the prefix. */
    public String getKey() {
        return joinPath(0, path.size());
    }

    /** Returns whether this property belongs to a map property such as {@code tasks}. */
    public boolean isInMap(String mapName) {
        return !path.isEmpty() && Text.toRelaxedKey(path.getFirst()).equals(mapName);
    }

    /** Reports this property as unknown, and suggests the element of {@code knownKeys} nearest to {@code key}. */
    public InvalidConfigurationException createUnknownKeyException(String key, Collection<String> knownKeys) {
        return InvalidConfigurationException.forProperty(
                name, "is not known.", NameSuggestions.formatSuggestion(key, knownKeys));
    }

    /** An environment variable's name has no letter case, and each underscore may represent a dot or a dash. */
    boolean isEnvironmentVariable() {
        return name.charAt("spring".length()) == '_';
    }

    String joinPath(int fromIndex, int toIndex) {
        return String.join(isEnvironmentVariable() ? "-" : ".", path.subList(fromIndex, toIndex));
    }
}
