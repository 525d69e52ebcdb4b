package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.SourceBinding;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskExecutionState;
import io.github.dynamicscheduler.store.model.TaskFlag;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.store.model.TriggerState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A task while a rule changes it. One {@link TriggerState} is selected at a time, and its components are fields here.
 * {@link #toUpdate()} computes the derived state, so that no rule can omit it.
 */
final class MutableTask {

    final RuleContext context;
    final StoredTask original;
    TaskDefinition definition;
    long revision;

    @Nullable
    SourceBinding binding;

    TaskExecutionState executionState;

    @Nullable
    Claim newClaim;

    long nextTime;
    long lastTime;
    List<PendingRun> pendingRuns = List.of();
    List<Claim> claims = List.of();

    private @Nullable String selectedNode;
    private TriggerState sharedTrigger;
    private Map<String, TriggerState> nodeTriggers;
    private List<RunRecord> records = List.of();

    /** Starts with the shared trigger selected. */
    MutableTask(StoredTask task, RuleContext context) {
        this.context = context;
        this.original = task;
        this.definition = task.definition();
        this.revision = task.revision();
        this.binding = task.binding();
        this.executionState = task.executionState();
        this.sharedTrigger = task.sharedTrigger();
        this.nodeTriggers = task.nodeTriggers();
        loadTrigger(sharedTrigger);
    }

    /** Selects the trigger of {@code node}, which is created if missing, or for null the shared one. */
    void selectTrigger(@Nullable String node) {
        if (!Objects.equals(node, selectedNode)) {
            storeTrigger();
            selectedNode = node;
            loadTrigger(node == null ? sharedTrigger : nodeTriggers.getOrDefault(node, TriggerState.EMPTY));
        }
    }

    /** Runs {@code action} once with each trigger selected. */
    void forEachTrigger(Runnable action) {
        selectTrigger(null);
        action.run();
        if (!nodeTriggers.isEmpty()) {
            for (String node : nodeTriggers.keySet()) {
                selectTrigger(node);
                action.run();
            }
        }
    }

    /** Selects the trigger that holds {@code claim}, and returns the claim as stored, or null if it has been lost. */
    @Nullable
    Claim selectTriggerOf(Claim claim) {
        selectTrigger(null);
        Claim stored = toTrigger().findClaim(claim.id());
        if (stored == null && nodeTriggers.containsKey(claim.node())) {
            selectTrigger(claim.node());
            stored = toTrigger().findClaim(claim.id());
        }
        return stored;
    }

    void removeTrigger(String node) {
        selectTrigger(null);
        nodeTriggers = ImmutableCopies.removeEntry(nodeTriggers, node);
    }

    /** Whether this node has a claim in a trigger that is not selected, as after a change of scope. */
    boolean isRunningInOtherTrigger() {
        TriggerState other = isSharedTrigger() ? nodeTriggers.get(context.node()) : sharedTrigger;
        return other != null && other.isClaimedBy(context.node());
    }

    boolean isSharedTrigger() {
        return selectedNode == null;
    }

    /** Whether the schedule fires into the selected trigger. */
    boolean isScheduleTrigger() {
        return NodeScopeRules.isNodeScoped(definition) != isSharedTrigger();
    }

    boolean isRetired() {
        return executionState.retiredAt() != UNSET;
    }

    long getEditedAt() {
        return revision == original.revision() ? original.getEditedAt() : context.now();
    }

    boolean isValid() {
        return binding == null || binding.valid();
    }

    FireTimes getFireTimes() {
        return new FireTimes(definition, context.calendars());
    }

    TriggerState toTrigger() {
        return new TriggerState(nextTime, lastTime, pendingRuns, claims);
    }

    /** Whether a pending or claimed run of the selected trigger matches {@code filter}. */
    boolean hasRun(Predicate<PendingRun> filter) {
        TriggerState trigger = toTrigger();
        return !trigger.isIdle() && trigger.streamRuns().anyMatch(filter);
    }

    /** Creates the first attempt of a run whose scheduled time is {@code time}. */
    PendingRun createRun(long key, RunTrigger trigger, long time, long notBefore) {
        return new PendingRun(
                key, trigger, time, 1, 0, notBefore, getFireTimes().getWindowEnd(time));
    }

    void addRecord(RunRecord record) {
        records = ImmutableCopies.append(records, record);
    }

    /** Records that {@code run} will not start. */
    void discardRun(PendingRun run, RunOutcome outcome, String reason) {
        addRecord(createRecord(run, outcome, reason));
    }

    /** Records that the times from {@code first} to {@code last} will not run. */
    void discardTimes(long first, long last, RunOutcome outcome, String reason) {
        String range = first == last ? "" : " This applies to every time up to " + Instant.ofEpochMilli(last) + ".";
        PendingRun run = createRun(context.generateId(), RunTrigger.SCHEDULE, first, first);
        addRecord(createRecord(run, outcome, reason + range).withLastScheduledAt(last));
    }

    void discardPendingRuns(Predicate<PendingRun> filter, RunOutcome outcome, String reason) {
        if (!pendingRuns.isEmpty()) {
            pendingRuns.stream().filter(filter).forEach(run -> discardRun(run, outcome, reason));
            pendingRuns = pendingRuns.stream().filter(filter.negate()).toList();
        }
    }

    void replaceClaims(Predicate<Claim> filter, UnaryOperator<Claim> replacement) {
        claims = ImmutableCopies.replace(claims, filter, replacement);
    }

    void signalClaims(Predicate<Claim> filter, Claim.Signal signal) {
        replaceClaims(filter, claim -> claim.withSignal(signal));
    }

    /** Gives a fixed delay its next time, once its last one has no pending or claimed run. */
    void scheduleNextDelay(long from) {
        if (definition.schedule() instanceof Schedule.FixedDelay(Duration delay)
                && nextTime == NEVER
                && lastTime != UNSET
                && isScheduleTrigger()
                && isValid()
                && !hasRun(PendingRun::isScheduled)
                && definition.startAt().orElse(Instant.EPOCH).toEpochMilli() <= from) {
            nextTime = getFireTimes().limitToEnd(from + delay.toMillis());
        }
    }

    TaskUpdate toUpdate() {
        storeTrigger();
        boolean finished = isFinished();
        if (finished != (executionState.finishedAt() != UNSET)) {
            executionState = executionState.withFinishedAt(finished ? context.now() : UNSET);
        }
        StoredTask task = new StoredTask(definition, revision, binding, sharedTrigger, nodeTriggers, executionState);
        if (isRetired() && binding == null && !task.hasFlag(TaskFlag.RUNNING)) {
            return new TaskUpdate(task.getId(), null, records, null);
        }
        boolean unchanged =
                records.isEmpty() && newClaim == null && revision == original.revision() && task.equals(original);
        return new TaskUpdate(task.getId(), unchanged ? original : task, records, newClaim);
    }

    private boolean isFinished() {
        return sharedTrigger.isExhausted()
                && definition.enabled()
                && !(definition.schedule() instanceof Schedule.Manual)
                && NodeScopeRules.isExhausted(definition, nodeTriggers);
    }

    private void loadTrigger(TriggerState trigger) {
        nextTime = trigger.nextTime();
        lastTime = trigger.lastTime();
        pendingRuns = trigger.pendingRuns();
        claims = trigger.claims();
    }

    private void storeTrigger() {
        if (nextTime == NEVER) {
            scheduleNextDelay(context.now());
        }
        TriggerState trigger = toTrigger();
        if (selectedNode == null) {
            sharedTrigger = trigger;
        } else if (trigger.isIdle() && (!isScheduleTrigger() || isRetired())) {
            nodeTriggers = ImmutableCopies.removeEntry(nodeTriggers, selectedNode);
        } else {
            nodeTriggers = ImmutableCopies.putEntry(nodeTriggers, selectedNode, trigger);
            sharedTrigger = NodeScopeRules.markOneOffFired(definition, sharedTrigger, lastTime);
        }
    }

    private RunRecord createRecord(PendingRun run, RunOutcome outcome, String reason) {
        return run.toRecord(original.definition(), context.node(), context.now(), context.now(), outcome, reason);
    }
}
