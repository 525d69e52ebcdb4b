package io.github.dynamicscheduler.boot.view;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskPage;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.monitor.SourceStatus;
import io.github.dynamicscheduler.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Renders tasks, runs and sources as JSON. Only this class decides what is secret: param values, run logs, stack
 * traces, and every message that may quote one of them or a connection string.
 */
public final class JsonRenderer {

    private static final String MASK = "******";
    private static final String REDACTED_MESSAGE = "The details are for administrators.";
    private static final int RECENT_RUN_COUNT = 10;
    private static final int MAX_EXCEPTION_LENGTH = 300;

    private final SchedulerMonitor monitor;
    private final boolean showSecrets;

    /** Creates a renderer that masks secrets unless {@code showSecrets} is true. */
    public JsonRenderer(SchedulerMonitor monitor, boolean showSecrets) {
        this.monitor = monitor;
        this.showSecrets = showSecrets;
    }

    /** Renders a task with the logs of its active runs. */
    public JsonObject renderTask(TaskStatus task) {
        return renderTaskSummary(task, findRecentRuns(List.of(task)))
                .with("activeRuns", task.activeRuns(), this::renderRun);
    }

    /** Renders a page of tasks. One query loads all their recent runs. */
    public JsonObject renderTaskPage(TaskPage page) {
        Map<String, List<TaskRun>> recent = findRecentRuns(page.tasks());
        return new JsonObject()
                .with("tasks", page.tasks(), task -> renderTaskSummary(task, recent))
                .with("next", page.next());
    }

    /** Renders a run with its log and stack trace. */
    public JsonObject renderRun(TaskRun run) {
        return showSecrets
                ? renderRunSummary(run).with("error", run.error()).with("log", run.log())
                : renderRunSummary(run);
    }

    /** Renders a source with the result of its last sync. */
    public JsonObject renderSource(SourceStatus source) {
        return new JsonObject()
                .with("name", source.name())
                .with("writable", source.writable())
                .with("lastSync", source.lastSync())
                .with("tasks", source.tasks())
                .with("failure", Optional.ofNullable(source.failure()).map(this::redactMessage))
                .with(
                        "problems",
                        source.problems().stream().map(this::redactMessage).toList());
    }

    /** Renders this node's engine status. */
    public JsonObject renderEngine(EngineStatus engine) {
        return new JsonObject()
                .with("store", engine.store())
                .with("running", engine.running())
                .with("stalled", engine.stalled())
                .with("storeFailure", Optional.ofNullable(engine.storeFailure()).map(this::redactMessage))
                .with("poolSize", engine.poolSize())
                .with("busyWorkers", engine.busyWorkers())
                .with("waitingRuns", engine.waitingRuns())
                .with("openRuns", engine.openRuns());
    }

    private Map<String, List<TaskRun>> findRecentRuns(List<TaskStatus> tasks) {
        List<String> ids = tasks.stream().map(task -> task.definition().id()).toList();
        return ids.isEmpty() ? Map.of() : monitor.recentRuns(ids, RECENT_RUN_COUNT);
    }

    private JsonObject renderTaskSummary(TaskStatus task, Map<String, List<TaskRun>> recentById) {
        String id = task.definition().id();
        List<TaskRun> recent = recentById.getOrDefault(id, List.of());
        return new JsonObject()
                .with("id", id)
                .with("state", task.state())
                .with("definition", renderDefinition(task))
                // As text, since JavaScript rounds large numbers.
                .with("revision", Long.toString(task.revision()))
                .with("nextRun", task.nextRun())
                .with("source", task.source())
                .with("overrides", List.copyOf(task.overrides()))
                .with("problem", task.problem().map(this::redactMessage))
                .with("activeRuns", task.activeRuns(), this::renderRunSummary)
                .with("lastRun", recent.stream().findFirst().map(this::renderRunSummary))
                .with(
                        "recentOutcomes",
                        recent.stream().map(TaskRun::outcome).map(Enum::name).toList());
    }

    private Map<String, Object> renderDefinition(TaskStatus task) {
        TaskDefinition definition = task.definition();
        if (!showSecrets && task.state() == TaskState.INVALID) {
            // An unparsable key may contain a misplaced secret.
            return new LinkedHashMap<>(Map.of("job", definition.job()));
        }
        Map<String, Object> keys = new LinkedHashMap<>(definition.toMap());
        if (!showSecrets && !definition.params().isEmpty()) {
            Map<String, String> masked = new TreeMap<>(definition.params());
            masked.replaceAll((_, _) -> MASK);
            keys.put("params", masked);
        }
        return keys;
    }

    private JsonObject renderRunSummary(TaskRun run) {
        Optional<String> exception = run.error()
                .filter(_ -> showSecrets)
                .flatMap(trace -> trace.lines().findFirst());
        Optional<JsonObject> progress = run.progress()
                .map(value -> new JsonObject().with("done", value.done()).with("total", value.total()));
        return new JsonObject()
                .with("id", run.id())
                .with("taskId", run.taskId())
                .with("job", run.job())
                .with("outcome", run.outcome())
                .with("trigger", run.trigger())
                .with("attempt", run.attempt())
                .with("node", run.node())
                .with("scheduledAt", run.scheduledAt())
                .with("lastScheduledAt", run.lastScheduledAt())
                .with("startedAt", run.startedAt())
                .with("endedAt", run.endedAt())
                .with("closesAt", run.closesAt())
                .with("reason", run.reason())
                .with("exception", exception.map(line -> Text.toSingleLine(line, MAX_EXCEPTION_LENGTH)))
                .with("progress", progress);
    }

    private String redactMessage(String text) {
        return showSecrets ? text : REDACTED_MESSAGE;
    }
}
