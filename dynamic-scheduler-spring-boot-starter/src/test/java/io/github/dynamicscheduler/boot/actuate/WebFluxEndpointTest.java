package io.github.dynamicscheduler.boot.actuate;

import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.boot.DynamicSchedulerAutoConfiguration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ReactiveWebApplicationContextRunner;
import org.springframework.boot.webflux.autoconfigure.WebFluxAutoConfiguration;
import org.springframework.boot.webflux.autoconfigure.actuate.web.WebFluxEndpointManagementContextConfiguration;
import org.springframework.test.web.reactive.server.WebTestClient;

class WebFluxEndpointTest {

    private final ReactiveWebApplicationContextRunner runner = new ReactiveWebApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(
                    DynamicSchedulerAutoConfiguration.class,
                    DynamicTasksEndpointAutoConfiguration.class,
                    WebFluxAutoConfiguration.class,
                    EndpointAutoConfiguration.class,
                    WebEndpointAutoConfiguration.class,
                    WebFluxEndpointManagementContextConfiguration.class))
            .withBean("report", Job.class, () -> _ -> {})
            .withPropertyValues(
                    "management.endpoints.web.exposure.include=dynamictasks",
                    "spring.task.dynamic.tasks.daily.job=report",
                    "spring.task.dynamic.tasks.daily.params.token=s3cret");

    @Test
    void masksParamsAndRejectsWrites() {
        runner.run(context -> {
            WebTestClient client =
                    WebTestClient.bindToApplicationContext(context).build();
            client.get()
                    .uri("/actuator/dynamictasks")
                    .exchange()
                    .expectBody()
                    .jsonPath("tasks[0].definition.params.token")
                    .isEqualTo("******");
            client.get()
                    .uri("/actuator/dynamictasks/nothing")
                    .exchange()
                    .expectStatus()
                    .isNotFound();
            client.get()
                    .uri("/actuator/dynamictasks?limit=0")
                    .exchange()
                    .expectStatus()
                    .isBadRequest();
            pauseTask(client).expectStatus().isEqualTo(405);
        });
    }

    @Test
    void writesOnceAccessIsUnrestricted() {
        runner.withPropertyValues("management.endpoint.dynamictasks.access=UNRESTRICTED")
                .run(context -> pauseTask(
                                WebTestClient.bindToApplicationContext(context).build())
                        .expectBody()
                        .jsonPath("state")
                        .isEqualTo("PAUSED"));
    }

    private static WebTestClient.ResponseSpec pauseTask(WebTestClient client) {
        return client.post()
                .uri("/actuator/dynamictasks")
                .bodyValue(Map.of("id", "daily", "action", "pause"))
                .exchange();
    }
}
