package io.github.dynamicscheduler.sample.crontable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.sample.AbstractSystemClockTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTableTest extends AbstractSystemClockTest {

    @Test
    void listsTheRowsWithTheirState() {
        assertThat(sendRequest("GET", "/cron-table")).bodyJson().isLenientlyEqualTo("""
                        [{"definition": {"id": "sendNewsletter"}, "state": "PAUSED"},
                         {"definition": {"id": "updatePrices"}, "state": "SCHEDULED"}]""");
    }

    @Test
    void startIsIdempotentAndStopDisablesTheRow() {
        assertThat(sendRequest("POST", "/cron-table/sendNewsletter/start")).hasStatusOk();
        TaskStatus started = getTaskStatus("sendNewsletter");
        assertThat(sendRequest("POST", "/cron-table/sendNewsletter/start")).hasStatusOk();

        assertThat(started.nextRun()).isPresent();
        assertThat(getTaskStatus("sendNewsletter").revision()).isEqualTo(started.revision());
        assertThat(queryStatusColumn("task_scheduled", "sendNewsletter")).isEqualTo(1);

        assertThat(sendRequest("POST", "/cron-table/sendNewsletter/stop")).hasStatusOk();

        assertThat(getTaskStatus("sendNewsletter").nextRun()).isEmpty();
        assertThat(queryStatusColumn("task_scheduled", "sendNewsletter")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"task_scheduled, updatePrices", "legacy_scheduled, pollSuppliers"})
    void restartReloadsACronEditedInTheTable(String table, String key) {
        jdbc.sql("update " + table + " set task_cron = '* * * * * ? ' where task_key = ?")
                .param(key)
                .update();

        assertThat(sendRequest("POST", "/cron-table/" + key + "/restart"))
                .bodyJson()
                .extractingPath("definition.cron")
                .isEqualTo("* * * * * ?");
        awaitSuccess(key);
    }

    @Test
    void stoppingASqlSourceTaskDoesNotUpdateItsTable() {
        assertThat(sendRequest("POST", "/cron-table/pollSuppliers/stop")).hasStatusOk();
        registry.refresh();

        assertThat(getTaskStatus("pollSuppliers").state()).isEqualTo(TaskState.PAUSED);
        assertThat(getTaskStatus("pollSuppliers").overrides()).containsExactly("enabled");
        assertThat(queryStatusColumn("legacy_scheduled", "pollSuppliers")).isEqualTo(1);
    }

    @Test
    void reportsInvalidRowsAndSchedulesValidRows() {
        jdbc.sql("insert into task_scheduled values ('typo', null, '0 0 * * * ?', 1), ('', null, null, null)")
                .update();
        try {
            registry.refresh("cronTable");

            assertThat(getTaskStatus("typo").problem().orElseThrow()).contains("there is no such job");
            assertThat(getTaskStatus("updatePrices").nextRun()).isPresent();
        } finally {
            jdbc.sql("delete from task_scheduled where task_key in ('typo', '')")
                    .update();
            registry.refresh("cronTable");
        }
    }

    @Test
    void addsAndRemovesRowsAndRejectsKeysThatTheTableCannotStore() {
        TaskDefinition nightly =
                TaskDefinition.of("reports", "report", Schedule.cron("@daily")).withParam("region", "EU");
        assertThatThrownBy(() -> registry.add(nightly, "cronTable")).hasMessageContaining("cannot hold its job");

        TaskDefinition newsletter = getTaskStatus("sendNewsletter").definition();
        registry.remove("sendNewsletter");
        assertThat(jdbc.sql("select task_key from task_scheduled")
                        .query(String.class)
                        .list())
                .containsExactly("updatePrices");

        registry.add(newsletter, "cronTable");
        assertThat(queryStatusColumn("task_scheduled", "sendNewsletter")).isEqualTo(2);
    }

    @Test
    void returns404ForAnUnknownKey() {
        assertThat(sendRequest("POST", "/cron-table/nothing/start")).hasStatus(404);
    }

    private int queryStatusColumn(String table, String key) {
        return jdbc.sql("select status from " + table + " where task_key = ?")
                .param(key)
                .query(Integer.class)
                .single();
    }
}
