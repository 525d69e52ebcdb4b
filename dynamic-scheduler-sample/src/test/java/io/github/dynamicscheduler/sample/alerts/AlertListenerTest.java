package io.github.dynamicscheduler.sample.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.verify;

import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.sample.AbstractManualClockTest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AlertListenerTest extends AbstractManualClockTest {

    @Test
    void alertsOnceWhenTheLastAttemptHasFailed() {
        CompletableFuture<TaskRun> lastAttempt = registry.runNow("backup");

        scheduler.advanceBy(Duration.ofMinutes(1));

        assertThat(lastAttempt).isCompletedWithValueMatching(run -> run.attempt() == 3);
        verify(alertSender).sendAlert("backup failed: java.io.IOException: The backup disk is full");
    }
}
