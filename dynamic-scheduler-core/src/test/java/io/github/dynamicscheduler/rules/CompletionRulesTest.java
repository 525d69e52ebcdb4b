package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.RunOutput;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionRulesTest extends RuleFixture {

    private static final RunOutput OUTPUT = new RunOutput(null, List.of("line"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=1m                             | SUCCEEDED | 60    |                     | false
            fixed-rate=1m                             | FAILED    | 60    |                     | true
            fixed-rate=1m; max-attempts=2             | FAILED    | 60    | 0#2 pending from 15 | true
            fixed-rate=1m; max-attempts=2             | TIMED_OUT | 60    | 0#2 pending from 15 | true
            fixed-rate=1m; max-attempts=2             | CANCELLED | 60    |                     | false
            fixed-rate=1m; max-attempts=2; window=15s | FAILED    | 60    |                     | true
            fixed-delay=1m                            | SUCCEEDED | 65    |                     | false
            fixed-delay=1m; max-attempts=2            | FAILED    | never | 0#2 pending from 15 | true
            """)
    void completionRecordsRunAndSchedulesNextAttempt(
            String keys, RunOutcome outcome, String nextTime, String runs, boolean failing) {
        defineTask(keys);

        completeRunAt(5, claimRunAt(0), outcome);

        assertNextTime(nextTime);
        assertRuns(runs);
        assertHistory("0 " + outcome);
        assertThat(task.executionState().failing()).isEqualTo(failing);
        assertThat(task.executionState().lastSuccess()).isEqualTo(outcome == RunOutcome.SUCCEEDED ? START : UNSET);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skip  | 10 | 10 | 0 SUCCEEDED
            skip  | 25 | 30 | 10-20 SKIPPED, 0 SUCCEEDED
            queue | 25 | 10 | 0 SUCCEEDED
            """)
    void completionSkipsFireTimesThatOverlappedRun(String overlap, long endTime, String nextTime, String records) {
        defineTask("fixed-rate=10s; overlap=" + overlap);

        completeRunAt(endTime, claimRunAt(0), RunOutcome.SUCCEEDED);

        assertNextTime(nextTime);
        assertHistory(records);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster | a
            cluster | b
            node    | a
            node    | b
            """)
    void writesOfRecoveredClaimAreFenced(String scope, String nextOwner) {
        defineTask("fixed-rate=10s; scope=" + scope);
        Claim staleClaim = claimRunAt(0);
        applyUpdate(CompletionRules.recoverClaims(task, Set.of("a"), now, createContext()));
        node = nextOwner;
        assertThat(claimRunAt(1)).isNotNull();
        node = "a";
        setTime(25);
        RunCompletion completion = createCompletion(staleClaim, RunOutcome.SUCCEEDED, NEVER, "stale");

        assertUnchanged(CompletionRules.completeRun(task, staleClaim, completion, createContext()));
        assertUnchanged(CompletionRules.saveOutput(task, staleClaim, OUTPUT, "stale", createContext()));
        assertUnchanged(CompletionRules.releaseClaim(task, staleClaim, createContext()));
    }

    @Test
    void repeatedCompletionIsFenced() {
        defineTask("fixed-rate=1m");
        Claim claim = claimRunAt(0);
        completeRunAt(5, claim, RunOutcome.SUCCEEDED);

        completeRunAt(6, claim, RunOutcome.SUCCEEDED);

        assertHistory("0 SUCCEEDED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            none     | 0#2 pending from 10 | final
            cancel   |                     | final
            pause    | 0#2 pending from 10 | final
            recreate |                     |
            """)
    void concurrentEditDecidesRetryAndCheckpoint(String edit, String runs, String checkpoint) {
        Claim claim = claimRunAndApplyEdit(edit);

        applyUpdate(CompletionRules.completeRun(
                task, claim, createCompletion(claim, RunOutcome.FAILED, NEVER, "final"), createContext()));

        assertRuns(runs);
        assertHistory("0 FAILED");
        assertThat(task.executionState().checkpoint()).isEqualTo(checkpoint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            none     | 0 pending |
            cancel   |           | 0 CANCELLED
            pause    |           | 0 SKIPPED
            recreate |           | 0 SKIPPED
            """)
    void releasedRunIsPendingUnlessEditMadeItObsolete(String edit, String runs, String records) {
        Claim claim = claimRunAndApplyEdit(edit);

        applyUpdate(CompletionRules.releaseClaim(task, claim, createContext()));

        assertRuns(runs);
        assertHistory(records);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            none     | partial
            recreate |
            """)
    void saveOutputStoresCheckpointUnlessTaskWasRecreated(String edit, String checkpoint) {
        Claim claim = claimRunAndApplyEdit(edit);

        applyUpdate(CompletionRules.saveOutput(task, claim, OUTPUT, "partial", createContext()));

        assertThat(task.getClaims()).map(Claim::output).containsExactly(OUTPUT);
        assertThat(task.executionState().checkpoint()).isEqualTo(checkpoint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            on-crash=rerun | a | 0  | 0#2 pending from 30          | 0 LOST
            on-crash=skip  | a | 0  |                              | 0 LOST
            window=1m      | a | 0  | 0#2 pending from 30 until 60 | 0 LOST
            window=30s     | a | 0  |                              | 0 LOST
            on-crash=rerun | b | 0  | 0 claimed                    |
            on-crash=rerun | a | -1 | 0 claimed                    |
            """)
    void recoveryReleasesOnlyEarlierClaimsOfDeadNodes(
            String keys, String deadNode, long claimedBy, String runs, String records) {
        defineTask("fixed-rate=1h; " + keys);
        claimRunAt(0);
        node = "c";
        setTime(30);

        applyUpdate(CompletionRules.recoverClaims(task, Set.of(deadNode), toMillis(claimedBy), createContext()));

        assertRuns(runs);
        assertHistory(records);
    }

    private Claim claimRunAndApplyEdit(String edit) {
        String keys = "fixed-rate=1h; max-attempts=2";
        defineTask(keys);
        Claim claim = claimRunAt(0);
        switch (edit) {
            case "cancel" -> applyUpdate(RunControlRules.cancelRuns(task, createContext()));
            case "pause" -> defineTask(keys + "; enabled=false");
            case "recreate" -> {
                applyUpdate(DefinitionRules.retireTask(task, true, createContext()));
                defineTask(keys);
            }
            default -> assertThat(edit).isEqualTo("none");
        }
        return claim;
    }
}
