package io.github.dynamicscheduler.engine.registry;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskPage;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.engine.sync.ManagedSource;
import io.github.dynamicscheduler.engine.sync.SourceRegistry;
import io.github.dynamicscheduler.engine.sync.SourceSynchronizer;
import io.github.dynamicscheduler.rules.RunControlRules;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.text.Text;
import io.github.dynamicscheduler.text.Times;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Turns each call of the {@link TaskRegistry} into an edit, a rule or a query. */
public final class DefaultTaskRegistry implements TaskRegistry {

    private final TaskEditor editor;
    private final TransactionalTaskWriter writer;
    private final TaskQueryService queries;
    private final SourceRegistry sources;
    private final SourceSynchronizer synchronizer;
    private final RunFutures futures;

    public DefaultTaskRegistry(
            TaskEditor editor,
            TransactionalTaskWriter writer,
            TaskQueryService queries,
            SourceRegistry sources,
            SourceSynchronizer synchronizer,
            RunFutures futures) {
        this.editor = editor;
        this.writer = writer;
        this.queries = queries;
        this.sources = sources;
        this.synchronizer = synchronizer;
        this.futures = futures;
    }

    @Override
    public TaskStatus add(TaskDefinition definition) {
        return toStatus(editor.addTask(definition));
    }

    @Override
    public TaskStatus add(TaskDefinition definition, String sourceName) {
        return toStatus(editor.addTask(definition, sources.getSource(sourceName)));
    }

    @Override
    public TaskStatus put(TaskDefinition definition) {
        return putAll(List.of(definition)).getFirst();
    }

    @Override
    public List<TaskStatus> putAll(Collection<TaskDefinition> definitions) {
        return editor.putTasks(definitions).stream().map(this::toStatus).toList();
    }

    @Override
    public TaskStatus replace(TaskDefinition definition, long revision) {
        return toStatus(editor.replaceTask(definition, revision));
    }

    @Override
    public TaskStatus reschedule(String id, Schedule schedule) {
        return editTask(id, EditCommand.of(task -> task.withSchedule(schedule)));
    }

    @Override
    public TaskStatus pause(String id) {
        return editTask(id, EditCommand.PAUSE);
    }

    @Override
    public TaskStatus resume(String id) {
        return editTask(id, EditCommand.RESUME);
    }

    @Override
    public TaskStatus stop(String id) {
        return editTask(id, EditCommand.PAUSE.withCancel());
    }

    /** An edit of a writable source reloads the task anyway. */
    @Override
    public TaskStatus restart(String id) {
        String taskId = Text.normalizeName(id);
        ManagedSource source = sources.findSource(writer.getTask(taskId).getSource());
        if (source != null && !source.isWritable() && synchronizer.isAuthoritativeVersion(source)) {
            editor.reloadTask(taskId, source);
        }
        return editTask(id, EditCommand.RESUME.withCancel());
    }

    @Override
    public TaskStatus reset(String id) {
        return toStatus(editor.resetTask(Text.normalizeName(id)));
    }

    @Override
    public TaskStatus closeWindowAt(String id, Instant end) {
        if (end.isBefore(Instant.EPOCH) || end.isAfter(Times.LATEST)) {
            throw new InvalidTaskException(id, "window end", end, "use a time in the years 1970 to 9999.");
        }
        return toStatus(writer.updateVisibleTask(
                Text.normalizeName(id),
                (task, context) -> RunControlRules.closeWindowAt(task, end.toEpochMilli(), context)));
    }

    @Override
    public boolean remove(String id) {
        return editor.removeTask(Text.normalizeName(id));
    }

    /** The run of a removed task can still be cancelled. */
    @Override
    public boolean cancelRun(String id) {
        AtomicBoolean hasRun = new AtomicBoolean();
        writer.updateTask(Text.normalizeName(id), (taskId, task, context) -> {
            hasRun.set(task != null && task.streamRuns().findAny().isPresent());
            StoredTask target =
                    task != null && hasRun.get() ? task : TransactionalTaskWriter.requireVisible(taskId, task);
            return RunControlRules.cancelRuns(target, context);
        });
        return hasRun.get();
    }

    @Override
    public CompletableFuture<TaskRun> runNow(String id) {
        String taskId = Text.normalizeName(id);
        return futures.trackRun(
                taskId,
                key -> writer.updateVisibleTask(taskId, (task, context) -> RunControlRules.runNow(task, key, context)));
    }

    @Override
    public void refresh() {
        writer.runAfterCommit(synchronizer::refreshSources);
    }

    @Override
    public void refresh(String sourceName) {
        ManagedSource source = sources.getSource(sourceName);
        writer.runAfterCommit(() -> synchronizer.refreshSource(source));
    }

    @Override
    public Optional<TaskStatus> find(String id) {
        return Optional.ofNullable(writer.findTask(Text.normalizeName(id))).map(queries::createStatus);
    }

    @Override
    public TaskPage list(TaskQuery query) {
        return queries.listTasks(query);
    }

    @Override
    public List<TaskRun> history(String id, int limit) {
        return queries.findRuns(Text.normalizeName(id), limit);
    }

    private TaskStatus editTask(String id, EditCommand command) {
        return toStatus(editor.editTask(Text.normalizeName(id), command));
    }

    private TaskStatus toStatus(TaskUpdate update) {
        return queries.createStatus(requireNonNull(update.task()));
    }
}
