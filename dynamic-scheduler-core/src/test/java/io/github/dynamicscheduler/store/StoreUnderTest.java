package io.github.dynamicscheduler.store;

import io.github.dynamicscheduler.store.model.StoredTask;

/** The helpers that the parts of {@link StoreContract} share. */
public interface StoreUnderTest {

    Store getStore();

    default TaskStore getTaskStore() {
        return getStore().getTaskStore();
    }

    default void putTasks(StoredTask... tasks) {
        Samples.putTasks(getStore(), tasks);
    }
}
