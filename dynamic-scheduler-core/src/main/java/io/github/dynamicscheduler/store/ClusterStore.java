package io.github.dynamicscheduler.store;

import io.github.dynamicscheduler.store.model.NodeRecord;
import io.github.dynamicscheduler.store.model.SourceRecord;
import java.util.List;
import java.util.function.UnaryOperator;

/** The records of nodes and sources. No method joins a caller's transaction. */
public interface ClusterStore {

    /**
     * Stores this node's record, and returns all nodes' records, expired ones too. One thread calls it, a few times for
     * each lease, and it must succeed while jobs exhaust the connection pool.
     */
    List<NodeRecord> renewNode(NodeRecord self);

    /** Deletes this node's record, and releases the resources that {@link #renewNode} retained. */
    void deleteNode(String nodeId);

    /** Deletes the records of nodes whose lease ended before a time. */
    void deleteExpiredNodes(long before);

    /** All nodes' records, expired ones too. */
    List<NodeRecord> findNodes();

    /** All sources' records. */
    List<SourceRecord> findSources();

    /**
     * Updates a source's record atomically, and returns the stored record. The {@code update} receives
     * {@link SourceRecord#createEmpty} if there is none, returns its argument to keep it, and may be applied again.
     */
    SourceRecord updateSource(String name, UnaryOperator<SourceRecord> update);

    /** Deletes a source's record. */
    void deleteSource(String name);
}
