package io.github.dynamicscheduler.store.memory;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.PollResult;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskFlag;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tasks under one lock, which is only ever held for a batch of rules. */
final class MemoryTaskStore implements TaskStore {

    private static final Comparator<StoredTask> BY_ID = Comparator.comparing(StoredTask::getId, IdIndex.ORDER);

    private final ReentrantLock lock = new ReentrantLock();
    private final Map<String, TaskEntry> entries = new HashMap<>();
    private final FlagIndex flags = new FlagIndex();
    private final DueQueue queue = new DueQueue();
    private final IdIndex index = new IdIndex(() -> callWithLock(lock, () -> List.copyOf(entries.keySet())));
    private final List<Lock> editLocks =
            Stream.<Lock>generate(ReentrantLock::new).limit(64).toList();
    private final MemoryHistoryStore history;

    MemoryTaskStore(MemoryHistoryStore history) {
        this.history = history;
    }

    @Override
    public List<TaskUpdate> updateTasks(Collection<String> ids, TaskMutation mutation) {
        if (ids instanceof List<String> list && list.size() == 1) {
            return List.of(callWithLock(lock, () -> updateTask(list.getFirst(), mutation)));
        }
        return callWithLock(lock, () -> {
            List<@Nullable TaskEntry> found = new ArrayList<>(ids.size());
            List<TaskUpdate> updates = new ArrayList<>(ids.size());
            for (String id : ids) {
                TaskEntry entry = entries.get(id);
                found.add(entry);
                updates.add(mutation.apply(id, entry == null ? null : entry.task));
            }
            return commit(found, updates);
        });
    }

    @Override
    public List<TaskUpdate> updateUnlockedTasks(Collection<String> ids, TaskMutation mutation) {
        return updateTasks(ids, mutation);
    }

    @Override
    public List<TaskUpdate> updateDueTasks(long now, Set<String> jobs, int limit, TaskMutation mutation) {
        return callWithLock(lock, () -> {
            List<TaskEntry> due = queue.findDueEntries(now, jobs, limit);
            List<TaskUpdate> updates = new ArrayList<>(due.size());
            for (TaskEntry entry : due) {
                updates.add(mutation.apply(entry.task.getId(), entry.task));
            }
            return commit(due, updates);
        });
    }

    @Override
    public PollResult pollTasks(Set<String> jobs) {
        return callWithLock(
                lock,
                () -> new PollResult(
                        queue.getNextDueTime(jobs),
                        streamTasks(flags.findEntries(TaskFlag.WATCHED)).toList()));
    }

    @Override
    public List<StoredTask> findEarliestTasks(Set<String> jobs, int limit) {
        return callWithLock(
                lock,
                () -> streamTasks(queue.findDueEntries(NEVER, jobs, limit)).toList());
    }

    @Override
    public @Nullable StoredTask findTask(String id) {
        return callWithLock(lock, () -> Optional.ofNullable(entries.get(id)).map(entry -> entry.task))
                .orElse(null);
    }

    @Override
    public List<StoredTask> listTasks(TaskFilter filter, @Nullable String after, int limit) {
        String last = requireNonNullElse(after, "");
        if (filter.flag() == null && filter.dueBefore() == null) {
            return index.streamRange(requireNonNullElse(filter.idPrefix(), ""), last)
                    .map(this::findTask)
                    .filter(Objects::nonNull)
                    .filter(filter::matches)
                    .limit(limit)
                    .toList();
        }

        TopItems<StoredTask> page = new TopItems<>(BY_ID, limit);
        forEachTask(filter, task -> {
            if (IdIndex.ORDER.compare(task.getId(), last) > 0) {
                page.offer(task);
            }
        });
        return page.toList();
    }

    @Override
    public void forEachTask(TaskFilter filter, Consumer<StoredTask> visitor) {
        callWithLock(lock, () -> streamCandidates(filter).toList()).stream()
                .filter(filter::matches)
                .forEach(visitor);
    }

    @Override
    public int countTasks(TaskFilter filter, int cap) {
        return callWithLock(lock, () -> (int)
                streamCandidates(filter).filter(filter::matches).limit(cap).count());
    }

    @Override
    public void purgeTasks(long before) {
        List<StoredTask> all = callWithLock(lock, () -> {
            flags.removeStaleEntries();
            return streamTasks(entries.values()).toList();
        });
        for (StoredTask candidate : all) {
            if (candidate.getUnusedSince() < before) {
                updateTasks(
                        List.of(candidate.getId()),
                        (id, task) -> TaskUpdate.of(id, candidate.equals(task) ? null : task));
            }
        }
    }

    @Override
    public <T> T runExclusively(String id, Supplier<T> work) {
        return callWithLock(editLocks.get(Math.floorMod(id.hashCode(), editLocks.size())), work);
    }

    @Override
    public boolean joinsTransaction() {
        return false;
    }

    /** Nearly every call of the registry is for one task, which needs none of a batch's lists. */
    private TaskUpdate updateTask(String id, TaskMutation mutation) {
        TaskEntry entry = entries.get(id);
        TaskUpdate update = mutation.apply(id, entry == null ? null : entry.task);
        write(entry, update);
        history.add(update);
        return update;
    }

    /** Returns a superset of the tasks that match {@code filter}. Called under the lock. */
    private Stream<StoredTask> streamCandidates(TaskFilter filter) {
        if (filter.flag() != null) {
            return streamTasks(flags.findEntries(filter.flag()));
        }
        Long dueBefore = filter.dueBefore();
        return streamTasks(
                dueBefore == null
                        ? entries.values()
                        : queue.findDueEntries(dueBefore, queue.getJobs(), Integer.MAX_VALUE));
    }

    private static Stream<StoredTask> streamTasks(Collection<TaskEntry> slots) {
        return slots.stream().map(entry -> entry.task);
    }

    private List<TaskUpdate> commit(List<? extends @Nullable TaskEntry> found, List<TaskUpdate> updates) {
        for (int i = 0; i < updates.size(); i++) {
            write(found.get(i), updates.get(i));
        }
        updates.forEach(history::add);
        return updates;
    }

    @SuppressWarnings("ReferenceEquality") // a rule keeps a task by returning the same instance
    private void write(@Nullable TaskEntry entry, TaskUpdate update) {
        StoredTask before = entry == null ? null : entry.task;
        StoredTask task = update.task();
        if (task == before) {
            return;
        }
        if (entry == null) {
            entry = new TaskEntry(requireNonNull(task));
            entries.put(task.getId(), entry);
            index.add(task.getId());
        }

        if (task == null) {
            entries.remove(update.id());
            index.remove(update.id());
            entry.unlink();
            entry.removed = true;
        } else {
            entry.task = task;
            queue.reposition(entry);
            flags.add(entry);
        }
    }

    private static <T> T callWithLock(Lock lock, Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
