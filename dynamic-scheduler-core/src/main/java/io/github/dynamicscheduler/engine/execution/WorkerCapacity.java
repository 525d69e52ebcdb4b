package io.github.dynamicscheduler.engine.execution;

import io.github.dynamicscheduler.OnCrash;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.engine.job.JobRegistry;
import io.github.dynamicscheduler.engine.job.RegisteredJob;
import io.github.dynamicscheduler.rules.ClaimCapacity;
import io.github.dynamicscheduler.store.model.Claim;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the workers can accept in one claim: a run for each free worker and, beyond that, prefetched runs that are short
 * and may be rerun after a crash.
 */
final class WorkerCapacity implements ClaimCapacity {

    private final JobRegistry jobs;
    private final Predicate<Claim> completionCheck;
    private final int freeWorkerCount;
    private final int limit;
    private final int minBatchSize;
    private final Map<String, Integer> reservedByLimitedJob = new HashMap<>();
    private final Set<String> saturatedJobs = new HashSet<>();
    private int reservedCount;
    private boolean exhausted;

    WorkerCapacity(
            JobRegistry jobs, Predicate<Claim> completionCheck, int freeWorkerCount, int limit, int minBatchSize) {
        this.jobs = jobs;
        this.completionCheck = completionCheck;
        this.freeWorkerCount = freeWorkerCount;
        this.limit = limit;
        this.minBatchSize = minBatchSize;
    }

    int getLimit() {
        return limit;
    }

    boolean fitsMinBatch() {
        return limit >= minBatchSize;
    }

    /** Whether a task was skipped because no worker was free. */
    boolean isExhausted() {
        return exhausted;
    }

    Set<String> getClaimableJobs(Set<String> excluded) {
        return jobs.getClaimableNames(excluded);
    }

    /** Returns the jobs that reached their {@code max-concurrent} in this claim. */
    Set<String> getSaturatedJobs() {
        return saturatedJobs;
    }

    @Override
    public boolean hasCapacityFor(TaskDefinition task) {
        RegisteredJob job = jobs.findJob(task.job());
        if (job == null
                || (job.isLimited() && reservedByLimitedJob.getOrDefault(task.job(), 0) >= job.getAvailablePermits())) {
            saturatedJobs.add(task.job());
            return false;
        }
        boolean prefetchable = job.isShortRunning() && reservedCount < limit && task.onCrash() == OnCrash.RERUN;
        // Once one task has to wait, so do those after it. Otherwise short runs could starve it.
        exhausted |= reservedCount >= freeWorkerCount && !prefetchable;
        return !exhausted;
    }

    @Override
    public void reserve(TaskDefinition task) {
        reservedCount++;
        RegisteredJob job = jobs.hasLimits() ? jobs.getJob(task.job()) : null;
        if (job != null
                && job.isLimited()
                && reservedByLimitedJob.merge(task.job(), 1, Integer::sum) >= job.getAvailablePermits()) {
            saturatedJobs.add(task.job());
        }
    }

    @Override
    public boolean isCompleted(Claim claim) {
        return completionCheck.test(claim);
    }
}
