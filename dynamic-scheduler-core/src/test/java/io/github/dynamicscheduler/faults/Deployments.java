package io.github.dynamicscheduler.faults;

import io.github.dynamicscheduler.TaskStatus;
import java.io.IOException;
import java.util.Optional;

/** Switches a cluster between two versions of the application, which differ in their YAML and their jobs. */
final class Deployments {

    private Deployments() {}

    static int getCurrentVersion(ProcessCluster cluster) {
        return Integer.parseInt(
                cluster.getPlan().findCurrentDefinition("declared").params().get(TestTasks.REVISION_PARAM));
    }

    static NodeProcess restartNode(ProcessCluster cluster, NodeProcess node, int version) throws IOException {
        node.terminate();
        node.awaitExit();
        return cluster.replaceNode(node, version);
    }

    static void deployRolling(ProcessCluster cluster) throws IOException {
        long requestedAt = NodeEvent.currentTimeMillis();
        int newVersion = getOtherVersion(getCurrentVersion(cluster));
        for (NodeProcess node : cluster.getNodes()) {
            restartNode(cluster, node, newVersion);
        }
        awaitEffectiveVersion(cluster, newVersion);
        recordDeployment(cluster, newVersion, requestedAt);
    }

    /** Deploys the other version on {@code node}, then restores the current version. */
    static void deployCanaryAndRollBack(ProcessCluster cluster, NodeProcess node) throws IOException {
        long requestedAt = NodeEvent.currentTimeMillis();
        int oldVersion = getCurrentVersion(cluster);
        NodeProcess canary = restartNode(cluster, node, getOtherVersion(oldVersion));
        awaitEffectiveVersion(cluster, getOtherVersion(oldVersion));
        restartNode(cluster, canary, oldVersion);
        awaitEffectiveVersion(cluster, oldVersion);
        recordDeployment(cluster, getOtherVersion(oldVersion), requestedAt);
        recordDeployment(cluster, oldVersion, requestedAt);
    }

    private static void awaitEffectiveVersion(ProcessCluster cluster, int version) {
        long now = NodeEvent.currentTimeMillis();
        cluster.awaitCall(
                "a run of the job that only version " + version + " has",
                call -> call.taskId().equals("only-in-" + version) && call.scheduledAt() > now);
        ProcessCluster.waitUntil(
                "the store matches version " + version,
                () -> findTask(cluster, "only-in-" + getOtherVersion(version)).isEmpty()
                        && findTask(cluster, "declared")
                                .orElseThrow()
                                .definition()
                                .params()
                                .containsValue("" + version));
    }

    private static Optional<TaskStatus> findTask(ProcessCluster cluster, String id) {
        return cluster.getRegistry().find(id);
    }

    private static void recordDeployment(ProcessCluster cluster, int version, long requestedAt) {
        TestTasks.createDeclaredTasks(version)
                .forEach(task -> cluster.getPlan().recordChange(task.id(), requestedAt, task));
        cluster.getPlan().recordChange("only-in-" + getOtherVersion(version), requestedAt, null);
    }

    private static int getOtherVersion(int version) {
        return 3 - version;
    }
}
