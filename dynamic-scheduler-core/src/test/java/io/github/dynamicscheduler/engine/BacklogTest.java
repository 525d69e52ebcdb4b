package io.github.dynamicscheduler.engine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.CompositeStore;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.memory.MemoryStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;

class BacklogTest {

    private final AtomicInteger runCount = new AtomicInteger();
    private final AtomicInteger pollCount = new AtomicInteger();
    private final CountDownLatch writesAllowed = new CountDownLatch(1);

    @Test
    void claimsWaitWhileOutcomesCannotBeWritten() {
        DynamicScheduler scheduler = DynamicScheduler.builder()
                .store(createStoreWithBlockedWrites())
                .pollInterval(Duration.ofMillis(10))
                .job("count", _ -> runCount.incrementAndGet())
                .build();
        TaskDefinition task = TaskDefinition.of("any", "count", Schedule.once(Instant.now()));
        scheduler.putAll(IntStream.range(0, 30_000)
                .mapToObj(i -> task.withId("task-" + i))
                .toList());
        scheduler.start();
        try {
            await().atMost(60, SECONDS).until(() -> runCount.get() >= 20_000);
            int pollCountAtLimit = pollCount.get();
            await().atMost(60, SECONDS).until(() -> pollCount.get() > pollCountAtLimit + 20);
            assertThat(runCount.get()).isLessThan(25_000);

            writesAllowed.countDown();
            await().atMost(60, SECONDS).until(() -> runCount.get() == 30_000);
        } finally {
            writesAllowed.countDown();
            scheduler.stop();
        }
    }

    @Test
    void claimOfLockedTaskIsRetriedOnFixedClock() {
        AtomicBoolean locked = new AtomicBoolean(true);
        MemoryStore store = new MemoryStore(Clock.fixed(Instant.now(), ZoneOffset.UTC));
        try (DynamicScheduler scheduler = DynamicScheduler.builder()
                .store(interceptTaskStore(
                        store,
                        invocation ->
                                invocation.getMethod().getName().equals("updateDueTasks") && locked.getAndSet(false)
                                        ? List.of()
                                        : invocation.proceed()))
                .pollInterval(Duration.ofMillis(10))
                .job("count", _ -> runCount.incrementAndGet())
                .build()) {
            scheduler.add(TaskDefinition.of(
                    "due", "count", Schedule.once(store.getClock().instant())));
            scheduler.start();

            await().atMost(20, SECONDS).until(() -> runCount.get() == 1);
            assertThat(locked).isFalse();
        }
    }

    private Store createStoreWithBlockedWrites() {
        return interceptTaskStore(new MemoryStore(), invocation -> {
            if (invocation.getMethod().getName().equals("pollTasks")) {
                pollCount.incrementAndGet();
            } else if (invocation.getMethod().getName().equals("updateUnlockedTasks") && runCount.get() > 0) {
                assertThat(writesAllowed.await(180, SECONDS)).isTrue();
            }
            return invocation.proceed();
        });
    }

    private static Store interceptTaskStore(Store store, MethodInterceptor interceptor) {
        TaskStore tasks = Proxies.createProxy(TaskStore.class, store.getTaskStore(), interceptor);
        return new CompositeStore(store, tasks, store.getClock(), true);
    }
}
