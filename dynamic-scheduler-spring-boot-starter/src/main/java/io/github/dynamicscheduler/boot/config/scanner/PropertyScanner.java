package io.github.dynamicscheduler.boot.config.scanner;

import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.util.StringUtils;

/** Lists the properties under {@code spring.task.dynamic} with their raw names and values. Thread-safe. */
public final class PropertyScanner {

    private static final Pattern NAME =
            Pattern.compile("(?is)spring(?:\\.task\\.dynamic(?=[.\\[])|_task_dynamic_)(.+)");
    private static final Pattern PATH_ELEMENT = Pattern.compile("\\[([^]]*)]|([^.\\[]+)");
    private static final Pattern LIST_ITEM = Pattern.compile("(.+?)(?:\\[(\\d+)]|_(\\d+)_?)");

    private final ConfigurableEnvironment environment;
    private final Map<String, String> resolvedRandomValues = new HashMap<>();
    private IdentityHashMap<PropertySource<?>, RawTextResolver> resolvers = new IdentityHashMap<>();

    /** Creates a scanner for {@code environment}. */
    public PropertyScanner(ConfigurableEnvironment environment) {
        this.environment = environment;
    }

    /** Returns the current properties, highest precedence first. */
    public synchronized List<ScannedProperty> scan() {
        IdentityHashMap<PropertySource<?>, RawTextResolver> currentResolvers = new IdentityHashMap<>();
        List<ScannedProperty> properties = new ArrayList<>();
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> enumerable) {
                RawTextResolver resolver = resolvers.getOrDefault(source, new RawTextResolver(source));
                currentResolvers.put(source, resolver);
                properties.addAll(scan(enumerable, resolver));
            }
        }
        resolvers = currentResolvers;
        return properties;
    }

    private Collection<ScannedProperty> scan(EnumerablePropertySource<?> source, RawTextResolver resolver) {
        Set<String> names = Stream.of(source.getPropertyNames())
                .filter(NAME.asMatchPredicate())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Map<String, ScannedProperty> propertiesByName = new LinkedHashMap<>();
        for (String name : names) {
            String value = resolvePlaceholders(name, resolver.getRawValue(name));
            String baseName = stripListIndex(name, names);
            List<String> path = parsePath(baseName, key -> resolver.getRawKey(name, key));
            propertiesByName.merge(
                    baseName,
                    new ScannedProperty(baseName, path, value, source.getName()),
                    (list, _) -> new ScannedProperty(baseName, list.path(), list.value() + "," + value, list.source()));
        }
        return propertiesByName.values();
    }

    /** Returns the list's name if {@code name} is a list item, and otherwise {@code name}. */
    private static String stripListIndex(String name, Set<String> names) {
        Matcher item = LIST_ITEM.matcher(name);
        // In a file, shard_0 and shard_1 are two names.
        boolean isListItem = item.matches()
                && (item.group(2) != null || name.charAt("spring".length()) == '_')
                && Stream.of("[0]", "_0", "_0_").anyMatch(first -> names.contains(item.group(1) + first));
        return isListItem ? item.group(1) : name;
    }

    private static List<String> parsePath(String name, UnaryOperator<String> rawKeyLookup) {
        String relativeName = name.substring(DynamicSchedulerProperties.PREFIX.length());
        return relativeName.startsWith("_")
                ? List.of(StringUtils.tokenizeToStringArray(relativeName.toLowerCase(Locale.ROOT), "_"))
                : PATH_ELEMENT
                        .matcher(relativeName)
                        .results()
                        .map(match -> match.group(1) != null ? rawKeyLookup.apply(match.group(1)) : match.group(2))
                        .toList();
    }

    /** A random placeholder is resolved once, or its task would change at every sync. */
    private String resolvePlaceholders(String name, String text) {
        return text.contains("${random.")
                ? resolvedRandomValues.computeIfAbsent(name + "=" + text, _ -> environment.resolvePlaceholders(text))
                : environment.resolvePlaceholders(text);
    }
}
