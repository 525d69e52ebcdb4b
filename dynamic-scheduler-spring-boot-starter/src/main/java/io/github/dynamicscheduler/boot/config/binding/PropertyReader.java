package io.github.dynamicscheduler.boot.config.binding;

import static io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.PREFIX;
import static io.github.dynamicscheduler.boot.config.binding.PropertySchema.ENTRY_KEYS;
import static io.github.dynamicscheduler.boot.config.binding.PropertySchema.FIXED_KEYS;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.StoreType;
import io.github.dynamicscheduler.boot.config.scanner.MapEntryReader;
import io.github.dynamicscheduler.boot.config.scanner.PropertyScanner;
import io.github.dynamicscheduler.boot.config.scanner.ScannedProperty;
import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.text.Durations;
import io.github.dynamicscheduler.text.NameSuggestions;
import io.github.dynamicscheduler.text.Values;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.util.ClassUtils;

/** Reads the properties under {@code spring.task.dynamic}. Each call sees the current environment. Thread-safe. */
public final class PropertyReader {

    private static final Map<Class<?>, Function<String, Object>> PARSERS = Map.of(
            String.class, text -> text,
            List.class, PropertyGroup::splitList,
            Boolean.class, Values::parseBoolean,
            Integer.class, Values::parseInteger,
            Duration.class, Durations::parse,
            ZoneId.class, Values::parseZone,
            CronDialect.class, text -> Values.parseEnum(CronDialect.class, text),
            StoreType.class, text -> Values.parseEnum(StoreType.class, text));

    private final PropertyScanner scanner;

    /** Creates a reader for {@code environment}. */
    public PropertyReader(ConfigurableEnvironment environment) {
        this.scanner = new PropertyScanner(environment);
    }

    /**
     * Binds the fixed properties under {@code keyPrefix}, such as {@code web.}, to a record. The binder receives parsed
     * values because it retries a failed conversion with Boot's converters, which accept a duration without a unit.
     *
     * @throws InvalidConfigurationException for an unknown key or an invalid value
     */
    public <T extends Record> T bindFixedProperties(String keyPrefix, Class<T> recordType) {
        PropertyGroup properties = readFixedProperties();
        MapConfigurationPropertySource source = new MapConfigurationPropertySource();
        PropertySchema.getKeyTypes(recordType, keyPrefix).forEach((key, type) -> {
            Function<String, Object> parser = requireNonNull(PARSERS.get(ClassUtils.resolvePrimitiveIfNecessary(type)));
            properties
                    .get(key, parser)
                    .ifPresent(value -> source.put(PREFIX + "." + key.substring(keyPrefix.length()), value));
        });
        return new Binder(source).bindOrCreate(PREFIX, recordType);
    }

    /** Returns the raw text of the fixed properties, such as {@code jdbc.lease}. Rejects unknown keys. */
    public PropertyGroup readFixedProperties() {
        Map<String, String> values = new HashMap<>();
        for (ScannedProperty property : scanner.scan()) {
            String key = ScannedProperty.findKnownKey(property.getKey(), FIXED_KEYS);
            if (key != null) {
                values.putIfAbsent(key, property.value());
            } else if (ENTRY_KEYS.keySet().stream().noneMatch(property::isInMap) && !isEmptyGroup(property)) {
                throw createUnknownKeyException(property);
            }
        }
        return new PropertyGroup(PREFIX, values);
    }

    /** Returns the entries of a map such as {@code sources}, by name. Rejects unknown keys, except a task's. */
    public Map<String, PropertyGroup> readMapEntries(String mapName) {
        Map<String, PropertyGroup> entries = new LinkedHashMap<>();
        String prefix = PREFIX + "." + mapName + ".";
        MapEntryReader.readEntries(mapName, requireNonNull(ENTRY_KEYS.get(mapName)), scanner.scan())
                .forEach((name, values) -> entries.put(name, new PropertyGroup(prefix + name, values)));
        return entries;
    }

    /** YAML yields an empty value for a mapping whose keys are all commented out. */
    private static boolean isEmptyGroup(ScannedProperty property) {
        return property.value().isBlank()
                && FIXED_KEYS.stream().anyMatch(key -> key.startsWith(property.getKey() + "."));
    }

    private static InvalidConfigurationException createUnknownKeyException(ScannedProperty property) {
        Set<String> mapNames = ENTRY_KEYS.keySet();
        List<String> path = property.path();
        if (path.size() > 2
                && NameSuggestions.findNearest(path.getFirst(), mapNames).isPresent()) {
            return property.createUnknownKeyException(path.getFirst(), mapNames);
        }
        return property.createUnknownKeyException(
                property.getKey(),
                Stream.concat(FIXED_KEYS.stream(), mapNames.stream()).toList());
    }
}
