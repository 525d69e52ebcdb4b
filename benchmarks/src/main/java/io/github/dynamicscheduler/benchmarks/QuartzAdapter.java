package io.github.dynamicscheduler.benchmarks;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.quartz.CronScheduleBuilder;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerKey;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** Quartz with batches of ten triggers and no fire-ahead window. On PostgreSQL it is clustered. */
final class QuartzAdapter implements SchedulerAdapter {

    private final Scheduler scheduler;

    QuartzAdapter(@Nullable DataSource dataSource, RunRecorder recorder) throws SchedulerException {
        Properties properties = new Properties();
        properties.put("org.quartz.scheduler.instanceId", "benchmarks");
        properties.put("org.quartz.scheduler.batchTriggerAcquisitionMaxCount", "" + WORKER_COUNT);
        properties.put("org.quartz.threadPool.threadCount", "" + WORKER_COUNT);
        if (dataSource != null) {
            ResourceDatabasePopulator schemaPopulator = new ResourceDatabasePopulator(
                    new ClassPathResource("org/quartz/impl/jdbcjobstore/tables_postgres.sql"));
            schemaPopulator.execute(dataSource);
            DBConnectionManager.getInstance()
                    .addConnectionProvider("pool", new DataSourceConnectionProvider(dataSource));
            properties.put("org.quartz.jobStore.class", "org.quartz.impl.jdbcjobstore.JobStoreTX");
            properties.put(
                    "org.quartz.jobStore.driverDelegateClass", "org.quartz.impl.jdbcjobstore.PostgreSQLDelegate");
            properties.put("org.quartz.jobStore.dataSource", "pool");
            properties.put("org.quartz.jobStore.isClustered", "true");
            properties.put("org.quartz.jobStore.acquireTriggersWithinLock", "true");
        }
        this.scheduler = new StdSchedulerFactory(properties).getScheduler();
        scheduler.setJobFactory((_, _) -> new RecordingJob(recorder));
    }

    @Override
    public void start() throws SchedulerException {
        scheduler.start();
    }

    @Override
    public void add(TaskSpec task) throws SchedulerException {
        scheduler.scheduleJob(toJobDetail(task), toTrigger(task));
    }

    @Override
    public void addAll(List<TaskSpec> tasks) throws SchedulerException {
        Map<JobDetail, Set<? extends Trigger>> jobs = new LinkedHashMap<>();
        tasks.forEach(task -> jobs.put(toJobDetail(task), Set.of(toTrigger(task))));
        scheduler.scheduleJobs(jobs, false);
    }

    @Override
    public void reschedule(TaskSpec task) throws SchedulerException {
        scheduler.rescheduleJob(TriggerKey.triggerKey(task.id()), toTrigger(task));
    }

    @Override
    public void stop() throws SchedulerException {
        // Waiting for the workers can block indefinitely while triggers are firing.
        scheduler.shutdown(false);
    }

    private static JobDetail toJobDetail(TaskSpec task) {
        return JobBuilder.newJob(RecordingJob.class).withIdentity(task.id()).build();
    }

    private static Trigger toTrigger(TaskSpec task) {
        TriggerBuilder<Trigger> trigger = TriggerBuilder.newTrigger().withIdentity(task.id());
        return task.cron() == null
                ? trigger.startAt(Date.from(task.fireTime())).build()
                : trigger.withSchedule(CronScheduleBuilder.cronSchedule(task.cron())
                                .inTimeZone(TimeZone.getTimeZone(task.zone())))
                        .build();
    }

    /** Public, because the JDBC store loads it by name. */
    public record RecordingJob(RunRecorder recorder) implements Job {

        @Override
        public void execute(JobExecutionContext context) {
            recorder.recordRun(context.getJobDetail().getKey().getName());
        }
    }

    private record DataSourceConnectionProvider(DataSource dataSource) implements ConnectionProvider {

        @Override
        public Connection getConnection() throws SQLException {
            return dataSource.getConnection();
        }

        @Override
        public void initialize() {}

        @Override
        public void shutdown() {}
    }
}
