package io.github.dynamicscheduler.benchmarks;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.support.CronTrigger;

/** An optimized hand-written scheduler: a map of futures, removal on cancel, and one trigger per expression. */
final class SpringAdapter implements SchedulerAdapter {

    private final ThreadPoolTaskScheduler taskScheduler = new ThreadPoolTaskScheduler();
    private final Map<String, ScheduledFuture<?>> futures = new ConcurrentHashMap<>();
    private final Map<ZoneId, Map<String, CronTrigger>> triggers = new ConcurrentHashMap<>();
    private final RunRecorder recorder;

    SpringAdapter(RunRecorder recorder) {
        this.recorder = recorder;
        taskScheduler.setPoolSize(WORKER_COUNT);
        taskScheduler.setRemoveOnCancelPolicy(true);
        taskScheduler.setAwaitTerminationSeconds(5);
        taskScheduler.initialize();
    }

    @Override
    public void start() {}

    @Override
    public void add(TaskSpec task) {
        String id = task.id();
        CronTrigger trigger = triggers.computeIfAbsent(task.zone(), _ -> new ConcurrentHashMap<>())
                .computeIfAbsent(requireNonNull(task.cron()), cron -> new CronTrigger(cron, task.zone()));
        ScheduledFuture<?> replaced =
                futures.put(id, requireNonNull(taskScheduler.schedule(() -> recorder.recordRun(id), trigger)));
        if (replaced != null) {
            replaced.cancel(false);
        }
    }

    @Override
    public void reschedule(TaskSpec task) {
        add(task);
    }

    @Override
    public void stop() {
        taskScheduler.shutdown();
    }
}
