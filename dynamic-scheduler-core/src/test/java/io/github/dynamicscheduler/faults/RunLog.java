package io.github.dynamicscheduler.faults;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The events that the jobs of all nodes report. Independent of the scheduler's history. */
final class RunLog {

    private final List<JobCall> calls = new ArrayList<>();
    private final Map<String, JobCall> callsByNodeAndRun = new HashMap<>();
    private final List<NodeEvent> checkpoints = new ArrayList<>();
    private final Map<String, List<NodeEvent>> stalls = new HashMap<>();
    private final Map<String, Long> killedAt = new HashMap<>();

    /** One call of a job, or one opening of a window. */
    record JobCall(
            String node,
            String runId,
            String taskId,
            long scheduledAt,
            String revision,
            long startedAt,
            List<Long> endTimes) {

        /** Returns the key that all attempts of one run share. */
        long getRunKey() {
            return Long.parseLong(runId, 0, runId.indexOf('.'), 10);
        }

        int getAttempt() {
            return Integer.parseInt(runId.substring(runId.indexOf('.') + 1));
        }
    }

    synchronized void addEvent(String node, NodeEvent event) {
        switch (event.kind()) {
            case START -> {
                JobCall call = new JobCall(
                        node,
                        event.id(),
                        event.taskId(),
                        event.scheduledAt(),
                        event.detail(),
                        event.time(),
                        new ArrayList<>(1));
                calls.add(call);
                callsByNodeAndRun.put(node + event.id(), call);
            }
            case END -> callsByNodeAndRun.get(node + event.id()).endTimes().add(event.time());
            case CHECKPOINT -> checkpoints.add(event);
            case STALL -> stalls.computeIfAbsent(node, _ -> new ArrayList<>()).add(event);
            case REPLY -> throw new IllegalArgumentException("Unexpected REPLY event from " + node + ": " + event);
        }
    }

    synchronized void recordKill(String node) {
        killedAt.put(node, NodeEvent.currentTimeMillis());
    }

    synchronized List<JobCall> getCalls() {
        return List.copyOf(calls);
    }

    synchronized List<NodeEvent> getCheckpoints() {
        return List.copyOf(checkpoints);
    }

    /** Returns the most recently reported call that matches {@code predicate}. */
    synchronized Optional<JobCall> findLastCall(Predicate<JobCall> predicate) {
        return calls.reversed().stream().filter(predicate).findFirst();
    }

    synchronized boolean wasKilled(String node) {
        return killedAt.containsKey(node);
    }

    /** Returns when {@code call} returned or its process was killed, or {@code Long.MAX_VALUE} if it is active. */
    synchronized long getEndTime(JobCall call) {
        return call.endTimes().isEmpty()
                ? killedAt.getOrDefault(call.node(), Long.MAX_VALUE)
                : call.endTimes().getFirst();
    }

    /** Whether the process stalled, from a fault or machine load, at the start of {@code call} or during it. */
    synchronized boolean wasStalledDuring(JobCall call) {
        return stalls.getOrDefault(call.node(), List.of()).stream()
                .anyMatch(stall -> Long.parseLong(stall.detail()) <= getEndTime(call)
                        && stall.time() + NodeApplication.STALL_THRESHOLD_MILLIS >= call.startedAt());
    }
}
