package io.github.dynamicscheduler.store;

import static io.github.dynamicscheduler.store.Samples.NO_CHANGE;
import static io.github.dynamicscheduler.store.Samples.SPECIAL_CHARACTERS;
import static io.github.dynamicscheduler.store.Samples.claimDueTasks;
import static io.github.dynamicscheduler.store.Samples.createDueTask;
import static io.github.dynamicscheduler.store.Samples.createManualTask;
import static io.github.dynamicscheduler.store.Samples.incrementRevision;
import static io.github.dynamicscheduler.store.Samples.runConcurrently;
import static io.github.dynamicscheduler.store.Samples.withState;
import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.store.model.PollResult;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskExecutionState;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

/** The contract for updating and claiming tasks. */
public interface TaskUpdateContract extends StoreUnderTest {

    @Test
    default void createsUpdatesKeepsAndDeletesInOneBatch() {
        putTasks(createManualTask("edited"), createManualTask("kept"), createManualTask("deleted"));

        List<TaskUpdate> updates = getTaskStore()
                .updateTasks(
                        List.of("new", "edited", "kept", "deleted", "absent"),
                        (id, task) -> TaskUpdate.of(
                                id,
                                switch (id) {
                                    case "new", "edited" -> createDueTask(id, "other", 5);
                                    case "kept" -> task;
                                    default -> null;
                                }));

        assertThat(updates).hasSize(5);
        assertThat(getTaskStore().listTasks(TaskFilter.ALL, null, 10))
                .containsExactly(
                        createDueTask("edited", "other", 5),
                        createManualTask("kept"),
                        createDueTask("new", "other", 5));
    }

    @Test
    default void createTasksPassesExistingTasksToMutation() {
        putTasks(createManualTask("old"));
        TaskMutation mutation =
                (id, task) -> TaskUpdate.of(id, task == null ? createManualTask(id) : incrementRevision(task));

        assertThat(getTaskStore().createTasks(List.of("old"), mutation)).hasSize(1);
        assertThat(getTaskStore().createTasks(List.of("new", "old"), mutation)).hasSize(2);
        assertThat(getTaskStore().createTasks(List.of("old"), (id, task) -> TaskUpdate.of(id, incrementRevision(task))))
                .hasSize(1);

        assertThat(getTaskStore().findTask("old").revision()).isEqualTo(4);
        assertThat(getTaskStore().findTask("new")).isEqualTo(createManualTask("new"));
    }

    @Test
    default void storesNothingIfMutationThrows() {
        putTasks(createManualTask("b"), createManualTask("c"));
        TaskMutation mutation = (id, task) -> {
            Assert.state(task == null || !id.equals("c"), "duplicate");
            return new TaskUpdate(
                    id,
                    createDueTask(id, "job", 1),
                    List.of(Samples.createRun(id, id.hashCode(), 1, RunOutcome.MISSED)),
                    null);
        };

        assertThatThrownBy(() -> getTaskStore().createTasks(List.of("a", "b", "c"), mutation))
                .hasMessage("duplicate");
        assertThatThrownBy(() -> getTaskStore().updateTasks(List.of("a", "b", "c"), mutation))
                .hasMessage("duplicate");

        assertThat(getTaskStore().listTasks(TaskFilter.ALL, null, 10))
                .containsExactly(createManualTask("b"), createManualTask("c"));
        assertThat(getStore().getHistoryStore().findRuns(null, null, null, 10)).isEmpty();
    }

    @Test
    default void storesSpecialCharactersAndLongParams() {
        TaskDefinition definition = createManualTask("a")
                .definition()
                .withDescription(SPECIAL_CHARACTERS)
                .withParam("p;=", SPECIAL_CHARACTERS);
        StoredTask small = withState(
                Samples.createTask(definition, 5), TaskExecutionState.EMPTY.withCheckpoint(SPECIAL_CHARACTERS));
        StoredTask large =
                Samples.createTask(createManualTask("b").definition().withParam("p", "\0任".repeat(131_000)), 5);
        putTasks(small, large);

        claimDueTasks(getStore(), 5, 10, "job");

        assertThat(getTaskStore().findTask("a")).isEqualTo(Samples.addClaim(small));
        assertThat(getTaskStore().findTask("b")).isEqualTo(Samples.addClaim(large));
    }

    @Test
    default void storesInvalidTaskWithAnyJobName() {
        TaskDefinition invalid =
                TaskDefinition.fromMap("a", Map.of("job", SPECIAL_CHARACTERS.repeat(20), "cron", "often"));
        StoredTask task = Samples.bindToSource(Samples.createTask(invalid, NEVER), "sql", SPECIAL_CHARACTERS, false);
        putTasks(task);

        assertThat(getTaskStore().findTask("a")).isEqualTo(task);
    }

    @Test
    default void comparesIdsExactly() {
        putTasks(
                createManualTask("foo"),
                createManualTask("FOO"),
                createManualTask("fóo"),
                createManualTask("?"),
                createManualTask("任".repeat(200)));

        assertThat(getTaskStore().countTasks(TaskFilter.ALL, 10)).isEqualTo(5);
        assertThat(getTaskStore().findTask("任".repeat(200))).isNotNull();
        assertThat(Stream.of("foo ", "Foo", "", "a\0", "\uD800", "x".repeat(999))
                        .map(getTaskStore()::findTask))
                .containsOnlyNulls();
    }

    @Test
    default void updateUnlockedTasksPassesNullForAbsentTask() {
        putTasks(createManualTask("a"));

        assertThat(getTaskStore().updateUnlockedTasks(List.of("a", "b"), NO_CHANGE))
                .containsExactlyInAnyOrder(TaskUpdate.of("a", createManualTask("a")), TaskUpdate.of("b", null));
    }

