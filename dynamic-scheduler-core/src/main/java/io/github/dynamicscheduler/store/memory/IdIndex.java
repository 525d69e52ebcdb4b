package io.github.dynamicscheduler.store.memory;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/**
 * The ids of tasks in order of code point. It is built when it is first read, so an application that never lists its
 * tasks does not pay for it. It may hold an id that was removed meanwhile. Thread-safe.
 */
final class IdIndex {

    static final Comparator<String> ORDER = IdIndex::compare;

    private final NavigableSet<String> ids = new ConcurrentSkipListSet<>(ORDER);
    private final SingletonSupplier<NavigableSet<String>> lazyIds;
    private volatile boolean enabled;

    IdIndex(Supplier<List<String>> all) {
        this.lazyIds = SingletonSupplier.of(() -> {
            enabled = true;
            all.get().stream().sorted(ORDER).forEach(ids::add);
            return ids;
        });
    }

    void add(String id) {
        if (enabled) {
            ids.add(id);
        }
    }

    void remove(String id) {
        if (enabled) {
            ids.remove(id);
        }
    }

    /** The ids that start with a prefix and come after another. */
    Stream<String> streamRange(String prefix, String after) {
        boolean fromPrefix = compare(prefix, after) > 0;
        return lazyIds.obtain().tailSet(fromPrefix ? prefix : after, fromPrefix).stream()
                .takeWhile(id -> id.startsWith(prefix));
    }

    private static int compare(String a, String b) {
        for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return a.length() - b.length();
    }
}
