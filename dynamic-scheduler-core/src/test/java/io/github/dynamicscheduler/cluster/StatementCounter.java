package io.github.dynamicscheduler.cluster;

import io.github.dynamicscheduler.cluster.FaultInjectingDataSource.InjectionPoint;
import io.github.dynamicscheduler.store.ClusterStore;
import io.github.dynamicscheduler.store.CompositeStore;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;

/** Counts a node's SQL statements, in total and for each call of a {@link TaskStore} or {@link ClusterStore} method. */
final class StatementCounter implements FaultInjectingDataSource.Hook {

    private final AtomicInteger total = new AtomicInteger();
    private final Map<Thread, Integer> countsByThread = new ConcurrentHashMap<>();
    private final Map<String, List<Integer>> countsByMethod = new ConcurrentHashMap<>();

    @Override
    public void onPoint(InjectionPoint point) {
        if (point == InjectionPoint.STATEMENT) {
            total.incrementAndGet();
            countsByThread.merge(Thread.currentThread(), 1, Integer::sum);
        }
    }

    Store decorateStore(Store store) {
        return new CompositeStore(
                createProxy(TaskStore.class, store.getTaskStore()),
                store.getHistoryStore(),
                createProxy(ClusterStore.class, store.getClusterStore()),
                store.getClock(),
                store.isShared());
    }

    int getTotal() {
        return total.get();
    }

    /** Returns the statement count of each completed call of the store method {@code methodName}. */
    List<Integer> getCountsPerCall(String methodName) {
        return List.copyOf(countsByMethod.getOrDefault(methodName, List.of()));
    }

    void reset() {
        total.set(0);
        countsByMethod.clear();
    }

    private <T> T createProxy(Class<T> type, T target) {
        ProxyFactory factory = new ProxyFactory(type, (MethodInterceptor) call -> {
            int countBefore = getCurrentThreadCount();
            Object result = call.proceed();
            countsByMethod
                    .computeIfAbsent(call.getMethod().getName(), _ -> new CopyOnWriteArrayList<>())
                    .add(getCurrentThreadCount() - countBefore);
            return result;
        });
        factory.setTarget(target);
        return type.cast(factory.getProxy());
    }

    private int getCurrentThreadCount() {
        return countsByThread.getOrDefault(Thread.currentThread(), 0);
    }
}
