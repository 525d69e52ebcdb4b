package io.github.dynamicscheduler.faults;

import static java.util.stream.Collectors.groupingBy;

import io.github.dynamicscheduler.OnCrash;
import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.faults.Checker.ViolationType;
import io.github.dynamicscheduler.faults.RunLog.JobCall;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/** The {@link Checker}'s rules, for one task. Every schedule here fires on whole seconds. */
final class TaskChecker {

    /** The run log's clock and the database's are each truncated to milliseconds. */
    private static final long ROUNDING_TOLERANCE_MILLIS = 3;

    private static final int MAX_RERUNS = 3;

    private final String id;
    private final TaskPlan plan;
    private final RunLog runLog;
    private final List<JobCall> calls;
    private final List<RunRecord> history;
    private final StoredTask stored;
    private final BiConsumer<ViolationType, Object> violationHandler;
    private final TaskDefinition task;
    private final Map<Attempt, RunRecord> records = new HashMap<>();

    private record Attempt(long key, int number) {}

    TaskChecker(
            String id,
            TaskPlan plan,
            RunLog runLog,
            List<JobCall> calls,
            List<RunRecord> history,
            StoredTask stored,
            BiConsumer<ViolationType, Object> violationHandler) {
        this.id = id;
        this.plan = plan;
        this.runLog = runLog;
        this.calls = calls;
        this.history = history;
        this.stored = stored;
        this.violationHandler = violationHandler;
        this.task = plan.getFirstDefinition(id);
    }

    void checkAll(long startTime, long endTime) {
        history.forEach(record -> checkCondition(
                records.put(new Attempt(record.key(), record.attempt()), record) == null,
                ViolationType.UNFENCED_WRITE,
                record));
        calls.forEach(this::checkCall);
        boolean perNode = task.scope() == TaskScope.NODE;
        for (List<JobCall> triggerCalls : calls.stream()
                .collect(groupingBy(call -> perNode ? call.node() : ""))
                .values()) {
            triggerCalls.stream()
                    .collect(groupingBy(JobCall::scheduledAt))
                    .values()
                    .forEach(this::checkAttempts);
            checkOverlap(triggerCalls);
        }
        if (!perNode) {
            checkFireTimes(startTime, endTime);
            history.stream().filter(TaskChecker::wasAborted).forEach(this::checkRerun);
        }
        checkHistory();
        checkStoredTask();
    }

    private void checkCall(JobCall call) {
        checkCondition(
                call.startedAt() + ROUNDING_TOLERANCE_MILLIS >= call.scheduledAt(), ViolationType.EARLY_START, call);
        boolean planned = task.schedule().nextTimes(Instant.EPOCH, 1).isEmpty()
                || plan.getDefinitionsBetween(id, call.scheduledAt(), call.scheduledAt()).stream()
                        .anyMatch(definition -> firesAt(definition, call.scheduledAt()));
        boolean current = plan.getDefinitionsBetween(id, call.scheduledAt(), call.startedAt()).stream()
                .filter(Objects::nonNull)
                .anyMatch(definition -> definition
                        .params()
                        .getOrDefault(TestTasks.REVISION_PARAM, "")
                        .equals(call.revision()));
        checkCondition(planned && current, ViolationType.CHANGE_LOST, call);
        boolean paired = call.endTimes().size() == 1 || (call.endTimes().isEmpty() && runLog.wasKilled(call.node()));
        checkCondition(paired, ViolationType.WINDOW_UNPAIRED, call);
    }

    /** The calls for one fire time are different attempts of one run, and each has a recorded cause. */
    private void checkAttempts(List<JobCall> attemptCalls) {
        Set<Integer> attempts = new HashSet<>();
        for (JobCall call : attemptCalls) {
            RunRecord previous = records.get(new Attempt(call.getRunKey(), call.getAttempt() - 1));
            boolean justified = call.getAttempt() == 1
                    || (previous != null
                            && (wasAborted(previous)
                                    ? task.onCrash() == OnCrash.RERUN
                                    : previous.outcome().isFailure() && task.maxAttempts() > 1));
            checkCondition(
                    justified
                            && call.getRunKey() == attemptCalls.getFirst().getRunKey()
                            && attempts.add(call.getAttempt()),
                    ViolationType.DUPLICATE_RUN,
                    attemptCalls);
        }
    }

    /** A run that lost its claim may overlap the next only if its process stalled. */
    private void checkOverlap(List<JobCall> triggerCalls) {
        JobCall longest = null;
        for (JobCall call : triggerCalls.stream()
                .sorted(Comparator.comparingLong(JobCall::startedAt))
                .toList()) {
            if (longest != null && call.startedAt() < runLog.getEndTime(longest) && task.overlap() != Overlap.ALLOW) {
                checkCondition(
                        wasLostDuringStall(longest) || wasLostDuringStall(call),
                        ViolationType.OVERLAP,
                        List.of(longest, call));
            }
            boolean endsLater = longest == null || runLog.getEndTime(call) > runLog.getEndTime(longest);
            longest = endsLater && !wasLostDuringStall(call) ? call : longest;
        }
    }

