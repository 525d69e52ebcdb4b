package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.WindowJob;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** An application on a loopback port, with a context path, Spring Security and non-default Jackson settings. */
final class TestWebApplication implements AutoCloseable {

    static final String SECRET = "s3cret";

    final DynamicScheduler scheduler;
    final String url;
    private final ConfigurableApplicationContext context;

    TestWebApplication(SchedulerBuilder builder, Class<?>... additionalSources) {
        this.scheduler = builder.build();
        this.context = new SpringApplicationBuilder(Application.class)
                .sources(additionalSources)
                .initializers(applicationContext -> {
                    applicationContext.getBeanFactory().registerSingleton("registry", scheduler);
                    applicationContext.getBeanFactory().registerSingleton("monitor", scheduler.monitor());
                })
                .run(
                        "--server.address=127.0.0.1",
                        "--server.port=0",
                        "--server.shutdown=immediate",
                        "--server.servlet.context-path=/app",
                        "--spring.main.web-application-type=servlet",
                        "--spring.task.dynamic.enabled=false",
                        "--spring.task.dynamic.web.enabled=true",
                        "--management.endpoints.web.exposure.include=dynamictasks",
                        "--spring.jackson.property-naming-strategy=SNAKE_CASE",
                        "--spring.jackson.json.write.write-numbers-as-strings=true",
                        "--spring.jackson.deserialization.unwrap-root-value=true");
        this.url = "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/app";
    }

    /** Adds succeeding, failing, blocking and window jobs, and a read-only source with an invalid task. */
    static SchedulerBuilder createSchedulerBuilder() {
        return DynamicScheduler.builder()
                .zone(ZoneId.of("UTC"))
                .job("report", run -> run.log("sent " + run.params()))
                .job("broken", run -> {
                    run.log("trying " + SECRET);
                    throw new IllegalStateException("<b>refused</b> " + SECRET);
                })
                .job("slow", run -> {
                    run.progress(1, 4);
                    new CountDownLatch(1).await();
                })
                .windowJob("sale", new WindowJob() {
                    @Override
                    public void open(JobContext run) {}

                    @Override
                    public void close(JobContext run) {}
                })
                .source(
                        "table",
                        () -> List.of(
                                TaskDefinition.of("listed", "report", Schedule.cron("0 9 1 1 *")),
                                TaskDefinition.fromMap(
                                        "mistyped", Map.of("job", "report", "timeout", SECRET, "password", SECRET))))
                .source("remote", () -> {
                    throw new IOException("no route with " + SECRET);
                });
    }

    @Override
    public void close() {
        context.close();
        scheduler.close();
    }

    @EnableAutoConfiguration
    @Import(ApplicationController.class)
    static class Application {

        @Bean
        UserDetailsService users() {
            // Created on each call, so that Spring Security does not upgrade the password to a slow hash.
            return name -> User.withUsername(name)
                    .password("{noop}password")
                    .roles("SCHEDULER_" + name.toUpperCase(Locale.ROOT))
                    .build();
        }
    }

    @RestController
    @RestControllerAdvice
    static class ApplicationController {

        @GetMapping("/scheduler/own")
        String throwException() {
            throw new TaskNotFoundException("own");
        }

        @ExceptionHandler
        String handleException(RuntimeException ex) {
            return "handled by the application";
        }
    }
}
