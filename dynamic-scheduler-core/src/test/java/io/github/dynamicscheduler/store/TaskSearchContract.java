package io.github.dynamicscheduler.store;

import static io.github.dynamicscheduler.store.Samples.createDueTask;
import static io.github.dynamicscheduler.store.Samples.createManualTask;
import static io.github.dynamicscheduler.store.Samples.withState;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskExecutionState;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskFlag;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The contract for searching tasks. */
public interface TaskSearchContract extends StoreUnderTest {

    @Test
    default void pagesByCodePoint() {
        List<String> ids = List.of("A", "B", "a", "a b", "a_", "ab", "é", "任", "\uFB00", "😀");
        putTasks(ids.stream().map(Samples::createManualTask).toArray(StoredTask[]::new));

        assertThat(getTaskStore().listTasks(TaskFilter.ALL, null, 99))
                .extracting(StoredTask::getId)
                .isEqualTo(ids);
        assertThat(getTaskStore().listTasks(TaskFilter.ALL, "a", 2))
                .extracting(StoredTask::getId)
                .containsExactly("a b", "a_");
        assertThat(getTaskStore().listTasks(TaskFilter.ALL, "\uFB00", 2))
                .extracting(StoredTask::getId)
                .containsExactly("😀");

        getTaskStore().updateTasks(List.of("a b"), (id, task) -> TaskUpdate.of(id, null));
        putTasks(createManualTask("aa"));
        assertThat(getTaskStore().listTasks(TaskFilter.ALL, "a", 2))
                .extracting(StoredTask::getId)
                .containsExactly("a_", "aa");
    }

    @Test
    default void listCountAndForEachMatchFilter() {
        Random random = new Random(1);
        List<StoredTask> allTasks = IntStream.range(100, 220)
                .mapToObj(i -> createRandomTask(pickRandom(random, "a%", "a_", "ab", "B") + i, random))
                .sorted(Comparator.comparing(StoredTask::getId))
                .toList();
        putTasks(allTasks.toArray(StoredTask[]::new));

        for (int i = 0; i < 60; i++) {
            TaskFilter filter = new TaskFilter(
                    pickRandomOrNull(random, "a", "a%", "a_1", "b", ""),
                    pickRandomOrNull(random, "x", "y", "X", "x "),
                    pickRandomOrNull(random, TaskState.values()),
                    pickRandomOrNull(random, "yaml", "sql"),
                    pickRandomOrNull(random, TaskFlag.values()),
                    pickRandomOrNull(random, 5L, 9L),
                    random.nextBoolean());
            List<StoredTask> expected =
                    allTasks.stream().filter(filter::matches).toList();
            List<StoredTask> visited = new ArrayList<>();
            getTaskStore().forEachTask(filter, visited::add);

            assertThat(visited).as("%s", filter).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(getTaskStore().countTasks(filter, 20)).as("%s", filter).isEqualTo(Math.min(20, expected.size()));
            assertThat(getTaskStore().listTasks(filter, "a%150", 5))
                    .as("%s", filter)
                    .isEqualTo(expected.stream()
                            .filter(task -> task.getId().compareTo("a%150") > 0)
                            .limit(5)
                            .toList());
        }
    }

    @Test
    default void dueOrderHoldsWhileTasksAreRescheduledAcrossMinutes() {
        Random random = new Random(2);
        Map<String, Long> dueAt = new HashMap<>();
        Set<String> jobs = Set.of("x", "y");
        for (int step = 0; step < 150; step++) {
            String id = "t" + random.nextInt(25);
            if (random.nextInt(5) == 0) {
                getTaskStore().updateTasks(List.of(id), (_, task) -> TaskUpdate.of(id, null));
                dueAt.remove(id);
            } else {
                dueAt.put(id, random.nextInt(20) * 15_000L + random.nextInt(2));
                putTasks(createDueTask(id, pickRandom(random, "x", "y"), dueAt.get(id)));
            }
            long now = random.nextInt(300_000);
            List<Long> sortedDueTimes = dueAt.values().stream().sorted().toList();

            assertThat(getTaskStore().updateDueTasks(now, jobs, 4, TaskUpdate::of))
                    .map(update -> update.task().getDueTime())
                    .containsExactlyInAnyOrderElementsOf(sortedDueTimes.stream()
                            .filter(time -> time <= now)
                            .limit(4)
                            .toList());
            if (step % 10 == 9) {
                assertThat(getTaskStore().pollTasks(jobs).nextDueTime()).isEqualTo(sortedDueTimes.getFirst());
                assertThat(getTaskStore().findEarliestTasks(jobs, 9))
                        .map(StoredTask::getDueTime)
                        .containsExactlyInAnyOrderElementsOf(
                                sortedDueTimes.stream().limit(9).toList());
            }
        }
    }

    @Test
    default void filterWithInvalidKeyMatchesNothing() {
        putTasks(createManualTask("a"));

        assertThat(getTaskStore().listTasks(new TaskFilter("\0", null, null, null, null, null, false), "\0", 5))
                .isEmpty();
        assertThat(getTaskStore().countTasks(new TaskFilter(null, "\0", null, null, null, null, false), 5))
                .isZero();
        assertThat(getTaskStore().countTasks(TaskFilter.ofSource("\0"), 5)).isZero();
    }

    @Test
    default void forEachVisitsSeveralPagesWhileVisitorWrites() {
        putTasks(IntStream.range(0, 1_100)
                .mapToObj(i -> createManualTask("t" + i))
                .toArray(StoredTask[]::new));
        List<String> visited = new ArrayList<>();

        getTaskStore().forEachTask(TaskFilter.ALL, task -> {
            if (visited.isEmpty()) {
                putTasks(Samples.incrementRevision(task));
            }
            visited.add(task.getId());
        });

        assertThat(visited).hasSize(1_100).doesNotHaveDuplicates();
    }

    private static StoredTask createRandomTask(String id, Random random) {
        TaskDefinition definition = createDueTask(id, pickRandom(random, "x", "y"), 1)
                .definition()
                .withEnabled(random.nextInt(4) > 0)
                .withRunOnStartup(random.nextBoolean())
                .withScope(pickRandomOrNull(random, TaskScope.NODE));
        long finished = pickRandom(random, 3L, UNSET, UNSET);
        long retired = pickRandom(random, 3L, UNSET, UNSET, UNSET);
        StoredTask task = withState(
                Samples.createTask(definition, random.nextInt(12)),
                new TaskExecutionState(null, 1, random.nextBoolean(), finished, retired));
        task = random.nextInt(4) == 0 ? Samples.addClaim(task) : task;
        return random.nextBoolean()
                ? task
                : Samples.bindToSource(
                        task,
                        pickRandom(random, "yaml", "sql"),
                        pickRandomOrNull(random, "bad"),
                        random.nextInt(4) > 0);
    }

    @SafeVarargs
    private static <T> T pickRandom(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @SafeVarargs
    private static <T> T pickRandomOrNull(Random random, T... choices) {
        return random.nextInt(4) == 0 ? pickRandom(random, choices) : null;
    }
}
