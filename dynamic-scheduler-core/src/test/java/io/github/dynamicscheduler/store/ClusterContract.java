package io.github.dynamicscheduler.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.store.model.NodeRecord;
import io.github.dynamicscheduler.store.model.SourceRecord;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The contract for storing node and source records. */
public interface ClusterContract extends StoreUnderTest {

    static NodeRecord createNode(String id, long expiresAt) {
        return new NodeRecord(id, 1, expiresAt, "hash", 2, Set.of("a;b", "任务"), Set.of("yaml"));
    }

    private ClusterStore getClusterStore() {
        return getStore().getClusterStore();
    }

    @Test
    default void storesOneRecordPerNode() {
        getClusterStore().renewNode(createNode("a", 10));
        getClusterStore().renewNode(createNode("b", 19));
        getClusterStore().renewNode(createNode("c", 30));
        getClusterStore().renewNode(createNode("a", 20));

        assertThat(getClusterStore().renewNode(createNode("a", 20)))
                .containsExactlyInAnyOrder(createNode("a", 20), createNode("b", 19), createNode("c", 30));
        getClusterStore().deleteExpiredNodes(20);
        getClusterStore().deleteNode("c");
        assertThat(getClusterStore().findNodes()).containsExactly(createNode("a", 20));
    }

    @Test
    default void updatesSourceRecordAtomically() {
        UnaryOperator<SourceRecord> incrementTaskCount =
                old -> new SourceRecord("sql", 1, 2, old.taskCount() + 1, Samples.SPECIAL_CHARACTERS, List.of("a", ""));
        assertThat(getClusterStore().updateSource("sql", old -> old)).isEqualTo(SourceRecord.createEmpty("sql"));

        Samples.runConcurrently(
                4,
                () -> List.of(
                        getClusterStore().updateSource("sql", incrementTaskCount),
                        getClusterStore().updateSource("sql", incrementTaskCount)));

        assertThat(getClusterStore().findSources())
                .containsExactly(new SourceRecord("sql", 1, 2, 8, Samples.SPECIAL_CHARACTERS, List.of("a", "")));
        getClusterStore().deleteSource("sql");
        assertThat(getClusterStore().findSources()).isEmpty();
    }

    /** The servers of these tests share this machine's clock. */
    @Test
    default void clockIsNeverAheadOfSystemTime() {
        long before = System.currentTimeMillis();
        getTaskStore().pollTasks(Set.of());
        getClusterStore().renewNode(createNode("a", 10));

        assertThat(getStore().getClock().millis()).isBetween(before - 60_000, System.currentTimeMillis() + 1);
    }
}
