package io.github.dynamicscheduler.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts the sample twice on the same H2 file. */
@ExtendWith(OutputCaptureExtension.class)
class RestartTest {

    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    @TempDir
    Path dataDirectory;

    @Test
    void persistsTasksEditsCheckpointsAndWindowsAcrossARestart(CapturedOutput output) {
        Instant updatedEnd = Instant.now().plus(Duration.ofHours(3)).truncatedTo(ChronoUnit.SECONDS);
        try (ConfigurableApplicationContext firstContext = startApplication()) {
            TaskRegistry registry = firstContext.getBean(TaskRegistry.class);
            registry.add(TaskDefinition.of("match", "recorder", Schedule.once(Instant.now()))
                    .withWindow(Duration.ofHours(1))
                    .withParam("channel", "sport"));
            registry.pause("eu-daily");
            registry.remove("sendNewsletter");
            awaitRecording("start sport\n");
            registry.closeWindowAt("match", updatedEnd);
            await().atMost(TIMEOUT)
                    .until(() -> registry.find("oldCarts")
                            .flatMap(TaskStatus::lastRun)
                            .isPresent());
        }
        assertThat(output).containsPattern("http://localhost:[1-9]\\d+/scheduler/\\s+User +admin\\s+Password +\\S{36}");
        awaitRecording("start sport\nstop\n");

        try (ConfigurableApplicationContext secondContext = startApplication()) {
            TaskRegistry registry = secondContext.getBean(TaskRegistry.class);
            awaitRecording("start sport\nstop\nstart sport\n");
            assertThat(registry.find("match").orElseThrow().activeRuns())
                    .singleElement()
                    .satisfies(run -> assertThat(run.closesAt()).contains(updatedEnd));
            assertThat(registry.find("eu-daily").orElseThrow().state()).isEqualTo(TaskState.PAUSED);
            assertThat(registry.list(TaskQuery.all().withSource("cronTable")).tasks())
                    .extracting(task -> task.definition().id())
                    .containsExactly("updatePrices");
            assertThat(registry.history("old-sent", 10))
                    .extracting(TaskRun::outcome)
                    .containsExactly(RunOutcome.MISSED);
            await().atMost(TIMEOUT).until(() -> output.getOut().split("Clearing carts").length > 2);
        }
        assertThat(output).containsOnlyOnce("Clearing carts from 2025-01-01");
    }

    private ConfigurableApplicationContext startApplication() {
        return SpringApplication.run(
                SampleApplication.class,
                "--server.port=0",
                "--spring.task.dynamic.tasks.reindex.enabled=false",
                "--sample.data=" + dataDirectory);
    }

    private void awaitRecording(String expectedContent) {
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(dataDirectory.resolve("recordings/match.txt"))
                        .hasContent(expectedContent));
    }
}
