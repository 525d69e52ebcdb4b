package io.github.dynamicscheduler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.dynamicscheduler.text.Text;
import io.github.dynamicscheduler.text.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A task as data: an id, a job's name, a schedule, params and policies. Immutable.
 *
 * <p>Building one never throws, so that one invalid row cannot fail a source's list; the registry checks it. A
 * {@code with} method that is given null unsets its key.
 */
public final class TaskDefinition {

    private final String id;
    private final String job;
    private final Schedule schedule;
    private final Map<String, String> params;
    private final DefinitionSettings settings;

    /** A cron holds its own zone and dialect, and takes them from the settings where it has none. */
    TaskDefinition(String id, String job, Schedule schedule, Map<String, String> params, DefinitionSettings settings) {
        ZoneId zone = settings.zone();
        CronDialect dialect = settings.dialect();
        if (schedule instanceof Schedule.Cron cron && (zone != null || dialect != null)) {
            schedule = new Schedule.Cron(
                    cron.expression(), firstNonNull(cron.zone(), zone), firstNonNull(cron.dialect(), dialect));
            settings = settings.with((ZoneId) null, null);
        } else if (settings.get(TaskKey.AT) instanceof LocalDateTime at) {
            schedule = Schedule.once(Times.resolve(at, requireNonNullElse(zone, ZoneId.systemDefault())));
        }
        this.id = id;
        this.job = job;
        this.schedule = schedule;
        this.params = params;
        this.settings = settings;
    }

    /**
     * A task with default policies.
     *
     * @param id up to 200 characters in any script; letter case counts and surrounding spaces do not
     * @param job the name of a registered job
     * @param schedule when it runs
     */
    public static TaskDefinition of(String id, String job, Schedule schedule) {
        if (schedule == null) {
            return fromMap(id, Map.of("job", Text.normalizeName(job), "cron", ""));
        }
        return new TaskDefinition(
                Text.normalizeName(id), Text.normalizeName(job), schedule, Map.of(), DefinitionSettings.EMPTY);
    }

    /**
     * A task from the keys that YAML uses, in kebab, snake or camel case. Null or blank means unset, except that a null
     * {@code enabled} is off and a schedule that is named but empty is an error. The job defaults to the id.
     */
    public static TaskDefinition fromMap(String id, Map<String, ?> keys) {
        return fromMap(id, keys, Map.of());
    }

    /** Does {@link #fromMap(String, Map)}, with defaults for the keys and params that are unset. */
    public static TaskDefinition fromMap(String id, Map<String, ?> keys, Map<String, ?> defaults) {
        return DefinitionReader.read(Text.normalizeName(id), requireNonNullElse(keys, Map.of()), defaults);
    }

    /**
     * The job, {@code enabled} and every key that differs from its default, as text, numbers and booleans, with the
     * params in a map of their own. {@link #fromMap} takes them back.
     */
    public Map<String, Object> toMap() {
        return DefinitionWriter.write(this, settings);
    }

    /** Returns the keys that {@link #fromMap} accepts, in kebab case, {@code params} among them. */
    public static List<String> getKeyNames() {
        return Stream.concat(Stream.of(TaskKey.values()).map(TaskKey::getLabel), Stream.of("params"))
                .toList();
    }

    /** Lets a controller return a definition, or a status that holds one. */
    @JsonValue
    Map<String, Object> toJson() {
        Map<String, Object> keys = new LinkedHashMap<>(Map.of("id", id));
        keys.putAll(toMap());
        return keys;
    }

    /**
     * Checks everything but whether the job and calendar exist.
     *
     * @throws InvalidTaskException for the first error
     */
    public void validate() {
        DefinitionConstraints.checkDefinition(this, settings);
    }

    /** This task with a zone and, if it has a cron, a dialect: its own, or else the given ones. */
    public TaskDefinition withDefaults(ZoneId zone, CronDialect dialect) {
        if (zone().isPresent() && (dialect().isPresent() || !(schedule instanceof Schedule.Cron))) {
            return this;
        }
        CronDialect stated = settings.dialect();
        DefinitionSettings filled = settings.with(
                firstNonNull(settings.zone(), zone),
                schedule instanceof Schedule.Cron ? firstNonNull(stated, dialect) : stated);
        return new TaskDefinition(id, job, schedule, params, filled);
    }

    /** The unique id. */
    public String id() {
        return id;
    }

    /** A task like this one, with another id. */
    public TaskDefinition withId(String id) {
        return new TaskDefinition(Text.normalizeName(id), job, schedule, params, settings);
    }

    /** The name of the job that it runs. */
    public String job() {
        return job;
    }

    /** See {@link #job()}. */
    public TaskDefinition withJob(String job) {
        return new TaskDefinition(id, Text.normalizeName(job), schedule, params, settings.with(TaskKey.JOB, null));
    }

    /** When it runs. */
    public Schedule schedule() {
        return schedule;
    }

