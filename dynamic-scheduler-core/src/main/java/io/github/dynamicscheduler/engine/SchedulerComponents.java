package io.github.dynamicscheduler.engine;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.engine.cluster.ClaimRecovery;
import io.github.dynamicscheduler.engine.cluster.ClockJumpDetector;
import io.github.dynamicscheduler.engine.cluster.ClusterView;
import io.github.dynamicscheduler.engine.cluster.LeaseRenewer;
import io.github.dynamicscheduler.engine.cluster.LocalNode;
import io.github.dynamicscheduler.engine.event.ListenerNotifier;
import io.github.dynamicscheduler.engine.event.RunStatisticsCollector;
import io.github.dynamicscheduler.engine.event.TaskUpdatePublisher;
import io.github.dynamicscheduler.engine.execution.ActiveRuns;
import io.github.dynamicscheduler.engine.execution.DispatchSchedule;
import io.github.dynamicscheduler.engine.execution.Dispatcher;
import io.github.dynamicscheduler.engine.execution.ExecutionPipeline;
import io.github.dynamicscheduler.engine.execution.JobRunner;
import io.github.dynamicscheduler.engine.execution.OutcomeWriter;
import io.github.dynamicscheduler.engine.execution.RunReporter;
import io.github.dynamicscheduler.engine.execution.TaskClaimer;
import io.github.dynamicscheduler.engine.execution.TaskPoller;
import io.github.dynamicscheduler.engine.execution.WorkerPool;
import io.github.dynamicscheduler.engine.job.DefinitionDefaults;
import io.github.dynamicscheduler.engine.job.DefinitionValidator;
import io.github.dynamicscheduler.engine.job.JobRegistry;
import io.github.dynamicscheduler.engine.lifecycle.MaintenanceLoop;
import io.github.dynamicscheduler.engine.lifecycle.NodeThreads;
import io.github.dynamicscheduler.engine.lifecycle.OverdueTaskReporter;
import io.github.dynamicscheduler.engine.lifecycle.RetentionCleaner;
import io.github.dynamicscheduler.engine.lifecycle.SchedulerLifecycle;
import io.github.dynamicscheduler.engine.lifecycle.SchedulerStepper;
import io.github.dynamicscheduler.engine.registry.DefaultTaskRegistry;
import io.github.dynamicscheduler.engine.registry.RunFutures;
import io.github.dynamicscheduler.engine.registry.SourceTaskEditor;
import io.github.dynamicscheduler.engine.registry.TaskEditor;
import io.github.dynamicscheduler.engine.registry.TaskQueryService;
import io.github.dynamicscheduler.engine.registry.TransactionalTaskWriter;
import io.github.dynamicscheduler.engine.support.DaemonExecutors;
import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import io.github.dynamicscheduler.engine.support.TimerQueue;
import io.github.dynamicscheduler.engine.sync.SourcePoller;
import io.github.dynamicscheduler.engine.sync.SourcePolling;
import io.github.dynamicscheduler.engine.sync.SourceReconciler;
import io.github.dynamicscheduler.engine.sync.SourceRegistry;
import io.github.dynamicscheduler.engine.sync.SourceSynchronizer;
import io.github.dynamicscheduler.engine.sync.StartupRunRequester;
import io.github.dynamicscheduler.engine.sync.SyncJournal;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.TaskStore;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Creates every component and gives it its collaborators. The constructor creates those that outlast a stop, and
 * {@link #createThreads()} those of one start. No component holds a reference to this class.
 */
final class SchedulerComponents {

    final SchedulerLifecycle lifecycle;
    final JobRegistry jobs;
    final SourceRegistry sources;
    final RunFutures futures;
    final TaskRegistry registry;
    final SchedulerMonitor monitor;
    final SchedulerStepper stepper;

    private final SchedulerOptions options;
    private final TaskStore tasks;
    private final LongSupplier idGenerator =
            new AtomicLong(ThreadLocalRandom.current().nextLong(1L << 62))::incrementAndGet;
    private final Executor backgroundExecutor = DaemonExecutors.createUnbounded("background");
    private final ListenerNotifier notifier;
    private final RunStatisticsCollector statistics;
    private final TaskUpdatePublisher publisher;
    private final TaskBatchUpdater updater;
    private final ClusterView cluster;
    private final DefinitionValidator validator;
    private final SourceSynchronizer synchronizer;
    private final TaskQueryService queries;

    SchedulerComponents(SchedulerOptions options) {
        Store store = options.store;
        Clock clock = store.getClock();
        this.options = options;
        tasks = store.getTaskStore();

        notifier = new ListenerNotifier(options.listeners, options.errorHandler);
        statistics = new RunStatisticsCollector(store.getHistoryStore());
        var stoppedNode = new LocalNode(store, options.leaseMillis, options.calendars, idGenerator);
        lifecycle = new SchedulerLifecycle(stoppedNode, notifier, options.shutdownPeriodMillis, !options.awaitReady);
        futures = new RunFutures(store, notifier, backgroundExecutor, idGenerator, options.pollIntervalMillis);
        publisher = new TaskUpdatePublisher(lifecycle::onTaskEdited, statistics, notifier, futures);
        updater = new TaskBatchUpdater(tasks, lifecycle::createRuleContext, publisher::publishEdits);

        cluster = new ClusterView(store.getClusterStore(), clock, lifecycle::canDetectFailures);
        jobs = new JobRegistry(options.interceptors, options.maxConcurrent);
        var defaults = new DefinitionDefaults(options.zone, options.dialect);
        validator = new DefinitionValidator(jobs, cluster, defaults, options.calendars, clock);

        var journal = new SyncJournal(store.getClusterStore(), notifier);
        sources = new SourceRegistry(
                jobs, options.fingerprint + options.zone + options.dialect, lifecycle::onVersionChanged);
        options.sources.forEach(
                (name, source) -> sources.registerSource(name, source, options.declaredSources.contains(name)));
        synchronizer = new SourceSynchronizer(
                sources,
                cluster,
                journal,
                name -> new SourceReconciler(name, updater, defaults, validator, notifier),
                clock);

        var writer = new TransactionalTaskWriter(tasks, lifecycle::createRuleContext, publisher);
        var sourceEditor = new SourceTaskEditor(writer, validator, defaults, journal, clock);
        var editor = new TaskEditor(writer, validator, sources, sourceEditor);
        queries = new TaskQueryService(store, validator, options.overdueAfterMillis, options.historyMaxPerTask);
        registry = new DefaultTaskRegistry(editor, writer, queries, sources, synchronizer, futures);
        monitor = new DefaultSchedulerMonitor(
                store, lifecycle, cluster, jobs, sources, validator, queries, options.poolSize);
        stepper = new SchedulerStepper(lifecycle, notifier, futures);
    }

    /** Validates the jobs and declared tasks, and creates the threads of a new node, not yet started. */
    NodeThreads createThreads() {
        jobs.checkLimits();
        sources.checkDeclaredTasks(validator);
        var node = new LocalNode(options.store, options.leaseMillis, options.calendars, idGenerator);
        var timers = new TimerQueue(node.getClock());
        var schedule = new DispatchSchedule();
        var activeRuns = new ActiveRuns(node, schedule);
        var recovery = new ClaimRecovery(node, cluster, updater);
        var leaseRenewer = new LeaseRenewer(node, cluster, timers, recovery, sources::getVersion, activeRuns);
        SourcePolling polling = createSourcePolling(node);
        ExecutionPipeline execution = createExecution(node, timers, schedule, activeRuns);
        List<MaintenanceLoop.LeaderTask> leaderTasks = List.of(
                new OverdueTaskReporter(tasks, queries, notifier, options.overdueAfterMillis),
                new RetentionCleaner(
                        options.store, synchronizer, options.historyMaxAgeMillis, options.historyMaxPerTask));
        var maintenance = new MaintenanceLoop(node, cluster, statistics, polling, leaderTasks);
        return new NodeThreads(node, timers, leaseRenewer, recovery, polling, execution, maintenance);
    }

    private SourcePolling createSourcePolling(LocalNode node) {
        var startupRuns = new StartupRunRequester(
                jobs,
                updater,
                node.getClock(),
                lifecycle::isApplicationReady,
                sources.getSources().size());
        List<SourcePoller> pollers = sources.getSources().stream()
                .map(source -> new SourcePoller(
                        source, node, cluster, synchronizer, startupRuns::onSourceSynced, options.syncIntervalMillis))
                .toList();
        return new SourcePolling(pollers, startupRuns, synchronizer);
    }

    private ExecutionPipeline createExecution(
            LocalNode node, TimerQueue timers, DispatchSchedule schedule, ActiveRuns activeRuns) {
        ThreadPoolTaskScheduler executor = options.poolFactory.get();
        executor.setThreadNamePrefix(options.threadNamePrefix);
        var writer = new OutcomeWriter(node, tasks, schedule, publisher);
        var reporter = new RunReporter(notifier, options.observations);
        var runner = new JobRunner(node, timers, backgroundExecutor, activeRuns, writer, reporter);
        var workers = new WorkerPool(node, executor, jobs, runner, activeRuns, options.poolSize);
        var claimer = new TaskClaimer(node, tasks, workers, writer, schedule, publisher);
        var poller = new TaskPoller(node.getId(), tasks, jobs, schedule, claimer, activeRuns);
        var clockJumps = new ClockJumpDetector(node, cluster, updater, options.pollIntervalMillis);
        var dispatcher = new Dispatcher(node, schedule, clockJumps, poller, claimer, options.pollIntervalMillis);
        return new ExecutionPipeline(dispatcher, workers, runner, activeRuns, writer);
    }
}
