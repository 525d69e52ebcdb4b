package io.github.dynamicscheduler.engine;

import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.JobHandler;
import io.github.dynamicscheduler.JobInterceptor;
import io.github.dynamicscheduler.TaskFailedException;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.WindowJob;
import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.engine.job.JobRegistry;
import io.github.dynamicscheduler.monitor.TaskObservationContext;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.memory.MemoryStore;
import io.github.dynamicscheduler.text.Durations;
import io.github.dynamicscheduler.text.Text;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.util.Assert;
import org.springframework.util.ErrorHandler;

/** Describes one {@link DynamicScheduler}. Each method throws {@link IllegalArgumentException} for an invalid value. */
public final class SchedulerBuilder {

    private static final Duration MAX_DURATION = Duration.ofDays(36_525);

    private final SchedulerOptions options = new SchedulerOptions();
    private final List<Consumer<JobRegistry>> jobRegistrations = new ArrayList<>();
    private boolean built;

    SchedulerBuilder() {}

    /** Adds a job. */
    public SchedulerBuilder job(String name, Job job) {
        return jobHandler(name, toHandler(job));
    }

    /** Adds a job that stays open for its task's window. */
    public SchedulerBuilder windowJob(String name, WindowJob job) {
        return update(() ->
                jobRegistrations.add(jobs -> jobs.registerJob(name, toHandler(job::open), toHandler(job::close))));
    }

    /** Adds a job that may return a future. */
    public SchedulerBuilder jobHandler(String name, JobHandler handler) {
        return update(() -> jobRegistrations.add(jobs -> jobs.registerJob(name, handler, null)));
    }

    /** Limits how many runs of a job this node has at once. Its further runs wait, and other jobs do not. */
    public SchedulerBuilder maxConcurrent(String job, int limit) {
        return update(
                () -> options.maxConcurrent.put(Text.normalizeName(job), requirePositive("max-concurrent", limit)));
    }

    /** Adds a source. */
    public SchedulerBuilder source(String name, TaskSource source) {
        Assert.isTrue(!name.isBlank() && name.length() <= 200, "A source's name must have from 1 to 200 characters");
        Assert.isTrue(
                !options.sources.containsKey(name),
                () -> "Two sources are named " + Text.quote(name) + ". Rename one.");
        return update(() -> options.sources.put(name, source));
    }

    /**
     * Adds a source that is part of the application, such as its YAML, and quick to read. An invalid task in it fails the
     * start, and while two versions of the application run, the newer one's tasks apply.
     */
    public SchedulerBuilder declaredSource(String name, TaskSource source) {
        return source(name, source).update(() -> options.declaredSources.add(name));
    }

    /** Adds a calendar that tasks can name. */
    public SchedulerBuilder calendar(String name, WorkCalendar calendar) {
        return update(() -> options.calendars.put(Text.normalizeName(name), calendar));
    }

    /** Adds a listener. */
    public SchedulerBuilder listener(TaskListener listener) {
        return update(() -> options.listeners.add(listener));
    }

    /** Adds an interceptor. The first is the outermost. */
    public SchedulerBuilder interceptor(JobInterceptor interceptor) {
        return update(() -> options.interceptors.add(interceptor));
    }

    /** Sets what receives a {@link TaskFailedException}, on a background thread. Failures are logged either way. */
    public SchedulerBuilder errorHandler(ErrorHandler errorHandler) {
        return update(() -> options.errorHandler = errorHandler);
    }

    /** Makes each attempt an observation with a {@link TaskObservationContext}. */
    public SchedulerBuilder observationRegistry(ObservationRegistry registry) {
        return update(() -> options.observations = registry);
    }

    /** Sets where tasks are kept: by default a {@link MemoryStore}. */
    public SchedulerBuilder store(Store store) {
        return update(() -> options.store = store);
    }

    /** Sets how many jobs run at once: by default 10. */
    public SchedulerBuilder poolSize(int poolSize) {
        return update(() -> options.poolSize = requirePositive("pool.size", poolSize));
    }

    /** Sets how the names of workers start: by default {@code dynamic-task-}. */
    public SchedulerBuilder threadNamePrefix(String prefix) {
        return update(() -> options.threadNamePrefix = prefix);
    }

