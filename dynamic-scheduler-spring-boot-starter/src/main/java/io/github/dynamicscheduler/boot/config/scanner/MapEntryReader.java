package io.github.dynamicscheduler.boot.config.scanner;

import static io.github.dynamicscheduler.boot.config.scanner.ScannedProperty.findKnownKey;
import static io.github.dynamicscheduler.boot.config.scanner.ScannedProperty.normalizeKey;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.text.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Groups the properties of a map, such as {@code tasks}, by entry name. An entry name may contain dots. */
public final class MapEntryReader {

    /** Keys that have nested keys, which {@code TaskDefinition.fromMap} validates. */
    private static final Set<String> NESTED_KEYS = Set.of("params", "defaults");

    private final String mapName;
    private final List<String> knownKeys;
    private final Map<String, Map<String, String>> entries = new LinkedHashMap<>();
    private final Map<EntryKey, String> winningSources = new HashMap<>();

    private MapEntryReader(String mapName, List<String> knownKeys) {
        this.mapName = mapName;
        this.knownKeys = knownKeys;
    }

    /** Returns the keys and values of each entry, by entry name. {@code properties} is in order of precedence. */
    public static Map<String, Map<String, String>> readEntries(
            String mapName, List<String> knownKeys, List<ScannedProperty> properties) {
        MapEntryReader reader = new MapEntryReader(mapName, knownKeys);
        List<ScannedProperty> members = properties.stream()
                .filter(property -> property.isInMap(mapName))
                .toList();
        // Files define the exact names, which environment variables are then matched against.
        members.stream().filter(property -> !property.isEnvironmentVariable()).forEach(reader::addProperty);
        if (members.stream().anyMatch(ScannedProperty::isEnvironmentVariable)) {
            members.stream().filter(ScannedProperty::isEnvironmentVariable).forEach(reader::addProperty);
            reader.applyPrecedence(members);
        }
        return reader.entries;
    }

    private void addProperty(ScannedProperty property) {
        if (resolveEntryKey(property) instanceof EntryKey(String entryName, String key)) {
            Map<String, String> entry = entries.computeIfAbsent(entryName, _ -> new LinkedHashMap<>());
            // The first source that has a key overrides its relaxed variants in all later sources.
            String winner = winningSources.computeIfAbsent(
                    new EntryKey(entryName, Text.toRelaxedKey(key)), _ -> property.source());
            if (!key.isEmpty() && winner.equals(property.source())) {
                entry.putIfAbsent(key, property.value());
            }
        }
    }

    private void applyPrecedence(List<ScannedProperty> properties) {
        Set<EntryKey> assignedKeys = new HashSet<>();
        for (ScannedProperty property : properties) {
            EntryKey target = resolveEntryKey(property);
            if (target != null && !target.key().isEmpty() && assignedKeys.add(target)) {
                requireNonNull(entries.get(target.entryName())).put(target.key(), property.value());
            }
        }
    }

    private @Nullable EntryKey resolveEntryKey(ScannedProperty property) {
        int size = property.path().size();
        if (size < 3) {
            if (!property.value().isBlank()) {
                throw InvalidConfigurationException.forProperty(
                        property.name(),
                        "takes keys, not a value.",
                        "Below each name in " + mapName + ", give keys such as " + knownKeys.getFirst() + ".");
            }
            return size == 1 ? null : new EntryKey(resolveEntryName(property, 2), "");
        }
        int keyIndex = findKeyIndex(property);
        String entryName = resolveEntryName(property, keyIndex);
        Set<String> existingKeys = entries.getOrDefault(entryName, Map.of()).keySet();
        return new EntryKey(entryName, matchExistingName(property, resolveKey(property, keyIndex), existingKeys));
    }

    /** Returns the path index at which the entry name ends and the key starts. */
    private int findKeyIndex(ScannedProperty property) {
        int size = property.path().size();
        List<Integer> candidates = IntStream.range(2, size)
                .filter(index -> isNestedKey(property.path().get(index)) || isKeyAt(property, index))
                .boxed()
                .toList();
        return candidates.stream()
                .filter(index ->
                        property.isEnvironmentVariable() && entries.containsKey(resolveEntryName(property, index)))
                .findFirst()
                .orElse(candidates.isEmpty() ? size - 1 : candidates.getFirst());
    }

    /** Only an environment variable's key spans several elements: in a file, {@code sale.start.at} has the key "at". */
    private boolean isKeyAt(ScannedProperty property, int index) {
        int size = property.path().size();
        return (property.isEnvironmentVariable() || index == size - 1)
                && findKnownKey(property.joinPath(index, size), knownKeys) != null;
    }

    private String resolveEntryName(ScannedProperty property, int keyIndex) {
        return matchExistingName(property, Text.normalizeName(property.joinPath(1, keyIndex)), entries.keySet());
    }

    private String resolveKey(ScannedProperty property, int keyIndex) {
        int size = property.path().size();
        String firstElement = property.path().get(keyIndex);
        if (isNestedKey(firstElement) && keyIndex + 1 < size) {
            return Text.toRelaxedKey(firstElement) + "." + property.joinPath(keyIndex + 1, size);
        }
        String key = property.joinPath(keyIndex, size);
        String knownKey = findKnownKey(key, knownKeys);
        if (knownKey == null && !mapName.equals("tasks")) {
            throw property.createUnknownKeyException(key, knownKeys);
        }
        return requireNonNullElse(knownKey, key);
    }

    private boolean isNestedKey(String element) {
        return NESTED_KEYS.contains(Text.toRelaxedKey(element)) && findKnownKey(element, knownKeys) != null;
    }

    /** Returns the existing name that an environment variable refers to, and otherwise {@code name}. */
    private static String matchExistingName(ScannedProperty property, String name, Set<String> existingNames) {
        if (!property.isEnvironmentVariable()) {
            return name;
        }
        String normalizedName = normalizeKey(name);
        List<String> matches = existingNames.stream()
                .filter(existing -> normalizeKey(existing).equals(normalizedName))
                .toList();
        if (matches.size() > 1) {
            throw new InvalidConfigurationException(
                    "The environment variable " + Text.quote(property.name()) + " matches each of " + matches + ".",
                    "Rename one of them, or set the property by its exact name.");
        }
        return matches.isEmpty() ? name : matches.getFirst();
    }

    private record EntryKey(String entryName, String key) {}
}
