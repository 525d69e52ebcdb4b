package io.github.dynamicscheduler.boot.web;

import jakarta.servlet.http.HttpServletRequest;

/**
 * Decides who may use the REST API and the dashboard. By default the authenticated user's roles
 * {@code SCHEDULER_VIEWER} and {@code SCHEDULER_ADMIN} decide; a bean of this type replaces that rule. It is called for every
 * request, from many threads.
 */
@FunctionalInterface
public interface WebAccess {

    /** Returns the access level of the request. */
    Level levelOf(HttpServletRequest request);

    /** An access level. */
    enum Level {
        /** No access. */
        NONE,
        /** Read, without param values, run logs, stack traces and failure messages. */
        VIEWER,
        /** Read everything and, unless the API is read-only, write. */
        ADMIN
    }
}
