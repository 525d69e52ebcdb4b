package io.github.dynamicscheduler.store.memory;

/** A member of a circular list, which it can leave without a search. */
class ListNode {

    ListNode previous = this;
    ListNode next = this;

    final void linkBefore(ListNode other) {
        previous = other.previous;
        next = other;
        previous.next = this;
        other.previous = this;
    }

    /** Does nothing if it is in no list. */
    @SuppressWarnings("ReferenceEquality") // a list of one link points at the same instance
    final void unlink() {
        ListNode successor = next;
        previous.next = successor;
        successor.previous = previous;
        previous = this;
        next = this;
        if (successor.next == successor) {
            successor.onListEmptied();
        }
    }

    void onListEmptied() {}
}
