package io.github.dynamicscheduler.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.github.dynamicscheduler.faults.RunLog.JobCall;
import io.github.dynamicscheduler.store.model.RunRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Verifies the {@link RunLog} against the {@link TaskPlan} and the guarantees. The stored history is used only to
 * justify skipped or repeated runs, and must itself agree with the run log.
 */
final class Checker {

    private final List<Violation> violations = new ArrayList<>();
    private final String summary;

    /** The ways in which a guarantee can be violated. */
    enum ViolationType {
        EARLY_START,
        FIRE_TIME_LOST,
        DUPLICATE_RUN,
        RERUN_LOST,
        OVERLAP,
        UNFENCED_WRITE,
        CHANGE_LOST,
        WINDOW_UNPAIRED,
        INCORRECT_HISTORY,
        LEAKED_CLAIM
    }

    record Violation(ViolationType type, String details) {}

    /** Checks all fire times before {@code endTime}. */
    Checker(TaskPlan plan, RunLog runLog, StoreSnapshot snapshot, long endTime) {
        List<JobCall> calls = runLog.getCalls();
        Map<String, List<JobCall>> callsByTask = calls.stream().collect(groupingBy(JobCall::taskId));
        Map<String, List<RunRecord>> records = snapshot.history().stream().collect(groupingBy(RunRecord::taskId));
        for (String id : plan.getTaskIds()) {
            new TaskChecker(
                            id,
                            plan,
                            runLog,
                            callsByTask.getOrDefault(id, List.of()),
                            records.getOrDefault(id, List.of()),
                            snapshot.tasks().get(id),
                            (type, details) -> violations.add(new Violation(type, id + ": " + details)))
                    .checkAll(calls.getFirst().startedAt(), endTime);
        }
        summary = "%d calls of jobs, %d changes, calls by node %s, history %s"
                .formatted(
                        calls.size(),
                        plan.getChangeCount(),
                        calls.stream()
                                .collect(groupingBy(JobCall::node, TreeMap::new, counting()))
                                .values(),
                        snapshot.history().stream().collect(groupingBy(RunRecord::outcome, TreeMap::new, counting())));
    }

    List<Violation> getViolations() {
        return violations;
    }

    String getSummary() {
        return summary;
    }
}
