package io.github.dynamicscheduler.store.memory;

import io.github.dynamicscheduler.store.model.StoredTask;

/** Holds a task's current version, and its position in the {@link DueQueue}. */
final class TaskEntry extends ListNode {

    StoredTask task;
    boolean removed;

    /** The bits of the flags under which the {@link FlagIndex} has it. */
    int indexedFlagBits;

    TaskEntry(StoredTask task) {
        this.task = task;
    }
}
