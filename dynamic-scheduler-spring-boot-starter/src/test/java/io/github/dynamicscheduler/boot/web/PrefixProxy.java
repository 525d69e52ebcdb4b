package io.github.dynamicscheduler.boot.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** A loopback proxy that strips {@code /svc}, authenticates every request as admin, and sends no forwarded headers. */
final class PrefixProxy implements AutoCloseable {

    private static final Set<String> EXCLUDED_HEADERS =
            Set.of("host", "connection", "content-length", "transfer-encoding");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    PrefixProxy(TestWebApplication application) throws IOException {
        server.createContext(
                "/svc/app",
                exchange -> forwardRequest(
                        exchange,
                        application.url + exchange.getRequestURI().toString().substring("/svc/app".length())));
        server.start();
    }

    String getUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/svc/app";
    }

    private void forwardRequest(HttpExchange exchange, String target) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(target))
                .header("Authorization", ApiClient.createBasicAuthHeader("admin"))
                .method(
                        exchange.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                exchange.getRequestBody().readAllBytes()));
        copyHeaders(exchange.getRequestHeaders(), request::header);
        HttpResponse<byte[]> response = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .orTimeout(ApiClient.TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .join();
        copyHeaders(
                response.headers().map(),
                (name, value) -> exchange.getResponseHeaders().add(name, value.replace("Path=/app", "Path=/svc/app")));
        exchange.sendResponseHeaders(response.statusCode(), response.body().length == 0 ? -1 : response.body().length);
        exchange.getResponseBody().write(response.body());
        exchange.close();
    }

    private static void copyHeaders(Map<String, List<String>> headers, BiConsumer<String, String> target) {
        headers.forEach((name, values) -> {
            if (!EXCLUDED_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> target.accept(name, value));
            }
        });
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
