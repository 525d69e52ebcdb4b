package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.AUTO_COMMIT;
import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.BLOCKING_AUTO_COMMIT;
import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.BLOCKING_TRANSACTION;
import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.TRANSACTION;
import static io.github.dynamicscheduler.store.jdbc.sql.Select.LockMode.SKIP_LOCKED;

import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode;
import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.sql.Select.LockMode;
import io.github.dynamicscheduler.store.model.PollResult;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies mutations to tasks under row locks. */
final class JdbcTaskStore implements TaskStore {

    private static final int PURGE_BATCH_SIZE = 500;
    private static final long UNREADABLE_RETRY_MILLIS = 60_000;

    private final TransactionRunner transactions;
    private final DatabaseClock clock;
    private final TaskRepository tasks;
    private final RunRepository runs;
    private final DueTaskFinder dueTasks;
    private final TaskSearch search;

    JdbcTaskStore(
            TransactionRunner transactions,
            DatabaseClock clock,
            TaskRepository tasks,
            RunRepository runs,
            DueTaskFinder dueTasks,
            TaskSearch search) {
        this.transactions = transactions;
        this.clock = clock;
        this.tasks = tasks;
        this.runs = runs;
        this.dueTasks = dueTasks;
        this.search = search;
    }

    @Override
    public List<TaskUpdate> updateTasks(Collection<String> ids, TaskMutation mutation) {
        List<String> sortedIds = sortIds(ids);
        return runUnitOfWork(BLOCKING_TRANSACTION, sortedIds, mutation, (session, unit) -> {
            List<LoadedTask> rows = tasks.lockExistingTasks(session, sortedIds, LockMode.WAIT);
            if (sortedIds.size() == 1) {
                rows.forEach(LoadedTask::requireTask);
            }
            unit.applyToLockedRows(rows);
            unit.applyToAbsentIds(TaskUnitOfWork.findMissingIds(sortedIds, rows), LockMode.WAIT);
        });
    }

    /** Inserts optimistically, without a select. A single task then takes one auto-committed statement. */
    @Override
    public List<TaskUpdate> createTasks(Collection<String> ids, TaskMutation mutation) {
        if (tasks.hasGapLocks() && (ids.size() > 1 || joinsTransaction())) {
            // An insert keeps a shared lock on a duplicate row, and two transactions that upgraded it would deadlock.
            return updateTasks(ids, mutation);
        }
        List<String> sortedIds = sortIds(ids);
        List<TaskUpdate> creations = computeCreations(sortedIds, mutation);
        if (creations.size() < sortedIds.size()) {
            return updateTasks(sortedIds, mutation);
        }
        if (creations.size() == 1 && creations.getFirst().records().isEmpty()) {
            List<TaskUpdate> created =
                    runUnitOfWork(BLOCKING_AUTO_COMMIT, sortedIds, mutation, (_, unit) -> unit.insertTasks(creations));
            return created.isEmpty() ? updateTasks(sortedIds, mutation) : created;
        }
        return runUnitOfWork(BLOCKING_TRANSACTION, sortedIds, mutation, (_, unit) -> {
            List<String> duplicateIds = unit.insertTasks(creations);
            unit.applyToAbsentIds(unit.applyToDuplicates(duplicateIds, LockMode.WAIT), LockMode.WAIT);
        });
    }

    /** The updates that create a task, assuming that none exists. Any other result is valid only once that is verified. */
    private static List<TaskUpdate> computeCreations(List<String> ids, TaskMutation mutation) {
        try {
            return ids.stream()
                    .map(id -> mutation.apply(id, null))
                    .filter(update -> update.task() != null)
                    .toList();
        } catch (RuntimeException _) {
            return List.of();
        }
    }

