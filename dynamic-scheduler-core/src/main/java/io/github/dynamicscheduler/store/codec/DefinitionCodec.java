package io.github.dynamicscheduler.store.codec;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntBinaryOperator;

/** Encodes a definition as task keys, such as {@code job=report;cron=0 0 9 * * *;params.region=EU;}. Thread-safe. */
final class DefinitionCodec {

    private static final String PARAMS_KEY = "params";

    /** No other key has this prefix, because {@link TaskDefinition#fromMap} reads any such key as a param. */
    private static final String PARAM_PREFIX = PARAMS_KEY + ".";

    private static final String AT_PREFIX = ";at=";

    private static final int MAX_AT_LENGTH = ";at=2027-01-01T00:00:00.001Z".length();

    private static final int MAX_CACHED_TEXT_LENGTH = 1_000;
    private static final int CACHE_CAPACITY = 10_000;

    /**
     * Valid definitions by encoded text, because many tasks differ only in their ids. Tasks with distinct params always
     * miss, and a miss is slower in an LRU cache than in a map that is cleared when full.
     */
    private final Map<String, TaskDefinition> cache = new ConcurrentHashMap<>();

    static String encode(TaskDefinition definition) {
        FieldWriter fields = new FieldWriter();
        definition.toMap().forEach((key, value) -> {
            if (value instanceof Map<?, ?> params) {
                params.forEach((name, text) -> fields.writePair(PARAM_PREFIX + name, text.toString()));
            } else if (!key.equals("enabled") || !value.equals(true)) {
                fields.writePair(key, value.toString());
            }
        });
        return fields.toString();
    }

    /**
     * Decodes a definition.
     *
     * @param valid whether it was valid when encoded. If so and it is invalid now, as with a zone that this JDK lacks,
     *     the method throws
     */
    TaskDefinition decode(String id, String text, boolean valid) {
        if (!valid) {
            return TaskDefinition.fromMap(id, decodeKeys(text));
        }
        int start = text.indexOf(AT_PREFIX);
        int end = text.indexOf(';', start + 1);
        if (start <= 0
                || text.charAt(start - 1) == '\\'
                || text.charAt(end - 1) != 'Z'
                || end - start > MAX_AT_LENGTH) {
            return decodeCached(id, text);
        }
        // Without the at key, one-off tasks that differ only in their fire times share a cache entry.
        Instant at = parseInstant(text.substring(start + AT_PREFIX.length(), end));
        return decodeCached(id, text.substring(0, start) + text.substring(end)).withSchedule(Schedule.once(at));
    }

    /** Parses the {@link Instant#toString} of a valid one-off, ten times as fast as {@link Instant#parse}. */
    private static Instant parseInstant(String text) {
        IntBinaryOperator parseDigits = (from, to) -> Integer.parseInt(text, from, to, 10);
        return LocalDateTime.of(
                        parseDigits.applyAsInt(0, 4),
                        parseDigits.applyAsInt(5, 7),
                        parseDigits.applyAsInt(8, 10),
                        parseDigits.applyAsInt(11, 13),
                        parseDigits.applyAsInt(14, 16),
                        parseDigits.applyAsInt(17, 19),
                        text.charAt(19) == 'Z' ? 0 : parseDigits.applyAsInt(20, 23) * 1_000_000)
                .toInstant(ZoneOffset.UTC);
    }

    private TaskDefinition decodeCached(String id, String text) {
        TaskDefinition cached = cache.get(text);
        if (cached != null) {
            return cached.withId(id);
        }
        TaskDefinition definition = TaskDefinition.fromMap(id, decodeKeys(text));
        definition.validate();
        if (text.length() <= MAX_CACHED_TEXT_LENGTH) {
            if (cache.size() >= CACHE_CAPACITY) {
                cache.clear();
            }
            cache.put(text, definition);
        }
        return definition;
    }

    private static Map<String, Object> decodeKeys(String text) {
        Map<String, Object> keys = new LinkedHashMap<>();
        Map<String, String> params = new HashMap<>();
        for (FieldReader fields = new FieldReader(text); fields.hasNext(); ) {
            String key = fields.readText();
            String value = fields.readText();
            if (key.startsWith(PARAM_PREFIX)) {
                params.put(key.substring(PARAM_PREFIX.length()), value);
            } else {
                keys.put(key, value);
            }
        }
        if (!params.isEmpty()) {
            keys.put(PARAMS_KEY, params);
        }
        return keys;
    }
}
