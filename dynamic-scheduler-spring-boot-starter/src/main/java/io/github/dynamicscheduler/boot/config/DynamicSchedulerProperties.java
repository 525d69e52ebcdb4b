package io.github.dynamicscheduler.boot.config;

import io.github.dynamicscheduler.CronDialect;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The scheduler's fixed properties as bound at start-up, available as a bean. A nullable component is null if its
 * property is unset or blank. Tasks, sources, calendars and job limits are not included.
 *
 * @param enabled Whether to create the scheduler.
 * @param autoStart Whether the scheduler starts with the application. Until started, it only edits tasks.
 * @param store Where tasks are stored. Auto is JDBC when the application has a DataSource.
 * @param namespace Isolates applications that share a database. By default the application's name, else its main class.
 * @param zone Time zone of tasks that specify none. By default the JVM's.
 * @param dialect Dialect of cron expressions that specify none. By default auto.
 * @param syncInterval How often task sources are read.
 * @param overdueAfter How long a due task waits before it counts as overdue.
 * @param threadNamePrefix Prefix of worker thread names. By default that of spring.task.scheduling.
 * @param adoptScheduled Patterns of beanName.methodName whose Scheduled methods become tasks.
 */
@ConfigurationProperties(DynamicSchedulerProperties.PREFIX)
public record DynamicSchedulerProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("true") boolean autoStart,
        @DefaultValue("auto") StoreType store,
        @Nullable String namespace,
        @Nullable ZoneId zone,
        @Nullable CronDialect dialect,
        @DefaultValue("10s") Duration syncInterval,
        @DefaultValue("1m") Duration overdueAfter,
        @Nullable String threadNamePrefix,
        @DefaultValue List<String> adoptScheduled,
        @DefaultValue Pool pool,
        @DefaultValue Shutdown shutdown,
        @DefaultValue Jdbc jdbc,
        @DefaultValue History history) {

    /** The prefix of all the scheduler's properties. */
    public static final String PREFIX = "spring.task.dynamic";

    /** Where tasks are stored. */
    public enum StoreType {
        AUTO,
        MEMORY,
        JDBC
    }

    /**
     * The worker pool.
     *
     * @param size Maximum number of concurrent runs. By default that of spring.task.scheduling, else 10.
     */
    public record Pool(@Nullable Integer size) {}

    /**
     * How shutdown handles runs in progress.
     *
     * @param awaitTermination Whether to wait for runs. By default that of spring.task.scheduling, else true.
     * @param awaitTerminationPeriod How long to wait for runs. By default that of spring.task.scheduling, else 20s.
     */
    public record Shutdown(
            @Nullable Boolean awaitTermination, @Nullable Duration awaitTerminationPeriod) {}

    /**
     * The JDBC store.
     *
     * @param dataSource Name of the DataSource bean. By default the only or primary one.
     * @param initializeSchema Whether to create missing tables.
     * @param tablePrefix Prefix of the table names.
     * @param lease How long an instance keeps its claims without a lease renewal.
     * @param pollInterval How often an idle instance polls for other instances' changes.
     */
    public record Jdbc(
            @Nullable String dataSource,
            @DefaultValue("true") boolean initializeSchema,
            @DefaultValue("dynamic_") String tablePrefix,
            @DefaultValue("15s") Duration lease,
            @DefaultValue("1s") Duration pollInterval) {}

    /**
     * History retention.
     *
     * @param maxAge How long runs are retained.
     * @param maxPerTask How many runs are retained for each task.
     */
    public record History(
            @DefaultValue("14d") Duration maxAge,
            @DefaultValue("1000") int maxPerTask) {}
}
