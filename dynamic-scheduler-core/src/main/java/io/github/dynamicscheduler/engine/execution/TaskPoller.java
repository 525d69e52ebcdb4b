package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.engine.job.JobRegistry;
import io.github.dynamicscheduler.rules.ClaimRules;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.PollResult;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFlag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the next due time and the {@linkplain TaskFlag#WATCHED watched} tasks in one query. It delivers their signals to
 * this node's runs, and claims those that only this node can run. Called by the {@link Dispatcher}.
 */
public final class TaskPoller {

    private final String nodeId;
    private final TaskStore tasks;
    private final JobRegistry jobs;
    private final DispatchSchedule schedule;
    private final TaskClaimer claimer;
    private final ActiveRuns activeRuns;
    private volatile long nextDueTime = NEVER;

    public TaskPoller(
            String nodeId,
            TaskStore tasks,
            JobRegistry jobs,
            DispatchSchedule schedule,
            TaskClaimer claimer,
            ActiveRuns activeRuns) {
        this.nodeId = nodeId;
        this.tasks = tasks;
        this.jobs = jobs;
        this.schedule = schedule;
        this.claimer = claimer;
        this.activeRuns = activeRuns;
    }

    /** Returns the first due time after the last poll. */
    long getNextDueTime() {
        return nextDueTime;
    }

    void pollTasks(long now) {
        schedule.resetClaimTime();
        PollResult result = tasks.pollTasks(jobs.getClaimableNames(Set.of()));
        schedule.requestClaim(result.nextDueTime());
        long localDueTime = evaluateWatchedTasks(result.watchedTasks(), now);
        schedule.setWatchedTaskDue(localDueTime <= now);
        if (localDueTime <= now) {
            claimer.notifyWhenWorkerIsFree();
        } else if (result.nextDueTime() > now) {
            schedule.resetBackoff();
            schedule.setBacklogged(false);
        }
        schedule.requestPoll(localDueTime <= now ? now + schedule.increaseBackoff() : localDueTime);
        nextDueTime = LongStream.of(result.nextDueTime(), localDueTime)
                .filter(time -> time > now)
                .reduce(NEVER, Math::min);
    }

    /** Returns when one of {@code watchedTasks} next needs this node. */
    private long evaluateWatchedTasks(List<StoredTask> watchedTasks, long now) {
        Map<String, Long> dueTimes = new HashMap<>();
        for (StoredTask task : watchedTasks) {
            activeRuns.recallClaims(task, claim -> claim.signal() != null);
            dueTimes.put(task.getId(), getLocalDueTime(task));
        }
        List<String> dueIds = dueTimes.keySet().stream()
                .filter(id -> dueTimes.getOrDefault(id, NEVER) <= now)
                .toList();
        claimer.claimWatchedTasks(dueIds, now)
                .forEach(update -> dueTimes.put(update.id(), getLocalDueTime(update.task())));
        return dueTimes.values().stream().reduce(NEVER, Math::min);
    }

    private long getLocalDueTime(@Nullable StoredTask task) {
        return task == null || jobs.findJob(task.definition().job()) == null
                ? NEVER
                : ClaimRules.getLocalDueTime(task, nodeId);
    }
}
