package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.boot.view.JsonObject;
import io.github.dynamicscheduler.boot.view.JsonRenderer;
import io.github.dynamicscheduler.monitor.JobInfo;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import java.security.Principal;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.servlet.function.ServerResponse;

/** Handles the routes for jobs, sources and the session. */
record SchedulerApi(TaskRegistry registry, SchedulerMonitor monitor, boolean readOnly) {

    private static final String CSRF_TOKEN_ATTRIBUTE = "org.springframework.security.web.csrf.CsrfToken";

    ServerResponse listJobs(ApiRequest request) {
        request.parseParameters();
        return Responses.ok(new JsonObject()
                .with("jobs", monitor.jobs(), SchedulerApi::renderJob)
                .with("calendars", monitor.calendars()));
    }

    ServerResponse listSources(ApiRequest request) {
        request.parseParameters();
        return renderSources(request.renderer());
    }

    ServerResponse refreshSources(ApiRequest request) {
        request.parseParameters("source").getText("source").ifPresentOrElse(registry::refresh, registry::refresh);
        return renderSources(request.renderer());
    }

    ServerResponse getSession(ApiRequest request) {
        request.parseParameters();
        Principal user = request.servletRequest().getUserPrincipal();
        Object token = request.servletRequest().getAttribute(CSRF_TOKEN_ATTRIBUTE);
        return Responses.ok(new JsonObject()
                .with("user", user == null ? null : user.getName())
                .with("admin", request.admin())
                .with("canWrite", request.admin() && !readOnly)
                .with("now", monitor.engine().now())
                .with("csrf", token == null ? null : CsrfTokenRenderer.renderToken(token)));
    }

    private static JsonObject renderJob(JobInfo job) {
        return new JsonObject()
                .with("name", job.name())
                .with("window", job.window())
                .with("params", job.params());
    }

    private ServerResponse renderSources(JsonRenderer renderer) {
        return Responses.ok(new JsonObject().with("sources", monitor.sources(), renderer::renderSource));
    }

    /** A separate class, since Spring Security is optional. Loaded only if the request has a CSRF token. */
    private static final class CsrfTokenRenderer {

        static JsonObject renderToken(Object attribute) {
            CsrfToken token = (CsrfToken) attribute;
            return new JsonObject().with("header", token.getHeaderName()).with("token", token.getToken());
        }
    }
}
