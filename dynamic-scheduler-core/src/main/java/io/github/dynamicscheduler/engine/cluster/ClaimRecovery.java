package io.github.dynamicscheduler.engine.cluster;

import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import io.github.dynamicscheduler.engine.support.TaskRule;
import io.github.dynamicscheduler.rules.CompletionRules;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskFlag;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Releases the claims of dead nodes. Every node does so: the first to lock a task recovers it, and the rest find nothing. */
public final class ClaimRecovery extends BackgroundLoop {

    private static final long INTERVAL_MILLIS = 60_000;
    private static final long RETRY_MILLIS = 500;

    private final LocalNode node;
    private final ClusterView cluster;
    private final TaskBatchUpdater updater;

    public ClaimRecovery(LocalNode node, ClusterView cluster, TaskBatchUpdater updater) {
        super("claim-recovery", node.getClock(), INTERVAL_MILLIS);
        this.node = node;
        this.cluster = cluster;
        this.updater = updater;
    }

    @Override
    protected long runIteration() {
        long startedAt = node.getTime();
        if (!node.canDetectFailures()) {
            return startedAt + RETRY_MILLIS;
        }
        Map<String, Set<String>> taskIdsByNode = new HashMap<>();
        for (TaskFlag flag : List.of(TaskFlag.RUNNING, TaskFlag.WATCHED)) {
            updater.forEachTask(TaskFilter.ofFlag(flag), task -> {
                Stream<String> owners = Stream.concat(
                        task.getClaims().stream().map(Claim::node), task.nodeTriggers().keySet().stream());
                owners.forEach(owner -> taskIdsByNode
                        .computeIfAbsent(owner, _ -> new HashSet<>())
                        .add(task.getId()));
            });
        }
        // The nodes are read after the tasks, so that a node that has just joined is not treated as dead.
        cluster.loadLiveNodes().forEach(peer -> taskIdsByNode.remove(peer.id()));
        taskIdsByNode.remove(node.getId());
        if (!node.canDetectFailures()) {
            return startedAt + RETRY_MILLIS;
        }
        List<String> ids =
                taskIdsByNode.values().stream().flatMap(Set::stream).distinct().toList();
        TaskRule recover = TaskRule.ifPresent(
                (task, context) -> CompletionRules.recoverClaims(task, taskIdsByNode.keySet(), startedAt, context));
        if (!updater.updateUnlockedTasks(ids, recover).isEmpty()) {
            return node.getTime() + RETRY_MILLIS;
        }
        cluster.deleteExpiredNodes(startedAt);
        return startedAt + INTERVAL_MILLIS;
    }
}
