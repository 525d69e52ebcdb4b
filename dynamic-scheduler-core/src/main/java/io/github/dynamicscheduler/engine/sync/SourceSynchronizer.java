package io.github.dynamicscheduler.engine.sync;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskSourceException;
import io.github.dynamicscheduler.engine.cluster.ApplicationVersion;
import io.github.dynamicscheduler.engine.cluster.ClusterView;
import io.github.dynamicscheduler.store.model.NodeRecord;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Makes the store match a source. Any node may do so at any time, concurrently with edits.
 *
 * <ol>
 *   <li>Take a snapshot of the source's stored tasks, with their revisions.
 *   <li>Load the source. If that fails, record the failure and change nothing.
 *   <li>Compare. If anything differs, continue only if this node has the newest {@link ApplicationVersion}.
 *   <li>Write each task that differs, unless its revision has changed since step 1, so that no edit is undone.
 *   <li>Record the sync in the {@link SyncJournal}.
 * </ol>
 */
public final class SourceSynchronizer {

    private static final int MAX_REFRESH_ATTEMPTS = 3;

    private final SourceRegistry sources;
    private final ClusterView cluster;
    private final SyncJournal journal;
    private final Function<String, SourceReconciler> reconcilerFactory;
    private final Clock clock;

    public SourceSynchronizer(
            SourceRegistry sources,
            ClusterView cluster,
            SyncJournal journal,
            Function<String, SourceReconciler> reconcilerFactory,
            Clock clock) {
        this.sources = sources;
        this.cluster = cluster;
        this.journal = journal;
        this.reconcilerFactory = reconcilerFactory;
        this.clock = clock;
    }

    /** Whether this node may apply what it reads on request. An older version must not restore its declared tasks. */
    public boolean isAuthoritativeVersion(ManagedSource source) {
        return !source.isDeclared() || isNewestVersion(source, cluster.loadPresumedLiveNodes());
    }

    /** Syncs on request, and repeats that if a concurrent edit or sync made it incomplete. */
    public void refreshSource(ManagedSource source) {
        cluster.loadLiveNodes();
        boolean complete = false;
        for (int attempt = 0; !complete && attempt < MAX_REFRESH_ATTEMPTS; attempt++) {
            complete = syncSource(source, () -> isAuthoritativeVersion(source));
        }
    }

    /** A task that moved between sources is free only once its old source is synced, so conflicts get a second sync. */
    public void refreshSources() {
        List<TaskSourceException> failures = new ArrayList<>();
        List<ManagedSource> conflicting = new ArrayList<>();
        for (ManagedSource source : sources.getSources()) {
            try {
                refreshSource(source);
                if (source.isConflicting()) {
                    conflicting.add(source);
                }
            } catch (TaskSourceException ex) {
                failures.add(ex);
            }
        }
        conflicting.forEach(this::refreshSource);
        SourceRegistry.throwFirst(failures);
    }

    /** Returns the names of the sources that have been synced before, and that no live node has. */
    public Set<String> findOrphanedSources() {
        Set<String> names = new HashSet<>(journal.findSourceNames());
        names.removeIf(name -> sources.findSource(name) != null);
        if (!names.isEmpty()) {
            cluster.loadPresumedLiveNodes().forEach(peer -> names.removeAll(peer.sources()));
        }
        return names;
    }

    /** Syncs a source as if it listed nothing, so that its tasks keep their pause and checkpoint in case it returns. */
    public void retireSource(String name) {
        reconcilerFactory.apply(name).reconcile(List.of(), () -> UNSET, () -> true);
        journal.deleteRecord(name);
    }

    /** A single node that starts need not wait for another node to bring a source back. */
    void retireOrphansIfSingleNode() {
        if (cluster.getLiveNodes().size() == 1) {
            findOrphanedSources().forEach(this::retireSource);
        }
    }

    boolean isNewestVersion(ManagedSource source, List<NodeRecord> nodes) {
        return sources.getVersion().isNewest(source.getName(), nodes);
    }

    boolean tryAcquireInterval(ManagedSource source, long now, long intervalMillis) {
        return journal.tryAcquireInterval(source.getName(), now, intervalMillis);
    }

    /** Returns whether no task was left for the next sync. {@code mayWrite} is evaluated in step 3. */
    boolean syncSource(ManagedSource source, BooleanSupplier mayWrite) {
        String name = source.getName();
        long startedAt = clock.millis();
        SourceReconciler reconciler = reconcilerFactory.apply(name);
        List<TaskDefinition> listed;
        try {
            listed = source.loadTasks();
        } catch (TaskSourceException ex) {
            journal.recordFailure(name, requireNonNullElse(ex.getCause(), ex));
            throw ex;
        }
        SourceReconciler.Result result =
                reconciler.reconcile(listed, () -> journal.getStaleBefore(name, startedAt), mayWrite);
        if (result.written()) {
            source.setConflicting(result.conflicting());
            journal.recordSync(name, startedAt, listed.size(), result.problems());
        }
        return result.complete();
    }
}