    /** Each fire time was run, is recorded as not run, or is still pending. */
    private void checkFireTimes(long startTime, long endTime) {
        Set<Long> accounted = new HashSet<>();
        calls.forEach(call -> accounted.add(call.scheduledAt()));
        for (RunRecord record : history) {
            for (long time = record.scheduledAt();
                    !impliesJobCall(record) && time <= record.lastScheduledAt();
                    time += 1_000) {
                accounted.add(time);
            }
        }
        long nextFireTime =
                stored == null ? Long.MAX_VALUE : stored.sharedTrigger().nextTime();
        if (stored != null) {
            stored.sharedTrigger().pendingRuns().forEach(pendingRun -> accounted.add(pendingRun.scheduledAt()));
        }
        for (long second = startTime / 1_000; second * 1_000 < Math.min(endTime, nextFireTime); second++) {
            long time = second * 1_000;
            if (plan.getDefinitionsBetween(id, time, time).stream().allMatch(definition -> firesAt(definition, time))) {
                checkCondition(accounted.contains(time), ViolationType.FIRE_TIME_LOST, time);
            }
        }
    }

    private void checkRerun(RunRecord aborted) {
        boolean rerunExpected = task.onCrash() == OnCrash.RERUN
                && task.overlap() != Overlap.REPLACE
                && task.window()
                        .map(window -> aborted.endedAt() < aborted.scheduledAt() + window.toMillis())
                        .orElse(aborted.attempt() <= MAX_RERUNS)
                && !plan.getDefinitionsBetween(id, aborted.scheduledAt(), Long.MAX_VALUE)
                        .contains(null);
        boolean rerunFound = records.containsKey(new Attempt(aborted.key(), aborted.attempt() + 1))
                || (stored != null && stored.streamRuns().anyMatch(pendingRun -> pendingRun.key() == aborted.key()));
        checkCondition(!rerunExpected || rerunFound, ViolationType.RERUN_LOST, aborted);
    }

    private void checkHistory() {
        Set<Attempt> called = new HashSet<>();
        Set<Long> times = new HashSet<>();
        for (JobCall call : calls) {
            called.add(new Attempt(call.getRunKey(), call.getAttempt()));
            times.add(call.scheduledAt());
            checkCondition(findRecord(call) != null, ViolationType.INCORRECT_HISTORY, call);
        }
        records.forEach((attempt, record) -> {
            boolean contradicted = (record.outcome() == RunOutcome.SKIPPED || record.outcome() == RunOutcome.MISSED)
                    && record.attempt() == 1
                    && task.scope() == TaskScope.CLUSTER
                    && times.stream()
                            .anyMatch(time -> time >= record.scheduledAt() && time <= record.lastScheduledAt());
            checkCondition(
                    !contradicted && (!impliesJobCall(record) || called.contains(attempt)),
                    ViolationType.INCORRECT_HISTORY,
                    record);
        });
    }

    private void checkStoredTask() {
        TaskDefinition expected = plan.findCurrentDefinition(id);
        TaskDefinition actual = stored == null || stored.isRetired() ? null : stored.definition();
        boolean matches = (expected == null || actual == null)
                ? expected == null && actual == null
                : expected.withDefaults(
                                actual.zone().orElseThrow(), actual.dialect().orElse(null))
                        .equals(actual);
        checkCondition(matches, ViolationType.CHANGE_LOST, expected + " is stored as " + actual);
        checkCondition(stored == null || stored.getClaims().isEmpty(), ViolationType.LEAKED_CLAIM, stored);
        Set<String> saved = new HashSet<>();
        runLog.getCheckpoints().stream()
                .filter(event -> event.taskId().equals(id))
                .forEach(event -> checkCondition(saved.add(event.detail()), ViolationType.UNFENCED_WRITE, event));
    }

    private RunRecord findRecord(JobCall call) {
        return records.get(new Attempt(call.getRunKey(), call.getAttempt()));
    }

    private boolean wasLostDuringStall(JobCall call) {
        RunRecord record = findRecord(call);
        return record != null && record.outcome() == RunOutcome.LOST && runLog.wasStalledDuring(call);
    }

    /** Whether {@code record} implies that the job was called. A run may be lost or cancelled before that. */
    private static boolean impliesJobCall(RunRecord record) {
        return Set.of(RunOutcome.SUCCEEDED, RunOutcome.FAILED, RunOutcome.TIMED_OUT)
                .contains(record.outcome());
    }

    private static boolean wasAborted(RunRecord record) {
        return record.outcome() == RunOutcome.LOST
                || (record.outcome() == RunOutcome.CANCELLED && record.reason().contains("shut down"));
    }

    private static boolean firesAt(TaskDefinition definition, long time) {
        return definition != null
                && definition.enabled()
                && definition
                        .schedule()
                        .nextTimes(Instant.ofEpochMilli(time - 1), 1)
                        .contains(Instant.ofEpochMilli(time));
    }

    private void checkCondition(boolean condition, ViolationType type, Object details) {
        if (!condition) {
            violationHandler.accept(type, details);
        }
    }
}
