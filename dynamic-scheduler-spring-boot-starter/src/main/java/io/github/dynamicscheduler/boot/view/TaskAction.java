package io.github.dynamicscheduler.boot.view;

import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskStatus;

/** An operation on a task that takes only its id. */
public enum TaskAction {
    PAUSE,
    RESUME,
    STOP,
    RESTART,
    RESET,
    RUN,
    CANCEL_RUN;

    /** Applies the action and returns the response body: the updated task, or whether a run was cancelled. */
    public JsonObject apply(TaskRegistry registry, String id, JsonRenderer renderer) {
        return switch (this) {
            case PAUSE -> renderer.renderTask(registry.pause(id));
            case RESUME -> renderer.renderTask(registry.resume(id));
            case STOP -> renderer.renderTask(registry.stop(id));
            case RESTART -> renderer.renderTask(registry.restart(id));
            case RESET -> renderer.renderTask(registry.reset(id));
            case RUN -> renderer.renderTask(triggerRun(registry, id));
            case CANCEL_RUN -> new JsonObject().with("cancelled", registry.cancelRun(id));
        };
    }

    private static TaskStatus triggerRun(TaskRegistry registry, String id) {
        var _ = registry.runNow(id); // the request does not wait for the outcome
        return registry.find(id).orElseThrow(() -> new TaskNotFoundException(id));
    }
}
