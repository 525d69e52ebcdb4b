package io.github.dynamicscheduler.engine.cluster;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;
import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;

import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.engine.support.TimerQueue;
import io.github.dynamicscheduler.store.model.NodeRecord;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this node's lease. The node claims and starts runs only while it holds the lease.
 *
 * <ol>
 *   <li>Three times per lease, write the node's record with a new expiry, and read all nodes' records.
 *   <li>Hold the lease locally for 80% of its length, counted from before the write, so that it ends here first.
 *   <li>If it ends and other nodes were live, stop the runs, whose claims they will recover. A single node keeps them.
 *   <li>If it is renewed after it ended, stop the runs if other nodes are live, and otherwise verify their claims.
 *   <li>If another node has expired or left, wake the {@link ClaimRecovery}.
 * </ol>
 */
public final class LeaseRenewer extends BackgroundLoop {

    private final LocalNode node;
    private final ClusterView cluster;
    private final TimerQueue timers;
    private final ClaimRecovery recovery;
    private final Supplier<ApplicationVersion> currentVersion;
    private final LeaseListener listener;
    private TimerQueue.@Nullable Timer expiryTimer;
    private Set<String> previousLiveIds = Set.of();
    private String versionHash = "";
    private long versionSince;

    public LeaseRenewer(
            LocalNode node,
            ClusterView cluster,
            TimerQueue timers,
            ClaimRecovery recovery,
            Supplier<ApplicationVersion> currentVersion,
            LeaseListener listener) {
        super("lease", node.getClock(), node.getRenewalIntervalMillis());
        this.node = node;
        this.cluster = cluster;
        this.timers = timers;
        this.recovery = recovery;
        this.currentVersion = currentVersion;
        this.listener = listener;
    }

    public void deregisterNode() {
        cluster.deleteNode(node.getId());
    }

    @Override
    protected long runIteration() {
        ApplicationVersion version = currentVersion.get();
        if (!version.hash().equals(versionHash)) {
            versionSince = findVersionSince(version.hash());
            versionHash = version.hash();
        }
        long now = node.getTime();
        long expiresAt = node.isStoreShared() ? now + node.getLeaseMillis() : NEVER;
        List<NodeRecord> all = cluster.renewNode(new NodeRecord(
                node.getId(),
                node.getStartedAt(),
                expiresAt,
                versionHash,
                versionSince,
                version.jobs(),
                version.sources()));
        List<NodeRecord> live = cluster.cacheLiveNodes(all);
        if (node.isStoreShared()) {
            extendLease(now);
        }
        Set<String> liveIds = live.stream().map(NodeRecord::id).collect(Collectors.toSet());
        if (live.size() < all.size() || !liveIds.containsAll(previousLiveIds)) {
            recovery.wakeBy(IMMEDIATELY);
        }
        previousLiveIds = liveIds;
        return live.stream().mapToLong(NodeRecord::expiresAt).reduce(now + node.getRenewalIntervalMillis(), Math::min);
    }

    private void extendLease(long requestedAt) {
        boolean lapsed = node.extendLease(requestedAt);
        timers.cancel(expiryTimer);
        expiryTimer = timers.schedule(node.getLeaseHeldUntil(), () -> {
            if (!node.isLeaseHeld(node.getTime()) && hasPeers()) {
                listener.onClaimsLost();
            }
        });
        // A peer may be about to recover a claim that is still stored, so verifying is enough only without peers.
        if (lapsed && hasPeers()) {
            listener.onClaimsLost();
        } else if (lapsed) {
            listener.onClaimsUncertain();
        }
    }

    private boolean hasPeers() {
        return cluster.getLiveNodes().stream().anyMatch(peer -> !peer.id().equals(node.getId()));
    }

    /** A version is as old as its first live node, so restarting a node of an old version does not make it the newest. */
    private long findVersionSince(String hash) {
        List<NodeRecord> live = cluster.loadLiveNodes();
        long newest = live.stream().mapToLong(NodeRecord::versionSince).max().orElse(0);
        return live.stream()
                .filter(peer -> peer.version().equals(hash))
                .mapToLong(NodeRecord::versionSince)
                .min()
                .orElse(Math.max(node.getTime(), newest + 1));
    }
}
