package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;

import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.event.TaskUpdatePublisher;
import io.github.dynamicscheduler.engine.support.DeferredActions;
import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** Writes the outcomes and output of runs to the store, in batches. */
public final class OutcomeWriter {

    /** Delays the flush so that more commands join the batch. While due runs wait to start, they have priority. */
    private static final long LINGER_MILLIS = 2;

    private static final long BACKLOGGED_LINGER_MILLIS = 50;

    /** A store that no other process can read gains nothing from early outcomes if this one dies. */
    private static final long BACKLOGGED_UNSHARED_LINGER_MILLIS = 250;

    private static final int MAX_BACKLOG = 20 * TaskBatchUpdater.BATCH_SIZE;

    private final LocalNode node;
    private final TaskStore tasks;
    private final List<WriteBehindQueue> queues;

    /** An outcome costs a database more than a claim, so on a shared store a second queue takes the overflow. */
    public OutcomeWriter(LocalNode node, TaskStore tasks, DispatchSchedule schedule, TaskUpdatePublisher publisher) {
        long backloggedLinger = node.isStoreShared() ? BACKLOGGED_LINGER_MILLIS : BACKLOGGED_UNSHARED_LINGER_MILLIS;
        LongSupplier linger = () -> schedule.isBacklogged() ? backloggedLinger : LINGER_MILLIS;
        this.node = node;
        this.tasks = tasks;
        this.queues = Stream.of("outcome-writer", "outcome-writer-2")
                .limit(node.isStoreShared() ? 2 : 1)
                .map(name -> new WriteBehindQueue(name, node, tasks, schedule, publisher, linger))
                .toList();
    }

    List<WriteBehindQueue> getQueues() {
        return queues;
    }

    /** Queues a {@code command} that arose at {@code time}. */
    void enqueue(WriteCommand command, long time) {
        WriteBehindQueue first = queues.getFirst();
        WriteBehindQueue last = queues.getLast();
        boolean overflow = queues.size() > 1 && first.getSize() >= last.getSize() + WriteBehindQueue.BATCH_SIZE;
        (overflow ? last : first).add(command, time);
    }

    void releaseClaim(String taskId, Claim claim) {
        enqueue(new WriteCommand.ReleaseClaim(taskId, claim), IMMEDIATELY);
    }

    /** Writes {@code command} on the calling thread, even if that has been interrupted. */
    TaskUpdate writeNow(WriteCommand command) {
        boolean interrupted = Thread.interrupted();
        try {
            TaskMutation mutation = TaskMutation.ifPresent(task -> command.applyTo(task, node.createRuleContext()));
            TaskUpdate update =
                    tasks.updateTasks(List.of(command.getTaskId()), mutation).getFirst();
            command.onWritten(update);
            return update;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Nullable
    DeferredActions findTransaction() {
        return DeferredActions.findCurrent(tasks);
    }

    void requestFlush() {
        queues.forEach(queue -> queue.wakeBy(IMMEDIATELY));
    }

    boolean isEmpty() {
        return streamCommands().findAny().isEmpty();
    }

    /** Whether claims must wait. On a shared store, each unwritten outcome is a run that a crash would repeat. */
    boolean isBacklogFull() {
        return node.isStoreShared()
                && queues.stream().mapToLong(WriteBehindQueue::getSize).sum() >= MAX_BACKLOG;
    }

    /** Creates a test, for one batch of claims, of whether a claim's release is queued. If it is, that is flushed. */
    Predicate<Claim> createCompletionCheck() {
        SingletonSupplier<Set<Long>> releasedIds = SingletonSupplier.of(() -> streamCommands()
                .map(WriteCommand::getReleasedClaim)
                .filter(Objects::nonNull)
                .map(Claim::id)
                .collect(Collectors.toSet()));
        return claim -> {
            boolean completed =
                    claim.node().equals(node.getId()) && releasedIds.obtain().contains(claim.id());
            if (completed) {
                requestFlush();
            }
            return completed;
        };
    }

    private Stream<WriteCommand> streamCommands() {
        return queues.stream().flatMap(WriteBehindQueue::streamCommands);
    }
}
