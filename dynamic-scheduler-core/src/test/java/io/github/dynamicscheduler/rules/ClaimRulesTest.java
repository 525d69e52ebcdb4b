package io.github.dynamicscheduler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.model.Claim;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimRulesTest extends RuleFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cron=*/10 * * * * *                        | 9    | 10    |                    |
            cron=*/10 * * * * *                        | 10   | 20    | 10 claimed         |
            cron=*/10 * * * * *; enabled=false         | 10   | 10    |                    |
            fixed-rate=10s                             | 3    | 10    | 0 claimed          |
            fixed-rate=10s; end-at=2027-01-04 12:00:09 | 0    | never | 0 claimed          |
            fixed-rate=1h; window=20s                  | 5    | 3600  | 0 claimed until 20 |
            fixed-delay=10s                            | 0    | never | 0 claimed          |
            at=2027-01-04 12:00:10                     | 10   | never | 10 claimed         |
            cron=-                                     | 10   | never |                    |
            cron=0 0 13 * * *; calendar=tuesdays       | 3600 | 90000 |                    |
            cron=*/10 * * * * *; calendar=throwing     | 10   | 20    |                    | 10 MISSED
            cron=*/10 * * * * *; calendar=unknown      | 10   | 20    |                    | 10 MISSED
            """)
    void claimsDueFireTimeAndAdvancesTrigger(String keys, long time, String nextTime, String runs, String records) {
        defineTask(keys);

        Claim claim = claimRunAt(time);

        assertNextTime(nextTime);
        assertRuns(runs);
        assertHistory(records);
        assertThat(task.getClaims())
                .isEqualTo(Stream.ofNullable(claim).toList())
                .allMatch(stored -> stored.node().equals("a") && stored.claimedAt() == now)
                .hasSize(capacity.reservedCount);
    }

    @Test
    void taskStaysDueWithoutCapacity() {
        defineTask("fixed-rate=10s");
        capacity.available = false;

        assertUnchanged(ClaimRules.claimSharedRun(task, createContext(), capacity));
    }

    @Test
    void completedRunWhoseOutcomeIsNotStoredCausesNoOverlap() {
        defineTask("fixed-rate=10s");
        claimRunAt(0);
        capacity.runsCompleted = true;
        setTime(10);

        assertUnchanged(ClaimRules.claimSharedRun(task, createContext(), capacity));
    }

    @Test
    void jitterDelaysClaimAndKeepsScheduledTime() {
        defineTask("cron=0 * * * * *; jitter=30s");
        long dueTime = task.getDueTime();
        assertThat(dueTime).isStrictlyBetween(toMillis(60), toMillis(90));

        now = dueTime - 1;
        assertUnchanged(ClaimRules.claimSharedRun(task, createContext(), capacity));
        now = dueTime;
        applyUpdate(ClaimRules.claimSharedRun(task, createContext(), capacity));

        assertRuns("60 claimed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14 | 0#2 pending from 15
            15 | 0#2 claimed
            """)
    void retryIsClaimedAfterBackoff(long time, String runs) {
        defineTask("fixed-rate=1h; max-attempts=2; backoff=10s");
        completeRunAt(5, claimRunAt(0), RunOutcome.FAILED);

        claimRunAt(time);

        assertRuns(runs);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replace | a | 10
            replace | b | never
            skip    | a | never
            """)
    void onlyOwnerOfReplaceableRunHasLocalDueTime(String overlap, String nodeId, String expected) {
        defineTask("fixed-rate=10s; overlap=" + overlap);
        claimRunAt(0);

        assertThat(formatTime(ClaimRules.getLocalDueTime(task, nodeId))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=1m                              | 60
            fixed-rate=1m; max-attempts=2; backoff=10s | 15
            fixed-rate=1m; max-attempts=2; backoff=2m  | 60
            at=2027-01-04 12:00                        | never
            """)
    void nextRunTimeIsEarlierOfFireTimeAndRetry(String keys, String expected) {
        defineTask(keys);
        completeRunAt(5, claimRunAt(0), RunOutcome.FAILED);

        long nextRunTime = ClaimRules.getNextRunTime(task, new FireTimes(task.definition(), CALENDARS), now);

        assertThat(formatTime(nextRunTime)).isEqualTo(expected);
    }
}
