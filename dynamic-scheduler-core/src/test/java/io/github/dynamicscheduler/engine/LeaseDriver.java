package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.store.ClusterStore;
import io.github.dynamicscheduler.store.CompositeStore;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.NodeRecord;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.aopalliance.intercept.MethodInvocation;

/**
 * Moves the manual clock for a scheduler on a shared store. The lease renewer sleeps in real time, and {@link
 * TestScheduler} does not step it, so this class does. At each time at which something is due:
 *
 * <ol>
 *   <li>Set the clock and run the engine. If the jump was longer than the lease, it must claim nothing.
 *   <li>Renew the lease if a renewal is due, as the renewer of a resumed process would.
 *   <li>Run the engine again.
 * </ol>
 */
final class LeaseDriver {

    /** Not a whole number of seconds, so that a lease does not expire at one of a scenario's fire times. */
    static final Duration LEASE = Duration.ofMillis(15_005);

    private static final long LEASE_MILLIS = LEASE.toMillis();

    private final TestScheduler testScheduler;
    private final Set<String> unawaitedJobs;
    private final Store store;
    private final Map<String, Long> expiryByNodeId = new ConcurrentHashMap<>();
    private final List<Long> claimTimesWithoutLease = new CopyOnWriteArrayList<>();
    private final AtomicInteger renewalsAfterExpiry = new AtomicInteger();
    private long renewedAt;

    LeaseDriver(Store delegate, TestScheduler testScheduler, Set<String> unawaitedJobs) {
        this.testScheduler = testScheduler;
        this.unawaitedJobs = unawaitedJobs;
        this.store = new CompositeStore(
                Proxies.createProxy(TaskStore.class, delegate.getTaskStore(), this::recordClaimWithoutLease),
                delegate.getHistoryStore(),
                Proxies.createProxy(ClusterStore.class, delegate.getClusterStore(), this::recordLease),
                testScheduler.clock(),
                true);
        this.renewedAt = getTime();
    }

    /** Returns the store that the scheduler must use. */
    Store getStore() {
        return store;
    }

    int getRenewalsAfterExpiry() {
        return renewalsAfterExpiry.get();
    }

    /** Does {@link TestScheduler#advanceBy}, with lease renewals. */
    void advanceBy(DynamicScheduler scheduler, Duration duration) {
        long target = getTime() + duration.toMillis();
        scheduler.getStepper().runAuxiliaryLoops();
        for (long next = runUntilIdle(scheduler); getTime() < target; next = runUntilIdle(scheduler)) {
            // Renewing at each expiry would turn an idle day into thousands of steps.
            boolean idleExpiry = next > getTime() && next < target && isLocalExpiry(next);
            testScheduler.jumpTo(Instant.ofEpochMilli(Math.clamp(next, getTime(), target)));
            if (!idleExpiry) {
                renewLeaseIfDue(scheduler);
            }
        }
        scheduler.getStepper().runAuxiliaryLoops();
        runUntilIdle(scheduler);
    }

    /** Does {@link TestScheduler#jumpTo}, with a lease renewal. */
    void jumpTo(DynamicScheduler scheduler, Instant time) {
        testScheduler.jumpTo(time);
        renewLeaseIfDue(scheduler);
        runUntilIdle(scheduler);
    }

    /** Asserts that every claim was made under a lease, and that a running scheduler has a current one in the store. */
    void assertLeaseWasUsed(DynamicScheduler scheduler) {
        assertThat(claimTimesWithoutLease).as("times of claims without a lease").isEmpty();
        if (scheduler.isRunning()) {
            assertThat(store.getClusterStore().findNodes())
                    .map(node -> node.expiresAt() - getTime())
                    .as("remaining milliseconds of the stored leases")
                    .anyMatch(remaining -> remaining > 0 && remaining <= LEASE_MILLIS);
        }
    }

    private void renewLeaseIfDue(DynamicScheduler scheduler) {
        if (Math.abs(getTime() - renewedAt) >= LEASE_MILLIS / 3) {
            renewedAt = getTime();
            scheduler.getStepper().renewLease();
        }
    }

    /** Whether a node's expiry timer fires at {@code time}, which is after 80% of its lease. */
    private boolean isLocalExpiry(long time) {
        return expiryByNodeId.containsValue(time + LEASE_MILLIS / 5);
    }

    private long runUntilIdle(DynamicScheduler scheduler) {
        return scheduler.getStepper().runUntilIdle(unawaitedJobs::contains);
    }

    private long getTime() {
        return testScheduler.clock().millis();
    }

    private Object recordLease(MethodInvocation invocation) throws Throwable {
        Object result = invocation.proceed();
        if (invocation.getMethod().getName().equals("renewNode")) {
            NodeRecord node = (NodeRecord) invocation.getArguments()[0];
            Long previousExpiry = expiryByNodeId.put(node.id(), node.expiresAt());
            if (previousExpiry != null && previousExpiry <= node.expiresAt() - LEASE_MILLIS) {
                renewalsAfterExpiry.incrementAndGet();
            }
        }
        return result;
    }

    private Object recordClaimWithoutLease(MethodInvocation invocation) throws Throwable {
        if (invocation.getMethod().getName().equals("updateDueTasks")) {
            long now = (Long) invocation.getArguments()[0];
            if (expiryByNodeId.values().stream().allMatch(expiry -> expiry <= now)) {
                claimTimesWithoutLease.add(now);
            }
        }
        return invocation.proceed();
    }
}
