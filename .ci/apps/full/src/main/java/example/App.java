package example;

import io.github.dynamicscheduler.TaskRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.HttpHeaders;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.util.Assert;

/** JPA, Flyway, Spring Security, web and Actuator, with tasks from a table that Flyway creates. */
@SpringBootApplication
@EnableScheduling
public class App {

    public static void main(String[] args) throws Exception {
        try (var context = SpringApplication.run(App.class, args)) {
            TaskRegistry registry = context.getBean(TaskRegistry.class);
            Billing billing = context.getBean(Billing.class);
            billing.addInvoiceTask("committed", true);
            billing.addInvoiceTask("rolled-back", false);
            registry.runNow("committed").join();
            registry.runNow("monthly").join();
            registry.runNow("billing.sendReminders").join();
            Assert.state(
                    billing.isInvoiced("committed") && billing.isInvoiced("acme"),
                    "An invoice job's transaction did not commit");
            Assert.state(registry.find("rolled-back").isEmpty(), "Task 'rolled-back' exists after its rollback");

            String baseUrl = "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
            assertResponseContains(baseUrl + "/scheduler/api/tasks/monthly", "acme");
            assertResponseContains(baseUrl + "/scheduler/api/tasks/monthly/runs", "SUCCEEDED");
            assertResponseContains(baseUrl + "/scheduler/api/tasks/billing.sendReminders", "\"source\":\"scheduled\"");
            assertResponseContains(baseUrl + "/scheduler/api/tasks/billing.sendReminders/runs", "SUCCEEDED");
            assertResponseContains(baseUrl + "/scheduler/", "<script");
            assertResponseContains(baseUrl + "/actuator/dynamictasks", "monthly");
            assertResponseContains(baseUrl + "/actuator/health", "dynamicScheduler");
            assertResponseContains(baseUrl + "/actuator/metrics/dynamic.scheduler.run", "invoice");
        }
        System.out.println("CHECKS PASSED");
    }

    private static void assertResponseContains(String url, String expected) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .header(
                        "Authorization",
                        "Basic " + HttpHeaders.encodeBasicAuth("admin", "test", StandardCharsets.UTF_8))
                .build();
        try (HttpClient client = HttpClient.newHttpClient()) {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            Assert.state(
                    response.statusCode() == 200 && response.body().contains(expected),
                    "Expected status 200 and '%s' but was %s %s".formatted(expected, response, response.body()));
        }
    }
}
