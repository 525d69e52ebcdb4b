package io.github.dynamicscheduler.engine.lifecycle;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.engine.cluster.ClusterView;
import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.event.RunStatisticsCollector;
import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.engine.sync.SourcePoller;
import io.github.dynamicscheduler.engine.sync.SourcePolling;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Flushes the run statistics and interrupts blocked syncs on every node, and runs each {@link LeaderTask} on the leader. */
public final class MaintenanceLoop extends BackgroundLoop {

    private static final long INTERVAL_MILLIS = 5_000;
    private static final Duration SYNC_TIMEOUT = Duration.ofMinutes(5);

    private final LocalNode node;
    private final ClusterView cluster;
    private final RunStatisticsCollector statistics;
    private final SourcePolling sources;
    private final List<LeaderTask> leaderTasks;
    private final Map<LeaderTask, Long> lastRunTimes = new HashMap<>();

    public MaintenanceLoop(
            LocalNode node,
            ClusterView cluster,
            RunStatisticsCollector statistics,
            SourcePolling sources,
            List<LeaderTask> leaderTasks) {
        super(
                "maintenance",
                node.getClock(),
                leaderTasks.stream().mapToLong(LeaderTask::getIntervalMillis).reduce(INTERVAL_MILLIS, Math::min));
        this.node = node;
        this.cluster = cluster;
        this.statistics = statistics;
        this.sources = sources;
        this.leaderTasks = leaderTasks;
    }

    void flushStatistics() {
        statistics.flush();
    }

    @Override
    protected long runIteration() {
        long now = node.getTime();
        flushStatistics();
        sources.findBlockedPollers(SYNC_TIMEOUT).forEach(SourcePoller::interrupt);
        for (LeaderTask task : cluster.isLeader(node) ? leaderTasks : List.<LeaderTask>of()) {
            if (Math.abs(now - lastRunTimes.getOrDefault(task, node.getStartedAt())) >= task.getIntervalMillis()) {
                lastRunTimes.put(task, now);
                task.runTask(now);
            }
        }
        return NEVER;
    }

    /** Periodic work that one node does for the whole cluster. */
    public interface LeaderTask {

        long getIntervalMillis();

        void runTask(long now);
    }
}
