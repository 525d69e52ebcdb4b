package io.github.dynamicscheduler.engine.cluster;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.text.Text;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/** This instance from one start to the next stop: its id in the cluster, its clock and the state of its lease. */
public final class LocalNode {

    private final String id = generateId();
    private final Clock clock;
    private final boolean storeShared;
    private final long leaseMillis;
    private final RuleContext initialContext;
    private final AtomicInteger lapseCount = new AtomicInteger();
    private volatile long activeSince;
    private volatile long leaseHeldUntil = UNSET;
    private volatile long renewedAt = UNSET;
    private volatile long detectFailuresFrom = UNSET;

    public LocalNode(Store store, long leaseMillis, Map<String, WorkCalendar> calendars, LongSupplier idGenerator) {
        this.clock = store.getClock();
        this.storeShared = store.isShared();
        this.leaseMillis = leaseMillis;
        this.activeSince = clock.millis();
        this.initialContext = new RuleContext(activeSince, id, activeSince, activeSince, calendars, idGenerator);
    }

    public String getId() {
        return id;
    }

    public Clock getClock() {
        return clock;
    }

    public long getTime() {
        return clock.millis();
    }

    public long getStartedAt() {
        return initialContext.startedAt();
    }

    /** Whether other processes can use the store. If not, the lease never ends. */
    public boolean isStoreShared() {
        return storeShared;
    }

    public long getLeaseMillis() {
        return leaseMillis;
    }

    public RuleContext createRuleContext() {
        return createRuleContext(getTime(), getStartedAt(), activeSince);
    }

    /** Creates a context for edits while the scheduler is stopped, in which every past time fell in downtime. */
    public RuleContext createStoppedRuleContext() {
        long now = getTime();
        return createRuleContext(now, now, now);
    }

    public boolean isLeaseHeld(long now) {
        return !storeShared || now < leaseHeldUntil;
    }

    /** Returns how often the lease was renewed after it had ended. Each time, other nodes may have recovered claims. */
    public int getLeaseLapseCount() {
        return lapseCount.get();
    }

    /** Whether another node's expired lease means that it is dead. After an outage, it gets one lease to renew. */
    public boolean canDetectFailures() {
        long now = getTime();
        return !storeShared || (now >= detectFailuresFrom && !isRenewalLate(now));
    }

    long getRenewalIntervalMillis() {
        return leaseMillis / 3;
    }

    long getLeaseHeldUntil() {
        return leaseHeldUntil;
    }

    void setActiveSince(long time) {
        activeSince = time;
    }

    /** Holds the lease for 80% of its length from {@code requestedAt}, and returns whether it had lapsed. */
    boolean extendLease(long requestedAt) {
        long now = getTime();
        boolean renewal = renewedAt != UNSET;
        boolean lapsed = renewal && !isLeaseHeld(now);
        if (renewal && isRenewalLate(now)) {
            detectFailuresFrom = now + leaseMillis;
        }
        if (lapsed) {
            lapseCount.incrementAndGet();
        }
        renewedAt = requestedAt;
        leaseHeldUntil = requestedAt + leaseMillis * 4 / 5;
        return lapsed;
    }

    private boolean isRenewalLate(long now) {
        return now - renewedAt > getRenewalIntervalMillis() * 3 / 2;
    }

    private RuleContext createRuleContext(long now, long startedAt, long activeSince) {
        return new RuleContext(
                now, id, startedAt, activeSince, initialContext.calendars(), initialContext.idGenerator());
    }

    /** The host name comes from the environment, since a DNS lookup can take seconds. */
    private static String generateId() {
        String host = requireNonNullElse(
                System.getenv("HOSTNAME"), requireNonNullElse(System.getenv("COMPUTERNAME"), "node"));
        int suffix = ThreadLocalRandom.current().nextInt(1 << 24);
        return "%s-%d-%06x"
                .formatted(Text.toSingleLine(host, 60), ProcessHandle.current().pid(), suffix);
    }
}
