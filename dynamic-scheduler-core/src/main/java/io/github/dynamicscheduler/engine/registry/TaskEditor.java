package io.github.dynamicscheduler.engine.registry;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.engine.job.DefinitionValidator;
import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import io.github.dynamicscheduler.engine.support.TaskRule;
import io.github.dynamicscheduler.engine.sync.ManagedSource;
import io.github.dynamicscheduler.engine.sync.SourceRegistry;
import io.github.dynamicscheduler.rules.DefinitionRules;
import io.github.dynamicscheduler.rules.EffectiveDefinition;
import io.github.dynamicscheduler.rules.OverrideRules;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.Partitions;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.text.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Applies an edit in the store, as an override if its task has a read-only source, or routes it to a writable source. */
public final class TaskEditor {

    private final TransactionalTaskWriter writer;
    private final DefinitionValidator validator;
    private final SourceRegistry sources;
    private final SourceTaskEditor sourceEditor;

    public TaskEditor(
            TransactionalTaskWriter writer,
            DefinitionValidator validator,
            SourceRegistry sources,
            SourceTaskEditor sourceEditor) {
        this.writer = writer;
        this.validator = validator;
        this.sources = sources;
        this.sourceEditor = sourceEditor;
    }

    TaskUpdate addTask(TaskDefinition definition) {
        TaskDefinition resolved = validator.resolveAndCheck(definition);
        TaskRule add = (_, task, context) -> createTask(TransactionalTaskWriter.requireUnused(task), resolved, context);
        return writer.updateTasks(List.of(resolved.id()), add, true).getFirst();
    }

    TaskUpdate addTask(TaskDefinition definition, ManagedSource source) {
        validator.checkNotExpired(validator.resolveAndCheck(definition));
        if (!source.isWritable()) {
            throw new TaskConflictException(
                    definition.id(),
                    "cannot be added to the read-only source " + Text.quote(source.getName())
                            + ". Add it there, or name no source.");
        }
        return sourceEditor.addTask(definition, source);
    }

    /** Returns an update for each distinct id, in the order given. Of two definitions with one id, the last applies. */
    List<TaskUpdate> putTasks(Collection<TaskDefinition> definitions) {
        Map<String, TaskDefinition> resolved = LinkedHashMap.newLinkedHashMap(definitions.size());
        definitions.forEach(definition -> resolved.put(definition.id(), validator.resolveAndCheck(definition)));
        resolved.values().forEach(this::checkNotExpiredIfRescheduled);
        TaskRule put = (id, task, context) -> {
            TaskDefinition definition = requireNonNull(resolved.get(id));
            if (!StoredTask.isVisible(task)) {
                return createTask(task, definition, context);
            }
            return findWritableSource(task) != null
                    ? TaskUpdate.of(id, task)
                    : editInStore(task, EditCommand.of(_ -> definition), context);
        };
        Map<String, TaskUpdate> updates = HashMap.newHashMap(resolved.size());
        for (List<String> batch : Partitions.split(List.copyOf(resolved.keySet()), TaskBatchUpdater.BATCH_SIZE)) {
            writer.updateTasks(batch, put, true).forEach(update -> updates.put(update.id(), update));
        }
        for (TaskDefinition definition : sources.isAnyWritable() ? definitions : List.<TaskDefinition>of()) {
            if (findWritableSource(requireNonNull(updates.get(definition.id())).task()) != null) {
                updates.put(definition.id(), editTask(definition.id(), EditCommand.of(_ -> definition)));
            }
        }
        return resolved.keySet().stream()
                .map(id -> requireNonNull(updates.get(id)))
                .toList();
    }

    TaskUpdate replaceTask(TaskDefinition definition, long expectedRevision) {
        validator.loadJobsIfUnknown(definition);
        return editTask(definition.id(), new EditCommand(_ -> definition, false, false, expectedRevision));
    }

    TaskUpdate editTask(String id, EditCommand command) {
        ManagedSource source = loadWritableSource(id);
        if (source != null) {
            return sourceEditor.editTask(id, command, source);
        }
        return writer.updateTask(id, (_, task, context) -> {
            if (findWritableSource(task) != null) {
                throw EditCommand.createStaleException(id, "moved to a writable source during the edit");
            }
            return editInStore(TransactionalTaskWriter.requireVisible(id, task), command, context);
        });
    }

    TaskUpdate resetTask(String id) {
        return writer.updateVisibleTask(
                id,
                (task, context) -> DefinitionRules.defineTask(
                        task, OverrideRules.resetOverrides(task, validator), context.now(), context));
    }

    void reloadTask(String id, ManagedSource source) {
        sourceEditor.reloadTask(id, source);
    }

    boolean removeTask(String id) {
        ManagedSource source = loadWritableSource(id);
        if (source != null) {
            return sourceEditor.removeTask(id, source);
        }
        AtomicBoolean found = new AtomicBoolean();
        writer.updateTask(id, (_, task, context) -> {
            found.set(StoredTask.isVisible(task));
            if (!StoredTask.isVisible(task)) {
                return TaskUpdate.of(id, task);
            }
            if (task.getSource() != null) {
                throw new TaskConflictException(
                        id,
                        "is listed by the read-only source " + Text.quote(task.getSource())
                                + ". Remove it there, or pause it.");
            }
            return DefinitionRules.retireTask(task, true, context);
        });
        return found.get();
    }

    private void checkNotExpiredIfRescheduled(TaskDefinition definition) {
        try {
            validator.checkNotExpired(definition);
        } catch (InvalidTaskException expired) {
            StoredTask task = writer.findTask(definition.id());
            if (task == null || !DefinitionRules.hasSameTimes(task.definition(), definition)) {
                throw expired;
            }
        }
    }

    private TaskUpdate createTask(@Nullable StoredTask retired, TaskDefinition resolved, RuleContext context) {
        StoredTask previous = DefinitionRules.discardRetiredState(retired, context);
        TaskUpdate update =
                DefinitionRules.defineTask(previous, new EffectiveDefinition(resolved, null), UNSET, context);
        if (lacksNextTime(update)) {
            validator.checkNotExpired(resolved);
        }
        return update;
    }

    private TaskUpdate editInStore(StoredTask task, EditCommand command, RuleContext context) {
        command.checkRevision(task);
        TaskUpdate update = command.applyInStore(task, validator, context);
        TaskDefinition edited = requireNonNull(update.task()).definition();
        if (lacksNextTime(update) && !DefinitionRules.hasSameTimes(task.definition(), edited)) {
            validator.checkNotExpired(edited);
        }
        return update;
    }

    /** A schedule that was just given a next time need not be evaluated again. */
    private static boolean lacksNextTime(TaskUpdate update) {
        return requireNonNull(update.task()).sharedTrigger().nextTime() == NEVER;
    }

    /** Reads the task only if any source is writable. */
    private @Nullable ManagedSource loadWritableSource(String id) {
        return sources.isAnyWritable() ? findWritableSource(writer.findTask(id)) : null;
    }

    private @Nullable ManagedSource findWritableSource(@Nullable StoredTask task) {
        ManagedSource source = StoredTask.isVisible(task) ? sources.findSource(task.getSource()) : null;
        return source != null && source.isWritable() ? source : null;
    }
}
