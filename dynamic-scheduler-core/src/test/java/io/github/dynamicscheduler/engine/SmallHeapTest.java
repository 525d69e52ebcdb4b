package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** The size limits keep oversized input from exhausting a small heap. */
class SmallHeapTest {

    private static final Duration PROCESS_TIMEOUT = Duration.ofMinutes(4);

    @Test
    @Timeout(300)
    void sizeLimitsAreEnforcedIn64MegabyteHeap(@TempDir Path outputDirectory) throws Exception {
        // Reading a pipe cannot be interrupted, and would block for as long as the process hangs.
        Path outputFile = outputDirectory.resolve("output.log");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(
                        java,
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LimitChecks.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(outputFile.toFile())
                .start();
        try {
            boolean exited = child.waitFor(PROCESS_TIMEOUT);

            String output = new String(Files.readAllBytes(outputFile), StandardCharsets.UTF_8);
            assertThat(exited)
                    .as("Process %d exits within %s. Output:%n%s", child.pid(), PROCESS_TIMEOUT, output)
                    .isTrue();
            assertThat(child.exitValue()).as(output).isZero();
        } finally {
            child.destroyForcibly().waitFor(Duration.ofSeconds(30));
        }
    }

    static final class LimitChecks {

        private static final String OVERSIZED_TEXT = "x".repeat(4_000_000);

        public static void main(String[] args) {
            ((Logger) LoggerFactory.getLogger("ROOT")).setLevel(Level.OFF);
            TaskDefinition task = TaskDefinition.of("t", "verbose", Schedule.fixedRate(Duration.ofSeconds(1)));
            try (TestScheduler testScheduler = TestScheduler.at(Instant.parse("2027-01-04T12:00:00Z"))) {
                TaskRegistry registry = testScheduler.start(DynamicScheduler.builder()
                        .source("oversized", () -> Collections.nCopies(1_000_001, task))
                        .job("verbose", context -> {
                            IntStream.range(0, 20).forEach(_ -> context.log(OVERSIZED_TEXT));
                            assertThatThrownBy(() -> context.checkpoint(OVERSIZED_TEXT))
                                    .hasMessageContaining("at most 65536");
                            throw new IllegalStateException(OVERSIZED_TEXT.substring(0, 100_000));
                        }));

                assertThatThrownBy(registry::refresh).hasMessageContaining("more than 1000000 tasks");
                for (TaskDefinition invalid : List.of(
                        TaskDefinition.of(OVERSIZED_TEXT, "verbose", Schedule.manual()),
                        task.withSchedule(Schedule.cron(OVERSIZED_TEXT)),
                        task.withDescription(OVERSIZED_TEXT),
                        task.withParam("a", OVERSIZED_TEXT))) {
                    assertThatThrownBy(() -> registry.add(invalid)).isInstanceOf(InvalidTaskException.class);
                }
                for (int i = 0; i < 10; i++) {
                    registry.add(TaskDefinition.of("t" + i, "verbose", task.schedule()));
                }
                testScheduler.advanceBy(Duration.ofMinutes(10));

                TaskRun lastRun = registry.history("t0", 1).getFirst();
                assertThat(lastRun.error().orElseThrow())
                        .startsWith("java.lang.IllegalStateException")
                        .contains("[cut]");
                assertThat(lastRun.log().getFirst()).endsWith("earlier lines cut]");
            }
        }
    }
}
