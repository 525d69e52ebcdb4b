package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.model.Claim;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionRulesTest extends RuleFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=10s; description=edited           | 10    |
            fixed-rate=10s; end-at=2027-01-04 12:00:05   | never |
            fixed-rate=10s; enabled=false                | 30    | 10-20 SKIPPED
            fixed-rate=20s                               | 25    | 10-20 SKIPPED
            fixed-rate=10s; initial-delay=7s             | 32    | 10-20 SKIPPED
            fixed-rate=10s; start-at=2027-01-04 12:00:01 | 31    | 10-20 SKIPPED
            fixed-rate=10s; scope=node                   | never | 10-20 SKIPPED
            cron=0 * * * * *                             | 60    | 10-20 SKIPPED
            """)
    void editReschedulesOnlyIfFireTimesChange(String editedKeys, String nextTime, String records) {
        defineTask("fixed-rate=10s");
        claimRunAt(0);
        long revision = task.revision();
        setTime(25);

        defineTask(editedKeys);

        assertNextTime(nextTime);
        assertRuns("0 claimed");
        assertHistory(records);
        assertThat(task.revision()).isGreaterThan(revision);
    }

    @Test
    void identicalDefinitionChangesNothing() {
        defineTask("fixed-rate=10s");
        setTime(25);

        assertUnchanged(DefinitionRules.defineTask(
                task, new EffectiveDefinition(task.definition(), null), UNSET, createContext()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=20s                        | 60
            fixed-delay=20s                       | 60
            cron=*/20 * * * * *; misfire=catch-up | 60
            fixed-rate=20s; window=15s            | 40
            """)
    void resumeSkipsPausedFireTimesExceptOpenWindow(String keys, String nextTime) {
        setTime(-1);
        defineTask(keys + "; start-at=2027-01-04 12:00");
        completeRunAt(0, claimRunAt(0), RunOutcome.SUCCEEDED);
        defineTask(keys + "; start-at=2027-01-04 12:00; enabled=false");
        setTime(50);

        defineTask(keys + "; start-at=2027-01-04 12:00");

        assertNextTime(nextTime);
        assertHistory("0 SUCCEEDED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            window=2m | 0 claimed MOVED until 120
            window=1m | 0 claimed until 60
            jitter=0s | 0 claimed MOVED until 10
            """)
    void editingWindowDurationMovesEndOfOpenWindow(String editedKeys, String runs) {
        defineTask("fixed-rate=1h; window=1m");
        claimRunAt(0);
        setTime(10);

        defineTask("fixed-rate=1h; " + editedKeys);

        assertRuns(runs);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=1h            | false | 3600  | 0 claimed                  | saved
            fixed-rate=1h            | true  | never | 0 claimed DISOWNED         |
            fixed-rate=1h; window=1m | false | 3600  | 0 claimed REMOVED until 60 | saved
            """)
    void retireSignalsRunsAndOptionallyDiscardsState(
            String keys, boolean discardState, String nextTime, String runs, String checkpoint) {
        defineTask(keys);
        Claim claim = claimRunAt(0);
        applyUpdate(CompletionRules.saveOutput(task, claim, null, "saved", createContext()));

        applyUpdate(DefinitionRules.retireTask(task, discardState, createContext()));

        assertThat(task.isRetired()).isTrue();
        assertNextTime(nextTime);
        assertRuns(runs);
        assertThat(task.executionState().checkpoint()).isEqualTo(checkpoint);
    }

    @Test
    void retireDiscardsRetryAndDeletesTaskWithoutSource() {
        defineTask("fixed-rate=1h; max-attempts=2");
        completeRunAt(5, claimRunAt(0), RunOutcome.FAILED);

        applyUpdate(DefinitionRules.retireTask(task, true, createContext()));

        assertThat(task).isNull();
        assertHistory("0 FAILED, 0 SKIPPED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=1m; initial-delay=30s            | false | -3570
            fixed-rate=1m; start-at=2027-01-04 12:00:30 | true  | 30
            cron=30 * * * * *                           | false | 30
            cron=30 * * * * *                           | true  | -3570
            at=2027-01-04 12:00:30                      | true  | 30
            """)
    void backwardClockJumpMovesOnlyRelativeOrRepeatedTimes(String keys, boolean repeatCron, String nextTime) {
        defineTask(keys);
        setTime(-3600);

        applyUpdate(DefinitionRules.adjustForClockJump(task, 3_600_000, repeatCron, createContext()));

        assertNextTime(nextTime);
    }
}
