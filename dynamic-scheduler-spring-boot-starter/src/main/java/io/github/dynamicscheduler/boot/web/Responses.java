package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.boot.view.JsonObject;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.json.JsonMapper;

/** Writes responses without the application's message converters, whose settings would change the API. */
final class Responses {

    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private Responses() {}

    static ServerResponse ok(JsonObject body) {
        return writeJson(createBuilder(HttpStatus.OK), body);
    }

    static ServerResponse writeJson(ServerResponse.BodyBuilder response, JsonObject body) {
        return writeJson(response, MediaType.APPLICATION_JSON, body);
    }

    /** Creates an RFC 9457 problem response. */
    static ServerResponse createProblem(HttpStatus status, JsonObject members, String... allowedMethods) {
        JsonObject body = new JsonObject()
                .with("type", "about:blank")
                .with("title", status.getReasonPhrase())
                .with("status", status.value());
        members.toMap().forEach(body::with);
        ServerResponse.BodyBuilder response = createBuilder(status);
        if (allowedMethods.length > 0) {
            response.header(HttpHeaders.ALLOW, String.join(", ", allowedMethods));
        }
        return writeJson(response, MediaType.APPLICATION_PROBLEM_JSON, body);
    }

    static ServerResponse.BodyBuilder createBuilder(HttpStatus status) {
        return ServerResponse.status(status)
                .header("Content-Security-Policy", CONTENT_SECURITY_POLICY)
                .header("X-Content-Type-Options", "nosniff");
    }

    static ServerResponse writeBytes(ServerResponse.BodyBuilder response, MediaType type, byte[] body) {
        return response.contentType(type).contentLength(body.length).build((_, servletResponse) -> {
            servletResponse.getOutputStream().write(body);
            return null;
        });
    }

    private static ServerResponse writeJson(ServerResponse.BodyBuilder response, MediaType type, JsonObject body) {
        byte[] encoded = JsonMapper.shared().writeValueAsBytes(body.toMap());
        return writeBytes(response.cacheControl(CacheControl.noStore()), type, encoded);
    }
}
