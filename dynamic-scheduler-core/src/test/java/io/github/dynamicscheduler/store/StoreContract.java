package io.github.dynamicscheduler.store;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The contract of every store. A subclass supplies the store. */
public abstract class StoreContract
        implements TaskUpdateContract, TaskSearchContract, HistoryContract, ClusterContract {

    private Store store;

    /** An empty store. */
    protected abstract Store createStore();

    @BeforeEach
    void openStore() {
        store = createStore();
    }

    @AfterEach
    void releaseStore() {
        store.getClusterStore().deleteNode("any");
    }

    @Override
    public Store getStore() {
        return store;
    }
}
