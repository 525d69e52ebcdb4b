package io.github.dynamicscheduler.engine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.store.CompositeStore;
import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskFlag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Any two concurrent operations on a task that is due or running have the result of one of their two serial orders. For
 * each ordered pair, the first operation is suspended in the store while the second executes.
 */
class RacesTest extends EngineFixture {

    /** Intercepts the task store's calls from one operation's thread. */
    private static final ScopedValue<MethodInterceptor> INTERCEPTOR = ScopedValue.newInstance();

    private final Map<String, Consumer<String>> operations = new TreeMap<>(Map.of(
            "add", id -> registry.add(createTask(id, "ok", "cron=0 1 * * * *")),
            "put", id -> registry.put(createTask(id, "ok", "cron=0 2 * * * *")),
            "reschedule", id -> registry.reschedule(id, Schedule.cron("0 3 * * * *")),
            "pause", id -> registry.pause(id),
            "resume", id -> registry.resume(id),
            "stop", id -> registry.stop(id),
            "restart", id -> registry.restart(id),
            "remove", id -> registry.remove(id),
            "cancel", this::cancelRun,
            "run", id -> awaitRun(registry.runNow(id))));

    private final Map<List<String>, Result> serialResults = new HashMap<>();

    @BeforeEach
    void setUp() {
        TaskStore tasks = Proxies.createProxy(
                TaskStore.class,
                store.getTaskStore(),
                invocation -> INTERCEPTOR.orElse(MethodInvocation::proceed).invoke(invocation));
        store = new CompositeStore(store, tasks, store.getClock(), store.isShared());
        startScheduler();
    }

    @Test
    void concurrentOperationsAreSerializable() throws Exception {
        for (String first : operations.keySet()) {
            for (String second : operations.keySet()) {
                List<Result> expected = List.of(
                        runSerially(first, second), runSerially(second, first).swapOperations());

                for (SuspensionPoint point : SuspensionPoint.values()) {
                    assertThat(runConcurrently(first, second, point))
                            .as("%s, suspended %s, with %s", first, point, second)
                            .isIn(expected);
                }
            }
        }
        runDueTasks();
        assertThat(store.getTaskStore().countTasks(TaskFilter.ofFlag(TaskFlag.RUNNING), 1))
                .isZero();
        assertThat(runs).map(JobContext::runId).doesNotHaveDuplicates();
    }

    /** A removed task can be cancelled only until its run ends, which neither operation's order decides. */
    private void cancelRun(String id) {
        try {
            registry.cancelRun(id);
        } catch (TaskNotFoundException _) {
            assertThat(registry.find(id)).isEmpty();
        }
    }

    private Result runSerially(String first, String second) {
        return serialResults.computeIfAbsent(List.of(first, second), _ -> {
            String id = addDueTask(first + "-" + second);
            return new Result(runOperation(first, id), runOperation(second, id), formatDefinition(id));
        });
    }

    private Result runConcurrently(String first, String second, SuspensionPoint point) throws Exception {
        String id = addDueTask(first + "-" + second + "-" + point);
        Suspension suspension = new Suspension(point);
        CompletableFuture<Void> secondCalledStore = new CompletableFuture<>();
        Future<String> firstResult = startOperation(first, id, suspension);
        Future<String> secondResult;
        try {
            assertThat(suspension.reached).as("%s: first is suspended", id).succeedsWithin(TIMEOUT);
            secondResult = startOperation(second, id, invocation -> {
                secondCalledStore.complete(null);
                return invocation.proceed();
            });
            assertThat(secondCalledStore).as("%s: second calls the store", id).succeedsWithin(TIMEOUT);
            if (point == SuspensionPoint.BEFORE_UPDATE) {
                assertThat(secondResult).as("%s: second returns", id).succeedsWithin(TIMEOUT);
            }
            assertThat(firstResult).as("%s: first overlaps second", id).isNotDone();
        } finally {
            suspension.resumed.complete(null);
        }
        return new Result(
                firstResult.get(TIMEOUT.toSeconds(), SECONDS),
                secondResult.get(TIMEOUT.toSeconds(), SECONDS),
                formatDefinition(id));
    }

    private Future<String> startOperation(String operation, String id, MethodInterceptor interceptor) {
        FutureTask<String> result = new FutureTask<>(
                () -> ScopedValue.where(INTERCEPTOR, interceptor).call(() -> runOperation(operation, id)));
        Thread.ofPlatform().name(operation).daemon().start(result);
        return result;
    }

    private String addDueTask(String id) {
        return registry.add(createTask(id, "ok", "fixed-rate=1h")).definition().id();
    }

    private String runOperation(String operation, String id) {
        try {
            operations.get(operation).accept(id);
            return "succeeded";
        } catch (TaskNotFoundException | TaskConflictException ex) {
            return ex.getClass().getSimpleName();
        }
    }

    private String formatDefinition(String id) {
        return registry.find(id)
                .map(task -> task.definition().toMap().toString())
                .orElse("removed");
    }

    private record Result(String firstOutcome, String secondOutcome, String definition) {

        Result swapOperations() {
            return new Result(secondOutcome, firstOutcome, definition);
        }
    }

    private enum SuspensionPoint {
        /** After any reads and before the update, until the second operation has returned. */
        BEFORE_UPDATE,
        /** With the task locked, until the second operation has called the store. */
        IN_MUTATION
    }

    /** Blocks an operation at {@code point} until {@link #resumed} completes. */
    private static final class Suspension implements MethodInterceptor {

        final CompletableFuture<Void> reached = new CompletableFuture<>();
        final CompletableFuture<Void> resumed = new CompletableFuture<>();
        private final SuspensionPoint point;

        Suspension(SuspensionPoint point) {
            this.point = point;
        }

        @Override
        public Object invoke(MethodInvocation invocation) throws Throwable {
            Object[] arguments = invocation.getArguments();
            if (arguments.length == 2 && arguments[1] instanceof TaskMutation mutation) {
                switch (point) {
                    case BEFORE_UPDATE -> awaitResume();
                    case IN_MUTATION -> arguments[1] = addSuspension(mutation);
                }
            }
            return invocation.proceed();
        }

        /** A store may first apply a mutation to no task, without a lock, in order to insert optimistically. */
        private TaskMutation addSuspension(TaskMutation mutation) {
            return (id, task) -> {
                if (task != null) {
                    awaitResume();
                }
                return mutation.apply(id, task);
            };
        }

        private void awaitResume() {
            reached.complete(null);
            assertThat(resumed).succeedsWithin(TIMEOUT.multipliedBy(3));
        }
    }
}
