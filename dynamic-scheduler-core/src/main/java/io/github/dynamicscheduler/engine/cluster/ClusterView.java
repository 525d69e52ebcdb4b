package io.github.dynamicscheduler.engine.cluster;

import io.github.dynamicscheduler.store.ClusterStore;
import io.github.dynamicscheduler.store.model.NodeRecord;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** The live nodes as this node last read them, itself included. */
public final class ClusterView {

    private final ClusterStore store;
    private final Clock clock;
    private final BooleanSupplier canDetectFailures;
    private volatile List<NodeRecord> liveNodes = List.of();
    private volatile Set<String> jobs = Set.of();

    public ClusterView(ClusterStore store, Clock clock, BooleanSupplier canDetectFailures) {
        this.store = store;
        this.clock = clock;
        this.canDetectFailures = canDetectFailures;
    }

    /** Returns the cached live nodes, oldest first. */
    public List<NodeRecord> getLiveNodes() {
        return liveNodes;
    }

    /** Returns the jobs of the cached live nodes. */
    public Set<String> getJobs() {
        return jobs;
    }

    /** Whether {@code node} is the oldest live node, which runs the maintenance that is needed once per cluster. */
    public boolean isLeader(LocalNode node) {
        List<NodeRecord> nodes = liveNodes;
        return !nodes.isEmpty() && nodes.getFirst().id().equals(node.getId());
    }

    /** Reads the live nodes from the store, and caches them. */
    public List<NodeRecord> loadLiveNodes() {
        return cacheLiveNodes(store.findNodes());
    }

    /** Reads the nodes that may be alive. After an outage that is all of them, until they have had time to renew. */
    public List<NodeRecord> loadPresumedLiveNodes() {
        List<NodeRecord> all = store.findNodes();
        List<NodeRecord> live = cacheLiveNodes(all);
        return canDetectFailures.getAsBoolean() ? live : all;
    }

    /** Stores this node's record, and returns all nodes' records, expired ones too. */
    List<NodeRecord> renewNode(NodeRecord self) {
        return store.renewNode(self);
    }

    void deleteNode(String nodeId) {
        store.deleteNode(nodeId);
    }

    void deleteExpiredNodes(long before) {
        store.deleteExpiredNodes(before);
    }

    List<NodeRecord> cacheLiveNodes(List<NodeRecord> all) {
        long now = clock.millis();
        List<NodeRecord> live = all.stream()
                .filter(node -> node.expiresAt() > now)
                .sorted(Comparator.comparingLong(NodeRecord::startedAt).thenComparing(NodeRecord::id))
                .toList();
        jobs = live.stream().flatMap(node -> node.jobs().stream()).collect(Collectors.toUnmodifiableSet());
        liveNodes = live;
        return live;
    }
}
