package io.github.dynamicscheduler.engine.cluster;

import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import io.github.dynamicscheduler.engine.support.TaskRule;
import io.github.dynamicscheduler.rules.DefinitionRules;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Detects gaps between the dispatcher's iterations, which count as downtime, and a clock that was set back. */
public final class ClockJumpDetector {

    private static final Log logger = LogFactory.getLog(ClockJumpDetector.class);
    private static final long MIN_GAP_MILLIS = 5_000;
    private static final long MIN_JUMP_MILLIS = Duration.ofMinutes(1).toMillis();

    /** After a smaller jump, a cron waits for the clock instead of running a time twice. */
    private static final long REPEAT_CRON_JUMP_MILLIS = Duration.ofHours(3).toMillis();

    private final LocalNode node;
    private final ClusterView cluster;
    private final TaskBatchUpdater updater;
    private final long pollIntervalMillis;
    private volatile long lastIterationNanos = System.nanoTime();
    private long lastIterationTime;

    public ClockJumpDetector(LocalNode node, ClusterView cluster, TaskBatchUpdater updater, long pollIntervalMillis) {
        this.node = node;
        this.cluster = cluster;
        this.updater = updater;
        this.pollIntervalMillis = pollIntervalMillis;
        this.lastIterationTime = node.getStartedAt();
    }

    /** Whether no iteration has succeeded for a lease and a poll interval of real time. */
    public boolean isStalled() {
        return (System.nanoTime() - lastIterationNanos) / 1_000_000 > node.getLeaseMillis() + pollIntervalMillis;
    }

    public void beforeIteration(long now) {
        if (now - lastIterationTime > pollIntervalMillis + MIN_GAP_MILLIS) {
            node.setActiveSince(now);
        } else if (lastIterationTime - now > MIN_JUMP_MILLIS) {
            rescheduleTasks(lastIterationTime - now);
            node.setActiveSince(now);
            lastIterationTime = now;
        }
    }

    public void afterSuccessfulIteration(long now) {
        lastIterationTime = now;
        lastIterationNanos = System.nanoTime();
    }

    private void rescheduleTasks(long jumpMillis) {
        logger.warn(
                "The clock went back by " + Durations.format(Duration.ofMillis(jumpMillis)) + "; rescheduling tasks");
        // Every node detects the jump, and each task must move only once.
        if (cluster.isLeader(node)) {
            List<String> ids = new ArrayList<>();
            updater.forEachTask(TaskFilter.ALL, task -> ids.add(task.getId()));
            boolean repeatCron = jumpMillis > REPEAT_CRON_JUMP_MILLIS;
            TaskRule adjust = TaskRule.ifPresent((task, context) -> task.isInvalid()
                    ? TaskUpdate.of(task.getId(), task)
                    : DefinitionRules.adjustForClockJump(task, jumpMillis, repeatCron, context));
            updater.updateTasks(ids, adjust);
        }
    }
}
