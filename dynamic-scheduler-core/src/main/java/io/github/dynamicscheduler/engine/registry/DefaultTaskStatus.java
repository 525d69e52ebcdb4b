package io.github.dynamicscheduler.engine.registry;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.engine.event.RunSnapshot;
import io.github.dynamicscheduler.engine.job.DefinitionValidator;
import io.github.dynamicscheduler.rules.ClaimRules;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.SourceBinding;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.Timestamps;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Most callers ignore the status that an edit returns, so its parts are computed, and its last run is read, on demand. */
final class DefaultTaskStatus implements TaskStatus {

    private final StoredTask task;
    private final DefinitionValidator validator;
    private final Clock clock;
    private final Function<String, List<RunRecord>> lastRunLoader;
    private volatile @Nullable List<RunRecord> lastRuns;

    DefaultTaskStatus(
            StoredTask task,
            DefinitionValidator validator,
            Clock clock,
            Function<String, List<RunRecord>> lastRunLoader) {
        this.task = task;
        this.validator = validator;
        this.clock = clock;
        this.lastRunLoader = lastRunLoader;
    }

    @Override
    public TaskDefinition definition() {
        return task.definition();
    }

    @Override
    public TaskState state() {
        return task.getState();
    }

    @Override
    public Optional<Instant> nextRun() {
        return task.isScheduling()
                ? Timestamps.toInstant(
                        ClaimRules.getNextRunTime(task, validator.getFireTimes(definition()), clock.millis()))
                : Optional.empty();
    }

    @Override
    public List<TaskRun> activeRuns() {
        return RunSnapshot.ofClaims(task);
    }

    @Override
    public Optional<TaskRun> lastRun() {
        List<RunRecord> records = lastRuns;
        if (records == null) {
            records = lastRunLoader.apply(task.getId());
            lastRuns = records;
        }
        return records.stream().findFirst().map(RunSnapshot::of);
    }

    @Override
    public Optional<String> source() {
        return Optional.ofNullable(task.getSource());
    }

    @Override
    public Set<String> overrides() {
        return task.binding() == null
                ? Set.of()
                : Collections.unmodifiableSet(new TreeSet<>(task.binding().overrides()));
    }

    @Override
    public Optional<String> problem() {
        return Optional.ofNullable(task.binding())
                .map(SourceBinding::problem)
                .or(() -> validator.findUnknownJobProblem(definition()).map(Throwable::getMessage));
    }

    @Override
    public long revision() {
        return task.revision();
    }

    /** Lets a controller return a status. */
    @JsonValue
    Json toJson() {
        return new Json(
                definition(),
                state(),
                nextRun(),
                activeRuns(),
                lastRun(),
                source(),
                overrides(),
                problem(),
                revision());
    }

    @Override
    public String toString() {
        return definition() + " " + state()
                + nextRun().map(next -> ", next at " + next).orElse("");
    }

    record Json(
            TaskDefinition definition,
            TaskState state,
            Optional<Instant> nextRun,
            List<TaskRun> activeRuns,
            Optional<TaskRun> lastRun,
            Optional<String> source,
            Set<String> overrides,
            Optional<String> problem,
            long revision) {}
}
