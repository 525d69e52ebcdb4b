package io.github.dynamicscheduler.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Suggests corrections for a misspelled name. */
public final class NameSuggestions {

    private static final int MAX_LISTED_NAMES = 25;

    private NameSuggestions() {}

    /** Returns a sentence that suggests the name nearest to {@code input}, or else lists {@code knownNames}. */
    public static String formatSuggestion(String input, Collection<String> knownNames) {
        if (knownNames.isEmpty()) {
            return "There are none yet.";
        }
        return findNearest(input, knownNames)
                .map(name -> "Did you mean " + Text.quote(name) + "?")
                .orElseGet(() -> knownNames.stream()
                        .sorted()
                        .limit(MAX_LISTED_NAMES)
                        .map(Text::toSingleLine)
                        .collect(Collectors.joining(
                                ", ", "Use one of: ", knownNames.size() > MAX_LISTED_NAMES ? ", ..." : ".")));
    }

    /** Returns the known name with the smallest edit distance to {@code input}, if that distance is small. */
    public static Optional<String> findNearest(String input, Collection<String> knownNames) {
        String key = Text.toRelaxedKey(Text.toSingleLine(input));
        return knownNames.stream()
                .sorted()
                .min(Comparator.comparingInt(name -> getEditDistance(key, Text.toRelaxedKey(name))))
                .filter(name -> getEditDistance(key, Text.toRelaxedKey(name)) <= Math.max(2, key.length() / 3));
    }

    private static int getEditDistance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= b.length(); j++) {
                int substitutionCost = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substitutionCost, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
