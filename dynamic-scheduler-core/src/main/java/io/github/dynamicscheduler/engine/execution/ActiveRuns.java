package io.github.dynamicscheduler.engine.execution;

import io.github.dynamicscheduler.engine.cluster.LeaseListener;
import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFlag;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The runs in progress on this node, so that signals, a lost lease and a shutdown can reach them. */
public final class ActiveRuns implements LeaseListener {

    /** Longer than any run can stay queued. */
    private static final long RECALL_EXPIRY_MILLIS = 20 * WorkerPool.START_TIMEOUT_MILLIS;

    private final LocalNode node;
    private final DispatchSchedule schedule;
    private final Set<AtomicReference<@Nullable TaskExecution>> workerSlots = ConcurrentHashMap.newKeySet();
    private final Set<TaskExecution> detachedRuns = ConcurrentHashMap.newKeySet();
    private final Map<Long, Long> recalledAtByClaimId = new ConcurrentHashMap<>();

    public ActiveRuns(LocalNode node, DispatchSchedule schedule) {
        this.node = node;
        this.schedule = schedule;
    }

    @Override
    public void onClaimsLost() {
        getRuns().forEach(run -> run.stop(StopReason.CLAIM_LOST));
    }

    @Override
    public void onClaimsUncertain() {
        getRuns().forEach(run -> run.context.requestWrite());
    }

    /** A queued run of an edited task must not start with its old definition. */
    void onTaskEdited(StoredTask task) {
        if (task.hasFlag(TaskFlag.RUNNING)) {
            recallClaims(task, _ -> true);
        }
        schedule.onTaskUpdated(task);
    }

    /** Keeps this node's matching claims from starting, and delivers the signals of those that have started. */
    void recallClaims(StoredTask task, Predicate<Claim> filter) {
        for (Claim claim : task.getClaims()) {
            if (claim.node().equals(node.getId()) && filter.test(claim)) {
                recalledAtByClaimId.put(claim.id(), node.getTime());
                if (claim.signal() != null) {
                    getRuns().stream()
                            .filter(run -> run.claim.id() == claim.id())
                            .forEach(run -> run.applySignal(claim));
                }
            }
        }
    }

    boolean isRecalled(TaskExecution run) {
        return !recalledAtByClaimId.isEmpty() && recalledAtByClaimId.containsKey(run.claim.id());
    }

    void expireRecalls(long now) {
        recalledAtByClaimId.values().removeIf(recalledAt -> recalledAt + RECALL_EXPIRY_MILLIS < now);
    }

    /** Returns the slot in which a worker publishes its current run. */
    AtomicReference<@Nullable TaskExecution> addWorker() {
        AtomicReference<@Nullable TaskExecution> slot = new AtomicReference<>();
        workerSlots.add(slot);
        return slot;
    }

    void removeWorker(AtomicReference<@Nullable TaskExecution> slot) {
        workerSlots.remove(slot);
    }

    List<TaskExecution> getRunsOnWorkers() {
        return workerSlots.stream()
                .map(AtomicReference::get)
                .filter(Objects::nonNull)
                .toList();
    }

    void addDetachedRun(TaskExecution run) {
        detachedRuns.add(run);
    }

    void removeDetachedRun(TaskExecution run) {
        detachedRuns.remove(run);
    }

    /** Returns a live view of the runs that hold no thread: open windows and awaited futures. */
    Set<TaskExecution> getDetachedRuns() {
        return Collections.unmodifiableSet(detachedRuns);
    }

    /** A run is added to the detached ones before it leaves its worker, so reading in this order misses none. */
    Set<TaskExecution> getRuns() {
        Set<TaskExecution> runs = new HashSet<>(getRunsOnWorkers());
        runs.addAll(detachedRuns);
        return runs;
    }

    void notifyCapacityFreed() {
        schedule.onCapacityFreed();
    }
}
