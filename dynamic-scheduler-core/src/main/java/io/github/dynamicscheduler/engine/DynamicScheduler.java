package io.github.dynamicscheduler.engine;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.JobHandler;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskPage;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.lifecycle.SchedulerStepper;
import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.util.Assert;

/**
 * A {@link TaskRegistry} with the engine that runs its tasks.
 *
 * <p>Tasks can be edited whether or not it is running; sources are synced and tasks run only while it is. It can be
 * stopped and started again. As a bean it starts and stops with its context.
 */
public final class DynamicScheduler implements TaskRegistry, SmartLifecycle, AutoCloseable {

    /** It stops after the web server, and while the {@code DataSource} and the {@code @Async} pool still work. */
    public static final int PHASE = Integer.MAX_VALUE - 4096;

    private static final Log logger = LogFactory.getLog(DynamicScheduler.class);
    private static final int MAX_LOGGED_TASK_COUNT = 10_000;

    private final SchedulerComponents components;
    private final TaskRegistry registry;
    private final boolean autoStart;

    DynamicScheduler(SchedulerComponents components, boolean autoStart) {
        this.components = components;
        this.registry = components.registry;
        this.autoStart = autoStart;
    }

    /** Starts to describe a scheduler. By default it has the memory store and ten workers. */
    public static SchedulerBuilder builder() {
        return new SchedulerBuilder();
    }

    /** Returns the read-only view of this scheduler for operators. */
    public SchedulerMonitor monitor() {
        return components.monitor;
    }

    /**
     * Adds a job that was not known when the scheduler was built.
     *
     * @throws IllegalArgumentException if the name is taken
     */
    public void registerJob(String name, JobHandler handler) {
        components.jobs.registerJob(name, handler, null);
        components.lifecycle.onVersionChanged();
    }

    /** Adds a window job that was not known when the scheduler was built, as {@link #registerJob} does. */
    public void registerWindowJob(String name, JobHandler open, JobHandler close) {
        components.jobs.registerJob(name, open, close);
        components.lifecycle.onVersionChanged();
    }

    /**
     * Adds a source that was not known when the scheduler was built, in place of any with its name.
     *
     * @throws IllegalStateException if the scheduler is running
     */
    public void registerSource(String name, TaskSource source) {
        Assert.state(!isRunning(), "Stop the scheduler before adding a source");
        components.sources.registerSource(name, source, false);
    }

    /**
     * Reads the sources, waiting up to ten seconds for them, and starts to run tasks.
     *
     * @throws InvalidTaskException if a {@linkplain SchedulerBuilder#declaredSource declared} task is invalid
     */
    @Override
    public void start() {
        components.lifecycle.start(components::createThreads, this::logStart);
    }

    /** Lets {@code run-on-startup} tasks run, if the scheduler was built to {@linkplain SchedulerBuilder#awaitReady wait}. */
    public void ready() {
        components.lifecycle.onApplicationReady();
    }

    /**
     * Claims nothing new, closes windows, and waits up to the shutdown period for runs in progress. It then interrupts
     * them, and returns when their outcomes are recorded.
     */
    @Override
    public void stop() {
        components.lifecycle.stop();
    }

    @Override
    public TaskStatus stop(String id) {
        return registry.stop(id);
    }

    @Override
    public boolean isRunning() {
        return components.lifecycle.isRunning();
    }

    @Override
    public boolean isAutoStartup() {
        return autoStart;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }

    /** Stops, and cancels the futures of {@link #runNow} that are still open. */
    @Override
    public void close() {
        stop();
        components.futures.cancelAll();
    }

    @Override
    public TaskStatus add(TaskDefinition definition) {
        return registry.add(definition);
    }

    @Override
    public TaskStatus add(TaskDefinition definition, String sourceName) {
        return registry.add(definition, sourceName);
    }

    @Override
    public TaskStatus put(TaskDefinition definition) {
        return registry.put(definition);
    }

    @Override
    public List<TaskStatus> putAll(Collection<TaskDefinition> definitions) {
        return registry.putAll(definitions);
    }

    @Override
    public TaskStatus replace(TaskDefinition definition, long revision) {
        return registry.replace(definition, revision);
    }

    @Override
    public TaskStatus reschedule(String id, Schedule schedule) {
        return registry.reschedule(id, schedule);
    }

    @Override
    public TaskStatus pause(String id) {
        return registry.pause(id);
    }

    @Override
    public TaskStatus resume(String id) {
        return registry.resume(id);
    }

    @Override
    public TaskStatus restart(String id) {
        return registry.restart(id);
    }

    @Override
    public TaskStatus reset(String id) {
        return registry.reset(id);
    }

    @Override
    public TaskStatus closeWindowAt(String id, Instant end) {
        return registry.closeWindowAt(id, end);
    }

    @Override
    public boolean remove(String id) {
        return registry.remove(id);
    }

    @Override
    public boolean cancelRun(String id) {
        return registry.cancelRun(id);
    }

    @Override
    public CompletableFuture<TaskRun> runNow(String id) {
        return registry.runNow(id);
    }

    @Override
    public void refresh() {
        registry.refresh();
    }

    @Override
    public void refresh(String sourceName) {
        registry.refresh(sourceName);
    }

    @Override
    public Optional<TaskStatus> find(String id) {
        return registry.find(id);
    }

    @Override
    public TaskPage list(TaskQuery query) {
        return registry.list(query);
    }

    @Override
    public List<TaskRun> history(String id, int limit) {
        return registry.history(id, limit);
    }

    /**
     * Returns the driver that {@code TestScheduler} uses. Internal to the library.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag") // Javadoc does accept @hidden on a method
    public SchedulerStepper getStepper() {
        return components.stepper;
    }

    private void logStart(LocalNode node) {
        EngineStatus status = monitor().engine();
        int taskCount = monitor().count(TaskQuery.all(), MAX_LOGGED_TASK_COUNT);
        String tasks = taskCount + (taskCount == MAX_LOGGED_TASK_COUNT ? "+" : "");
        logger.info("Dynamic Scheduler started: store %s, %s tasks, %d jobs, pool size %d, node %s"
                .formatted(status.store(), tasks, components.jobs.getNames().size(), status.poolSize(), node.getId()));
    }
}
