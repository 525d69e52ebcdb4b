package io.github.dynamicscheduler.boot.web;

import com.jayway.jsonpath.JsonPath;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.concurrent.TimeUnit;

/** Sends requests as one user, with HTTP Basic authentication. */
record ApiClient(TestWebApplication application, String user) {

    static final int TIMEOUT_SECONDS = 60;

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static String createBasicAuthHeader(String user) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":password").getBytes(StandardCharsets.UTF_8));
    }

    Response get(String path) {
        return send("GET", path, "");
    }

    Response post(String path, String json) {
        return send("POST", path, json);
    }

    /** A relative {@code path} is under the API. Single quotes in {@code json} become double quotes. */
    Response send(String method, String path, String json, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(application.url + (path.startsWith("/") ? "" : "/scheduler/api/") + path))
                .header("Authorization", createBasicAuthHeader(user))
                .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')));
        if (!json.isEmpty()) {
            request.header("Content-Type", "application/json");
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .join();
        return new Response(response.statusCode(), response.body(), response.headers());
    }

    record Response(int status, String body, java.net.http.HttpHeaders headers) {

        Object readJson(String jsonPath) {
            return JsonPath.read(body, jsonPath);
        }

        String getHeader(String name) {
            return headers.firstValue(name).orElse("");
        }
    }
}
