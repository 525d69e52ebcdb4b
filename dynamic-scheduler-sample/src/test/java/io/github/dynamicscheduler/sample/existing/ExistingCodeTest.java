package io.github.dynamicscheduler.sample.existing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.timeout;
import static org.mockito.Mockito.verify;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.sample.AbstractSystemClockTest;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.scheduling.config.ScheduledTaskHolder;

class ExistingCodeTest extends AbstractSystemClockTest {

    @Autowired
    ScheduledTaskHolder scheduledTaskHolder;

    @Test
    void adoptsListedMethodsWithNodeScope() {
        awaitSuccess("catalog.refreshCache");

        assertThat(getTaskStatus("catalog.refreshCache").definition().scope()).isEqualTo(TaskScope.NODE);
        assertThat(getTaskStatus("catalog.refreshCache").definition().schedule())
                .isEqualTo(Schedule.fixedRate(Duration.ofMinutes(1)));
        assertThat(getTaskStatus("catalog.publish").definition().zone()).contains(ZoneId.of("Asia/Tokyo"));
        assertThat(registry.pause("catalog.publish").nextRun()).isEmpty();
        assertThat(registry.put(getTaskStatus("catalog.publish").definition().withScope(TaskScope.CLUSTER))
                        .overrides())
                .contains("scope");
        assertThat(runTaskAndWait("catalog.publish").outcome()).isEqualTo(RunOutcome.SUCCEEDED);
    }

    @Test
    void unlistedMethodsRunOnSpringsScheduler() {
        assertThat(registry.find("catalog.checkLinks")).isEmpty();
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(scheduledTaskHolder.getScheduledTasks())
                        .filteredOn(task -> task.toString().endsWith("checkLinks"))
                        .singleElement()
                        .satisfies(task -> assertThat(
                                        task.getTask().getLastExecutionOutcome().executionTime())
                                .isNotNull()));
    }

    @Test
    void runsThreeExportsConcurrentlyOnTheAsyncPoolAndWaitsForAll() throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(3);
        List<String> threadNames = new CopyOnWriteArrayList<>();
        doAnswer(_ -> {
                    barrier.await(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
                    return threadNames.add(Thread.currentThread().getName());
                })
                .when(warehouse)
                .copyTable(any(), anyInt());

        assertThat(sendRequest("POST", "/exports"))
                .bodyJson()
                .extractingPath("$[*].outcome")
                .isEqualTo(List.of("SUCCEEDED", "SUCCEEDED", "SUCCEEDED"));
        assertThat(threadNames).hasSize(3).allMatch(name -> name.startsWith("async-"));
    }

    @Test
    void asyncFailureReachesTheErrorHandler() throws Exception {
        doThrow(new IllegalStateException("offline")).when(warehouse).copyTable("stock", 3);

        assertThat(runTaskAndWait("export-stock").outcome()).isEqualTo(RunOutcome.FAILED);
        verify(alertSender, timeout(TIMEOUT.toMillis()))
                .sendAlert("export-stock failed: java.lang.IllegalStateException: offline");
    }
}
