package io.github.dynamicscheduler.engine;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.engine.cluster.ClusterView;
import io.github.dynamicscheduler.engine.event.RunSnapshot;
import io.github.dynamicscheduler.engine.job.DefinitionValidator;
import io.github.dynamicscheduler.engine.job.JobRegistry;
import io.github.dynamicscheduler.engine.lifecycle.SchedulerLifecycle;
import io.github.dynamicscheduler.engine.registry.TaskQueryService;
import io.github.dynamicscheduler.engine.sync.ManagedSource;
import io.github.dynamicscheduler.engine.sync.SourceRegistry;
import io.github.dynamicscheduler.monitor.Activity;
import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.monitor.JobInfo;
import io.github.dynamicscheduler.monitor.NodeStatus;
import io.github.dynamicscheduler.monitor.RunPage;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.monitor.SourceStatus;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.RunStatistics;
import io.github.dynamicscheduler.store.model.SourceRecord;
import io.github.dynamicscheduler.store.model.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Converts the state of the components and the store to the types that operators see. */
final class DefaultSchedulerMonitor implements SchedulerMonitor {

    private static final Pattern CURSOR = Pattern.compile("(-?\\d{1,18})_(\\d{1,19})_(\\d{1,9})");
    private static final int MAX_COUNT = 1_000;
    private static final Duration BLOCKED_SYNC_THRESHOLD = Duration.ofMinutes(1);

    private final Store store;
    private final SchedulerLifecycle lifecycle;
    private final ClusterView cluster;
    private final JobRegistry jobs;
    private final SourceRegistry sources;
    private final DefinitionValidator validator;
    private final TaskQueryService queries;
    private final int poolSize;

    DefaultSchedulerMonitor(
            Store store,
            SchedulerLifecycle lifecycle,
            ClusterView cluster,
            JobRegistry jobs,
            SourceRegistry sources,
            DefinitionValidator validator,
            TaskQueryService queries,
            int poolSize) {
        this.store = store;
        this.lifecycle = lifecycle;
        this.cluster = cluster;
        this.jobs = jobs;
        this.sources = sources;
        this.validator = validator;
        this.queries = queries;
        this.poolSize = poolSize;
    }

    @Override
    public List<JobInfo> jobs() {
        return jobs.getNames().stream()
                .sorted()
                .map(name -> new JobInfo(
                        name,
                        jobs.getJob(name).isWindow(),
                        jobs.getJob(name).getTarget().params()))
                .toList();
    }

    @Override
    public List<String> calendars() {
        return validator.getCalendarNames();
    }

    @Override
    public List<SourceStatus> sources() {
        Map<String, SourceRecord> records = store.getClusterStore().findSources().stream()
                .collect(Collectors.toMap(SourceRecord::name, record -> record));
        return sources.getSources().stream()
                .map(source -> toStatus(
                        source, records.getOrDefault(source.getName(), SourceRecord.createEmpty(source.getName()))))
                .sorted(Comparator.comparing(SourceStatus::name))
                .toList();
    }

    @Override
    public List<NodeStatus> nodes() {
        String localId = lifecycle.createRuleContext().node();
        return cluster.loadLiveNodes().stream()
                .map(node -> new NodeStatus(
                        node.id(),
                        Instant.ofEpochMilli(node.startedAt()),
                        node.version(),
                        node.id().equals(localId)))
                .toList();
    }

    @Override
    public EngineStatus engine() {
        return lifecycle.getStatus(store.getDescription(), poolSize);
    }

    @Override
    public List<TaskStatus> upcoming(int limit) {
        checkCount("limit", limit);
        Set<String> jobNames = new HashSet<>(jobs.getNames());
        jobNames.addAll(cluster.getJobs());
        return queries.findUpcomingTasks(jobNames, limit);
    }

    @Override
    public int count(TaskQuery query, int cap) {
        return queries.countTasks(query, cap);
    }

    @Override
    public RunPage runs(@Nullable String taskId, @Nullable RunOutcome outcome, @Nullable String after, int limit) {
        checkCount("limit", limit);
        RunRecord.Position before = after == null ? null : parseCursor(after);
        List<RunRecord> found =
                store.getHistoryStore().findRuns(TaskQueryService.toCriterion(taskId), outcome, before, limit + 1);
        RunRecord last = found.size() > limit ? found.get(limit - 1) : null;
        return new RunPage(
                found.stream().limit(limit).map(RunSnapshot::of).toList(),
                last == null ? null : last.startedAt() + "_" + last.key() + "_" + last.attempt());
    }

    @Override
    public Map<String, List<TaskRun>> recentRuns(Collection<String> taskIds, int each) {
        checkCount("each", each);
        Map<String, List<TaskRun>> runs = new HashMap<>();
        store.getHistoryStore()
                .findLatestRuns(taskIds, each)
                .forEach((id, records) ->
                        runs.put(id, records.stream().map(RunSnapshot::of).toList()));
        return runs;
    }

    @Override
    public List<Activity> activity(Instant since) {
        return store
                .getHistoryStore()
                .findStatistics(since.truncatedTo(ChronoUnit.MINUTES).toEpochMilli())
                .stream()
                .sorted(Comparator.comparingLong(RunStatistics::minute).thenComparing(RunStatistics::outcome))
                .map(statistics -> new Activity(
                        Instant.ofEpochMilli(statistics.minute()),
                        statistics.outcome(),
                        statistics.runCount(),
                        Duration.ofMillis(statistics.totalLateness() / statistics.runCount()),
                        Duration.ofMillis(statistics.maxLateness())))
                .toList();
    }

    @Override
    public TaskDefinition resolve(TaskDefinition definition) {
        return validator.resolve(definition);
    }

    @Override
    public void check(TaskDefinition definition) {
        validator.resolveAndCheck(definition);
    }

    @Override
    public List<Instant> preview(TaskDefinition definition, int count) {
        checkCount("count", count);
        return validator.previewTimes(definition, count);
    }

    private SourceStatus toStatus(ManagedSource source, SourceRecord record) {
        boolean blocked = lifecycle.isSyncBlockedFor(source.getName(), BLOCKED_SYNC_THRESHOLD);
        String failure = blocked ? "Its sync has not returned for over a minute." : record.failure();
        Instant lastSync = Timestamps.toInstant(record.readAt()).orElse(null);
        return new SourceStatus(
                source.getName(), source.isWritable(), lastSync, record.taskCount(), failure, record.problems());
    }

    private static void checkCount(String name, int value) {
        Assert.isTrue(
                value >= 1 && value <= MAX_COUNT, () -> name + " must be from 1 to " + MAX_COUNT + ", not " + value);
    }

    private static RunRecord.Position parseCursor(String cursor) {
        Matcher parts = CURSOR.matcher(cursor);
        Assert.isTrue(parts.matches(), "after must be the 'next' value of the previous page");
        return new RunRecord.Position(
                Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)), Integer.parseInt(parts.group(3)));
    }
}
