package io.github.dynamicscheduler.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.boot.DynamicSchedulerAutoConfiguration;
import io.github.dynamicscheduler.testing.TestScheduler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class SourcesTest {

    private final TestScheduler scheduler = TestScheduler.at(Instant.parse("2027-03-01T00:30:00Z"));

    @TempDir
    Path taskDirectory;

    @Test
    void annotationDeclaresATask() {
        createContextRunner().run(context -> {
            scheduler.advanceBy(Duration.ofHours(2));

            assertThat(context.getBean(ExchangeRateJob.class).fetchedCurrencies).containsExactly("EUR", "EUR");
        });
    }

    @Test
    void customSourceSyncsFilesInItsDirectory() {
        createContextRunner().run(context -> {
            scheduler.registry().pause("fetch-rates");
            Path yenFile = Files.writeString(
                    taskDirectory.resolve("yen.properties"), "job=fetch-rates\nfixed-rate=1h\nparams.currency=JPY");
            Files.writeString(taskDirectory.resolve("bad.properties"), "job=fetch-rates\nfixed-rate=often");
            scheduler.advanceBy(Duration.ofHours(1));
            Files.delete(yenFile);
            scheduler.advanceBy(Duration.ofHours(5));

            assertThat(context.getBean(ExchangeRateJob.class).fetchedCurrencies).containsExactly("JPY", "JPY");
            assertThat(scheduler.registry().find("bad").map(TaskStatus::state)).contains(TaskState.INVALID);
        });
    }

    private ApplicationContextRunner createContextRunner() {
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(DynamicSchedulerAutoConfiguration.class))
                .withPropertyValues("tasks.directory=" + taskDirectory)
                .withBean(TestScheduler.class, () -> scheduler)
                .withUserConfiguration(ExchangeRateJob.class, DirectoryTaskSource.class);
    }
}
