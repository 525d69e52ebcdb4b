package io.github.dynamicscheduler.boot.config.binding;

import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties;
import io.github.dynamicscheduler.boot.config.TaskProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Describes the map properties to IDEs. It is never bound, so {@code configprops} exposes no task params or SQL.
 *
 * @param jobs Limits of jobs, by job name.
 * @param calendars Working-day calendars, by name.
 * @param tasks Tasks, by id.
 * @param sources SQL task sources, by name.
 */
@ConfigurationProperties(DynamicSchedulerProperties.PREFIX)
public record MapProperties(
        Map<String, JobLimits> jobs,
        Map<String, Calendar> calendars,
        Map<String, TaskProperties> tasks,
        Map<String, Source> sources) {

    /** @param maxConcurrent Maximum number of concurrent runs of the job on one instance. */
    record JobLimits(Integer maxConcurrent) {}

    /**
     * @param weekdays Working days of an ordinary week. By default MON-FRI.
     * @param holidays Non-working dates, regardless of their weekday.
     * @param extraWorkdays Working dates, regardless of their weekday.
     */
    record Calendar(String weekdays, List<String> holidays, List<String> extraWorkdays) {}

    /**
     * @param query Query whose column labels are id and the task keys.
     * @param dataSource Name of the DataSource bean. By default the only or primary one.
     * @param syncInterval How often the query runs. By default the scheduler's sync-interval.
     * @param queryTimeout Timeout of the query. By default 30s.
     * @param defaults Task keys for rows that leave them unset.
     */
    record Source(
            String query, String dataSource, Duration syncInterval, Duration queryTimeout, TaskProperties defaults) {}
}
