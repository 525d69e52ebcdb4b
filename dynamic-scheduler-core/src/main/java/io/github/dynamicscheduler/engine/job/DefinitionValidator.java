package io.github.dynamicscheduler.engine.job;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.engine.cluster.ClusterView;
import io.github.dynamicscheduler.rules.DefinitionChecker;
import io.github.dynamicscheduler.rules.FireTimes;
import io.github.dynamicscheduler.text.NameSuggestions;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Validates definitions against this node's calendars, and against the jobs of every live node. */
public final class DefinitionValidator implements DefinitionChecker {

    private final JobRegistry jobs;
    private final ClusterView cluster;
    private final DefinitionDefaults defaults;
    private final Map<String, WorkCalendar> calendars;
    private final Clock clock;

    public DefinitionValidator(
            JobRegistry jobs,
            ClusterView cluster,
            DefinitionDefaults defaults,
            Map<String, WorkCalendar> calendars,
            Clock clock) {
        this.jobs = jobs;
        this.cluster = cluster;
        this.defaults = defaults;
        this.calendars = calendars;
        this.clock = clock;
    }

    @Override
    public TaskDefinition resolve(TaskDefinition definition) {
        return defaults.applyAll(definition);
    }

    /** Resolves and checks a caller's definition. It may query the store for the jobs of other nodes. */
    public TaskDefinition resolveAndCheck(TaskDefinition definition) {
        loadJobsIfUnknown(definition);
        TaskDefinition resolved = resolve(definition);
        check(resolved);
        return resolved;
    }

    /** Prepares for {@link #check}, which runs under a task's lock and so cannot query the store. */
    public void loadJobsIfUnknown(TaskDefinition definition) {
        if (!isJobKnown(definition)) {
            cluster.loadLiveNodes();
        }
    }

    @Override
    public void check(TaskDefinition task) {
        checkWithoutJob(task);
        RegisteredJob job = jobs.findJob(task.job());
        if (job == null) {
            findUnknownJobProblem(task).ifPresent(problem -> {
                throw problem;
            });
            return;
        }
        if (job.isWindow() != task.window().isPresent()) {
            String problem = job.isWindow()
                    ? "its job is a WindowJob. Set how long it stays open, such as 2h."
                    : "its job is not a WindowJob. Remove the window, or use a timeout.";
            throw new InvalidTaskException(task.id(), "window", task.toMap().get("window"), problem);
        }
        job.getTarget().check(task);
    }

    /** Rejects a recurring schedule that a caller sets after its last time. One from a source is just finished. */
    public void checkNotExpired(TaskDefinition task) {
        if (getFireTimes(task).isExpired(clock.millis())) {
            String key = task.endAt().isPresent() ? "end-at" : "cron";
            throw new InvalidTaskException(
                    task.id(),
                    key,
                    task.toMap().get(key),
                    "the schedule has no time left. Give one with a future time.");
        }
    }

    public Optional<InvalidTaskException> findUnknownJobProblem(TaskDefinition task) {
        if (isJobKnown(task)) {
            return Optional.empty();
        }
        String suggestion = NameSuggestions.formatSuggestion(task.job(), jobs.getNames());
        return Optional.of(
                new InvalidTaskException(task.id(), "job", task.job(), "there is no such job. " + suggestion));
    }

    /** Returns the first {@code count} times of a task that is added now, whatever its job. */
    public List<Instant> previewTimes(TaskDefinition definition, int count) {
        TaskDefinition task = resolve(definition);
        checkWithoutJob(task);
        return getFireTimes(task)
                .streamTimes(clock.millis())
                .limit(count)
                .mapToObj(Instant::ofEpochMilli)
                .toList();
    }

    public FireTimes getFireTimes(TaskDefinition task) {
        return new FireTimes(task, calendars);
    }

    public List<String> getCalendarNames() {
        return List.copyOf(calendars.keySet());
    }

    private void checkWithoutJob(TaskDefinition task) {
        task.validate();
        String calendar = task.calendar().orElse(null);
        if (calendar != null && !calendars.containsKey(calendar)) {
            String suggestion = NameSuggestions.formatSuggestion(calendar, calendars.keySet());
            throw new InvalidTaskException(task.id(), "calendar", calendar, "there is no such calendar. " + suggestion);
        }
    }

    private boolean isJobKnown(TaskDefinition task) {
        return jobs.findJob(task.job()) != null || cluster.getJobs().contains(task.job());
    }
}
