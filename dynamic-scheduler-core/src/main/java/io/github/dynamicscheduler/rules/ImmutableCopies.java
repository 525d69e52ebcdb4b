package io.github.dynamicscheduler.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Modified copies of the small immutable collections in a task. Nearly all hold one item or none. */
final class ImmutableCopies {

    private ImmutableCopies() {}

    static <T> List<T> append(List<T> list, T item) {
        return list.isEmpty()
                ? List.of(item)
                : Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    static <T> List<T> prepend(List<T> list, T item) {
        return Stream.concat(Stream.of(item), list.stream()).toList();
    }

    /** Removes {@code item}, which must be in {@code list}. */
    static <T> List<T> remove(List<T> list, T item) {
        return list.size() == 1
                ? List.of()
                : list.stream().filter(other -> !other.equals(item)).toList();
    }

    static <T> List<T> replace(List<T> list, Predicate<T> filter, UnaryOperator<T> replacement) {
        return list.stream()
                .map(item -> filter.test(item) ? replacement.apply(item) : item)
                .toList();
    }

    static <V> Map<String, V> putEntry(Map<String, V> map, String key, V value) {
        Map<String, V> copy = new HashMap<>(map);
        copy.put(key, value);
        return Map.copyOf(copy);
    }

    static <V> Map<String, V> removeEntry(Map<String, V> map, String key) {
        Map<String, V> copy = new HashMap<>(map);
        copy.remove(key);
        return Map.copyOf(copy);
    }
}
