package io.github.dynamicscheduler.boot.actuate;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskSourceException;
import io.github.dynamicscheduler.boot.view.InvalidInputException;
import io.github.dynamicscheduler.boot.view.JsonObject;
import io.github.dynamicscheduler.boot.view.JsonRenderer;
import io.github.dynamicscheduler.boot.view.RequestParameters;
import io.github.dynamicscheduler.boot.view.TaskAction;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.text.Values;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;

/**
 * The {@code dynamictasks} endpoint. It is read-only unless its {@code access} is set to {@code unrestricted}, and it
 * never shows param values, run logs, stack traces or failure messages.
 */
@Endpoint(id = "dynamictasks", defaultAccess = Access.READ_ONLY)
public class DynamicTasksEndpoint {

    private static final int RECENT_RUN_COUNT = 20;

    private final TaskRegistry registry;
    private final JsonRenderer renderer;

    DynamicTasksEndpoint(TaskRegistry registry, SchedulerMonitor monitor) {
        this.registry = registry;
        this.renderer = new JsonRenderer(monitor, false);
    }

    /** Returns a page of tasks, ordered by id. */
    @ReadOperation
    public Map<String, Object> tasks(
            @Nullable String prefix,
            @Nullable String job,
            @Nullable String state,
            @Nullable String condition,
            @Nullable String source,
            @Nullable String after,
            @Nullable String limit) {
        JsonObject parameters = new JsonObject()
                .with("prefix", prefix)
                .with("job", job)
                .with("state", state)
                .with("condition", condition)
                .with("source", source)
                .with("after", after)
                .with("limit", limit);
        return execute(() -> renderer.renderTaskPage(registry.list(
                new RequestParameters(parameters.toMap(), RequestParameters.TASK_QUERY_NAMES).toTaskQuery())));
    }

    /** Returns a task with its latest runs, or null if it does not exist. */
    @ReadOperation
    public @Nullable Map<String, Object> task(@Selector String id) {
        return registry.find(id)
                .map(task -> renderer.renderTask(task)
                        .with("runs", registry.history(id, RECENT_RUN_COUNT), renderer::renderRun)
                        .toMap())
                .orElse(null);
    }

    /** Applies an action to a task: pause, resume, stop, restart, reset, run or cancel-run. */
    @WriteOperation
    public Map<String, Object> act(String id, String action) {
        return execute(() -> new RequestParameters(Map.of("action", action), List.of("action"))
                .get("action", text -> Values.parseEnum(TaskAction.class, text))
                .orElseThrow(() -> new InvalidInputException("action", "name one, such as pause."))
                .apply(registry, RequestParameters.requirePrintable("id", id), renderer));
    }

    private static Map<String, Object> execute(Supplier<JsonObject> operation) {
        try {
            return operation.get().toMap();
        } catch (InvalidInputException | TaskNotFoundException ex) {
            String message = String.valueOf(ex.getMessage());
            throw new InvalidEndpointRequestException(message, message);
        } catch (TaskConflictException | InvalidTaskException | TaskSourceException ex) {
            // These messages may quote a param value or a source failure, so the response has a generic reason.
            throw new InvalidEndpointRequestException(
                    String.valueOf(ex.getMessage()), "The task or its source does not allow that now.");
        }
    }
}
