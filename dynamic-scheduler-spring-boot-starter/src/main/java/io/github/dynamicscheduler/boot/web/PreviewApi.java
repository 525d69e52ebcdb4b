package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.boot.view.InvalidInputException;
import io.github.dynamicscheduler.boot.view.JsonObject;
import io.github.dynamicscheduler.boot.view.RequestParameters;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.web.servlet.function.ServerResponse;

/** Handles the routes that compute a task's fire times without storing it. */
record PreviewApi(SchedulerMonitor monitor) {

    private static final String PREVIEW_TASK_ID = "preview";
    private static final int DEFAULT_COUNT = 5;
    private static final int MAX_COUNT = 100;

    /** Previews the task keys in the query. */
    ServerResponse previewSchedule(ApiRequest request) {
        Map<String, String> keys = new LinkedHashMap<>(request.query());
        RequestParameters parameters =
                new RequestParameters(Collections.singletonMap("count", keys.remove("count")), List.of("count"));
        if (keys.isEmpty()) {
            throw new InvalidInputException(
                    "cron", "give a schedule: one of " + String.join(", ", Schedule.getKeyNames()) + ".");
        }
        return Responses.ok(renderFireTimes(TaskDefinition.fromMap(PREVIEW_TASK_ID, keys), parameters));
    }

    /** Previews a complete task. An invalid job or param is reported with the fire times, so a form shows both. */
    ServerResponse previewTask(ApiRequest request) {
        TaskPayload payload = TaskPayload.of(request, "id", "count");
        TaskDefinition definition =
                payload.toDefinition(payload.parameters().getText("id").orElse(PREVIEW_TASK_ID));
        JsonObject body = renderFireTimes(definition, payload.parameters());
        try {
            monitor.check(definition);
        } catch (InvalidTaskException ex) {
            body.with("problem", ApiExceptionHandler.renderProblem(ex));
        }
        return Responses.ok(body);
    }

    private JsonObject renderFireTimes(TaskDefinition definition, RequestParameters parameters) {
        int count = parameters.getCount("count", DEFAULT_COUNT, MAX_COUNT);
        ZoneId zone = monitor.resolve(definition).zone().orElseThrow();
        List<Instant> times = monitor.preview(definition, count);
        DateTimeFormatter localFormat = DateTimeFormatter.ISO_OFFSET_DATE_TIME.withZone(zone);
        return new JsonObject()
                .with("zone", zone)
                .with("times", times.stream().map(Instant::toString).toList())
                .with("localTimes", times.stream().map(localFormat::format).toList());
    }
}
