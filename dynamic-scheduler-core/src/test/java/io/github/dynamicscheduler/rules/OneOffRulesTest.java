package io.github.dynamicscheduler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OneOffRulesTest extends RuleFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at=2027-01-04 11:59 | -60 | 0
            at=2027-01-04 12:01 | 60  | 60
            fixed-rate=1m       | -60 | -60
            """)
    void waitOfOneOffStartsNoEarlierThanItsEdit(String keys, long fireTime, long expected) {
        assertThat(OneOffRules.getWaitStart(parseDefinition(keys), START, toMillis(fireTime)))
                .isEqualTo(toMillis(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at=2027-01-04 11:59:00                | -60   |
            at=2027-01-04 11:58:59                | never | -61 MISSED
            at=2027-01-04 11:58:00; window=121s   | -120  |
            at=2027-01-04 11:58:00; window=120s   | never | -120 MISSED
            at=2027-01-04 11:58:00; enabled=false | -120  |
            """)
    void staleOneOffIsMissedUnlessItsWindowIsOpen(String keys, String nextTime, String records) {
        EffectiveDefinition effective = new EffectiveDefinition(parseDefinition(keys), null);

        applyUpdate(DefinitionRules.defineTask(null, effective, toMillis(-60), createContext()));

        assertNextTime(nextTime);
        assertHistory(records);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10 | 10    |
            11 | never | 10 SKIPPED
            """)
    void resumeSkipsOneOffThatWasDueDuringPause(long resumeTime, String nextTime, String records) {
        defineTask("at=2027-01-04 12:00:10; enabled=false");
        setTime(resumeTime);

        defineTask("at=2027-01-04 12:00:10");

        assertNextTime(nextTime);
        assertHistory(records);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skip    | 0 claimed, 5 pending
            replace | 0 claimed REPLACED, 5 pending
            """)
    void oneOffRescheduledDuringItsRunIsNotSkipped(String overlap, String runs) {
        defineTask("at=2027-01-04 12:00; overlap=" + overlap);
        claimRunAt(0);
        defineTask("at=2027-01-04 12:00:05; overlap=" + overlap);

        claimRunAt(5);

        assertRuns(runs);
        assertHistory(null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at=2027-01-04 12:00; description=edited | never | 0#2 pending from 15 | 0 FAILED
            at=2027-01-04 12:00; enabled=false      | never | 0#2 pending from 15 | 0 FAILED
            at=2027-01-04 12:00; scope=node         | never | 0#2 pending from 15 | 0 FAILED
            at=2027-01-04 12:01                     | 60    |                     | 0 FAILED, 0 SKIPPED
            """)
    void onlyNewTimeDiscardsRetryAndFiresAgain(String editedKeys, String nextTime, String runs, String records) {
        defineTask("at=2027-01-04 12:00; max-attempts=2");
        completeRunAt(5, claimRunAt(0), RunOutcome.FAILED);

        defineTask(editedKeys + "; max-attempts=2");

        assertNextTime(nextTime);
        assertRuns(runs);
        assertHistory(records);
    }

    @Test
    void oneOffOnNonWorkdayIsSkippedAndFinished() {
        defineTask("at=2027-01-04 12:00:10; calendar=tuesdays");

        assertThat(claimRunAt(10)).isNull();

        assertHistory("10 SKIPPED");
        assertThat(task.getState()).isEqualTo(TaskState.FINISHED);
    }
}