    @Test
    default void claimsOnlyDueTasksOfGivenJobsEarliestFirst() {
        putTasks(
                createDueTask("a", "x", 30),
                createDueTask("b", "y", 10),
                createDueTask("c", "x", 20),
                createDueTask("d", "z", 1),
                createDueTask("e", "y", 41),
                createManualTask("f"));

        assertThat(getTaskStore().pollTasks(Set.of("x", "y", "job")).nextDueTime())
                .isEqualTo(10);
        assertThat(getTaskStore().findEarliestTasks(Set.of("x", "y"), 3))
                .map(StoredTask::getId)
                .containsExactlyInAnyOrder("a", "b", "c");
        assertThat(claimDueTasks(getStore(), 40, 2, "x", "y", "job")).containsExactlyInAnyOrder("b", "c");
        assertThat(claimDueTasks(getStore(), 40, 9, "x", "y", "job")).containsExactly("a");
        assertThat(claimDueTasks(getStore(), 40, 9, "y")).isEmpty();
        assertThat(claimDueTasks(getStore(), 40, 9)).isEmpty();
        assertThat(claimDueTasks(getStore(), 41, 9, "y")).containsExactly("e");
        assertThat(getTaskStore().pollTasks(Set.of("x", "y")).nextDueTime()).isEqualTo(NEVER);
    }

    @Test
    default void pollReturnsWatchedTasksOfAllJobs() {
        StoredTask nodeScoped =
                Samples.createTask(createManualTask("a").definition().withScope(TaskScope.NODE), NEVER);
        StoredTask replaceable = Samples.addClaim(
                Samples.createTask(createManualTask("b").definition().withOverlap(Overlap.REPLACE), 5));
        assertThat(getTaskStore().pollTasks(Set.of())).isEqualTo(new PollResult(NEVER, List.of()));

        putTasks(nodeScoped, replaceable, Samples.addClaim(createDueTask("c", "job", 1)), createDueTask("d", "x", 8));

        assertThat(getTaskStore().pollTasks(Set.of("x")).watchedTasks())
                .containsExactlyInAnyOrder(nodeScoped, replaceable);
        assertThat(getTaskStore().pollTasks(Set.of("x")).nextDueTime()).isEqualTo(8);
    }

    @Test
    default void concurrentNodesClaimEachTaskOnce() {
        putTasks(IntStream.range(0, 600)
                .mapToObj(i -> createDueTask("t" + i, "job" + i % 3, i % 7))
                .toArray(StoredTask[]::new));

        List<List<String>> claimed = runConcurrently(
                3,
                () -> Stream.generate(() -> claimDueTasks(getStore(), 9, 40, "job0", "job1", "job2"))
                        .takeWhile(ids -> !ids.isEmpty())
                        .flatMap(List::stream)
                        .toList());

        assertThat(claimed.stream().flatMap(List::stream)).hasSize(600).doesNotHaveDuplicates();
    }

    @Test
    default void concurrentCallersLoseNoUpdate() {
        TaskMutation mutation =
                (id, task) -> TaskUpdate.of(id, task == null ? createManualTask(id) : incrementRevision(task));

        runConcurrently(
                4,
                () -> List.of(
                        getTaskStore().createTasks(List.of("a"), mutation),
                        getTaskStore().createTasks(List.of("c", "b"), mutation),
                        getTaskStore().updateTasks(List.of("d", "c", "b", "a"), mutation)));

        assertThat(getTaskStore().listTasks(TaskFilter.ALL, null, 9))
                .extracting(StoredTask::revision)
                .containsExactly(8L, 8L, 8L, 4L);
    }

    @Test
    default void runExclusivelySerializesCallersOfOneTask() {
        putTasks(createManualTask("a"));

        runConcurrently(
                4,
                () -> getTaskStore().runExclusively("a", () -> {
                    StoredTask current = getTaskStore().findTask("a");
                    return getTaskStore()
                            .updateTasks(List.of("a"), (id, task) -> TaskUpdate.of(id, incrementRevision(current)));
                }));

        assertThat(getTaskStore().findTask("a").revision()).isEqualTo(5);
    }

    @Test
    default void purgesOnlyTasksUnusedSinceBeforeCutoff() {
        putTasks(IntStream.range(0, 510)
                .mapToObj(i ->
                        withState(createDueTask("finished" + i, "job", 1), TaskExecutionState.EMPTY.withFinishedAt(9)))
                .toArray(StoredTask[]::new));
        putTasks(
                withState(createManualTask("retired"), TaskExecutionState.EMPTY.withRetiredAt(9)),
                withState(createManualTask("recent"), TaskExecutionState.EMPTY.withRetiredAt(10)),
                Samples.addClaim(
                        withState(createDueTask("running", "job", 1), TaskExecutionState.EMPTY.withRetiredAt(1))),
                createManualTask("used"));

        getTaskStore().purgeTasks(10);

        assertThat(getTaskStore().listTasks(new TaskFilter(null, null, null, null, null, null, true), null, 9))
                .extracting(StoredTask::getId)
                .containsExactly("recent", "running", "used");
    }

    @Test
    default void completesCallsAndPreservesPendingInterrupt() {
        Thread.currentThread().interrupt();
        putTasks(createManualTask("a"), createManualTask("b"));
        StoredTask found =
                getTaskStore().runExclusively("a", () -> getTaskStore().findTask("a"));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(found).isEqualTo(createManualTask("a"));
    }
}
