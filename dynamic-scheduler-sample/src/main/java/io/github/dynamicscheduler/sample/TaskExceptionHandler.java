package io.github.dynamicscheduler.sample;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskNotFoundException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Maps registry exceptions, whose messages name the cause and the fix, to responses of the sample's controllers. */
@RestControllerAdvice(basePackageClasses = TaskExceptionHandler.class)
class TaskExceptionHandler {

    @ExceptionHandler
    ProblemDetail handleInvalidTask(InvalidTaskException ex) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, ex.getMessage());
    }

    @ExceptionHandler
    ProblemDetail handleTaskNotFound(TaskNotFoundException ex) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.NOT_FOUND, ex.getMessage());
    }

    @ExceptionHandler
    ProblemDetail handleTaskConflict(TaskConflictException ex) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, ex.getMessage());
    }
}
