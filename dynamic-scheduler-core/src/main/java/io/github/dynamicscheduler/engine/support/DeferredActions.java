package io.github.dynamicscheduler.engine.support;

import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The actions on one store that wait for the end of the caller's transaction, and the tasks as they will be then. */
public final class DeferredActions implements TransactionSynchronization {

    private static final Log logger = LogFactory.getLog(DeferredActions.class);

    private final TaskStore tasks;
    private final List<Action> actions = new ArrayList<>();
    private final Map<String, TaskUpdate> expectedUpdates = new HashMap<>();
    private final IdentityHashMap<Object, Integer> actionCountBySavepoint = new IdentityHashMap<>();

    private DeferredActions(TaskStore tasks) {
        this.tasks = tasks;
    }

    /** Returns the actions of this thread's transaction, or null if it has none. */
    public static @Nullable DeferredActions findCurrent(TaskStore tasks) {
        if (!TransactionSynchronizationManager.isActualTransactionActive()
                || !TransactionSynchronizationManager.isSynchronizationActive()) {
            return null;
        }
        if (TransactionSynchronizationManager.getResource(tasks) instanceof DeferredActions current) {
            return current;
        }
        DeferredActions created = new DeferredActions(tasks);
        TransactionSynchronizationManager.registerSynchronization(created);
        created.resume();
        return created;
    }

    /** Adds an action, with the updates that {@code onCommit} is expected to make. */
    public void add(List<TaskUpdate> updates, Runnable onCommit, Runnable onRollback) {
        actions.add(new Action(updates, onCommit, onRollback));
        expectUpdates(updates);
    }

    public void runOnCommit(Runnable action) {
        add(List.of(), action, () -> {});
    }

    /** Returns a task as it will be after the commit. */
    public @Nullable StoredTask findTask(String id) {
        TaskUpdate update = expectedUpdates.get(id);
        return update != null ? update.task() : tasks.findTask(id);
    }

    @Override
    public void suspend() {
        TransactionSynchronizationManager.unbindResourceIfPossible(tasks);
    }

    @Override
    public void resume() {
        TransactionSynchronizationManager.bindResource(tasks, this);
    }

    @Override
    public void savepoint(Object savepoint) {
        actionCountBySavepoint.put(savepoint, actions.size());
    }

    /** An unknown savepoint was created before the first action. */
    @Override
    public void savepointRollback(Object savepoint) {
        List<Action> rolledBack = actions.subList(actionCountBySavepoint.getOrDefault(savepoint, 0), actions.size());
        rolledBack.forEach(action -> action.onRollback().run());
        rolledBack.clear();
        expectedUpdates.clear();
        actions.forEach(action -> expectUpdates(action.updates()));
    }

    /** In {@code afterCommit}, actions that other callbacks add would be lost, and the store would see a transaction. */
    @Override
    public void afterCompletion(int status) {
        suspend();
        for (Action action : actions) {
            try {
                (status == STATUS_COMMITTED ? action.onCommit() : action.onRollback()).run();
            } catch (RuntimeException ex) {
                logger.error("Failed to apply a change to tasks after its transaction had committed", ex);
            }
        }
    }

    private void expectUpdates(List<TaskUpdate> updates) {
        updates.forEach(update -> expectedUpdates.put(update.id(), update));
    }

    private record Action(List<TaskUpdate> updates, Runnable onCommit, Runnable onRollback) {}
}