    @Override
    public List<TaskUpdate> updateUnlockedTasks(Collection<String> ids, TaskMutation mutation) {
        List<String> sortedIds = sortIds(ids);
        return runUnitOfWork(TRANSACTION, sortedIds, mutation, (session, unit) -> {
            List<LoadedTask> rows = tasks.lockExistingTasks(session, sortedIds, SKIP_LOCKED);
            unit.applyToLockedRows(rows);
            List<String> missingIds = TaskUnitOfWork.findMissingIds(sortedIds, rows);
            List<String> skippedIds = tasks.findExistingIds(session, missingIds);
            unit.applyToAbsentIds(TaskRepository.subtractIds(missingIds, skippedIds), SKIP_LOCKED);
        });
    }

    @Override
    public List<TaskUpdate> updateDueTasks(long now, Set<String> jobs, int limit, TaskMutation mutation) {
        return transactions.runIndependently(TRANSACTION, session -> {
            List<LoadedTask> rows = dueTasks.lockDueTasks(session, now, jobs, limit);
            tasks.postponeUnreadableRows(session, rows, "due_at", now + UNREADABLE_RETRY_MILLIS);
            return new TaskUnitOfWork(session, tasks, runs, mutation).execute(unit -> unit.applyToLockedRows(rows));
        });
    }

    @Override
    public PollResult pollTasks(Set<String> jobs) {
        return transactions.runIndependently(AUTO_COMMIT, session -> dueTasks.pollTasks(session, jobs));
    }

    @Override
    public List<StoredTask> findEarliestTasks(Set<String> jobs, int limit) {
        return jobs.isEmpty()
                ? List.of()
                : transactions.runRead(AUTO_COMMIT, session -> dueTasks.findEarliestTasks(session, jobs, limit));
    }

    @Override
    public @Nullable StoredTask findTask(String id) {
        List<LoadedTask> rows =
                transactions.runRead(AUTO_COMMIT, session -> tasks.loadTasks(session, List.of(id), LockMode.NONE));
        return rows.isEmpty() ? null : rows.getFirst().requireTask();
    }

    @Override
    public List<StoredTask> listTasks(TaskFilter filter, @Nullable String after, int limit) {
        return search.listTasks(filter, after, limit);
    }

    @Override
    public void forEachTask(TaskFilter filter, Consumer<StoredTask> visitor) {
        search.forEachTask(filter, visitor);
    }

    @Override
    public int countTasks(TaskFilter filter, int cap) {
        return search.countTasks(filter, cap);
    }

    @Override
    public void purgeTasks(long before) {
        transactions.runBatches(PURGE_BATCH_SIZE, session -> {
            List<LoadedTask> rows = tasks.lockUnusedTasks(session, before, PURGE_BATCH_SIZE);
            tasks.postponeUnreadableRows(session, rows, "unused_since", Math.max(before, clock.millis()));
            List<StoredTask> unusedTasks = LoadedTask.getReadableTasks(rows);
            tasks.deleteTasks(
                    session, unusedTasks.stream().map(StoredTask::getId).toList());
            return rows.size();
        });
    }

    @Override
    public <T> T runExclusively(String id, Supplier<T> work) {
        clock.sampleTimeIfStale();
        return transactions.runInJoinableTransaction(() -> {
            transactions.runWrite(
                    BLOCKING_TRANSACTION, session -> tasks.lockExistingTasks(session, List.of(id), LockMode.WAIT));
            return work.get();
        });
    }

    @Override
    public void flushTransaction() {
        transactions.flushManagedTransaction();
    }

    @Override
    public boolean joinsTransaction() {
        return transactions.canJoinTransaction();
    }

    private List<TaskUpdate> runUnitOfWork(
            ConnectionMode mode,
            List<String> ids,
            TaskMutation mutation,
            BiConsumer<SqlSession, TaskUnitOfWork> steps) {
        if (ids.isEmpty()) {
            return List.of();
        }
        clock.sampleTimeIfStale();
        return transactions.runWrite(
                mode,
                session -> new TaskUnitOfWork(session, tasks, runs, mutation)
                        .execute(unit -> steps.accept(session, unit)));
    }

    private static List<String> sortIds(Collection<String> ids) {
        return ids.stream().sorted().toList();
    }
}
