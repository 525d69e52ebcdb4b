package io.github.dynamicscheduler.rules;

import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static io.github.dynamicscheduler.store.model.Timestamps.UNSET;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskScope;
import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.store.model.PendingRun;
import io.github.dynamicscheduler.store.model.RunRecord;
import io.github.dynamicscheduler.store.model.StoredTask;
import io.github.dynamicscheduler.store.model.TaskUpdate;
import io.github.dynamicscheduler.store.model.TriggerState;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Applies rules to one task, with no store and no thread. Times in arguments and in expected values are seconds from
 * {@link #START}. An empty cell of a table, which is null, means none.
 */
abstract class RuleFixture {

    /** A Monday. */
    static final long START = Instant.parse("2027-01-04T12:00:00Z").toEpochMilli();

    static final Map<String, WorkCalendar> CALENDARS = Map.of(
            "tuesdays", day -> day.getDayOfWeek() == DayOfWeek.TUESDAY,
            "throwing",
                    _ -> {
                        throw new IllegalStateException();
                    });

    private final AtomicLong lastId = new AtomicLong();

    final List<RunRecord> history = new ArrayList<>();
    final StubCapacity capacity = new StubCapacity();
    StoredTask task;
    String node = "a";
    long now = START;
    long startedAt = START;
    long activeSince = START;

    /** Parses keys written as {@code cron=0 * * * * *; overlap=queue}. */
    static TaskDefinition parseDefinition(String keys) {
        Map<String, String> map = Stream.of(keys.split(";"))
                .map(key -> key.strip().split("=", 2))
                .collect(Collectors.toMap(key -> key[0], key -> key[1]));
        return TaskDefinition.fromMap("t", map).withDefaults(ZoneOffset.UTC, CronDialect.AUTO);
    }

    static long toMillis(long seconds) {
        return START + seconds * 1_000;
    }

    static String formatTime(long time) {
        return time == NEVER
                ? "never"
                : BigDecimal.valueOf(time - START, 3).stripTrailingZeros().toPlainString();
    }

    void setTime(long seconds) {
        now = toMillis(seconds);
    }

    RuleContext createContext() {
        return new RuleContext(now, node, startedAt, activeSince, CALENDARS, lastId::incrementAndGet);
    }

    /** Stores {@code update}, and returns its new claim. */
    Claim applyUpdate(TaskUpdate update) {
        task = update.task();
        history.addAll(update.records());
        return update.newClaim();
    }

    void defineTask(String keys) {
        TaskDefinition definition = parseDefinition(keys);
        definition.validate();
        applyUpdate(
                DefinitionRules.defineTask(task, new EffectiveDefinition(definition, null), UNSET, createContext()));
    }

    /** Evaluates the trigger that {@link #node} uses for the task's scope, and returns the new claim or null. */
    Claim claimRunAt(long seconds) {
        setTime(seconds);
        return applyUpdate(
                task.definition().scope() == TaskScope.NODE
                        ? NodeScopeRules.claimLocalRun(task, createContext(), capacity)
                        : ClaimRules.claimSharedRun(task, createContext(), capacity));
    }

    RunCompletion createCompletion(Claim claim, RunOutcome outcome, long rerunAt, String checkpoint) {
        RunRecord record = claim.run().toRecord(task.definition(), claim.node(), claim.claimedAt(), now, outcome, null);
        return new RunCompletion(record, rerunAt, checkpoint);
    }

    void completeRunAt(long seconds, Claim claim, RunOutcome outcome) {
        setTime(seconds);
        applyUpdate(CompletionRules.completeRun(
                task, claim, createCompletion(claim, outcome, NEVER, null), createContext()));
    }

    void assertNextTime(String expected) {
        assertThat(formatTime(task.sharedTrigger().nextTime())).as("next time").isEqualTo(expected);
    }

    /** Asserts the shared trigger's runs, such as {@code 0 claimed REPLACED, 10#2 pending from 25 until 70}. */
    void assertRuns(String expected) {
        assertThat(formatRuns(task.sharedTrigger())).as("runs").isEqualTo(requireNonNullElse(expected, ""));
    }

    /** Asserts the records in the order written, such as {@code 10-30 MISSED, 40 SUCCEEDED}. */
    void assertHistory(String expected) {
        assertThat(history.stream().map(RuleFixture::formatRecord).collect(Collectors.joining(", ")))
                .as("history")
                .isEqualTo(requireNonNullElse(expected, ""));
    }

    /** A store writes nothing if a rule returns the instance that it was given. */
    void assertUnchanged(TaskUpdate update) {
        assertThat(update.task()).isSameAs(task);
        assertThat(update.records()).isEmpty();
        assertThat(update.newClaim()).isNull();
    }

    static String formatRuns(TriggerState trigger) {
        Stream<String> claimed = trigger.claims().stream()
                .map(claim -> formatRun(claim.run(), claim.signal() == null ? "claimed" : "claimed " + claim.signal()));
        Stream<String> pending = trigger.pendingRuns().stream()
                .map(run -> formatRun(
                        run,
                        run.notBefore() == run.scheduledAt()
                                ? "pending"
                                : "pending from " + formatTime(run.notBefore())));
        return Stream.concat(claimed, pending).collect(Collectors.joining(", "));
    }

    private static String formatRun(PendingRun run, String state) {
        String attempt = run.attempt() == 1 ? "" : "#" + run.attempt();
        String windowEnd = run.closesAt() == NEVER ? "" : " until " + formatTime(run.closesAt());
        return formatTime(run.scheduledAt()) + attempt + " " + state + windowEnd;
    }

    private static String formatRecord(RunRecord record) {
        String rangeEnd =
                record.lastScheduledAt() == record.scheduledAt() ? "" : "-" + formatTime(record.lastScheduledAt());
        return formatTime(record.scheduledAt()) + rangeEnd + " " + record.outcome();
    }

    static final class StubCapacity implements ClaimCapacity {

        boolean available = true;
        boolean runsCompleted;
        int reservedCount;

        @Override
        public boolean hasCapacityFor(TaskDefinition task) {
            return available;
        }

        @Override
        public void reserve(TaskDefinition task) {
            reservedCount++;
        }

        @Override
        public boolean isCompleted(Claim claim) {
            return runsCompleted;
        }
    }
}
