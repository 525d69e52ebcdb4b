package io.github.dynamicscheduler.store;

import java.time.Clock;

/** Holds tasks, their history and the list of nodes. Thread-safe. Applications choose one of the library's stores,
 * and do not implement this interface or call its methods, which may change in any release. */
public interface Store {

    /** The tasks. */
    TaskStore getTaskStore();

    /** The runs that have ended. */
    HistoryStore getHistoryStore();

    /** The nodes and sources. */
    ClusterStore getClusterStore();

    /** The one clock that all nodes on this store use. Reading it is cheap and never blocks. */
    Clock getClock();

    /** Whether other processes can use this store, so that a node needs a lease to keep its claims. */
    boolean isShared();

    /** What kind of store this is, for the start-up line. */
    String getDescription();
}