    /**
     * Sets what creates the workers' pool at each start, not yet initialised. The scheduler sets its size, thread names
     * and shutdown itself. To decorate jobs use an {@link #interceptor}, since one task of the pool runs many.
     */
    public SchedulerBuilder pool(Supplier<ThreadPoolTaskScheduler> pool) {
        return update(() -> options.poolFactory = pool);
    }

    /** Sets how long a stop waits for runs before it interrupts them: by default 20 seconds. It may be zero. */
    public SchedulerBuilder shutdownPeriod(Duration period) {
        return update(() ->
                options.shutdownPeriodMillis = toMillis("shutdown.await-termination-period", period, Duration.ZERO));
    }

    /** Sets whether an application context starts the scheduler: by default it does. */
    public SchedulerBuilder autoStart(boolean autoStart) {
        return update(() -> options.autoStart = autoStart);
    }

    /** Sets whether {@code run-on-startup} tasks wait for {@link DynamicScheduler#ready()}: by default they do not. */
    public SchedulerBuilder awaitReady(boolean awaitReady) {
        return update(() -> options.awaitReady = awaitReady);
    }

    /** Sets the zone of tasks that state none: by default the JVM's. */
    public SchedulerBuilder zone(ZoneId zone) {
        return update(() -> options.zone = zone);
    }

    /** Sets the dialect of crons that state none: by default {@link CronDialect#AUTO}. */
    public SchedulerBuilder dialect(CronDialect dialect) {
        return update(() -> options.dialect = dialect);
    }

    /** Sets how often sources are read: by default every 10 seconds. */
    public SchedulerBuilder syncInterval(Duration interval) {
        return update(() -> options.syncIntervalMillis = toMillis("sync-interval", interval, Duration.ofMillis(10)));
    }

    /** Sets how long a node that stops renewing its lease keeps its claims: by default 15 seconds. */
    public SchedulerBuilder lease(Duration lease) {
        return update(() -> options.leaseMillis = toMillis("lease", lease, Duration.ofSeconds(1)));
    }

    /** Sets how often an idle node polls for other nodes' changes: by default every second. */
    public SchedulerBuilder pollInterval(Duration interval) {
        return update(() -> options.pollIntervalMillis = toMillis("poll-interval", interval, Duration.ofMillis(10)));
    }

    /** Sets how long a due task waits before it counts as overdue: by default a minute. */
    public SchedulerBuilder overdueAfter(Duration wait) {
        return update(() -> options.overdueAfterMillis = toMillis("overdue-after", wait, Duration.ofMillis(100)));
    }

    /** Sets how long runs, and tasks that nothing needs, are kept: by default 14 days. */
    public SchedulerBuilder historyMaxAge(Duration age) {
        return update(() -> options.historyMaxAgeMillis = toMillis("history.max-age", age, Duration.ofSeconds(1)));
    }

    /** Sets how many runs are kept for each task: by default 1,000. */
    public SchedulerBuilder historyMaxPerTask(int runs) {
        return update(() -> options.historyMaxPerTask = requirePositive("history.max-per-task", runs));
    }

    /** Sets text that distinguishes this version of the application from others whose sources read differently. */
    public SchedulerBuilder fingerprint(String text) {
        return update(() -> options.fingerprint = text);
    }

    /** Builds the scheduler, not yet started. A builder builds only one. */
    public DynamicScheduler build() {
        update(() -> built = true);
        SchedulerComponents components = new SchedulerComponents(options);
        jobRegistrations.forEach(registration -> registration.accept(components.jobs));
        return new DynamicScheduler(components, options.autoStart);
    }

    private SchedulerBuilder update(Runnable change) {
        Assert.state(!built, "This builder has built its scheduler. Use a new one.");
        change.run();
        return this;
    }

    private static JobHandler toHandler(Job job) {
        return context -> {
            job.run(context);
            return null;
        };
    }

    private static int requirePositive(String key, int value) {
        Assert.isTrue(value > 0, () -> key + " must be at least 1, not " + value);
        return value;
    }

    private static long toMillis(String key, Duration value, Duration min) {
        Assert.isTrue(
                value.compareTo(min) >= 0 && value.compareTo(MAX_DURATION) <= 0,
                () -> key + " must be from " + Durations.format(min) + " to 100 years, not " + Durations.format(value));
        return value.toMillis();
    }
}
