package io.github.dynamicscheduler.boot.web;

import java.io.Serial;
import org.springframework.http.HttpStatus;

/** Ends a request with an error status. The message contains the fix. */
final class ApiException extends RuntimeException {

    @Serial
    private static final long serialVersionUID = 1;

    private final HttpStatus status;

    ApiException(HttpStatus status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    HttpStatus getStatus() {
        return status;
    }
}
