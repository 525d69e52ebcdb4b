package io.github.dynamicscheduler.store;

import java.util.List;
import java.util.stream.IntStream;

/** Splits work that is too much for one statement or transaction. */
public final class Partitions {

    private Partitions() {}

    /** Views of a list, in order, of which all but the last have the given size. */
    public static <T> List<List<T>> split(List<T> items, int size) {
        return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
                .mapToObj(from -> items.subList(from, Math.min(items.size(), from + size)))
                .toList();
    }
}