    /** Changes the schedule. The task keeps its zone and dialect unless the schedule states its own. */
    public TaskDefinition withSchedule(Schedule schedule) {
        if (schedule == null) {
            return of(id, job, schedule);
        }
        return new TaskDefinition(
                id, job, schedule, params, getSettingsWithCronKeys().with(TaskKey.AT, null));
    }

    /** Text for the job, by name: up to 262,144 characters in all. */
    public Map<String, String> params() {
        return params;
    }

    /** Sets one param to a value's text, or with null drops it. */
    public TaskDefinition withParam(String name, @Nullable Object value) {
        Map<String, @Nullable Object> changed = new HashMap<>(params);
        changed.put(Text.normalizeName(name), value);
        return withParams(changed);
    }

    /** Replaces all params. */
    public TaskDefinition withParams(Map<String, ?> params) {
        Map<String, String> texts = fromMap(id, Collections.singletonMap("params", params)).params;
        return new TaskDefinition(id, job, schedule, texts, settings);
    }

    /** A human-readable description. */
    public Optional<String> description() {
        return findValue(TaskKey.DESCRIPTION, String.class);
    }

    /** See {@link #description()}. */
    public TaskDefinition withDescription(@Nullable String description) {
        return with(TaskKey.DESCRIPTION, description);
    }

    /** Whether it runs on its schedule. A paused task is not enabled. */
    public boolean enabled() {
        return getValue(TaskKey.ENABLED, Boolean.class);
    }

    /** See {@link #enabled()}. */
    public TaskDefinition withEnabled(boolean enabled) {
        return with(TaskKey.ENABLED, enabled);
    }

    /** The zone of its cron, its calendar and its times with no offset. The default is fixed when it is stored. */
    public Optional<ZoneId> zone() {
        return Optional.ofNullable(schedule instanceof Schedule.Cron cron ? cron.zone() : settings.zone());
    }

    /** See {@link #zone()}. */
    public TaskDefinition withZone(@Nullable ZoneId zone) {
        return with(TaskKey.ZONE, zone);
    }

    /** How its cron is read. The default is fixed when it is stored. */
    public Optional<CronDialect> dialect() {
        return Optional.ofNullable(schedule instanceof Schedule.Cron cron ? cron.dialect() : settings.dialect());
    }

    /** See {@link #dialect()}. */
    public TaskDefinition withDialect(@Nullable CronDialect dialect) {
        return with(TaskKey.DIALECT, dialect);
    }

    /** How long after it is stored, or its schedule changes, it may first run. */
    public Optional<Duration> initialDelay() {
        return findValue(TaskKey.INITIAL_DELAY, Duration.class);
    }

    /** See {@link #initialDelay()}. */
    public TaskDefinition withInitialDelay(@Nullable Duration initialDelay) {
        return with(TaskKey.INITIAL_DELAY, initialDelay);
    }

    /** The earliest time at which it may run. A fixed rate counts its periods from here. */
    public Optional<Instant> startAt() {
        return findTime(TaskKey.START_AT);
    }

    /** See {@link #startAt()}. */
    public TaskDefinition withStartAt(@Nullable Instant startAt) {
        return with(TaskKey.START_AT, startAt);
    }

    /** The latest time for which it may run. */
    public Optional<Instant> endAt() {
        return findTime(TaskKey.END_AT);
    }

    /** See {@link #endAt()}. */
    public TaskDefinition withEndAt(@Nullable Instant endAt) {
        return with(TaskKey.END_AT, endAt);
    }

    /** Each run starts up to this long after its time, so that tasks with one schedule spread out. */
    public Optional<Duration> jitter() {
        return findValue(TaskKey.JITTER, Duration.class);
    }

    /** See {@link #jitter()}. */
    public TaskDefinition withJitter(@Nullable Duration jitter) {
        return with(TaskKey.JITTER, jitter);
    }

    /** The name of the calendar on whose working days it runs. */
    public Optional<String> calendar() {
        return findValue(TaskKey.CALENDAR, String.class);
    }

    /** See {@link #calendar()}. */
    public TaskDefinition withCalendar(@Nullable String calendar) {
        return with(TaskKey.CALENDAR, calendar);
    }

    /** Where it runs: by default on one node. */
    public TaskScope scope() {
        return getValue(TaskKey.SCOPE, TaskScope.class);
    }

    /** See {@link #scope()}. */
    public TaskDefinition withScope(@Nullable TaskScope scope) {
        return with(TaskKey.SCOPE, scope);
    }

    /** Whether it also runs when an instance is ready, unless a run is due or in progress anyway. */
    public boolean runOnStartup() {
        return getValue(TaskKey.RUN_ON_STARTUP, Boolean.class);
    }

    /** See {@link #runOnStartup()}. */
    public TaskDefinition withRunOnStartup(boolean runOnStartup) {
        return with(TaskKey.RUN_ON_STARTUP, runOnStartup);
    }

