package io.github.dynamicscheduler.engine.cluster;

import io.github.dynamicscheduler.store.model.NodeRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * What a node publishes about its application. During a rolling deploy, the newest version syncs the sources.
 *
 * @param hash a hash of its jobs, sources and declared tasks
 * @param jobs the names of its jobs
 * @param sources the names of its sources
 */
public record ApplicationVersion(String hash, Set<String> jobs, Set<String> sources) {

    /** Whether this version appeared last, among the versions of the {@code nodes} that have {@code source}. */
    public boolean isNewest(String source, List<NodeRecord> nodes) {
        return nodes.stream()
                .filter(node -> node.sources().contains(source))
                .max(Comparator.comparingLong(NodeRecord::versionSince).thenComparing(NodeRecord::version))
                .map(newest -> newest.version().equals(hash))
                .orElse(true);
    }
}
