package io.github.dynamicscheduler.boot.view;

import io.github.dynamicscheduler.TaskCondition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.text.NameSuggestions;
import io.github.dynamicscheduler.text.Text;
import io.github.dynamicscheduler.text.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request's parameters. Names are case-insensitive, a blank value is unset, and an unknown name is rejected. */
public final class RequestParameters {

    /** The names that {@link #toTaskQuery()} reads. */
    public static final List<String> TASK_QUERY_NAMES =
            List.of("prefix", "job", "state", "condition", "source", "after", "limit");

    private static final int DEFAULT_LIMIT = 100;

    private final Map<String, String> values = new HashMap<>();

    /** Validates the names in {@code rawValues} against {@code knownNames}. */
    public RequestParameters(Map<String, ?> rawValues, List<String> knownNames) {
        rawValues.forEach((name, value) -> {
            if (!knownNames.contains(Text.toRelaxedKey(name))) {
                String fix = knownNames.isEmpty()
                        ? "This request takes none."
                        : NameSuggestions.formatSuggestion(name, knownNames);
                throw new InvalidInputException(name, "there is no such key. " + fix);
            }
            String text = Text.normalizeName(Objects.toString(value, ""));
            if (!text.isEmpty()) {
                values.put(Text.toRelaxedKey(name), requirePrintable(name, text));
            }
        });
    }

    /** Rejects control characters, which no id contains and some databases do not accept. */
    public static String requirePrintable(String key, String text) {
        if (!Text.isPrintable(text)) {
            throw new InvalidInputException(key, "use no line break or control character.");
        }
        return text;
    }

    /** Returns a value as text. */
    public Optional<String> getText(String name) {
        return Optional.ofNullable(values.get(name));
    }

    /** Parses a value. {@code parser} throws an {@link IllegalArgumentException} whose message is the fix. */
    public <T> Optional<T> get(String name, Function<String, T> parser) {
        try {
            return getText(name).map(parser);
        } catch (IllegalArgumentException ex) {
            throw new InvalidInputException(name, String.valueOf(ex.getMessage()));
        }
    }

    /** Returns an enum constant, or null if unset. */
    public <E extends Enum<E>> @Nullable E getEnum(String name, Class<E> type) {
        return get(name, value -> Values.parseEnum(type, value)).orElse(null);
    }

    /** Returns an integer from 1 to {@code max}. */
    public int getCount(String name, int defaultValue, int max) {
        int count = get(name, Values::parseInteger).orElse(defaultValue);
        if (count < 1 || count > max) {
            throw new InvalidInputException(name, "use from 1 to " + max + ".");
        }
        return count;
    }

    /** Returns the page size. */
    public int getLimit() {
        return getCount("limit", DEFAULT_LIMIT, TaskQuery.MAX_LIMIT);
    }

    /** Returns the query that these parameters specify. */
    public TaskQuery toTaskQuery() {
        return TaskQuery.all()
                .withIdPrefix(values.get("prefix"))
                .withJob(values.get("job"))
                .withState(getEnum("state", TaskState.class))
                .withCondition(getEnum("condition", TaskCondition.class))
                .withSource(values.get("source"))
                .after(values.get("after"))
                .withLimit(getLimit());
    }
}
