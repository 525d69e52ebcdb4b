package io.github.dynamicscheduler.faults;

import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;

/** Defects injected into a store, to verify that the {@link Checker} detects them. */
@SuppressWarnings("unchecked")
enum StoreDefect implements UnaryOperator<Store> {
    NONE {
        @Override
        MethodInterceptor createInterceptor(TaskStore delegate) {
            return call -> call.proceed();
        }
    },

    /** Claims tasks of the job "slow" without a lock, and overwrites any concurrent update. */
    UNLOCKED_CLAIM {
        @Override
        MethodInterceptor createInterceptor(TaskStore delegate) {
            return call -> {
                if (!call.getMethod().getName().equals("updateDueTasks")) {
                    return call.proceed();
                }
                Object[] args = call.getArguments();
                TaskFilter due = new TaskFilter(null, "slow", null, null, null, (long) args[0] + 1, false);
                List<TaskUpdate> updates = new ArrayList<>();
                delegate.listTasks(due, null, 1)
                        .forEach(task -> updates.add(((TaskMutation) args[3]).apply(task.getId(), task)));
                Thread.sleep(100);
                updates.forEach(update -> delegate.updateTasks(List.of(update.id()), (_, _) -> update));
                args[1] = ((Set<String>) args[1])
                        .stream().filter(job -> !job.equals("slow")).collect(Collectors.toSet());
                updates.addAll((List<TaskUpdate>) call.proceed());
                return updates;
            };
        }
    },

    /** Validates a checkpoint against the task's state at claim time, so a run that lost its claim still writes. */
    UNFENCED_WRITE {
        @Override
        MethodInterceptor createInterceptor(TaskStore delegate) {
            Map<String, StoredTask> claimedTasks = new ConcurrentHashMap<>();
            return call -> {
                Object[] args = call.getArguments();
                if (call.getMethod().getName().equals("updateTasks")
                        && claimedTasks.keySet().containsAll((Collection<String>) args[0])) {
                    return ((Collection<String>) args[0])
                            .stream()
                                    .map(id -> writeExecutionState(
                                            delegate, ((TaskMutation) args[1]).apply(id, claimedTasks.get(id))))
                                    .toList();
                }
                Object result = call.proceed();
                if (call.getMethod().getName().equals("updateDueTasks")) {
                    ((List<TaskUpdate>) result)
                            .stream()
                                    .filter(update -> update.newClaim() != null)
                                    .forEach(update -> claimedTasks.put(update.id(), update.task()));
                }
                return result;
            };
        }
    };

    abstract MethodInterceptor createInterceptor(TaskStore delegate);

    @Override
    public Store apply(Store store) {
        TaskStore tasks = createProxy(TaskStore.class, store.getTaskStore(), createInterceptor(store.getTaskStore()));
        return createProxy(
                Store.class, store, call -> call.getMethod().getName().equals("getTaskStore") ? tasks : call.proceed());
    }

    private static TaskUpdate writeExecutionState(TaskStore delegate, TaskUpdate update) {
        delegate.updateTasks(
                List.of(update.id()),
                (id, task) -> TaskUpdate.of(
                        id,
                        new StoredTask(
                                task.definition(),
                                task.revision(),
                                task.binding(),
                                task.sharedTrigger(),
                                task.nodeTriggers(),
                                update.task().executionState())));
        return update;
    }

    private static <T> T createProxy(Class<T> type, T target, MethodInterceptor interceptor) {
        ProxyFactory factory = new ProxyFactory(type, interceptor);
        factory.setTarget(target);
        return type.cast(factory.getProxy());
    }
}
