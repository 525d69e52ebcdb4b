package io.github.dynamicscheduler.engine.execution;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;
import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.event.TaskUpdatePublisher;
import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A queue of commands, and the thread that writes them, one batch per transaction. A command stays queued until it is
 * stored, through an outage or while a caller holds its task's lock.
 */
final class WriteBehindQueue extends BackgroundLoop {

    static final int BATCH_SIZE = 2 * TaskBatchUpdater.BATCH_SIZE;

    private static final long LOCKED_RETRY_MILLIS = 20;

    private final LocalNode node;
    private final TaskStore tasks;
    private final DispatchSchedule schedule;
    private final TaskUpdatePublisher publisher;
    private final LongSupplier lingerMillis;
    private final Queue<WriteCommand> queue = new ConcurrentLinkedQueue<>();
    private final LongAdder size = new LongAdder();

    WriteBehindQueue(
            String name,
            LocalNode node,
            TaskStore tasks,
            DispatchSchedule schedule,
            TaskUpdatePublisher publisher,
            LongSupplier lingerMillis) {
        super(name, node.getClock(), 1_000);
        this.node = node;
        this.tasks = tasks;
        this.schedule = schedule;
        this.publisher = publisher;
        this.lingerMillis = lingerMillis;
    }

    long getSize() {
        return size.sum();
    }

    Stream<WriteCommand> streamCommands() {
        return queue.stream();
    }

    void add(WriteCommand command, long time) {
        queue.add(command);
        size.increment();
        wakeBy(time + lingerMillis.getAsLong());
    }

    /** A batch has one command for each task. Further ones, and those of locked tasks, go to the end of the queue. */
    @Override
    protected long runIteration() {
        Map<String, WriteCommand> batch = LinkedHashMap.newLinkedHashMap(Math.clamp(getSize(), 1, BATCH_SIZE));
        List<WriteCommand> deferred = new ArrayList<>();
        int readCount = 0;
        for (Iterator<WriteCommand> commands = queue.iterator();
                readCount < BATCH_SIZE && commands.hasNext();
                readCount++) {
            WriteCommand command = commands.next();
            if (batch.putIfAbsent(command.getTaskId(), command) != null) {
                deferred.add(command);
            }
        }
        if (readCount == 0) {
            return NEVER;
        }
        RuleContext context = node.createRuleContext();
        TaskMutation mutation = TaskMutation.ifPresent(
                task -> requireNonNull(batch.get(task.getId())).applyTo(task, context));
        List<TaskUpdate> updates = tasks.updateUnlockedTasks(batch.keySet(), mutation);
        try {
            updates.forEach(update -> publishUpdate(update, requireNonNull(batch.remove(update.id()))));
        } finally {
            queue.addAll(batch.values());
            queue.addAll(deferred);
            size.add(batch.size() + deferred.size() - readCount);
            IntStream.range(0, readCount).forEach(_ -> queue.remove());
        }
        if (!updates.isEmpty() && (readCount == BATCH_SIZE || !deferred.isEmpty())) {
            return IMMEDIATELY;
        }
        return queue.isEmpty()
                ? NEVER
                : node.getTime() + (batch.isEmpty() ? lingerMillis.getAsLong() : LOCKED_RETRY_MILLIS);
    }

    private void publishUpdate(TaskUpdate update, WriteCommand command) {
        if (update.task() != null) {
            schedule.onTaskUpdated(update.task());
        }
        command.onWritten(update);
        publisher.publishRecords(update, command::getLatenessMillis);
    }
}
