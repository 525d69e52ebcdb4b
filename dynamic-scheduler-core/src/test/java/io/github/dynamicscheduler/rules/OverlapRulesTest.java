package io.github.dynamicscheduler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlapRulesTest extends RuleFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            overlap=skip    | 0 claimed                         | 10 SKIPPED, 20 SKIPPED
            overlap=queue   | 0 claimed, 10 pending             | 20 SKIPPED
            overlap=replace | 0 claimed REPLACED, 20 pending    | 10 CANCELLED
            overlap=allow   | 0 claimed, 10 claimed, 20 claimed |
            """)
    void policyAppliesToFireTimesDuringRun(String keys, String runs, String records) {
        defineTask("fixed-rate=10s; " + keys);

        LongStream.of(0, 10, 20).forEach(this::claimRunAt);

        assertRuns(runs);
        assertHistory(records);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skip    | 0#2 pending from 15             | 0 FAILED, 10 SKIPPED
            queue   | 0#2 pending from 15, 10 pending | 0 FAILED
            replace | 10 claimed                      | 0 FAILED, 0 CANCELLED
            allow   | 10 claimed, 0#2 pending from 15 | 0 FAILED
            """)
    void policyAppliesToFireTimeDuringBackoff(String overlap, String runs, String records) {
        defineTask("fixed-rate=10s; max-attempts=2; overlap=" + overlap);
        completeRunAt(5, claimRunAt(0), RunOutcome.FAILED);

        claimRunAt(10);

        assertRuns(runs);
        assertHistory(records);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10s | 0 claimed until 10, 10 pending until 20 |
            11s | 0 claimed until 11                      | 10 SKIPPED
            """)
    void adjacentWindowsDoNotOverlap(String window, String runs, String records) {
        defineTask("cron=*/10 * * * * *; start-at=2027-01-04 12:00; window=" + window);
        claimRunAt(0);

        claimRunAt(10);

        assertRuns(runs);
        assertHistory(records);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skip  | 10-30 SKIPPED
            queue | 10-20 MISSED
            """)
    void unevaluatedFireTimesDuringRunAreSkippedOnlyUnderSkipPolicy(String overlap, String records) {
        defineTask("fixed-rate=10s; overlap=" + overlap);
        claimRunAt(0);

        claimRunAt(35);

        assertHistory(records);
    }

    @Test
    void allowAdmitsAtMost100Runs() {
        defineTask("fixed-rate=1s; overlap=allow");

        LongStream.rangeClosed(0, 100).forEach(this::claimRunAt);

        assertThat(task.getClaims()).hasSize(100);
        assertHistory("100 SKIPPED");
    }
}
