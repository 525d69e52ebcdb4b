package io.github.dynamicscheduler.boot.web;

import static org.springframework.http.HttpStatus.BAD_REQUEST;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.TaskSourceException;
import io.github.dynamicscheduler.boot.view.InvalidInputException;
import io.github.dynamicscheduler.boot.view.JsonObject;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.text.Text;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** Maps exceptions of the scheduler's routes to responses, so that they never reach the application's handlers. */
record ApiExceptionHandler(SchedulerMonitor monitor) {

    private static final Log logger = LogFactory.getLog(ApiExceptionHandler.class);

    ServerResponse handleException(Throwable failure, ServerRequest request) {
        JsonObject detail = new JsonObject().with("detail", failure.getMessage());
        return switch (failure) {
            case ApiException ex -> Responses.createProblem(ex.getStatus(), detail);
            case InvalidInputException ex -> Responses.createProblem(BAD_REQUEST, detail.with("key", ex.getKey()));
            case InvalidTaskException ex -> Responses.createProblem(BAD_REQUEST, renderProblem(ex));
            case TaskNotFoundException _ -> Responses.createProblem(HttpStatus.NOT_FOUND, detail);
            case TaskConflictException _ -> Responses.createProblem(HttpStatus.CONFLICT, detail);
            // Only writes call a source, so only administrators receive the message of its failure.
            case TaskSourceException ex
            when ex.getCause() != null -> Responses.createProblem(HttpStatus.BAD_GATEWAY, detail);
            case TaskSourceException _ -> Responses.createProblem(BAD_REQUEST, detail.with("key", "source"));
            default -> handleUnexpectedException(failure, request);
        };
    }

    private ServerResponse handleUnexpectedException(Throwable failure, ServerRequest request) {
        String requestLine = request.method() + " " + request.servletRequest().getRequestURI();
        logger.error("Failed to handle " + Text.toSingleLine(requestLine), failure);
        boolean storeFailed = monitor.engine().storeFailure() != null;
        String problem = storeFailed ? "The scheduler's store cannot be reached." : "The request failed.";
        return Responses.createProblem(
                storeFailed ? HttpStatus.SERVICE_UNAVAILABLE : HttpStatus.INTERNAL_SERVER_ERROR,
                new JsonObject().with("detail", problem + " See the application's log for the cause."));
    }

    static JsonObject renderProblem(InvalidTaskException exception) {
        return new JsonObject()
                .with("detail", exception.getMessage())
                .with("key", Text.toSingleLine(exception.key()))
                .with("fix", exception.problem());
    }
}
