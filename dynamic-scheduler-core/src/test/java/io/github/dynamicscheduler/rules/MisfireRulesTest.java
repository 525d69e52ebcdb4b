package io.github.dynamicscheduler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.PendingRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MisfireRulesTest extends RuleFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            misfire=run-once                   | 50 | 45 claimed                         | 15-30 MISSED
            misfire=skip                       | 50 |                                    | 15-45 MISSED
            misfire=skip                       | 46 | 45 claimed                         | 15-30 MISSED
            misfire=skip                       | 0  | 45 claimed                         | 15-30 MISSED
            misfire=catch-up                   | 50 | 15 claimed, 30 pending, 45 pending |
            misfire=catch-up; max-lateness=20s | 50 | 30 claimed, 45 pending             | 15 MISSED
            misfire=run-once; max-lateness=4s  | 50 |                                    | 15-30 MISSED, 45 MISSED
            misfire=skip; window=6s            | 50 | 45 claimed until 51                | 15-30 MISSED
            misfire=catch-up; window=5s        | 50 |                                    | 15-45 MISSED
            """)
    void policySelectsPastFireTimesToRun(String keys, long downtimeEnd, String runs, String records) {
        defineTask("fixed-rate=15s; initial-delay=15s; " + keys);
        activeSince = toMillis(downtimeEnd);

        claimRunAt(50);

        assertRuns(runs);
        assertHistory(records);
        assertNextTime("60");
    }

    @Test
    void catchUpKeepsLatest100FireTimes() {
        defineTask("cron=* * * * * *; misfire=catch-up");

        assertThat(claimRunAt(150).run().scheduledAt()).isEqualTo(toMillis(51));

        assertThat(task.streamRuns()).hasSize(100).allMatch(run -> run.trigger() == RunTrigger.CATCH_UP);
        assertHistory("1-50 MISSED");
    }

    @Test
    void fireTimeDuringCatchUpIsQueued() {
        defineTask("fixed-rate=10s; misfire=catch-up");
        claimRunAt(10);

        claimRunAt(20);

        assertRuns("0 claimed, 10 pending, 20 pending");
        assertHistory(null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SCHEDULE | 1 | 5  | false
            SCHEDULE | 1 | 6  | true
            CATCH_UP | 1 | 6  | true
            SCHEDULE | 2 | 6  | false
            MANUAL   | 1 | 6  | false
            MANUAL   | 1 | 60 | true
            """)
    void maxLatenessAppliesToFirstScheduledAttemptAndWindowEndToAll(
            RunTrigger trigger, int attempt, long time, boolean missed) {
        TaskDefinition definition = parseDefinition("fixed-rate=1h; max-lateness=5s; window=1m");
        PendingRun run = new PendingRun(1, trigger, START, attempt, 0, START, toMillis(60));

        assertThat(MisfireRules.findMissedReason(definition, run, toMillis(time)) != null)
                .isEqualTo(missed);
    }
}
