package io.github.dynamicscheduler.store;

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
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.store.model.TriggerState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tasks, runs and mutations for the store tests. */
public final class Samples {

    /** Leaves each task unchanged. */
    public static final TaskMutation NO_CHANGE = TaskUpdate::of;

    /** Separators, escapes, quotes, a NUL, lone surrogates and characters of every length in UTF-8. */
    public static final String SPECIAL_CHARACTERS = "a;b=c\\u0041\\~'\"?%{}\0\n\t \uD800x\uDC00é任务😀z";

    private Samples() {}

    public static StoredTask createDueTask(String id, String job, long dueTime) {
        return createTask(TaskDefinition.of(id, job, Schedule.once(Instant.ofEpochMilli(dueTime))), dueTime);
    }

    public static StoredTask createManualTask(String id) {
        return createTask(TaskDefinition.of(id, "job", Schedule.manual()), NEVER);
    }

    public static StoredTask createTask(TaskDefinition definition, long nextTime) {
        return new StoredTask(
                definition,
                1,
                null,
                new TriggerState(nextTime, UNSET, List.of(), List.of()),
                Map.of(),
                TaskExecutionState.EMPTY);
    }

    public static StoredTask withState(StoredTask task, TaskExecutionState executionState) {
        return new StoredTask(
                task.definition(),
                task.revision(),
                task.binding(),
                task.sharedTrigger(),
                task.nodeTriggers(),
                executionState);
    }

    public static StoredTask withState(StoredTask task, TriggerState trigger) {
        return new StoredTask(
                task.definition(),
                task.revision(),
                task.binding(),
                trigger,
                task.nodeTriggers(),
                task.executionState());
    }

    public static StoredTask bindToSource(StoredTask task, String source, String problem, boolean valid) {
        SourceBinding binding = new SourceBinding(source, task.definition(), Set.of(), problem, valid);
        return new StoredTask(
                task.definition(),
                task.revision(),
                binding,
                task.sharedTrigger(),
                task.nodeTriggers(),
                task.executionState());
    }

    public static StoredTask incrementRevision(StoredTask task) {
        return new StoredTask(
                task.definition(),
                task.revision() + 1,
                task.binding(),
                task.sharedTrigger(),
                task.nodeTriggers(),
                task.executionState());
    }

    public static StoredTask addClaim(StoredTask task) {
        long dueTime = task.sharedTrigger().nextTime();
        PendingRun pendingRun = new PendingRun(7, RunTrigger.SCHEDULE, dueTime, 1, 0, dueTime, NEVER);
        return withState(
                task,
                new TriggerState(
                        NEVER, dueTime, List.of(), List.of(new Claim(9, "node", dueTime, pendingRun, null, null))));
    }

    public static RunRecord createRun(String taskId, long key, long startedAt, RunOutcome outcome) {
        return new RunRecord(
                key,
                1,
                taskId,
                "job",
                RunTrigger.SCHEDULE,
                1,
                2,
                startedAt,
                startedAt + 5,
                "node",
                outcome,
                null,
                null,
                null);
    }

    /** Creates or replaces tasks. */
    public static void putTasks(Store store, StoredTask... tasks) {
        Map<String, StoredTask> byId = Stream.of(tasks).collect(Collectors.toMap(StoredTask::getId, task -> task));
        store.getTaskStore().createTasks(byId.keySet(), (id, _) -> TaskUpdate.of(id, byId.get(id)));
    }

    /** Claims the due tasks, and returns their ids. */
    public static List<String> claimDueTasks(Store store, long now, int limit, String... jobs) {
        return store
                .getTaskStore()
                .updateDueTasks(now, Set.of(jobs), limit, (id, task) -> TaskUpdate.of(id, addClaim(task)))
                .stream()
                .map(TaskUpdate::id)
                .toList();
    }

    public static void recordRuns(Store store, RunRecord... runs) {
        Map<String, List<RunRecord>> byTask = Stream.of(runs).collect(Collectors.groupingBy(RunRecord::taskId));
        store.getTaskStore().updateTasks(byTask.keySet(), (id, task) -> new TaskUpdate(id, task, byTask.get(id), null));
    }

    /** Runs {@code work} concurrently on {@code threadCount} threads, and returns the results. */
    public static <T> List<T> runConcurrently(int threadCount, Supplier<T> work) {
        ExecutorService pool = Executors.newFixedThreadPool(threadCount);
        CyclicBarrier startBarrier = new CyclicBarrier(threadCount);
        try {
            Callable<T> worker = () -> {
                startBarrier.await();
                return work.get();
            };
            List<T> results = new ArrayList<>();
            for (Future<T> result : pool.invokeAll(Collections.nCopies(threadCount, worker), 2, TimeUnit.MINUTES)) {
                results.add(result.get());
            }
            return results;
        } catch (InterruptedException | ExecutionException ex) {
            throw new AssertionError(ex);
        } finally {
            pool.shutdownNow();
        }
    }
}
