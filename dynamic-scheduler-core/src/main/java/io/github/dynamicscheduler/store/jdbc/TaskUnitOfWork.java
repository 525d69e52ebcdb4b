package io.github.dynamicscheduler.store.jdbc;

import io.github.dynamicscheduler.store.TaskMutation;
import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.sql.Select.LockMode;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessException;

/** Applies a mutation to a batch of tasks, collects the updates, and stores all of them or none. Not thread-safe. */
final class TaskUnitOfWork {

    private static final int MAX_INSERT_ATTEMPTS = 5;

    private final SqlSession session;
    private final TaskRepository tasks;
    private final RunRepository runs;
    private final TaskMutation mutation;
    private final List<TaskUpdate> updates = new ArrayList<>();
    private final List<TaskRow> updatedRows = new ArrayList<>();
    private final List<String> deletedIds = new ArrayList<>();
    private final List<String> insertedIds = new ArrayList<>();

    TaskUnitOfWork(SqlSession session, TaskRepository tasks, RunRepository runs, TaskMutation mutation) {
        this.session = session;
        this.tasks = tasks;
        this.runs = runs;
        this.mutation = mutation;
    }

    /** Applies the mutation to rows that the session has locked, and skips those that are unreadable. */
    @SuppressWarnings("ReferenceEquality") // a mutation leaves a task unchanged by returning the same instance
    void applyToLockedRows(List<LoadedTask> rows) {
        for (LoadedTask row : rows) {
            StoredTask before = row.task();
            if (before != null) {
                TaskUpdate update = mutation.apply(row.id(), before);
                StoredTask after = update.task();
                updates.add(update);
                if (after == null) {
                    deletedIds.add(row.id());
                } else if (after != before) {
                    updatedRows.add(TaskRow.ofUpdate(row.rowLocator(), before, after));
                }
            }
        }
    }

    /**
     * Applies the mutation to ids for which no row was found. Only an insert proves that a row is absent, so inserts
     * precede all other writes. If a row exists, it is locked with {@code lock} and the mutation is applied again.
     */
    void applyToAbsentIds(List<String> ids, LockMode lock) {
        List<String> absentIds = ids;
        for (int attempt = 0; !absentIds.isEmpty(); attempt++) {
            if (attempt == MAX_INSERT_ATTEMPTS) {
                throw new ConcurrencyFailureException(
                        "Task " + Text.quote(absentIds.getFirst())
                                + " was added by a concurrent transaction and is not visible to this one. Retry the transaction.");
            }
            absentIds = applyToDuplicates(
                    insertTasks(absentIds.stream()
                            .map(id -> mutation.apply(id, null))
                            .toList()),
                    lock);
        }
    }

    /** Locks the rows that an insert conflicted with, applies the mutation, and returns the ids that it did not find. */
    List<String> applyToDuplicates(List<String> duplicateIds, LockMode lock) {
        List<LoadedTask> rows = tasks.loadTasks(session, duplicateIds, lock);
        applyToLockedRows(rows);
        return findMissingIds(duplicateIds, rows);
    }

    /** Stores updates that were computed for absent tasks, and returns the ids for which a row already exists. */
    List<String> insertTasks(List<TaskUpdate> creations) {
        List<TaskRow> rows = creations.stream()
                .map(TaskUpdate::task)
                .filter(Objects::nonNull)
                .map(TaskRow::ofInsert)
                .toList();
        List<String> duplicateIds = tasks.insertTasks(session, rows);
        Set<String> duplicates = new HashSet<>(duplicateIds);
        for (TaskUpdate update : creations) {
            if (!duplicates.contains(update.id())) {
                updates.add(update);
                if (update.task() != null) {
                    insertedIds.add(update.id());
                }
            }
        }
        return duplicateIds;
    }

    /** Runs {@code steps}, and then stores the collected updates with their run records. */
    List<TaskUpdate> execute(Consumer<TaskUnitOfWork> steps) {
        try {
            steps.accept(this);
        } catch (DataAccessException ex) {
            throw ex;
        } catch (RuntimeException ex) {
            // The caller may catch the mutation's exception, and commit.
            tasks.deleteTasks(session, session.isInCallerTransaction() ? insertedIds : List.of());
            throw ex;
        }
        tasks.updateTasks(session, updatedRows);
        tasks.deleteTasks(session, deletedIds);
        List<RunRecord> records = new ArrayList<>();
        updates.forEach(update -> records.addAll(update.records()));
        runs.insertRuns(session, records);
        return updates;
    }

    static List<String> findMissingIds(List<String> ids, List<LoadedTask> rows) {
        return TaskRepository.subtractIds(ids, rows.stream().map(LoadedTask::id).toList());
    }
}
