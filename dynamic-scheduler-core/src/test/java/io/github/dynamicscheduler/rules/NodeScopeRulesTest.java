package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.model.Claim;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeScopeRulesTest extends RuleFixture {

    private static final long RUN_KEY = 1_000;

    @Test
    void eachNodeClaimsFromItsOwnTrigger() {
        defineTask("fixed-rate=10s; scope=node");
        assertThat(NodeScopeRules.getDueTime(task, "a")).isEqualTo(IMMEDIATELY);

        claimRunOn("a", 0);
        claimRunOn("b", 3);

        assertNodeRuns("{a=0 claimed, b=3 claimed}");
        assertThat(NodeScopeRules.getDueTime(task, "a")).isEqualTo(toMillis(10));
        assertThat(NodeScopeRules.getDueTime(task, "b")).isEqualTo(toMillis(13));
        assertThat(task.sharedTrigger().isExhausted()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at=2027-01-04 12:00            | 0  | 59  | true
            at=2027-01-04 12:00            | 0  | 60  | false
            at=2027-01-04 12:00            | 1  | 5   | false
            at=2027-01-04 12:00; window=2m | 90 | 119 | true
            at=2027-01-04 12:00; window=2m | 90 | 120 | false
            """)
    void firedOneOffRunsOnlyOnNodesThatWereLiveAtItsTime(
            String keys, long nodeStartTime, long pollTime, boolean claimed) {
        defineTask(keys + "; scope=node");
        claimRunOn("a", 0);
        startedAt = toMillis(nodeStartTime);

        assertThat(claimRunOn("b", pollTime) != null).isEqualTo(claimed);
        assertHistory(null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a | a
            b | b
            c | a
            """)
    void runNowRequestsRunOnEachNodeAndAssignsKeyToOne(String caller, String nodeWithKey) {
        defineTask("cron=0 * * * * *; scope=node");
        claimRunOn("a", 0);
        claimRunOn("b", 0);
        node = caller;

        applyUpdate(RunControlRules.runNow(task, RUN_KEY, createContext()));

        assertNodeRuns("{a=0 pending, b=0 pending}");
        assertThat(task.nodeTriggers().keySet())
                .filteredOn(id ->
                        task.nodeTriggers().get(id).pendingRuns().getFirst().key() == RUN_KEY)
                .containsExactly(nodeWithKey);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0  | {b=0 claimed, 10 pending}                          | 0 LOST, 10 SKIPPED
            -1 | {a=0 claimed, 10 pending, b=0 claimed, 10 pending} |
            """)
    void recoveryRemovesTriggerOfDeadNodeWithoutRerun(long claimedBy, String nodeRuns, String records) {
        defineTask("fixed-rate=10s; overlap=queue; scope=node");
        for (long time : List.of(0L, 10L)) {
            claimRunOn("a", time);
            claimRunOn("b", time);
        }

        applyUpdate(CompletionRules.recoverClaims(task, Set.of("a"), toMillis(claimedBy), createContext()));

        assertNodeRuns(nodeRuns);
        assertHistory(records);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster | node
            node    | cluster
            """)
    void scopeChangeStartsNoConcurrentRunOnSameNode(String scope, String editedScope) {
        defineTask("fixed-rate=1h; scope=" + scope);
        Claim claim = claimRunAt(0);
        setTime(1);
        defineTask("fixed-rate=1h; scope=" + editedScope);

        assertThat(claimRunAt(2)).isNull();
        completeRunAt(3, claim, RunOutcome.SUCCEEDED);

        assertThat(claimRunAt(3)).isNotNull();
    }

    private Claim claimRunOn(String nodeId, long time) {
        node = nodeId;
        return claimRunAt(time);
    }

    private void assertNodeRuns(String expected) {
        Map<String, String> runsByNode = new TreeMap<>();
        task.nodeTriggers().forEach((id, trigger) -> runsByNode.put(id, formatRuns(trigger)));
        assertThat(runsByNode).hasToString(expected);
    }
}
