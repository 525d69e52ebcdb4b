package io.github.dynamicscheduler.store.model;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.TaskDefinition;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One sequence of a task's runs. A due time becomes a {@link PendingRun}, that becomes a {@link Claim}, and that becomes
 * a {@link RunRecord}. Lists are read by index, since an iterator would be a tenth of the cost of a claim.
 *
 * @param nextTime the first scheduled time that has not fired, without jitter, or {@code NEVER}
 * @param lastTime the last scheduled time that has fired, or {@code UNSET}
 * @param pendingRuns the runs that wait for a claim, in order
 * @param claims the runs that nodes hold
 */
public record TriggerState(long nextTime, long lastTime, List<PendingRun> pendingRuns, List<Claim> claims) {

    public static final TriggerState EMPTY = new TriggerState(NEVER, UNSET, List.of(), List.of());

    public boolean isIdle() {
        return pendingRuns.isEmpty() && claims.isEmpty();
    }

    /** Whether it has no next time and no run. */
    public boolean isExhausted() {
        return nextTime == NEVER && isIdle();
    }

    public boolean isClaimedBy(String node) {
        return claims.stream().anyMatch(claim -> claim.node().equals(node));
    }

    public Stream<PendingRun> streamRuns() {
        return Stream.concat(pendingRuns.stream(), claims.stream().map(Claim::run));
    }

    public @Nullable Claim findClaim(long claimId) {
        for (int i = 0; i < claims.size(); i++) {
            if (claims.get(i).id() == claimId) {
                return claims.get(i);
            }
        }
        return null;
    }

    /** Returns the pending run that starts next, unless a claim blocks it. A pause blocks all but manual runs. */
    public @Nullable PendingRun findNextRun(TaskDefinition definition) {
        if (pendingRuns.isEmpty()) {
            return null;
        }
        boolean concurrent = definition.overlap() == Overlap.ALLOW;
        if (!concurrent && !claims.isEmpty()) {
            return null;
        }
        PendingRun next = null;
        for (int i = 0; i < pendingRuns.size(); i++) {
            PendingRun run = pendingRuns.get(i);
            if (run.mayStart(definition) && (next == null || (concurrent && run.notBefore() < next.notBefore()))) {
                next = run;
            }
        }
        return next;
    }
}
