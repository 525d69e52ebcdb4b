package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskCondition;
import io.github.dynamicscheduler.TaskPage;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.boot.view.JsonObject;
import io.github.dynamicscheduler.monitor.Activity;
import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.monitor.NodeStatus;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.springframework.web.servlet.function.ServerResponse;

/** Handles the route of the dashboard's overview page. Every list and count is capped. */
record OverviewApi(TaskRegistry registry, SchedulerMonitor monitor) {

    private static final int LIST_LIMIT = 6;
    private static final int MAX_STEP_COUNT = 60;
    private static final int DEFAULT_MINUTES = 60;
    private static final int MAX_MINUTES = 7 * 24 * 60;

    ServerResponse getOverview(ApiRequest request) {
        int minutes = request.parseParameters("minutes").getCount("minutes", DEFAULT_MINUTES, MAX_MINUTES);
        EngineStatus engine = monitor.engine();
        TaskQuery all = TaskQuery.all().withLimit(1);

        JsonObject overview = TaskApi.addTaskCount(new JsonObject(), all, registry.list(all), monitor)
                .with("engine", request.renderer().renderEngine(engine))
                .with("upcoming", monitor.upcoming(LIST_LIMIT), OverviewApi::renderUpcomingTask);
        for (TaskCondition condition : TaskCondition.values()) {
            TaskQuery query = TaskQuery.all().withCondition(condition).withLimit(LIST_LIMIT);
            TaskPage page = registry.list(query);
            overview.with(
                    Text.toKebabCase(condition),
                    TaskApi.addTaskCount(request.renderer().renderTaskPage(page), query, page, monitor));
        }
        return Responses.ok(overview.with("nodes", monitor.nodes(), OverviewApi::renderNode)
                .with("sources", monitor.sources(), request.renderer()::renderSource)
                .with("activity", renderActivity(engine.now(), minutes)));
    }

    private static JsonObject renderUpcomingTask(TaskStatus task) {
        return new JsonObject()
                .with("id", task.definition().id())
                .with("job", task.definition().job())
                .with("nextRun", task.nextRun());
    }

    private static JsonObject renderNode(NodeStatus node) {
        return new JsonObject()
                .with("id", node.id())
                .with("startedAt", node.startedAt())
                .with("version", node.version())
                .with("self", node.self());
    }

    /** Steps start at multiples of their length, so that their values are stable between requests. */
    private JsonObject renderActivity(Instant now, int minutes) {
        int stepMinutes = Math.ceilDiv(minutes, MAX_STEP_COUNT);
        long stepMillis = Duration.ofMinutes(stepMinutes).toMillis();
        int stepCount = Math.ceilDiv(minutes, stepMinutes);
        long firstStep = now.toEpochMilli() / stepMillis - stepCount + 1;
        Map<Long, List<Activity>> byStep = monitor.activity(Instant.ofEpochMilli(firstStep * stepMillis)).stream()
                .collect(Collectors.groupingBy(activity -> activity.minute().toEpochMilli() / stepMillis));
        List<JsonObject> steps = LongStream.range(firstStep, firstStep + stepCount)
                .mapToObj(index -> renderStep(index * stepMillis, byStep.getOrDefault(index, List.of())))
                .toList();
        return new JsonObject().with("stepMinutes", stepMinutes).with("steps", steps, Function.identity());
    }

    private static JsonObject renderStep(long startMillis, List<Activity> activities) {
        Map<String, Long> outcomes = new TreeMap<>();
        long startedCount = 0;
        long totalLatenessMillis = 0;
        long maxLatenessMillis = 0;
        for (Activity activity : activities) {
            outcomes.merge(activity.outcome().name(), activity.runs(), Long::sum);
            if (!Set.of(RunOutcome.SKIPPED, RunOutcome.MISSED, RunOutcome.LOST).contains(activity.outcome())) {
                startedCount += activity.runs();
                totalLatenessMillis += activity.meanLateness().toMillis() * activity.runs();
                maxLatenessMillis =
                        Math.max(maxLatenessMillis, activity.maxLateness().toMillis());
            }
        }
        return new JsonObject()
                .with("start", Instant.ofEpochMilli(startMillis))
                .with("outcomes", outcomes)
                .with("meanLatenessMillis", startedCount == 0 ? null : totalLatenessMillis / startedCount)
                .with("maxLatenessMillis", startedCount == 0 ? null : maxLatenessMillis);
    }
}
