package io.github.dynamicscheduler.faults;

import io.github.dynamicscheduler.TaskDefinition;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Sends seeded random edits to random nodes. Each edit is retried until a node acknowledges it. */
final class RandomEditor {

    private final ProcessCluster cluster;
    private final Random random;
    private final int taskCount;
    private final CompletableFuture<Void> completion;
    private volatile boolean stopped;

    /** Starts to add, change, pause, resume and remove {@code taskCount} tasks, about ten times a second. */
    RandomEditor(ProcessCluster cluster, long seed, int taskCount) {
        this.cluster = cluster;
        this.random = new Random(seed);
        this.taskCount = taskCount;
        this.completion = CompletableFuture.runAsync(this::editUntilStopped, NodeProcess::startDaemonThread);
    }

    static String getTaskId(int index) {
        return "edited-" + index;
    }

    void stop() {
        stopped = true;
        // The last edit may retry for WAIT_TIMEOUT, and its final attempt may wait for REPLY_TIMEOUT.
        completion
                .orTimeout(
                        ProcessCluster.WAIT_TIMEOUT
                                .plus(NodeProcess.REPLY_TIMEOUT)
                                .toMillis(),
                        TimeUnit.MILLISECONDS)
                .join();
    }

    private void editUntilStopped() {
        for (int revision = 1; !stopped; revision++) {
            String id = getTaskId(random.nextInt(taskCount));
            TaskDefinition current = cluster.getPlan().findCurrentDefinition(id);
            int choice = random.nextInt(6);
            if (current == null || choice < 3) {
                int seconds = choice == 0 ? 2 : 1;
                sendEdit(
                        "put " + id + " " + seconds + " " + revision,
                        id,
                        TestTasks.createEditedTask(id, seconds, "" + revision));
            } else if (choice < 5) {
                sendEdit((current.enabled() ? "pause " : "resume ") + id, id, current.withEnabled(!current.enabled()));
            } else {
                sendEdit("remove " + id, id, null);
            }
            TestJobs.sleepUninterruptibly(100);
        }
    }

    private void sendEdit(String command, String id, TaskDefinition expected) {
        long requestedAt = NodeEvent.currentTimeMillis();
        int[] nodeIndex = {random.nextInt(ProcessCluster.NODE_COUNT)};
        ProcessCluster.waitUntil(
                "a node acknowledges " + command,
                () -> cluster.getNode(nodeIndex[0]++)
                        .sendCommand(command)
                        .join()
                        .equals("done"));
        cluster.getPlan().recordChange(id, requestedAt, expected);
    }
}
