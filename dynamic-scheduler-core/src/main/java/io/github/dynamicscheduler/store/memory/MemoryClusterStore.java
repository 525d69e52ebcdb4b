package io.github.dynamicscheduler.store.memory;

import io.github.dynamicscheduler.store.ClusterStore;
import io.github.dynamicscheduler.store.model.NodeRecord;
import io.github.dynamicscheduler.store.model.SourceRecord;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** The nodes and sources of one process. */
final class MemoryClusterStore implements ClusterStore {

    private final Map<String, NodeRecord> nodes = new ConcurrentHashMap<>();
    private final Map<String, SourceRecord> sources = new ConcurrentHashMap<>();

    @Override
    public List<NodeRecord> renewNode(NodeRecord self) {
        nodes.put(self.id(), self);
        return findNodes();
    }

    @Override
    public void deleteNode(String nodeId) {
        nodes.remove(nodeId);
    }

    @Override
    public void deleteExpiredNodes(long before) {
        nodes.values().removeIf(node -> node.expiresAt() < before);
    }

    @Override
    public List<NodeRecord> findNodes() {
        return List.copyOf(nodes.values());
    }

    @Override
    public List<SourceRecord> findSources() {
        return List.copyOf(sources.values());
    }

    @Override
    public SourceRecord updateSource(String name, UnaryOperator<SourceRecord> update) {
        return sources.compute(name, (_, old) -> update.apply(old != null ? old : SourceRecord.createEmpty(name)));
    }

    @Override
    public void deleteSource(String name) {
        sources.remove(name);
    }
}
