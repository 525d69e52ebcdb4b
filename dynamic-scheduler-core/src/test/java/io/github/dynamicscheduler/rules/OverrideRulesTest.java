package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverrideRulesTest extends RuleFixture {

    private static final DefinitionChecker CHECKER = new DefinitionChecker() {
        @Override
        public TaskDefinition resolve(TaskDefinition definition) {
            return definition;
        }

        @Override
        public void check(TaskDefinition definition) {
            definition.validate();
        }
    };

    private final List<InvalidTaskException> rejections = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeout=1m; backoff=1s | timeout=5m; backoff=1s | timeout=1m; backoff=2s | timeout=5m; backoff=2s | [timeout]
            timeout=1m             | timeout=5m             | timeout=2m             | timeout=2m             | []
            timeout=1m             | timeout=1m             | timeout=2m             | timeout=2m             | []
            params.a=1; params.b=1 | params.a=9; params.b=1 | params.a=1; params.b=2 | params.a=9; params.b=2 | [params.a]
            fixed-rate=1m          | fixed-delay=1m         | fixed-rate=1m          | fixed-delay=1m         | [fixed-delay]
            fixed-rate=1m          | fixed-delay=1m         | fixed-rate=2m          | fixed-rate=2m          | []
            enabled=false          | enabled=true           | enabled=false          | enabled=true           | [enabled]
            """)
    void overridePersistsUntilSourceChangesItsKey(
            String sourceKeys, String editedKeys, String updatedSourceKeys, String effectiveKeys, String overrides) {
        syncTask(sourceKeys);
        editTask(editedKeys, false);

        syncTask(updatedSourceKeys);

        assertDefinition(effectiveKeys, overrides);
    }

    @Test
    void editBackToSourceValueRemovesOverride() {
        syncTask("timeout=1m");
        editTask("timeout=5m", false);

        editTask("timeout=1m", false);

        assertDefinition("timeout=1m", "[]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enabled=true  | true  | enabled=false | [enabled]
            enabled=false | true  | enabled=false | [enabled]
            enabled=false | false | enabled=true  | []
            """)
    void pausePersistsWhenSourceEnablesTask(String sourceKeys, boolean pause, String effectiveKeys, String overrides) {
        syncTask(sourceKeys);
        editTask("enabled=false", pause);

        syncTask("enabled=false");
        syncTask("enabled=true");

        assertDefinition(effectiveKeys, overrides);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=1m                | fixed-rate=60                | fixed-rate=1m
            fixed-rate=1m                | fixed-rate=60; enabled=false | fixed-rate=1m; enabled=false
            fixed-rate=1m; enabled=false | fixed-rate=60                | fixed-rate=1m; enabled=false
            """)
    void invalidSourceDefinitionKeepsLastValidOneAndCanOnlyDisableIt(
            String validKeys, String invalidKeys, String effectiveKeys) {
        syncTask(validKeys);

        syncTask(invalidKeys);

        assertDefinition(effectiveKeys, "[]");
        assertThat(task.isInvalid()).isFalse();
        assertThat(rejections)
                .map(InvalidTaskException::getMessage)
                .containsExactly(task.binding().problem());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=1m                | false
            fixed-rate=60; enabled=false | true
            """)
    void editFixesInvalidTaskUnlessItOnlyPauses(String editedKeys, boolean invalid) {
        syncTask("fixed-rate=60");
        assertThat(task.isInvalid()).isTrue();

        editTask(editedKeys, false);

        assertThat(task.isInvalid()).isEqualTo(invalid);
        assertThat(task.binding().problem() != null).isEqualTo(invalid);
    }

    @Test
    void invalidEditIsRejected() {
        syncTask("fixed-rate=1m");

        assertThatThrownBy(() -> editTask("fixed-rate=60", false)).isInstanceOf(InvalidTaskException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-rate=1m | false
            fixed-rate=60 | true
            """)
    void resetRestoresSourceDefinition(String sourceKeys, boolean invalid) {
        syncTask(sourceKeys);
        editTask("fixed-delay=5m; timeout=1m", false);

        applyDefinition(OverrideRules.resetOverrides(task, CHECKER));

        assertDefinition(sourceKeys, "[]");
        assertThat(task.isInvalid()).isEqualTo(invalid);
    }

    private void syncTask(String keys) {
        applyDefinition(
                OverrideRules.applySourceDefinition(task, "table", parseDefinition(keys), CHECKER, rejections::add));
    }

    private void editTask(String keys, boolean pause) {
        applyDefinition(OverrideRules.applyEdit(task, parseDefinition(keys), pause, CHECKER));
    }

    private void applyDefinition(EffectiveDefinition effective) {
        applyUpdate(DefinitionRules.defineTask(task, effective, UNSET, createContext()));
    }

    private void assertDefinition(String expectedKeys, String expectedOverrides) {
        assertThat(task.definition()).isEqualTo(parseDefinition(expectedKeys));
        assertThat(new TreeSet<>(task.binding().overrides())).hasToString(expectedOverrides);
    }
}
