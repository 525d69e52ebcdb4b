package io.github.dynamicscheduler.store.memory;

import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.StoreContract;

class MemoryStoreTest extends StoreContract {

    @Override
    protected Store createStore() {
        return new MemoryStore();
    }
}
