package io.github.dynamicscheduler.boot.config.binding;

import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.util.StringUtils;

/**
 * Properties with a common prefix.
 *
 * @param prefix the prefix, for messages
 * @param values their raw text, by key
 */
public record PropertyGroup(String prefix, Map<String, String> values) {

    /**
     * Parses the value of {@code key}, unless it is unset or blank.
     *
     * @throws InvalidConfigurationException if {@code parser} throws an {@link IllegalArgumentException}
     */
    public <T> Optional<T> get(String key, Function<? super String, T> parser) {
        String text = Text.trim(values.getOrDefault(key, ""));
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text));
        } catch (IllegalArgumentException ex) {
            throw InvalidConfigurationException.forValue(getName(key), text, ex.getMessage());
        }
    }

    /** Returns the trimmed text of {@code key}, unless it is unset or blank. */
    public Optional<String> get(String key) {
        return get(key, text -> text);
    }

    /** Returns the full property name of {@code key}. */
    public String getName(String key) {
        return prefix + "." + key;
    }

    /** Splits text at commas, semicolons and line breaks. */
    public static List<String> splitList(String text) {
        return List.of(StringUtils.tokenizeToStringArray(Text.normalizeWidth(text), ",;、\n"));
    }
}
