package io.github.dynamicscheduler.store.model;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.TaskState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.Contract;

/**
 * All stored state of a task. A store indexes tasks by the values that the methods here derive.
 *
 * @param definition the effective definition, with its zone; invalid only if {@link #isInvalid()}
 * @param revision increases with each edit
 * @param binding what its source lists, or null if it has no source
 * @param sharedTrigger the times and runs that any one node may claim
 * @param nodeTriggers each node's own times and runs, by node id, for a task with node scope
 * @param executionState what persists from run to run
 */
public record StoredTask(
        TaskDefinition definition,
        long revision,
        @Nullable SourceBinding binding,
        TriggerState sharedTrigger,
        Map<String, TriggerState> nodeTriggers,
        TaskExecutionState executionState) {

    /** Creates a task with no time and no run. */
    public static StoredTask createEmpty(TaskDefinition definition) {
        return new StoredTask(definition, 0, null, TriggerState.EMPTY, Map.of(), TaskExecutionState.EMPTY);
    }

    /** Whether {@code task} exists and is not retired. */
    @Contract("null -> false")
    public static boolean isVisible(@Nullable StoredTask task) {
        return task != null && !task.isRetired();
    }

    public String getId() {
        return definition.id();
    }

    public @Nullable String getSource() {
        return binding == null ? null : binding.source();
    }

    /** Returns the revision of an edit at {@code now}. It encodes that time, for {@link #getEditedAt()}. */
    public long getNextRevision(long now) {
        return Math.max(revision + 1, now);
    }

    /** Returns the time of the last edit. It is too late by a millisecond for each further edit in the same one. */
    public long getEditedAt() {
        return revision;
    }

    /** Whether it was removed, or its source stopped listing it. It is kept, hidden, for its runs and execution state. */
    public boolean isRetired() {
        return executionState.retiredAt() != UNSET;
    }

    public boolean isInvalid() {
        return binding != null && !binding.valid();
    }

    /** Whether its schedule fires. */
    public boolean isScheduling() {
        return definition.enabled() && !isRetired() && !isInvalid();
    }

    /** Whether each node must have a trigger for it. */
    public boolean needsNodeTriggers() {
        return definition.scope() == TaskScope.NODE && !isRetired() && !isInvalid();
    }

    public TaskState getState() {
        if (isInvalid()) {
            return TaskState.INVALID;
        }
        if (!definition.enabled()) {
            return TaskState.PAUSED;
        }
        return executionState.finishedAt() != UNSET ? TaskState.FINISHED : TaskState.SCHEDULED;
    }

    /** Returns when a node must next evaluate its shared trigger, or {@code NEVER}. */
    public long getDueTime() {
        return getDueTime(sharedTrigger);
    }

    /** Returns when a node must next evaluate {@code trigger}, or {@code NEVER}. */
    public long getDueTime(TriggerState trigger) {
        if (isRetired() || isInvalid()) {
            return NEVER;
        }
        PendingRun next = trigger.findNextRun(definition);
        long fireTime = definition.enabled() ? getFireTime(trigger.nextTime()) : NEVER;
        return next == null ? fireTime : Math.min(fireTime, next.notBefore());
    }

    /** Returns a scheduled {@code time} plus its jitter, which is the same on every node. */
    public long getFireTime(long time) {
        long jitter = definition.jitter().orElse(Duration.ZERO).toMillis();
        if (jitter == 0 || time == NEVER) {
            return time;
        }
        return time + new SplittableRandom(time * 31 + getId().hashCode()).nextLong(jitter);
    }

    /** Returns since when it could be deleted, as a retired task or a finished one-off with no source, or {@code NEVER}. */
    public long getUnusedSince() {
        if (isRetired()) {
            return hasFlag(TaskFlag.RUNNING) ? NEVER : executionState.retiredAt();
        }
        long finishedAt = executionState.finishedAt();
        return binding == null && definition.schedule() instanceof Schedule.Once && finishedAt != UNSET
                ? finishedAt
                : NEVER;
    }

    /** Returns the claims of all triggers. */
    public List<Claim> getClaims() {
        return nodeTriggers.isEmpty()
                ? sharedTrigger.claims()
                : streamTriggers().flatMap(trigger -> trigger.claims().stream()).toList();
    }

    /** Returns the pending and claimed runs of all triggers. */
    public Stream<PendingRun> streamRuns() {
        return streamTriggers().flatMap(TriggerState::streamRuns);
    }

    /** Whether an attempt of the run with {@code key} is pending or claimed. */
    public boolean hasRun(long key) {
        return streamRuns().anyMatch(run -> run.key() == key);
    }

    public Stream<TriggerState> streamTriggers() {
        return Stream.concat(Stream.of(sharedTrigger), nodeTriggers.values().stream());
    }

    public boolean hasFlag(TaskFlag flag) {
        return switch (flag) {
            case RUNNING -> !getClaims().isEmpty();
            case FAILING -> executionState.failing();
            case PROBLEM -> binding != null && binding.problem() != null;
            case WATCHED -> isWatched();
            case ON_STARTUP -> definition.runOnStartup() && isScheduling();
        };
    }

    /** Returns the {@linkplain TaskFlag#getBit() bits} of all its flags. */
    public int getFlagBits() {
        return getBit(TaskFlag.RUNNING)
                | getBit(TaskFlag.FAILING)
                | getBit(TaskFlag.PROBLEM)
                | getBit(TaskFlag.ON_STARTUP)
                | getBit(TaskFlag.WATCHED);
    }

    private int getBit(TaskFlag flag) {
        return hasFlag(flag) ? flag.getBit() : 0;
    }

    private boolean isWatched() {
        if (!nodeTriggers.isEmpty() || needsNodeTriggers()) {
            return true;
        }
        for (int i = 0; i < sharedTrigger.claims().size(); i++) {
            if (sharedTrigger.claims().get(i).signal() != null || definition.overlap() == Overlap.REPLACE) {
                return true;
            }
        }
        return false;
    }
}
