package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.boot.view.InvalidInputException;
import io.github.dynamicscheduler.boot.view.JsonRenderer;
import io.github.dynamicscheduler.boot.view.RequestParameters;
import io.github.dynamicscheduler.text.Text;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.util.UriUtils;

/**
 * An authorized API request.
 *
 * @param servletRequest the underlying request
 * @param admin whether an administrator sent it
 * @param renderer renders only what the caller may see
 * @param query its query parameters, excluding the task id
 * @param body its JSON object, which is empty for a read
 * @param taskId the id of the task in its path, or empty text if it has none
 */
record ApiRequest(
        HttpServletRequest servletRequest,
        boolean admin,
        JsonRenderer renderer,
        Map<String, String> query,
        Map<String, Object> body,
        String taskId) {

    /** Path placeholder for an id in the query string, since servers and firewalls reject some characters in paths. */
    private static final String ID_IN_QUERY = "-";

    static ApiRequest of(ServerRequest serverRequest, boolean admin, JsonRenderer renderer) {
        HttpServletRequest request = serverRequest.servletRequest();
        Map<String, Object> body = RequestAuthorizer.isWrite(request) ? JsonBodyReader.readObject(request) : Map.of();
        Map<String, String> query = readQuery(request);
        String id = serverRequest.pathVariables().getOrDefault("id", "");
        // Spring would truncate the id at a semicolon, and so address another task.
        if (!id.isEmpty() && request.getRequestURI().contains(";")) {
            throw new InvalidInputException("id", "a path cannot contain a semicolon. Use tasks/-?id=... instead.");
        }
        if (id.equals(ID_IN_QUERY)) {
            id = Objects.requireNonNullElse(query.remove("id"), id);
        }
        String taskId = RequestParameters.requirePrintable("id", Text.normalizeName(id));
        return new ApiRequest(request, admin, renderer, query, body, taskId);
    }

    /** Returns a task's URI, relative to the task collection. */
    static URI getTaskLocation(String id) {
        String idAsQuery = ID_IN_QUERY + "?id=" + UriUtils.encode(id, StandardCharsets.UTF_8);
        return URI.create("tasks/" + (id.matches("\\w[\\w.-]*") ? id : idAsQuery));
    }

    /** Merges the query and the body, and rejects names other than {@code knownNames}. */
    RequestParameters parseParameters(String... knownNames) {
        Map<String, Object> rawValues = new LinkedHashMap<>(query);
        rawValues.putAll(body);
        return new RequestParameters(rawValues, List.of(knownNames));
    }

    private static Map<String, String> readQuery(HttpServletRequest request) {
        Map<String, String> query = new LinkedHashMap<>();
        try {
            request.getParameterMap().forEach((name, values) -> {
                if (values.length > 1) {
                    throw new InvalidInputException(name, "it is given twice. Keep one.");
                }
                query.put(name, values[0]);
            });
        } catch (IllegalStateException ex) {
            throw new InvalidInputException("query", "it could not be read. Percent-encode it as UTF-8.");
        }
        return query;
    }
}
