package io.github.dynamicscheduler.boot.actuate;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.monitor.TaskObservationContext;
import io.github.dynamicscheduler.text.Text;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Records the lateness and outcome of runs, by job. A task id is never a tag, since its cardinality is unbounded. */
final class RunMeters implements ObservationHandler<TaskObservationContext>, TaskListener {

    private final MeterRegistry meters;
    private final Map<String, Timer> latenessTimers = new ConcurrentHashMap<>();
    private final Map<OutcomeTags, Counter> outcomeCounters = new ConcurrentHashMap<>();

    RunMeters(MeterRegistry meters) {
        this.meters = meters;
    }

    @Override
    public boolean supportsContext(Observation.Context context) {
        return context instanceof TaskObservationContext;
    }

    @Override
    public void onStart(TaskObservationContext context) {
        latenessTimers
                .computeIfAbsent(
                        context.run().job(),
                        job -> Timer.builder("dynamic.scheduler.lateness")
                                .description("How long after it was due an attempt started")
                                .tag("job", job)
                                .register(meters))
                .record(context.lateness());
    }

    /** Unlike the observation, this also receives skipped, missed and lost runs. */
    @Override
    public void runFinished(TaskRun run) {
        outcomeCounters
                .computeIfAbsent(
                        new OutcomeTags(run.job(), run.outcome()),
                        tags -> Counter.builder("dynamic.scheduler.outcomes")
                                .description("Entries added to the history")
                                .tags("job", tags.job(), "outcome", Text.toKebabCase(tags.outcome()))
                                .register(meters))
                .increment();
    }

    private record OutcomeTags(String job, RunOutcome outcome) {}
}
