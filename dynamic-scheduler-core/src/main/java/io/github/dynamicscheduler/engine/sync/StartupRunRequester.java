package io.github.dynamicscheduler.engine.sync;

import static io.github.dynamicscheduler.store.model.Timestamps.IMMEDIATELY;
import static io.github.dynamicscheduler.store.model.Timestamps.NEVER;
import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.engine.job.JobRegistry;
import io.github.dynamicscheduler.engine.support.BackgroundLoop;
import io.github.dynamicscheduler.engine.support.TaskBatchUpdater;
import io.github.dynamicscheduler.engine.support.TaskRule;
import io.github.dynamicscheduler.rules.RunControlRules;
import io.github.dynamicscheduler.store.model.TaskFilter;
import io.github.dynamicscheduler.store.model.TaskFlag;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Requests one run of each {@code run-on-startup} task, once the application is ready and the task's source is synced. */
public final class StartupRunRequester extends BackgroundLoop {

    private static final String NO_SOURCE = "";

    private final JobRegistry jobs;
    private final TaskBatchUpdater updater;
    private final BooleanSupplier applicationReady;
    private final int sourceCount;
    private final Set<String> syncedSources = ConcurrentHashMap.newKeySet();
    private final Set<String> scannedSources = new HashSet<>();
    private final Set<String> pendingIds = new HashSet<>();

    public StartupRunRequester(
            JobRegistry jobs,
            TaskBatchUpdater updater,
            Clock clock,
            BooleanSupplier applicationReady,
            int sourceCount) {
        super("startup-runs", clock, 1_000);
        this.jobs = jobs;
        this.updater = updater;
        this.applicationReady = applicationReady;
        this.sourceCount = sourceCount;
        syncedSources.add(NO_SOURCE);
    }

    public void onSourceSynced(String source) {
        syncedSources.add(source);
        wakeBy(IMMEDIATELY);
    }

    @Override
    protected long runIteration() {
        if (!applicationReady.getAsBoolean()) {
            return NEVER;
        }
        Set<String> sources = new HashSet<>(syncedSources);
        sources.removeAll(scannedSources);
        if (!sources.isEmpty()) {
            updater.forEachTask(TaskFilter.ofFlag(TaskFlag.ON_STARTUP), task -> {
                if (sources.contains(requireNonNullElse(task.getSource(), NO_SOURCE))
                        && jobs.findJob(task.definition().job()) != null) {
                    pendingIds.add(task.getId());
                }
            });
            scannedSources.addAll(sources);
        }
        TaskRule request = TaskRule.ifPresent(RunControlRules::runOnStartup);
        pendingIds.retainAll(Set.copyOf(updater.updateUnlockedTasks(List.copyOf(pendingIds), request)));
        if (pendingIds.isEmpty() && scannedSources.size() > sourceCount) {
            requestStop();
        }
        return NEVER;
    }
}
