package io.github.dynamicscheduler.sample.cleanups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.mockito.ArgumentMatchers.matches;
import static org.mockito.Mockito.timeout;
import static org.mockito.Mockito.verify;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.sample.AbstractSystemClockTest;
import io.github.dynamicscheduler.sample.ProbeCleanUp;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class CleanUpLimitTest extends AbstractSystemClockTest {

    @Autowired
    Map<String, ProbeCleanUp> probes;

    @Test
    void runAboveMaxConcurrentBecomesOverdueWithoutBlockingOtherJobs() {
        probes.keySet().forEach(this::awaitSuccess);
        CompletableFuture<Void> releaseSignal = new CompletableFuture<>();
        AtomicInteger startedCount = new AtomicInteger();
        probes.values()
                .forEach(probe -> probe.action = () -> {
                    startedCount.incrementAndGet();
                    releaseSignal
                            .orTimeout(3 * TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                            .join();
                });

        List<CompletableFuture<TaskRun>> runs =
                probes.keySet().stream().map(registry::runNow).toList();
        try {
            await().atMost(TIMEOUT).until(() -> startedCount.get() >= 4);
            verify(alertSender, timeout(TIMEOUT.toMillis()).atLeastOnce()).sendAlert(matches("probe\\d is overdue"));
            assertThat(runTaskAndWait("eu-daily").outcome()).isEqualTo(RunOutcome.SUCCEEDED);
            assertThat(startedCount).hasValue(4);
        } finally {
            releaseSignal.complete(null);
        }
        assertThat(runs).allSatisfy(run -> assertThat(run).succeedsWithin(TIMEOUT));
        assertThat(startedCount).hasValue(5);
    }
}