    /** How long its {@link WindowJob} stays open from each scheduled time. */
    public Optional<Duration> window() {
        return findValue(TaskKey.WINDOW, Duration.class);
    }

    /** See {@link #window()}. */
    public TaskDefinition withWindow(@Nullable Duration window) {
        return with(TaskKey.WINDOW, window);
    }

    /** What happens when a run falls due during another: by default it is skipped. */
    public Overlap overlap() {
        return getValue(TaskKey.OVERLAP, Overlap.class);
    }

    /** See {@link #overlap()}. */
    public TaskDefinition withOverlap(@Nullable Overlap overlap) {
        return with(TaskKey.OVERLAP, overlap);
    }

    /** What happens after downtime: by default it runs once. */
    public Misfire misfire() {
        return getValue(TaskKey.MISFIRE, Misfire.class);
    }

    /** See {@link #misfire()}. */
    public TaskDefinition withMisfire(@Nullable Misfire misfire) {
        return with(TaskKey.MISFIRE, misfire);
    }

    /** A scheduled run that would start later than this, jitter aside, is missed instead. */
    public Optional<Duration> maxLateness() {
        return findValue(TaskKey.MAX_LATENESS, Duration.class);
    }

    /** See {@link #maxLateness()}. */
    public TaskDefinition withMaxLateness(@Nullable Duration maxLateness) {
        return with(TaskKey.MAX_LATENESS, maxLateness);
    }

    /** How long an attempt may take before it is interrupted. */
    public Optional<Duration> timeout() {
        return findValue(TaskKey.TIMEOUT, Duration.class);
    }

    /** See {@link #timeout()}. */
    public TaskDefinition withTimeout(@Nullable Duration timeout) {
        return with(TaskKey.TIMEOUT, timeout);
    }

    /** How many attempts a run gets while it fails or times out: by default one. */
    public int maxAttempts() {
        return getValue(TaskKey.MAX_ATTEMPTS, Integer.class);
    }

    /** See {@link #maxAttempts()}. */
    public TaskDefinition withMaxAttempts(int maxAttempts) {
        return with(TaskKey.MAX_ATTEMPTS, maxAttempts);
    }

    /** The wait before the first retry: by default 10 seconds. It doubles for each further one, up to an hour. */
    public Duration backoff() {
        return getValue(TaskKey.BACKOFF, Duration.class);
    }

    /** See {@link #backoff()}. */
    public TaskDefinition withBackoff(@Nullable Duration backoff) {
        return with(TaskKey.BACKOFF, backoff);
    }

    /** What happens to a run that a crash or shutdown aborted: by default it runs again. */
    public OnCrash onCrash() {
        return getValue(TaskKey.ON_CRASH, OnCrash.class);
    }

    /** See {@link #onCrash()}. */
    public TaskDefinition withOnCrash(@Nullable OnCrash onCrash) {
        return with(TaskKey.ON_CRASH, onCrash);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaskDefinition that
                && id.equals(that.id)
                && job.equals(that.job)
                && schedule.equals(that.schedule)
                && params.equals(that.params)
                && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, job, schedule, params, settings);
    }

    /** Names the params without their values, which may be secret. */
    @Override
    public String toString() {
        Map<String, Object> keys = new LinkedHashMap<>(toMap());
        keys.replace("params", new TreeSet<>(params.keySet()));
        return Text.toSingleLine(id + keys, 2_000);
    }

    private TaskDefinition with(TaskKey key, @Nullable Object value) {
        boolean unset = value == null
                || (value instanceof String text && Text.trim(text).isEmpty());
        Object read =
                unset ? null : value instanceof String || value instanceof Instant ? key.parseValue(value) : value;
        Schedule plainSchedule = schedule instanceof Schedule.Cron cron ? Schedule.cron(cron.expression()) : schedule;
        return new TaskDefinition(
                id, job, plainSchedule, params, getSettingsWithCronKeys().with(key, read));
    }

    /** The settings, with a cron's zone and dialect among them. */
    private DefinitionSettings getSettingsWithCronKeys() {
        return schedule instanceof Schedule.Cron cron ? settings.with(cron.zone(), cron.dialect()) : settings;
    }

    private <T> T getValue(TaskKey key, Class<T> type) {
        return type.cast(requireNonNull(firstNonNull(settings.get(key), key.getDefaultValue())));
    }

    private <T> Optional<T> findValue(TaskKey key, Class<T> type) {
        return Optional.ofNullable(type.cast(settings.get(key)));
    }

    private Optional<Instant> findTime(TaskKey key) {
        return findValue(key, Temporal.class).map(time -> Times.resolve(time, zone().orElseGet(ZoneId::systemDefault)));
    }

    private static <T> @Nullable T firstNonNull(@Nullable T first, @Nullable T second) {
        return first != null ? first : second;
    }
}
