package io.github.dynamicscheduler.store.memory;

import io.github.dynamicscheduler.store.ClusterStore;
import io.github.dynamicscheduler.store.HistoryStore;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskStore;
import java.time.Clock;

/** Keeps everything in this process's heap. */
public final class MemoryStore implements Store {

    private static final long MAX_HISTORY_BYTES =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 8);

    private final MemoryHistoryStore history = new MemoryHistoryStore(MAX_HISTORY_BYTES);
    private final MemoryTaskStore tasks = new MemoryTaskStore(history);
    private final MemoryClusterStore cluster = new MemoryClusterStore();
    private final Clock clock;

    /** A store on the system's clock. */
    public MemoryStore() {
        this(Clock.systemUTC());
    }

    /** A store on the given clock. */
    public MemoryStore(Clock clock) {
        this.clock = clock;
    }

    @Override
    public TaskStore getTaskStore() {
        return tasks;
    }

    @Override
    public HistoryStore getHistoryStore() {
        return history;
    }

    @Override
    public ClusterStore getClusterStore() {
        return cluster;
    }

    @Override
    public Clock getClock() {
        return clock;
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public String getDescription() {
        return "memory (this instance only, lost at restart)";
    }
}
