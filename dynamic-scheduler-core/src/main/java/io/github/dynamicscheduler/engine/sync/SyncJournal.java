package io.github.dynamicscheduler.engine.sync;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.engine.event.ListenerNotifier;
import io.github.dynamicscheduler.engine.support.StackTraces;
import io.github.dynamicscheduler.store.ClusterStore;
import io.github.dynamicscheduler.store.model.SourceRecord;
import io.github.dynamicscheduler.text.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Keeps the record of each source's syncs, which all nodes share, and reports the problems that are new in it. */
public final class SyncJournal {

    private static final Log logger = LogFactory.getLog(SyncJournal.class);

    /** A one-off may be listed this long after its time, as when the transaction that wrote it was slow. */
    private static final long ONE_OFF_GRACE_MILLIS = 60_000;

    private final ClusterStore store;
    private final ListenerNotifier notifier;

    public SyncJournal(ClusterStore store, ListenerNotifier notifier) {
        this.store = store;
        this.notifier = notifier;
    }

    /** Returns the time before which a one-off is too old to run, if a read that starts {@code now} first lists it. */
    public long getStaleBefore(String source, long now) {
        long readAt = getRecord(source).readAt();
        return readAt == UNSET ? now : readAt - ONE_OFF_GRACE_MILLIS;
    }

    /** Returns whether this node is the first in this interval to ask to read {@code source}. */
    boolean tryAcquireInterval(String source, long now, long intervalMillis) {
        AtomicBoolean acquired = new AtomicBoolean();
        store.updateSource(source, old -> {
            acquired.set(
                    old.attemptedAt() <= now - intervalMillis * 9 / 10 || old.attemptedAt() > now + intervalMillis);
            return acquired.get()
                    ? new SourceRecord(source, now, old.readAt(), old.taskCount(), old.failure(), old.problems())
                    : old;
        });
        return acquired.get();
    }

    void recordSync(String source, long startedAt, int taskCount, List<InvalidTaskException> problems) {
        List<String> messages = problems.stream()
                .map(problem -> String.valueOf(problem.getMessage()))
                .toList();
        Set<String> reported = new HashSet<>();
        store.updateSource(source, old -> {
            reported.addAll(old.problems());
            return new SourceRecord(source, old.attemptedAt(), startedAt, taskCount, null, messages);
        });
        problems.stream()
                .filter(problem -> !reported.contains(problem.getMessage()))
                .forEach(problem -> notifier.notifyTaskInvalid(source, problem));
    }

    void recordFailure(String source, Throwable cause) {
        String failure = StackTraces.formatSummary(cause);
        if (!failure.equals(getRecord(source).failure())) {
            logger.error("Task source " + Text.quote(source) + " could not be read, so its tasks are unchanged", cause);
            store.updateSource(
                    source,
                    old -> new SourceRecord(
                            source, old.attemptedAt(), old.readAt(), old.taskCount(), failure, old.problems()));
        }
        notifier.notifySourceFailed(source, cause);
    }

    List<String> findSourceNames() {
        return store.findSources().stream().map(SourceRecord::name).toList();
    }

    void deleteRecord(String source) {
        store.deleteSource(source);
    }

    private SourceRecord getRecord(String source) {
        return store.updateSource(source, UnaryOperator.identity());
    }
}
