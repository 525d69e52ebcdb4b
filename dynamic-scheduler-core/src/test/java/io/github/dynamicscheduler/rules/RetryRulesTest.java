package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.text.Durations;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryRulesTest {

    @ParameterizedTest
    @CsvSource({
        "10s, 1, 10s, 10s",
        "10s, 2, 18s, 20s",
        "10s, 4, 72s, 80s",
        "10s, 999, 54m, 1h",
        "5h, 3, 270m, 5h",
        "0s, 5, 0s, 0s"
    })
    void backoffDoublesUpToMaximum(String backoff, int failureCount, String minDelay, String maxDelay) {
        assertThat(LongStream.range(0, 200)
                        .map(seed -> RetryRules.getBackoffMillis(parseMillis(backoff), failureCount, seed)))
                .allMatch(delay -> delay >= parseMillis(minDelay) && delay <= parseMillis(maxDelay));
    }

    @ParameterizedTest
    @CsvSource({"1, 0, true", "2, 0, false", "2, 1, true", "5, 3, false"})
    void crashesDoNotCountTowardsMaxAttempts(int attempt, int crashCount, boolean retried) {
        TaskDefinition task = TaskDefinition.of("t", "j", Schedule.manual()).withMaxAttempts(2);
        PendingRun run = new PendingRun(1, RunTrigger.MANUAL, 0, attempt, crashCount, 0, NEVER);

        assertThat(RetryRules.createRetry(task, run, 0) != null).isEqualTo(retried);
    }

    private static long parseMillis(String duration) {
        return Durations.parse(duration).toMillis();
    }
}
