package io.github.dynamicscheduler.engine.registry;

import io.github.dynamicscheduler.TaskCondition;
import io.github.dynamicscheduler.TaskPage;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.engine.event.RunSnapshot;
import io.github.dynamicscheduler.engine.job.DefinitionValidator;
import io.github.dynamicscheduler.store.HistoryStore;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskStore;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskFlag;
import io.github.dynamicscheduler.text.Text;
import java.time.Clock;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/** Reads tasks from the store, and returns them as the API's types. */
public final class TaskQueryService {

    private final TaskStore tasks;
    private final HistoryStore history;
    private final Clock clock;
    private final DefinitionValidator validator;
    private final long overdueAfterMillis;
    private final int maxRunsPerTask;
    private final Function<String, List<RunRecord>> lastRunLoader;

    public TaskQueryService(Store store, DefinitionValidator validator, long overdueAfterMillis, int maxRunsPerTask) {
        this.tasks = store.getTaskStore();
        this.history = store.getHistoryStore();
        this.clock = store.getClock();
        this.validator = validator;
        this.overdueAfterMillis = overdueAfterMillis;
        this.maxRunsPerTask = maxRunsPerTask;
        this.lastRunLoader = id -> history.findRuns(id, null, null, 1);
    }

    /** Returns a name as it is stored, or null if {@code text} is blank. */
    public static @Nullable String toCriterion(@Nullable String text) {
        String name = Text.normalizeName(text);
        return name.isEmpty() ? null : Text.toStorable(name, 300);
    }

    public TaskStatus createStatus(StoredTask task) {
        return new DefaultTaskStatus(task, validator, clock, lastRunLoader);
    }

    public int countTasks(TaskQuery query, int cap) {
        return tasks.countTasks(toFilter(query), cap);
    }

    /** Tasks with node scope are not in the store's queue, but every poll returns them. */
    public List<TaskStatus> findUpcomingTasks(Set<String> jobs, int limit) {
        Map<String, StoredTask> candidates = new TreeMap<>();
        tasks.findEarliestTasks(jobs, limit).forEach(task -> candidates.put(task.getId(), task));
        tasks.pollTasks(jobs).watchedTasks().forEach(task -> candidates.put(task.getId(), task));
        return candidates.values().stream()
                .map(this::createStatus)
                .flatMap(task -> task.nextRun().map(next -> Map.entry(next, task)).stream())
                .sorted(Map.Entry.comparingByKey())
                .limit(limit)
                .map(Map.Entry::getValue)
                .toList();
    }

    /** One query, on first use, serves the last runs of the whole page. */
    TaskPage listTasks(TaskQuery query) {
        List<StoredTask> found = tasks.listTasks(toFilter(query), query.after(), query.limit() + 1);
        List<StoredTask> page = found.subList(0, Math.min(query.limit(), found.size()));
        SingletonSupplier<Map<String, List<RunRecord>>> lastRuns = SingletonSupplier.of(() ->
                history.findLatestRuns(page.stream().map(StoredTask::getId).toList(), 1));
        Function<String, List<RunRecord>> loader = id -> lastRuns.obtain().getOrDefault(id, List.of());
        return new Page(
                page.stream()
                        .<TaskStatus>map(task -> new DefaultTaskStatus(task, validator, clock, loader))
                        .toList(),
                found.size() > page.size() ? Optional.of(page.getLast().getId()) : Optional.empty());
    }

    List<TaskRun> findRuns(String id, int limit) {
        Assert.isTrue(limit > 0, () -> "limit must be at least 1, not " + limit);
        // The task is read first, so that a run that ends meanwhile is seen twice instead of not at all.
        StoredTask task = tasks.findTask(id);
        Map<String, TaskRun> runs = new LinkedHashMap<>();
        if (task != null) {
            RunSnapshot.ofClaims(task).forEach(run -> runs.put(run.id(), run));
        }
        history.findRuns(id, null, null, Math.min(limit, maxRunsPerTask)).stream()
                .map(RunSnapshot::of)
                .forEach(run -> runs.put(run.id(), run));
        return runs.values().stream()
                .sorted(Comparator.comparing(TaskRun::startedAt).reversed())
                .limit(limit)
                .toList();
    }

    private TaskFilter toFilter(TaskQuery query) {
        TaskFlag flag = switch (query.condition()) {
            case RUNNING -> TaskFlag.RUNNING;
            case FAILING -> TaskFlag.FAILING;
            case PROBLEM -> TaskFlag.PROBLEM;
            case OVERDUE -> null;
            case null -> null;
        };
        Long dueBefore = query.condition() == TaskCondition.OVERDUE ? clock.millis() - overdueAfterMillis : null;
        return new TaskFilter(
                toCriterion(query.idPrefix()),
                toCriterion(query.job()),
                query.state(),
                toCriterion(query.source()),
                flag,
                dueBefore,
                false);
    }

    record Page(List<TaskStatus> tasks, Optional<String> next) implements TaskPage {}
}
