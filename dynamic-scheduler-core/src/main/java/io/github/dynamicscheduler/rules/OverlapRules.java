package io.github.dynamicscheduler.rules;

import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.PendingRun;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides what happens to a new run while its task has others. */
final class OverlapRules {

    static final String SKIP_REASON = "The previous run had not ended (overlap: skip).";
    static final int MAX_CONCURRENT_RUNS = 100;

    private OverlapRules() {}

    static void admitRun(MutableTask task, PendingRun run) {
        String skipReason = task.toTrigger().isIdle() ? null : resolveOverlap(task, run);
        if (skipReason == null) {
            task.pendingRuns = ImmutableCopies.append(task.pendingRuns, run);
        } else {
            task.discardRun(run, RunOutcome.SKIPPED, skipReason);
        }
    }

    /** Whether one run lasted from {@code first} to {@code last}, so that all of those times are skipped, not missed. */
    static boolean overlapsAllTimes(MutableTask task, long first, long last) {
        return first != last
                && task.definition.overlap() == Overlap.SKIP
                && !MisfireRules.isCatchingUp(task)
                && task.claims.stream()
                        .anyMatch(claim ->
                                claim.claimedAt() <= first && claim.run().closesAt() > last);
    }

    /** Returns why {@code run} is skipped, or null if it is admitted. It waits for a window that ends as it begins. */
    private static @Nullable String resolveOverlap(MutableTask task, PendingRun run) {
        Predicate<PendingRun> overlapping =
                other -> other.closesAt() > run.scheduledAt() && !OneOffRules.isFollowUp(task.definition, other, run);
        long claimedCount =
                task.claims.stream().map(Claim::run).filter(overlapping).count();
        long totalCount = claimedCount
                + task.pendingRuns.stream()
                        .filter(overlapping.and(other -> other.mayStart(task.definition)))
                        .count();
        return switch (task.definition.overlap()) {
            case SKIP -> totalCount > 0 ? SKIP_REASON : null;
            case QUEUE ->
                totalCount > Math.max(claimedCount, 1) ? "Another run was already waiting (overlap: queue)." : null;
            case ALLOW ->
                totalCount >= MAX_CONCURRENT_RUNS
                        ? MAX_CONCURRENT_RUNS + " runs were in progress, which is the limit."
                        : null;
            case REPLACE -> {
                task.signalClaims(claim -> overlapping.test(claim.run()), Claim.Signal.REPLACED);
                task.discardPendingRuns(overlapping, RunOutcome.CANCELLED, Claim.Signal.REPLACED.getReason());
                yield null;
            }
        };
    }
}
