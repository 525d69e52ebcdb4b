package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.TaskPage;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.boot.view.InvalidInputException;
import io.github.dynamicscheduler.boot.view.JsonObject;
import io.github.dynamicscheduler.boot.view.RequestParameters;
import io.github.dynamicscheduler.boot.view.TaskAction;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.text.Times;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.ServerResponse;

/** Handles the routes that read and modify tasks. */
record TaskApi(TaskRegistry registry, SchedulerMonitor monitor) {

    private static final int MAX_COUNT = 10_000;

    ServerResponse listTasks(ApiRequest request) {
        TaskQuery query = new RequestParameters(request.query(), RequestParameters.TASK_QUERY_NAMES).toTaskQuery();
        TaskPage page = registry.list(query);
        return Responses.ok(addTaskCount(request.renderer().renderTaskPage(page), query, page, monitor));
    }

    /** Adds the number of matching tasks. A first page that is also the last needs no count query. */
    static JsonObject addTaskCount(JsonObject json, TaskQuery query, TaskPage page, SchedulerMonitor monitor) {
        int count = query.after() == null && page.next().isEmpty()
                ? page.tasks().size()
                : monitor.count(query, MAX_COUNT + 1);
        return json.with("count", Math.min(count, MAX_COUNT)).with("countCapped", count > MAX_COUNT);
    }

    ServerResponse getTask(ApiRequest request) {
        request.parseParameters();
        return Responses.ok(request.renderer().renderTask(getTaskStatus(request.taskId())));
    }

    ServerResponse addTask(ApiRequest request) {
        TaskPayload payload = TaskPayload.of(request, "id", "source");
        RequestParameters parameters = payload.parameters();
        String id = parameters.getText("id").orElseThrow(() -> new InvalidInputException("id", "give the task an id."));
        TaskDefinition definition = payload.toDefinition(id);
        TaskStatus task = parameters
                .getText("source")
                .map(source -> registry.add(definition, source))
                .orElseGet(() -> registry.add(definition));
        return Responses.writeJson(
                Responses.createBuilder(HttpStatus.CREATED).location(ApiRequest.getTaskLocation(id)),
                request.renderer().renderTask(task));
    }

    ServerResponse putTask(ApiRequest request) {
        TaskPayload payload = TaskPayload.of(request, "id", "revision");
        if (!payload.parameters().getText("id").orElse(request.taskId()).equals(request.taskId())) {
            throw new InvalidInputException(
                    "id", "it differs from the id in the path. To rename a task, add a new one.");
        }
        if (payload.keys().isEmpty()) {
            throw new InvalidInputException(
                    "body", "it has no task keys. PUT replaces the whole definition, so send all of it.");
        }
        TaskDefinition definition = payload.toDefinition(request.taskId());
        TaskStatus task = payload.parameters()
                .get("revision", TaskApi::parseRevision)
                .map(revision -> registry.replace(definition, revision))
                .orElseGet(() -> registry.put(definition));
        return Responses.ok(request.renderer().renderTask(task));
    }

    ServerResponse removeTask(ApiRequest request) {
        request.parseParameters();
        if (!registry.remove(request.taskId())) {
            throw new TaskNotFoundException(request.taskId());
        }
        return Responses.createBuilder(HttpStatus.NO_CONTENT).build();
    }

    ServerResponse applyAction(TaskAction action, ApiRequest request) {
        request.parseParameters();
        HttpStatus status = action == TaskAction.RUN ? HttpStatus.ACCEPTED : HttpStatus.OK;
        return Responses.writeJson(
                Responses.createBuilder(status), action.apply(registry, request.taskId(), request.renderer()));
    }

    ServerResponse closeWindow(ApiRequest request) {
        TaskDefinition definition = getTaskStatus(request.taskId()).definition();
        ZoneId zone = monitor.resolve(definition).zone().orElseThrow();
        Instant end = request.parseParameters("at")
                .get("at", at -> Times.resolve(Times.parse(at, LocalTime.MAX), zone))
                .orElseGet(() -> monitor.engine().now());
        return Responses.ok(request.renderer().renderTask(registry.closeWindowAt(request.taskId(), end)));
    }

    private TaskStatus getTaskStatus(String id) {
        return registry.find(id).orElseThrow(() -> new TaskNotFoundException(id));
    }

    private static long parseRevision(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException ex) {
            throw new IllegalArgumentException("send the revision that you read with the task.", ex);
        }
    }
}
