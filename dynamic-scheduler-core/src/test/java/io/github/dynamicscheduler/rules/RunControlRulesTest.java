package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskConflictException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.SourceBinding;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunControlRulesTest extends RuleFixture {

    private static final long RUN_KEY = 1_000;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void runNowRequestsManualRunAndKeepsNextTime(boolean enabled) {
        defineTask("cron=0 * * * * *; enabled=" + enabled);
        setTime(5);

        applyUpdate(RunControlRules.runNow(task, RUN_KEY, createContext()));

        assertThat(claimRunAt(5).run()).isEqualTo(new PendingRun(RUN_KEY, RunTrigger.MANUAL, now, 1, 0, now, NEVER));
        assertNextTime("60");
    }

    @Test
    void runNowRejectsInvalidTask() {
        TaskDefinition definition = parseDefinition("cron=invalid");
        SourceBinding binding = new SourceBinding("table", definition, Set.of(), "invalid cron", false);
        applyUpdate(
                DefinitionRules.defineTask(null, new EffectiveDefinition(definition, binding), UNSET, createContext()));

        assertThatThrownBy(() -> RunControlRules.runNow(task, RUN_KEY, createContext()))
                .isInstanceOf(TaskConflictException.class)
                .hasMessageContaining("invalid cron");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run-on-startup=true; cron=0 * * * * *                | 0 pending
            run-on-startup=false; cron=0 * * * * *               |
            run-on-startup=true; cron=0 * * * * *; enabled=false |
            run-on-startup=true; fixed-rate=1h                   |
            run-on-startup=true; fixed-rate=1h; misfire=skip     | 0 pending
            run-on-startup=true; fixed-rate=1h; max-lateness=1s  | 0 pending
            """)
    void startupRunIsRequestedUnlessDueRunIsCertain(String keys, String runs) {
        defineTask(keys);

        applyUpdate(RunControlRules.runOnStartup(task, createContext()));

        assertRuns(runs);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 |
            1 | 5 pending
            """)
    void startupRunIsOmittedIfTaskRanSinceNodeStarted(long nodeStartTime, String runs) {
        defineTask("fixed-rate=1h; run-on-startup=true");
        completeRunAt(5, claimRunAt(0), RunOutcome.SUCCEEDED);
        startedAt = toMillis(nodeStartTime);

        applyUpdate(RunControlRules.runOnStartup(task, createContext()));

        assertRuns(runs);
    }

    @Test
    void cancelSignalsClaimsAndDiscardsPendingRuns() {
        defineTask("fixed-rate=10s; overlap=queue");
        claimRunAt(0);
        claimRunAt(10);

        applyUpdate(RunControlRules.cancelRuns(task, createContext()));

        assertRuns("0 claimed CANCELLED");
        assertHistory("10 CANCELLED");
        assertNextTime("20");
    }

    @ParameterizedTest
    @ValueSource(longs = {5, 30, 200})
    void closeWindowAtMovesEndOfOpenWindow(long end) {
        defineTask("fixed-rate=1h; window=1m");
        claimRunAt(0);
        setTime(10);

        applyUpdate(RunControlRules.closeWindowAt(task, toMillis(end), createContext()));

        assertRuns("0 claimed MOVED until " + end);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fixed-rate=1h", "fixed-rate=1h; window=10s"})
    void closeWindowAtRejectsTaskWithoutOpenWindow(String keys) {
        defineTask(keys);
        claimRunAt(0);
        setTime(10);

        assertThatThrownBy(() -> RunControlRules.closeWindowAt(task, toMillis(30), createContext()))
                .isInstanceOf(TaskConflictException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | 10 | 0 claimed CANCELLED until 60, 0 pending from 10 until 60
            true  | 60 | 0 claimed CANCELLED until 60
            false | 10 | 0 claimed until 60
            """)
    void cancelledWindowReopensForRemainingTime(boolean cancelled, long time, String runs) {
        defineTask("fixed-rate=1h; window=1m");
        claimRunAt(0);
        if (cancelled) {
            applyUpdate(RunControlRules.cancelRuns(task, createContext()));
        }
        setTime(time);

        applyUpdate(RunControlRules.reopenWindow(task, createContext()));

        assertRuns(runs);
    }
}
