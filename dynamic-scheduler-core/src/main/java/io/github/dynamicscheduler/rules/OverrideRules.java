package io.github.dynamicscheduler.rules;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.SourceBinding;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.text.Text;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Computes a task's effective definition from its source's definition and from edits. */
public final class OverrideRules {

    private static final int MAX_STORED_LENGTH = 300_000;

    private OverrideRules() {}

    /**
     * Applies the definition that a source lists. Only the keys that the source changed take its values, which preserves
     * overrides and resolved defaults. If the result is invalid, the last valid definition stays effective.
     *
     * @param task the task with that id, if this source owns it or it is retired
     * @param rejectionListener receives the reason why {@code listed} is invalid
     */
    public static EffectiveDefinition applySourceDefinition(
            @Nullable StoredTask task,
            String source,
            TaskDefinition listed,
            DefinitionChecker checker,
            Consumer<InvalidTaskException> rejectionListener) {
        SourceBinding previous = task == null ? null : task.binding();
        EffectiveDefinition merged = task == null || previous == null
                ? new EffectiveDefinition(listed, new SourceBinding(source, listed, Set.of(), null, true))
                : merge(task.definition(), previous, source, listed);
        TaskDefinition definition = checker.resolve(merged.definition());
        try {
            checker.check(definition);
            return new EffectiveDefinition(definition, merged.binding());
        } catch (InvalidTaskException ex) {
            rejectionListener.accept(ex);
            if (task == null || previous == null || !previous.valid() || task.isRetired()) {
                Set<String> overrides = requireNonNull(merged.binding()).overrides();
                return new EffectiveDefinition(
                        truncateForStorage(definition),
                        new SourceBinding(source, truncateForStorage(listed), overrides, ex.getMessage(), false));
            }
            // An invalid entry can disable its task but not enable it, since the invalid key may be "enabled" itself.
            TaskDefinition lastValid = previous.sourceDefinition();
            return merge(
                            task.definition(),
                            previous,
                            source,
                            listed.enabled() ? lastValid : lastValid.withEnabled(false))
                    .withProblem(ex.getMessage());
        }
    }

    /**
     * Applies an edit that is not written to a source.
     *
     * @param pause whether the edit is a pause, which is an override even if the source has disabled the task
     * @throws InvalidTaskException if the edit changes more than {@code enabled}, and the result is invalid
     */
    public static EffectiveDefinition applyEdit(
            StoredTask task, TaskDefinition edited, boolean pause, DefinitionChecker checker) {
        TaskDefinition previous = task.definition();
        TaskDefinition definition = checker.resolve(edited);
        boolean onlyEnabledChanged = changesOnlyEnabled(previous, definition);
        if (!onlyEnabledChanged) {
            checker.check(definition);
        }
        SourceBinding binding = task.binding();
        if (binding == null) {
            return new EffectiveDefinition(definition, null);
        }
        Set<String> changedKeys = DefinitionDiff.findChangedKeys(previous, definition);
        Set<String> divergentKeys =
                DefinitionDiff.findChangedKeys(checker.resolve(binding.sourceDefinition()), definition);
        Set<String> overrides = new HashSet<>(binding.overrides());
        overrides.removeAll(changedKeys);
        changedKeys.stream().filter(divergentKeys::contains).forEach(overrides::add);
        if (!definition.enabled() && (pause || previous.enabled())) {
            overrides.add(DefinitionDiff.ENABLED);
        }
        boolean repaired = !binding.valid() && !onlyEnabledChanged;
        return new EffectiveDefinition(
                definition,
                new SourceBinding(
                        binding.source(),
                        binding.sourceDefinition(),
                        DefinitionDiff.retainUsedKeys(definition, overrides),
                        repaired ? null : binding.problem(),
                        repaired || binding.valid()));
    }

    /** Whether an edit does no more than pause or resume. */
    public static boolean changesOnlyEnabled(TaskDefinition previous, TaskDefinition edited) {
        return previous.equals(
                previous.enabled() == edited.enabled() ? edited : edited.withEnabled(previous.enabled()));
    }

    public static EffectiveDefinition resetOverrides(StoredTask task, DefinitionChecker checker) {
        SourceBinding binding = task.binding();
        if (binding == null || binding.overrides().isEmpty()) {
            return new EffectiveDefinition(task.definition(), binding);
        }
        EffectiveDefinition reset =
                applySourceDefinition(null, binding.source(), binding.sourceDefinition(), checker, _ -> {});
        return requireNonNull(reset.binding()).valid() ? reset.withProblem(binding.problem()) : reset;
    }

    private static EffectiveDefinition merge(
            TaskDefinition effective, SourceBinding previous, String source, TaskDefinition listed) {
        Set<String> changedKeys = DefinitionDiff.findChangedKeys(previous.sourceDefinition(), listed);
        if (previous.overrides().contains(DefinitionDiff.ENABLED) && !effective.enabled()) {
            changedKeys.remove(DefinitionDiff.ENABLED);
        }
        Set<String> overrides = new HashSet<>(previous.overrides());
        overrides.removeAll(changedKeys);
        // An invalid definition may have been truncated, so only its overrides are taken from it.
        TaskDefinition merged = previous.valid()
                ? DefinitionDiff.copyKeys(changedKeys, listed, effective)
                : DefinitionDiff.copyKeys(overrides, effective, listed);
        return new EffectiveDefinition(merged, new SourceBinding(source, listed, Set.copyOf(overrides), null, true));
    }

    /** An invalid definition is stored for display, as far as it fits. */
    private static TaskDefinition truncateForStorage(TaskDefinition task) {
        String job = Text.toStorable(Text.toSingleLine(task.job(), 200), 200);
        long length = DefinitionDiff.flattenKeys(task).entrySet().stream()
                .mapToLong(key ->
                        key.getKey().length() + (long) key.getValue().toString().length())
                .sum();
        Map<String, ?> keys = length > MAX_STORED_LENGTH ? Map.of("cron", "") : task.toMap();
        return TaskDefinition.fromMap(task.id(), keys).withJob(job.isEmpty() ? task.id() : job);
    }
}
