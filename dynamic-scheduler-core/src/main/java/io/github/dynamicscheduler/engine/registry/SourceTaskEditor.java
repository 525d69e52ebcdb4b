package io.github.dynamicscheduler.engine.registry;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.engine.job.DefinitionDefaults;
import io.github.dynamicscheduler.engine.job.DefinitionValidator;
import io.github.dynamicscheduler.engine.support.TaskRule;
import io.github.dynamicscheduler.engine.sync.ManagedSource;
import io.github.dynamicscheduler.engine.sync.SyncJournal;
import io.github.dynamicscheduler.rules.DefinitionDiff;
import io.github.dynamicscheduler.rules.DefinitionRules;
import io.github.dynamicscheduler.rules.EffectiveDefinition;
import io.github.dynamicscheduler.rules.OverrideRules;
import io.github.dynamicscheduler.store.model.SourceBinding;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.text.Text;
import java.time.Clock;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Applies one edit to a writable source and then to the store. It starts from the source's current entry, so that it
 * overwrites no change made there since the last sync, and it reads the result back.
 */
public final class SourceTaskEditor {

    private final TransactionalTaskWriter writer;
    private final DefinitionValidator validator;
    private final DefinitionDefaults defaults;
    private final SyncJournal journal;
    private final Clock clock;

    public SourceTaskEditor(
            TransactionalTaskWriter writer,
            DefinitionValidator validator,
            DefinitionDefaults defaults,
            SyncJournal journal,
            Clock clock) {
        this.writer = writer;
        this.validator = validator;
        this.defaults = defaults;
        this.journal = journal;
        this.clock = clock;
    }

    TaskUpdate addTask(TaskDefinition definition, ManagedSource source) {
        String id = definition.id();
        return writer.runExclusively(id, () -> {
            TransactionalTaskWriter.requireUnused(writer.findTask(id));
            if (source.loadTask(id) != null) {
                throw TransactionalTaskWriter.createDuplicateException(id);
            }
            TaskDefinition emptyTask = defaults.applyAll(TaskDefinition.of(id, id, Schedule.cron("")));
            TaskDefinition saved = saveTask(source, null, definition, emptyTask);
            return writer.updateTask(id, (_, task, context) -> {
                StoredTask previous = DefinitionRules.discardRetiredState(task, context);
                // A concurrent sync may have stored it already.
                if (previous == null || !source.getName().equals(previous.getSource())) {
                    TransactionalTaskWriter.requireUnused(previous);
                }
                return DefinitionRules.defineTask(previous, applyEntry(source, null, saved), UNSET, context);
            });
        });
    }

    TaskUpdate editTask(String id, EditCommand command, ManagedSource source) {
        return writer.runExclusively(id, () -> {
            StoredTask task = writer.getTask(id);
            command.checkRevision(task);
            TaskDefinition listed = source.loadTask(id);
            if (listed == null) {
                throw new TaskNotFoundException(id);
            }
            if (command.expectedRevision() != null
                    && !applyEntry(source, task, listed).isAppliedTo(task)) {
                throw EditCommand.createStaleException(
                        id, "has changed in " + formatName(source) + " since its last sync");
            }
            SourceBinding binding = requireNonNull(task.binding());
            boolean pausedInStore = !binding.overrides().isEmpty();
            TaskDefinition edited = command.change()
                    .apply(pausedInStore ? listed.withEnabled(task.definition().enabled()) : listed);
            boolean sameTimes = DefinitionRules.hasSameTimes(listed, edited);
            if (!OverrideRules.changesOnlyEnabled(listed, edited)) {
                TaskDefinition resolved = validator.resolveAndCheck(edited);
                if (!sameTimes) {
                    validator.checkNotExpired(resolved);
                }
            } else if (!isValid(listed)) {
                // Saving an entry with unparsable values would lose them.
                return writer.updateVisibleTask(
                        id, (current, context) -> command.applyInStore(current, validator, context));
            }
            // A time that was changed directly in the source is treated as a sync would treat it.
            boolean changedInSource = sameTimes
                    && !DefinitionRules.hasSameTimes(binding.sourceDefinition(), defaults.applyConfigured(listed));
            long staleBefore = changedInSource ? journal.getStaleBefore(source.getName(), clock.millis()) : UNSET;
            TaskDefinition saved = edited.equals(listed) ? listed : saveTask(source, listed, edited, task.definition());
            return writer.updateVisibleTask(
                    id,
                    (current, context) -> command.apply(
                            current, applyEntry(source, pausedInStore ? null : current, saved), staleBefore, context));
        });
    }

    boolean removeTask(String id, ManagedSource source) {
        return writer.runExclusively(id, () -> {
            if (writer.findTask(id) == null) {
                return false;
            }
            source.deleteTask(id, writer::flushTransaction);
            if (source.loadTask(id) != null) {
                throw new TaskConflictException(
                        id, "is still listed by " + formatName(source) + " after its delete(). Pause it instead.");
            }
            writer.updateTask(
                    id, TaskRule.ifPresent((task, context) -> DefinitionRules.retireTask(task, true, context)));
            return true;
        });
    }

    /** Applies what a read-only {@code source} now lists for one task. */
    void reloadTask(String id, ManagedSource source) {
        long staleBefore = journal.getStaleBefore(source.getName(), clock.millis());
        TaskDefinition listed = source.loadTask(id);
        writer.updateVisibleTask(id, (task, context) -> {
            if (!source.getName().equals(task.getSource())) {
                throw EditCommand.createStaleException(id, "left " + formatName(source) + " during the edit");
            }
            return listed == null
                    ? DefinitionRules.retireTask(task, false, context)
                    : DefinitionRules.defineTask(task, applyEntry(source, task, listed), staleBefore, context);
        });
    }

    private EffectiveDefinition applyEntry(ManagedSource source, @Nullable StoredTask task, TaskDefinition listed) {
        return OverrideRules.applySourceDefinition(
                task, source.getName(), defaults.applyConfigured(listed), validator, _ -> {});
    }

    /** Returns what the source then lists. A zone or dialect that it omits counts as that of {@code reference}. */
    private TaskDefinition saveTask(
            ManagedSource source, @Nullable TaskDefinition before, TaskDefinition edited, TaskDefinition reference) {
        String id = edited.id();
        source.saveTask(edited, writer::flushTransaction);
        TaskDefinition saved = source.loadTask(id);
        String problem = " no longer lists it after save(). Make load() return it, also while it is disabled.";
        if (saved != null) {
            TaskDefinition expected = defaults.applyFrom(reference, edited);
            Set<String> lostKeys = DefinitionDiff.findChangedKeys(expected, defaults.applyFrom(reference, saved));
            lostKeys.retainAll(DefinitionDiff.findChangedKeys(
                    defaults.applyFrom(reference, requireNonNullElse(before, reference)), expected));
            if (lostKeys.isEmpty()) {
                return saved;
            }
            String keys = String.join(", ", new TreeSet<>(DefinitionDiff.retainUsedKeys(edited, lostKeys)));
            problem = " cannot hold its " + Text.toSingleLine(keys)
                    + ". Leave that unchanged, or make the source save and load it.";
        }
        if (before == null) {
            source.deleteTask(id, writer::flushTransaction);
        } else {
            source.saveTask(before, writer::flushTransaction);
        }
        throw new TaskConflictException(id, "was not changed, because " + formatName(source) + problem);
    }

    private static boolean isValid(TaskDefinition definition) {
        try {
            definition.validate();
            return true;
        } catch (InvalidTaskException _) {
            return false;
        }
    }

    private static String formatName(ManagedSource source) {
        return "the source " + Text.quote(source.getName());
    }
}
