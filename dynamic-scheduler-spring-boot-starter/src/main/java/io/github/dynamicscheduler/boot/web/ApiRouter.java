package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.boot.view.JsonObject;
import io.github.dynamicscheduler.boot.view.JsonRenderer;
import io.github.dynamicscheduler.boot.view.TaskAction;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.text.Text;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.util.StringUtils;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RequestPredicate;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * Defines all routes, each checked by the {@link RequestAuthorizer}. They are functions rather than controllers, so
 * that neither the application's component scan nor its controller advice applies to them.
 */
final class ApiRouter {

    private static final Log logger = LogFactory.getLog(ApiRouter.class);

    private final Map<String, Map<String, Function<ApiRequest, ServerResponse>>> routeHandlers = new LinkedHashMap<>();
    private final SchedulerMonitor monitor;
    private final RequestAuthorizer authorizer;
    private final String path;

    ApiRouter(TaskRegistry registry, SchedulerMonitor monitor, WebProperties properties, @Nullable WebAccess access) {
        this.monitor = monitor;
        this.authorizer = new RequestAuthorizer(access, properties.readOnly());
        this.path = properties.path();
        TaskApi tasks = new TaskApi(registry, monitor);
        addRoute("GET", "/tasks", tasks::listTasks);
        addRoute("POST", "/tasks", tasks::addTask);
        addRoute("GET", "/tasks/{id}", tasks::getTask);
        addRoute("PUT", "/tasks/{id}", tasks::putTask);
        addRoute("DELETE", "/tasks/{id}", tasks::removeTask);
        for (TaskAction action : TaskAction.values()) {
            addRoute("POST", "/tasks/{id}/" + Text.toKebabCase(action), request -> tasks.applyAction(action, request));
        }
        addRoute("POST", "/tasks/{id}/close-window", tasks::closeWindow);
        RunApi runs = new RunApi(registry, monitor);
        addRoute("GET", "/tasks/{id}/runs", runs::listTaskRuns);
        addRoute("GET", "/runs", runs::listRuns);
        PreviewApi preview = new PreviewApi(monitor);
        addRoute("GET", "/preview", preview::previewSchedule);
        addRoute("POST", "/preview", preview::previewTask);
        SchedulerApi scheduler = new SchedulerApi(registry, monitor, properties.readOnly());
        addRoute("GET", "/jobs", scheduler::listJobs);
        addRoute("GET", "/sources", scheduler::listSources);
        addRoute("POST", "/refresh", scheduler::refreshSources);
        addRoute("GET", "/session", scheduler::getSession);
        addRoute("GET", "/overview", new OverviewApi(registry, monitor)::getOverview);
        addRoute("GET", "/openapi.yaml", _ -> AssetHandler.serveFile("/openapi.yaml"));
    }

    /** Returns the API's handlers by path pattern and HTTP method. */
    Map<String, Map<String, Function<ApiRequest, ServerResponse>>> getRouteHandlers() {
        return routeHandlers;
    }

    RouterFunction<ServerResponse> build() {
        RouterFunctions.Builder routes = RouterFunctions.route();
        routeHandlers.forEach((pattern, handlers) ->
                routes.route(RequestPredicates.path(path + "/api" + pattern), request -> dispatch(request, handlers)));
        routes.route(RequestPredicates.path(path + "/api/**"), requireAuthorization(_ -> {
            throw new ApiException(
                    HttpStatus.NOT_FOUND,
                    "There is no such route; api/openapi.yaml lists them. For an id with a slash, use tasks/-?id=...");
        }));
        // A relative redirect preserves any path prefix that a proxy adds.
        URI indexUri = URI.create(StringUtils.getFilename(path) + "/");
        addPage(
                routes,
                "",
                _ -> Responses.createBuilder(HttpStatus.FOUND)
                        .location(indexUri)
                        .build());
        addPage(routes, "/", _ -> AssetHandler.serveFile("/index.html"));
        addPage(routes, "/assets/{*name}", request -> AssetHandler.serveFile(request.pathVariable("name")));
        routes.onError(RuntimeException.class, new ApiExceptionHandler(monitor)::handleException);
        return routes.build();
    }

    private void addPage(RouterFunctions.Builder routes, String pattern, HandlerFunction<ServerResponse> handler) {
        RequestPredicate readMethods = RequestPredicates.methods(HttpMethod.GET, HttpMethod.HEAD);
        routes.route(readMethods.and(RequestPredicates.path(path + pattern)), requireAuthorization(handler));
    }

    private void addRoute(String method, String pattern, Function<ApiRequest, ServerResponse> handler) {
        routeHandlers.computeIfAbsent(pattern, _ -> new LinkedHashMap<>()).put(method, handler);
    }

    private HandlerFunction<ServerResponse> requireAuthorization(HandlerFunction<ServerResponse> handler) {
        return request -> {
            authorizer.authorize(request.servletRequest());
            return handler.handle(request);
        };
    }

    private ServerResponse dispatch(ServerRequest request, Map<String, Function<ApiRequest, ServerResponse>> handlers) {
        HttpServletRequest servletRequest = request.servletRequest();
        boolean admin = authorizer.authorize(servletRequest);
        boolean isWrite = RequestAuthorizer.isWrite(servletRequest);
        Function<ApiRequest, ServerResponse> handler = handlers.get(isWrite ? servletRequest.getMethod() : "GET");
        if (handler == null) {
            JsonObject detail =
                    new JsonObject().with("detail", "Use " + String.join(" or ", handlers.keySet()) + " here.");
            return Responses.createProblem(
                    HttpStatus.METHOD_NOT_ALLOWED, detail, handlers.keySet().toArray(String[]::new));
        }
        ApiRequest apiRequest = ApiRequest.of(request, admin, new JsonRenderer(monitor, admin));
        ServerResponse response = handler.apply(apiRequest);
        if (isWrite && !servletRequest.getRequestURI().endsWith("/api/preview")) {
            logWrite(apiRequest, response);
        }
        return response;
    }

    private static void logWrite(ApiRequest apiRequest, ServerResponse response) {
        HttpServletRequest request = apiRequest.servletRequest();
        String user = Objects.requireNonNullElse(request.getRemoteUser(), request.getRemoteAddr());
        Object task = apiRequest.taskId().isEmpty() ? response.headers().getLocation() : apiRequest.taskId();
        logger.info(Text.quote(user) + " sent " + request.getMethod() + " " + Text.toSingleLine(request.getRequestURI())
                + (task == null ? "" : " on " + Text.quote(task)));
    }
}
