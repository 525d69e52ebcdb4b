package io.github.dynamicscheduler.store;

import java.time.Clock;

/** A store assembled from parts, so that a test can replace some of a real store's. */
public record CompositeStore(
        TaskStore getTaskStore,
        HistoryStore getHistoryStore,
        ClusterStore getClusterStore,
        Clock getClock,
        boolean isShared)
        implements Store {

    /** Uses the history and cluster stores of {@code delegate}. */
    public CompositeStore(Store delegate, TaskStore tasks, Clock clock, boolean shared) {
        this(tasks, delegate.getHistoryStore(), delegate.getClusterStore(), clock, shared);
    }

    @Override
    public String getDescription() {
        return "composite";
    }
}
