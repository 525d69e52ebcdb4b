package io.github.dynamicscheduler.sample.cleanups;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskSource;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Lists a task for each {@link CleanUp} bean, and declares the job that those tasks run. */
@Component("cleanUps")
class CleanUpTaskSource implements TaskSource {

    private static final LocalDate DEFAULT_START_DATE = LocalDate.of(2025, 1, 1);

    private final Map<String, CleanUp> cleanUpsByName;

    CleanUpTaskSource(Map<String, CleanUp> cleanUpsByName) {
        this.cleanUpsByName = cleanUpsByName;
    }

    @Override
    public List<TaskDefinition> load() {
        return cleanUpsByName.keySet().stream()
                .map(name -> TaskDefinition.of(name, "clean-up", Schedule.cron("@midnight"))
                        .withRunOnStartup(true))
                .toList();
    }

    @DynamicJob("clean-up")
    void runCleanUp(JobContext context) {
        LocalDate from = context.checkpoint().map(LocalDate::parse).orElse(DEFAULT_START_DATE);
        LocalDate today = LocalDate.ofInstant(context.scheduledAt(), context.zone());
        requireNonNull(cleanUpsByName.get(context.taskId())).cleanDateRange(from, today);
        context.checkpoint(today.toString());
    }
}
