package io.github.dynamicscheduler.store.codec;

import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.RunOutput;
import io.github.dynamicscheduler.store.model.SourceBinding;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskExecutionState;
import io.github.dynamicscheduler.store.model.TriggerState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Encodes a task as four texts (progress, definition, source binding, checkpoint) and decodes them. Thread-safe. */
public final class TaskCodec {

    private final DefinitionCodec definitionCodec = new DefinitionCodec();

    /** Encodes the fields that change on every run. */
    public static String encodeProgress(StoredTask task) {
        TaskExecutionState state = task.executionState();
        FieldWriter fields = new FieldWriter()
                .writeLong(task.revision())
                .writeLong(state.lastSuccess())
                .writeBoolean(state.failing())
                .writeLong(state.finishedAt())
                .writeLong(state.retiredAt());
        writeTrigger(fields, task.sharedTrigger());
        return fields.writeList(
                        task.nodeTriggers().entrySet(),
                        (out, entry) -> writeTrigger(out.writeText(entry.getKey()), entry.getValue()))
                .toString();
    }

    public static String encodeDefinition(StoredTask task) {
        return DefinitionCodec.encode(task.definition());
    }

    public static @Nullable String encodeBinding(StoredTask task) {
        SourceBinding binding = task.binding();
        if (binding == null) {
            return null;
        }
        return new FieldWriter()
                .writeText(binding.source())
                .writeBoolean(binding.valid())
                .writeText(binding.problem())
                .writeList(binding.overrides(), FieldWriter::writeText)
                .writeText(
                        binding.sourceDefinition().equals(task.definition())
                                ? null
                                : DefinitionCodec.encode(binding.sourceDefinition()))
                .toString();
    }

    public static @Nullable String encodeCheckpoint(StoredTask task) {
        String checkpoint = task.executionState().checkpoint();
        return checkpoint == null
                ? null
                : new FieldWriter().writeText(checkpoint).toString();
    }

    public static @Nullable String encodeOutput(@Nullable RunOutput output) {
        return output == null ? null : writeOutput(new FieldWriter(), output).toString();
    }

    /** Throws a runtime exception if {@code text} is malformed. */
    public static @Nullable RunOutput decodeOutput(@Nullable String text) {
        return text == null ? null : readOutput(new FieldReader(text));
    }

    /** Throws a runtime exception if any of the texts is malformed. */
    public StoredTask decodeTask(
            String id,
            String progress,
            String definitionText,
            @Nullable String bindingText,
            @Nullable String checkpoint) {
        SourceBinding binding = null;
        TaskDefinition definition;
        if (bindingText == null) {
            definition = definitionCodec.decode(id, definitionText, true);
        } else {
            FieldReader fields = new FieldReader(bindingText);
            String source = fields.readText();
            boolean valid = fields.readBoolean();
            String problem = fields.readNullableText();
            Set<String> overrides = Set.copyOf(fields.readList(FieldReader::readText));
            String sourceDefinitionText = fields.readNullableText();
            definition = definitionCodec.decode(id, definitionText, valid);
            binding = new SourceBinding(
                    source,
                    sourceDefinitionText == null ? definition : definitionCodec.decode(id, sourceDefinitionText, false),
                    overrides,
                    problem,
                    valid);
        }
        FieldReader fields = new FieldReader(progress);
        long revision = fields.readLong();
        String decodedCheckpoint = checkpoint == null ? null : new FieldReader(checkpoint).readText();
        TaskExecutionState state = new TaskExecutionState(
                decodedCheckpoint, fields.readLong(), fields.readBoolean(), fields.readLong(), fields.readLong());
        return new StoredTask(definition, revision, binding, readTrigger(fields), readNodeTriggers(fields), state);
    }

    private static void writeTrigger(FieldWriter fields, TriggerState trigger) {
        fields.writeLong(trigger.nextTime())
                .writeLong(trigger.lastTime())
                .writeList(trigger.pendingRuns(), TaskCodec::writePendingRun)
                .writeList(trigger.claims(), TaskCodec::writeClaim);
    }

    private static TriggerState readTrigger(FieldReader fields) {
        return new TriggerState(
                fields.readLong(),
                fields.readLong(),
                fields.readList(TaskCodec::readPendingRun),
                fields.readList(TaskCodec::readClaim));
    }

    private static Map<String, TriggerState> readNodeTriggers(FieldReader fields) {
        List<Map.Entry<String, TriggerState>> triggers =
                fields.readList(in -> Map.entry(in.readText(), readTrigger(in)));
        return triggers.isEmpty()
                ? Map.of()
                : triggers.stream().collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static void writePendingRun(FieldWriter fields, PendingRun run) {
        fields.writeLong(run.key())
                .writeEnum(run.trigger())
                .writeLong(run.scheduledAt())
                .writeLong(run.attempt())
                .writeLong(run.crashCount())
                .writeLong(run.notBefore())
                .writeLong(run.closesAt());
    }

    private static PendingRun readPendingRun(FieldReader fields) {
        return new PendingRun(
                fields.readLong(),
                RunTrigger.valueOf(fields.readText()),
                fields.readLong(),
                fields.readInt(),
                fields.readInt(),
                fields.readLong(),
                fields.readLong());
    }

    private static void writeClaim(FieldWriter fields, Claim claim) {
        fields.writeEnum(claim.signal())
                .writeLong(claim.id())
                .writeText(claim.node())
                .writeLong(claim.claimedAt());
        writePendingRun(fields, claim.run());
        RunOutput output = claim.output();
        fields.writeBoolean(output != null);
        if (output != null) {
            writeOutput(fields, output);
        }
    }

    private static Claim readClaim(FieldReader fields) {
        String signal = fields.readNullableText();
        return new Claim(
                fields.readLong(),
                fields.readText(),
                fields.readLong(),
                readPendingRun(fields),
                signal == null ? null : Claim.Signal.valueOf(signal),
                fields.readBoolean() ? readOutput(fields) : null);
    }

    private static FieldWriter writeOutput(FieldWriter fields, RunOutput output) {
        TaskRun.Progress progress = output.progress();
        fields.writeBoolean(progress != null);
        if (progress != null) {
            fields.writeLong(progress.done()).writeLong(progress.total());
        }
        return fields.writeList(output.log(), FieldWriter::writeText);
    }

    private static RunOutput readOutput(FieldReader fields) {
        return new RunOutput(
                fields.readBoolean() ? new TaskRun.Progress(fields.readLong(), fields.readLong()) : null,
                fields.readList(FieldReader::readText));
    }
}
