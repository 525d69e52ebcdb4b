package io.github.dynamicscheduler.store.codec;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.Overlap;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.store.Samples;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.RunOutput;
import io.github.dynamicscheduler.store.model.SourceBinding;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskExecutionState;
import io.github.dynamicscheduler.store.model.TriggerState;
import io.github.dynamicscheduler.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TaskCodecTest {

    private final Random random = new Random(1);

    @Test
    void roundTripsRandomTasksThroughStorableText() {
        TaskCodec codec = new TaskCodec();
        for (int i = 0; i < 2_000; i++) {
            SourceBinding binding = new SourceBinding(
                    "sql", createDefinition(), Set.of(createText()), pickRandom(null, createText()), true);
            TaskExecutionState state = new TaskExecutionState(
                    pickRandom(null, createText()), createTime(), random.nextBoolean(), createTime(), createTime());
            StoredTask task = new StoredTask(
                    createDefinition(),
                    createTime(),
                    pickRandom(null, binding),
                    createTrigger(),
                    pickRandom(Map.of(), Map.of(createText(), createTrigger())),
                    state);
            String progress = TaskCodec.encodeProgress(task);
            String definition = TaskCodec.encodeDefinition(task);
            String bindingText = TaskCodec.encodeBinding(task);
            String checkpoint = TaskCodec.encodeCheckpoint(task);
            String allText = String.join(",", progress, definition, bindingText, checkpoint);

            assertThat(codec.decodeTask("a", progress, definition, bindingText, checkpoint))
                    .isEqualTo(task);
            assertThat(Text.toStorable(allText, 99_999)).isEqualTo(allText);
        }
    }

    private TaskDefinition createDefinition() {
        Schedule schedule = List.of(
                        Schedule.manual(),
                        Schedule.cron("0 0 9 * * *"),
                        Schedule.fixedRate(Duration.ofMillis(random.nextInt(1, 999_999))),
                        Schedule.once(Instant.ofEpochMilli(random.nextLong(4_000_000_000L) * pickRandom(1_000, 1_001))))
                .get(random.nextInt(4));
        return TaskDefinition.of("a", "job", schedule)
                .withEnabled(random.nextBoolean())
                .withDescription(createText())
                .withParam(pickRandom("a.B", "x;="), pickRandom(null, createText()))
                .withOverlap(pickRandom(null, Overlap.QUEUE))
                .withDefaults(ZoneId.of(pickRandom("UTC", "+05:45")), CronDialect.AUTO);
    }

    private TriggerState createTrigger() {
        PendingRun pendingRun =
                new PendingRun(createTime(), RunTrigger.CATCH_UP, createTime(), 2, 1, createTime(), createTime());
        RunOutput output = new RunOutput(
                pickRandom(null, new TaskRun.Progress(createTime(), createTime())),
                List.of(createText(), createText()));
        Claim claim = new Claim(
                createTime(),
                createText(),
                createTime(),
                pendingRun,
                pickRandom(null, Claim.Signal.MOVED),
                pickRandom(null, output));
        return new TriggerState(
                createTime(),
                createTime(),
                Collections.nCopies(random.nextInt(3), pendingRun),
                Collections.nCopies(random.nextInt(3), claim));
    }

    private String createText() {
        return random.ints(random.nextInt(6), 0, Samples.SPECIAL_CHARACTERS.length())
                .mapToObj(index -> Samples.SPECIAL_CHARACTERS.substring(index, index + 1))
                .collect(joining());
    }

    private long createTime() {
        return pickRandom(random.nextLong(), pickRandom(NEVER, UNSET));
    }

    private <T> T pickRandom(T one, T other) {
        return random.nextBoolean() ? one : other;
    }
}
