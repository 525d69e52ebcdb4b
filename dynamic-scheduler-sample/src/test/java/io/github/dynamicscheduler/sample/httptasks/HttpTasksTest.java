package io.github.dynamicscheduler.sample.httptasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.contains;
import static org.mockito.Mockito.timeout;
import static org.mockito.Mockito.verify;

import com.jayway.jsonpath.JsonPath;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.sample.AbstractSystemClockTest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.test.web.servlet.assertj.MvcTestResult;

class HttpTasksTest extends AbstractSystemClockTest {

    private static final String INVOICE_JSON_TEMPLATE =
            "{\"bean\": \"billing\", \"method\": \"invoice\", \"param\": \"仓库\", %s}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"mode\": \"cron\", \"cron\": \"* * * * * ?\"",
                "\"mode\": \"once\", \"time\": \"2025-01-01 09:00\"",
                "\"mode\": \"FIXED_RATE\", \"period\": 30, \"unit\": \"SECONDS\"",
                "\"mode\": \"fixed-delay\", \"period\": 5, \"unit\": \"minutes\", \"time\": \"2025-01-01T09:00:00Z\""
            })
    void runsInEachModeAndRecordsHistory(String mode) {
        String id = createTask(INVOICE_JSON_TEMPLATE.formatted(mode));

        awaitSuccess(id);

        assertThat(sendRequest("GET", "/tasks")).bodyText().contains(id);
        assertThat(sendRequest("GET", "/tasks/" + id + "/runs"))
                .bodyJson()
                .extractingPath("$[?(@.outcome == 'SUCCEEDED')].log[0]")
                .asArray()
                .contains("Invoiced 仓库");
        assertThat(sendRequest("DELETE", "/tasks/" + id)).hasBodyTextEqualTo("true");
        assertThat(registry.find(id)).isEmpty();
    }

    @Test
    void createsAPausedTaskThenUpdatesAndStartsIt() {
        String id = createTask(
                INVOICE_JSON_TEMPLATE.formatted("\"mode\": \"cron\", \"cron\": \"@yearly\", \"later\": true"));
        String updatedFields = "\"mode\": \"fixed-rate\", \"period\": 1, \"unit\": \"h\", \"later\": true";

        assertThat(sendRequest("PUT", "/tasks/" + id, INVOICE_JSON_TEMPLATE.formatted(updatedFields)))
                .hasStatusOk();

        assertThat(getTaskStatus(id).state()).isEqualTo(TaskState.PAUSED);
        assertThat(getTaskStatus(id).definition().schedule()).isEqualTo(Schedule.fixedRate(Duration.ofHours(1)));
        assertThat(sendRequest("POST", "/tasks/" + id + "/start")).hasStatusOk();
        awaitSuccess(id);
    }

    @Test
    void recordsAFailureAndSendsAnAlert() {
        String id = createTask("""
                {"bean": "billing", "method": "remind", "param": "nobody", "mode": "once", "time": "2025-01-01"}""");

        verify(alertSender, timeout(TIMEOUT.toMillis())).sendAlert(contains(id + " failed"));

        assertThat(sendRequest("GET", "/tasks/" + id + "/runs"))
                .bodyJson()
                .extractingPath("$[0].error")
                .asString()
                .contains("A reminder needs an email address");
    }

    @Test
    void rollbackDiscardsTheTaskAndItsAuditRow() {
        String id = transaction.execute(status -> {
            status.setRollbackOnly();
            String createdId =
                    createTask(INVOICE_JSON_TEMPLATE.formatted("\"mode\": \"once\", \"time\": \"2025-01-01\""));
            assertThat(queryAuditedTaskIds()).contains(createdId);
            return createdId;
        });

        assertThat(registry.find(id)).isEmpty();
        assertThat(queryAuditedTaskIds()).doesNotContain(id);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "mode": "cron", "cron": "0 0 25 * * ?"               | invalid cron
            "mode": "once"                                       | invalid at
            "mode": "fixed-rate", "period": 0, "unit": "seconds" | invalid fixed-rate
            "mode": "weekly"                                     | use cron, once
            """)
    void rejectsAnInvalidRequestWithTheCause(String mode, String expectedCause) {
        List<String> auditedIdsBefore = queryAuditedTaskIds();

        assertThat(sendRequest("POST", "/tasks", INVOICE_JSON_TEMPLATE.formatted(mode)))
                .hasStatus(400)
                .bodyText()
                .contains(expectedCause);
        assertThat(queryAuditedTaskIds()).isEqualTo(auditedIdsBefore);
    }

    @Test
    void syncsTheLegacyTableWithoutRerunningPastOneOffs() {
        assertThat(registry.history("old-sent", 10))
                .extracting(TaskRun::outcome)
                .containsExactly(RunOutcome.MISSED);
        assertThat(getTaskStatus("old-renewal").definition().schedule()).isInstanceOf(Schedule.Once.class);
        assertThat(getTaskStatus("old-monthly").definition().toMap()).containsEntry("cron", "0 0 6 1 * ?");
        assertThat(getTaskStatus("old-usage").definition().schedule())
                .isEqualTo(Schedule.fixedRate(Duration.ofHours(2)));
        assertThat(getTaskStatus("old-arrears").definition().schedule())
                .isEqualTo(Schedule.fixedDelay(Duration.ofMinutes(45)));
        awaitSuccess("old-arrears");
    }

    private String createTask(String json) {
        MvcTestResult result = sendRequest("POST", "/tasks", json);
        assertThat(result).hasStatusOk();
        return JsonPath.read(new String(result.getResponse().getContentAsByteArray(), UTF_8), "definition.id");
    }

    private List<String> queryAuditedTaskIds() {
        return jdbc.sql("select task_id from task_audit order by 1")
                .query(String.class)
                .list();
    }
}
