package io.github.dynamicscheduler.engine.sync;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.engine.event.ListenerNotifier;
import io.github.dynamicscheduler.engine.job.DefinitionDefaults;
import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import io.github.dynamicscheduler.rules.DefinitionChecker;
import io.github.dynamicscheduler.rules.DefinitionRules;
import io.github.dynamicscheduler.rules.EffectiveDefinition;
import io.github.dynamicscheduler.rules.OverrideRules;
import io.github.dynamicscheduler.rules.RuleContext;
import io.github.dynamicscheduler.store.model.SourceBinding;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.text.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The comparison and the writes of one sync. Creating it takes the snapshot; see {@link SourceSynchronizer}. */
public final class SourceReconciler {

    private static final int MAX_PROBLEM_COUNT = 100;

    private final String source;
    private final TaskBatchUpdater updater;
    private final DefinitionDefaults defaults;
    private final DefinitionChecker checker;
    private final ListenerNotifier notifier;
    private final Map<String, StoredTask> snapshot = new HashMap<>();

    /** The tasks to write, by id. An empty value retires its task. */
    private final Map<String, Optional<EffectiveDefinition>> targets = new LinkedHashMap<>();

    private final Map<String, InvalidTaskException> rejections = new HashMap<>();
    private final Map<String, InvalidTaskException> problems = new TreeMap<>();
    private final Map<String, InvalidTaskException> duplicates = new HashMap<>();
    private boolean complete = true;
    private boolean conflicting;

    public SourceReconciler(
            String source,
            TaskBatchUpdater updater,
            DefinitionDefaults defaults,
            DefinitionChecker checker,
            ListenerNotifier notifier) {
        this.source = source;
        this.updater = updater;
        this.defaults = defaults;
        this.checker = checker;
        this.notifier = notifier;
        updater.forEachTask(TaskFilter.ofSource(source), task -> snapshot.put(task.getId(), task));
    }

    Result reconcile(List<TaskDefinition> listed, LongSupplier staleLimit, BooleanSupplier mayWrite) {
        Map<String, TaskDefinition> byId = indexById(listed);
        byId.forEach(this::compareTask);
        snapshot.forEach((id, task) -> {
            if (!task.isRetired() && !byId.containsKey(id)) {
                targets.put(id, Optional.empty());
            }
        });
        if (!targets.isEmpty() && !mayWrite.getAsBoolean()) {
            return new Result(false, true, false, List.of());
        }
        long staleBefore = targets.isEmpty() ? UNSET : staleLimit.getAsLong();
        updater.updateTasks(
                List.copyOf(targets.keySet()),
                (id, task, context) -> updateTask(id, task, byId.get(id), staleBefore, context));
        rejections.values().stream()
                .limit(10 * MAX_PROBLEM_COUNT)
                .forEach(problem -> notifier.notifyTaskInvalid(source, problem));
        return new Result(true, complete, conflicting, List.copyOf(problems.values()));
    }

    /** Of two different entries with one id neither is used, since their order may change from read to read. */
    private Map<String, TaskDefinition> indexById(List<TaskDefinition> listed) {
        Map<String, TaskDefinition> byId = LinkedHashMap.newLinkedHashMap(listed.size());
        for (TaskDefinition task : listed) {
            try {
                // Validates only the id, without which an entry cannot be stored even as an invalid task.
                TaskDefinition.of(task.id(), task.id(), Schedule.manual()).validate();
                byId.merge(task.id(), task, (first, second) -> first.equals(second) ? first : rejectDuplicate(first));
            } catch (InvalidTaskException invalidId) {
                addProblem(invalidId);
            }
        }
        return byId;
    }

    /** Returns a placeholder for the entries: the last valid definition, or else one with the keys of neither. */
    private TaskDefinition rejectDuplicate(TaskDefinition first) {
        String id = first.id();
        var problem =
                new InvalidTaskException(id, "id", id, "the source lists it twice, with different keys. Keep one.");
        duplicates.put(id, problem);
        addProblem(problem);
        StoredTask task = snapshot.get(id);
        return StoredTask.isVisible(task)
                ? requireNonNull(task.binding()).sourceDefinition()
                : TaskDefinition.of(id, first.job(), Schedule.manual());
    }

    private void compareTask(String id, TaskDefinition entry) {
        TaskDefinition listed = defaults.applyConfigured(entry);
        StoredTask task = snapshot.get(id);
        SourceBinding binding = StoredTask.isVisible(task) ? task.binding() : null;
        if (binding != null
                && binding.problem() == null
                && binding.sourceDefinition().equals(listed)) {
            return;
        }
        EffectiveDefinition target = computeTarget(task, listed);
        if (target.isAppliedTo(task)) {
            rejections.remove(id);
        } else {
            targets.put(id, Optional.of(target));
        }
    }

    private EffectiveDefinition computeTarget(@Nullable StoredTask task, TaskDefinition listed) {
        InvalidTaskException duplicate = duplicates.get(listed.id());
        return duplicate != null
                ? OverrideRules.applySourceDefinition(task, source, listed, checker.withProblem(duplicate), _ -> {})
                : OverrideRules.applySourceDefinition(
                        task, source, listed, checker, problem -> rejections.put(listed.id(), problem));
    }

    private TaskUpdate updateTask(
            String id,
            @Nullable StoredTask task,
            @Nullable TaskDefinition listed,
            long staleBefore,
            RuleContext context) {
        StoredTask before = snapshot.get(id);
        EffectiveDefinition target = requireNonNull(targets.get(id)).orElse(null);
        if (task != null && before == null && listed != null && !source.equals(task.getSource())) {
            if (!task.isRetired()) {
                return rejectConflict(task);
            }
            // It has moved from another source, and keeps its pause and checkpoint.
            target = computeTarget(task, defaults.applyConfigured(listed));
        } else if (wasEdited(before, task)) {
            complete &= target == null ? !StoredTask.isVisible(task) : target.isAppliedTo(task);
            rejections.remove(id);
            return TaskUpdate.of(id, task);
        }
        return target == null
                ? DefinitionRules.retireTask(requireNonNull(task), false, context)
                : DefinitionRules.defineTask(task, target, staleBefore, context);
    }

    /** The deletion of a retired task is not an edit. */
    private static boolean wasEdited(@Nullable StoredTask before, @Nullable StoredTask current) {
        return current == null
                ? StoredTask.isVisible(before)
                : before == null || before.revision() != current.revision();
    }

    private TaskUpdate rejectConflict(StoredTask task) {
        String id = task.getId();
        conflicting = true;
        rejections.remove(id);
        String owner = task.getSource() == null
                ? "a task that was added through the registry"
                : "the source " + Text.quote(task.getSource());
        addProblem(new InvalidTaskException(
                id, "id", id, "it is taken by " + owner + ". Rename one, or remove the other."));
        return TaskUpdate.of(id, task);
    }

    private void addProblem(InvalidTaskException problem) {
        if (problems.size() < MAX_PROBLEM_COUNT) {
            problems.put(String.valueOf(problem.getMessage()), problem);
        }
    }

    /**
     * The result of a sync.
     *
     * @param written whether it was allowed to write
     * @param complete whether every task now matches
     * @param conflicting whether one of the ids has another owner
     * @param problems the errors of entries that have no stored task
     */
    record Result(boolean written, boolean complete, boolean conflicting, List<InvalidTaskException> problems) {}
}
