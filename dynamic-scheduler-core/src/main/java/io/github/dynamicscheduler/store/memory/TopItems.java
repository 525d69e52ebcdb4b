package io.github.dynamicscheduler.store.memory;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the first few of many items, so that a page costs one pass and no full sort. */
final class TopItems<T> {

    private final Comparator<T> order;
    private final PriorityQueue<T> reverseHeap;
    private final int limit;

    TopItems(Comparator<T> order, int limit) {
        this.order = order;
        this.reverseHeap = new PriorityQueue<>(order.reversed());
        this.limit = limit;
    }

    void offer(T item) {
        if (reverseHeap.size() < limit) {
            reverseHeap.add(item);
        } else if (limit > 0 && order.compare(item, reverseHeap.element()) < 0) {
            reverseHeap.remove();
            reverseHeap.add(item);
        }
    }

    List<T> toList() {
        return reverseHeap.stream().sorted(order).toList();
    }
}
