package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.boot.view.InvalidInputException;
import io.github.dynamicscheduler.boot.view.JsonObject;
import io.github.dynamicscheduler.boot.view.RequestParameters;
import io.github.dynamicscheduler.monitor.RunPage;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.function.ServerResponse;

/** Handles the routes that read the run history. */
record RunApi(TaskRegistry registry, SchedulerMonitor monitor) {

    ServerResponse listRuns(ApiRequest request) {
        RequestParameters parameters = request.parseParameters("outcome", "after", "limit");
        if (parameters.getEnum("outcome", RunOutcome.class) == RunOutcome.RUNNING) {
            throw new InvalidInputException("outcome", "this lists runs that have ended. Use tasks?condition=running.");
        }
        RunPage page = findFinishedRuns(null, parameters);
        return createResponse(request, page.runs(), page);
    }

    /** The first page starts with the active runs. A removed task's runs remain until their retention expires. */
    ServerResponse listTaskRuns(ApiRequest request) {
        RequestParameters parameters = request.parseParameters("outcome", "after", "limit");
        if (request.taskId().isEmpty()) {
            throw new TaskNotFoundException("");
        }
        // The task is read first, so that a run that finishes in between is read twice rather than missed.
        Optional<TaskStatus> task = registry.find(request.taskId());
        RunPage page = findFinishedRuns(request.taskId(), parameters);
        if (task.isEmpty() && registry.history(request.taskId(), 1).isEmpty()) {
            throw new TaskNotFoundException(request.taskId());
        }
        RunOutcome outcome = parameters.getEnum("outcome", RunOutcome.class);
        Map<String, TaskRun> runs = new LinkedHashMap<>();
        if (parameters.getText("after").isEmpty() && (outcome == null || outcome == RunOutcome.RUNNING)) {
            task.map(TaskStatus::activeRuns).orElse(List.of()).forEach(run -> runs.put(run.id(), run));
        }
        page.runs().forEach(run -> runs.put(run.id(), run));
        return createResponse(request, runs.values(), page);
    }

    private RunPage findFinishedRuns(@Nullable String taskId, RequestParameters parameters) {
        RunOutcome outcome = parameters.getEnum("outcome", RunOutcome.class);
        try {
            return monitor.runs(taskId, outcome, parameters.getText("after").orElse(null), parameters.getLimit());
        } catch (IllegalArgumentException ex) {
            throw new InvalidInputException("after", "use the 'next' value of the previous page.");
        }
    }

    private static ServerResponse createResponse(ApiRequest request, Collection<TaskRun> runs, RunPage page) {
        return Responses.ok(new JsonObject()
                .with("runs", runs, request.renderer()::renderRun)
                .with("next", page.next()));
    }
}
