package io.github.dynamicscheduler.engine.event;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.RunTrigger;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.RunOutput;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.Timestamps;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link TaskRun} of a record or a claim. It is a Java record so that JSON mappers can serialize it. */
public record RunSnapshot(
        String id,
        String taskId,
        String job,
        RunTrigger trigger,
        Instant scheduledAt,
        Instant lastScheduledAt,
        Instant startedAt,
        Optional<Instant> endedAt,
        Optional<Instant> closesAt,
        String node,
        int attempt,
        RunOutcome outcome,
        Optional<String> reason,
        Optional<String> error,
        List<String> log,
        Optional<TaskRun.Progress> progress)
        implements TaskRun {

    public static TaskRun of(RunRecord record) {
        return new RunSnapshot(
                formatId(record.key(), record.attempt()),
                record.taskId(),
                record.job(),
                record.trigger(),
                Instant.ofEpochMilli(record.scheduledAt()),
                Instant.ofEpochMilli(record.lastScheduledAt()),
                Instant.ofEpochMilli(record.startedAt()),
                Timestamps.toInstant(record.endedAt()),
                Optional.empty(),
                record.node(),
                record.attempt(),
                record.outcome(),
                Optional.ofNullable(record.reason()),
                Optional.ofNullable(record.error()),
                getLog(record.output()),
                getProgress(record.output()));
    }

    /** Returns the runs in progress, newest first. */
    public static List<TaskRun> ofClaims(StoredTask task) {
        return task.getClaims().stream()
                .sorted(Comparator.comparingLong(Claim::claimedAt).reversed())
                .map(claim -> ofClaim(task, claim, claim.claimedAt()))
                .toList();
    }

    static TaskRun ofClaim(StoredTask task, Claim claim, long startedAt) {
        PendingRun run = claim.run();
        Instant scheduledAt = Instant.ofEpochMilli(run.scheduledAt());
        return new RunSnapshot(
                formatId(run.key(), run.attempt()),
                task.getId(),
                task.definition().job(),
                run.trigger(),
                scheduledAt,
                scheduledAt,
                Instant.ofEpochMilli(startedAt),
                Optional.empty(),
                Timestamps.toInstant(run.closesAt()),
                claim.node(),
                run.attempt(),
                RunOutcome.RUNNING,
                Optional.ofNullable(claim.isCancelled() ? claim.signal() : null).map(Claim.Signal::getReason),
                Optional.empty(),
                getLog(claim.output()),
                getProgress(claim.output()));
    }

    public static String formatId(long key, int attempt) {
        return key + "." + attempt;
    }

    private static List<String> getLog(@Nullable RunOutput output) {
        return output == null ? List.of() : output.log();
    }

    private static Optional<TaskRun.Progress> getProgress(@Nullable RunOutput output) {
        return Optional.ofNullable(output).map(RunOutput::progress);
    }
}
