package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;
import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.store.model.TriggerState;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * What differs for a task with {@code scope: node}. Its schedule fires into one {@link TriggerState} for each node, in
 * the same stored task, so that one write pauses it on all nodes. A node creates its trigger when it first polls the task.
 */
public final class NodeScopeRules {

    /** A running node has polled any new task within this time. */
    private static final long DISCOVERY_MILLIS = 60_000;

    private NodeScopeRules() {}

    /** Claims from this node's trigger. */
    public static TaskUpdate claimLocalRun(StoredTask stored, RuleContext context, ClaimCapacity capacity) {
        return ClaimRules.claimRun(selectLocalTrigger(stored, context), capacity);
    }

    static boolean isNodeScoped(TaskDefinition definition) {
        return definition.scope() == TaskScope.NODE;
    }

    /** Returns when {@code node} must next call {@link #claimLocalRun}. */
    static long getDueTime(StoredTask stored, String node) {
        TriggerState trigger = stored.nodeTriggers().get(node);
        if (trigger != null) {
            return stored.getDueTime(trigger);
        }
        return stored.needsNodeTriggers() ? IMMEDIATELY : NEVER;
    }

    /** Whether the task has node scope, and no node has created its trigger yet. */
    static boolean isAwaitingNodes(StoredTask stored) {
        return isNodeScoped(stored.definition()) && stored.nodeTriggers().isEmpty();
    }

    /** Selects the trigger through which this node runs the task's schedule. */
    static MutableTask selectLocalTrigger(StoredTask stored, RuleContext context) {
        MutableTask task = new MutableTask(stored, context);
        if (stored.nodeTriggers().containsKey(context.node())) {
            task.selectTrigger(context.node());
        } else if (stored.needsNodeTriggers()) {
            task.selectTrigger(context.node());
            long lastTime =
                    isOneOffPending(task) ? UNSET : stored.sharedTrigger().lastTime();
            task.nextTime = task.getFireTimes().getFirstCandidate(context.now(), lastTime);
        }
        return task;
    }

    /** Requests a run in each trigger that the schedule fires into. This node's run gets {@code key}, else the first. */
    static void requestRuns(MutableTask task, long key, LongConsumer request) {
        Set<String> nodes = task.original.nodeTriggers().keySet();
        if (!isNodeScoped(task.definition) || nodes.isEmpty()) {
            request.accept(key);
            return;
        }
        String keyNode = nodes.contains(task.context.node()) ? task.context.node() : Collections.min(nodes);
        for (String node : nodes) {
            task.selectTrigger(node);
            request.accept(node.equals(keyNode) ? key : task.context.generateId());
        }
    }

    static void removeTriggers(MutableTask task, Set<String> deadNodes) {
        for (String node : task.original.nodeTriggers().keySet()) {
            task.selectTrigger(node);
            if (deadNodes.contains(node) && task.claims.isEmpty()) {
                task.discardPendingRuns(_ -> true, RunOutcome.SKIPPED, "Its node left the cluster.");
                task.removeTrigger(node);
            }
        }
    }

    /** Whether no node trigger has, or will have, a time or a run. */
    static boolean isExhausted(TaskDefinition definition, Map<String, TriggerState> nodeTriggers) {
        return nodeTriggers.isEmpty()
                ? !isNodeScoped(definition)
                : nodeTriggers.values().stream().allMatch(TriggerState::isExhausted);
    }

    /** Copies a node trigger's {@code lastTime} to the shared one, where later nodes find that a one-off has fired. */
    static TriggerState markOneOffFired(TaskDefinition definition, TriggerState shared, long lastTime) {
        return OneOffRules.isOneOff(definition) && lastTime != UNSET
                ? new TriggerState(shared.nextTime(), lastTime, shared.pendingRuns(), shared.claims())
                : shared;
    }

    /** A one-off that fired elsewhere still runs on a node that was up at its time, or is up during its window. */
    private static boolean isOneOffPending(MutableTask task) {
        if (!OneOffRules.isOneOff(task.definition)) {
            return false;
        }
        long time = OneOffRules.getTime(task.definition);
        long windowEnd = task.getFireTimes().getWindowEnd(time);
        long now = task.context.now();
        return windowEnd != NEVER ? windowEnd > now : time >= task.context.startedAt() && now - time < DISCOVERY_MILLIS;
    }
}
