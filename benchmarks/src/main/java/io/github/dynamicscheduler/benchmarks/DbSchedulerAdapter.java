package io.github.dynamicscheduler.benchmarks;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.MySQL8JdbcCustomization;
import com.github.kagkarlsson.scheduler.task.SchedulableInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTaskWithPersistentSchedule;
import com.github.kagkarlsson.scheduler.task.helper.ScheduleAndData;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.CronSchedule;
import com.github.kagkarlsson.scheduler.task.schedule.Schedule;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** db-scheduler with lock-and-fetch polling every 100 ms, and a cache of parsed cron expressions. */
final class DbSchedulerAdapter implements SchedulerAdapter {

    private static final String CREATE_TABLE_SQL = """
            create table scheduled_tasks (
                task_name varchar(100) not null, task_instance varchar(100) not null, task_data %1$s,
                execution_time %2$s not null, picked boolean not null, picked_by varchar(50),
                last_success %2$s null, last_failure %2$s null, consecutive_failures int, last_heartbeat %2$s null,
                version bigint not null, priority smallint, primary key (task_name, task_instance))""";

    private final OneTimeTask<Void> oneTimeTask;
    private final RecurringTaskWithPersistentSchedule<CronData> recurringTask;
    private final Scheduler scheduler;

    DbSchedulerAdapter(DataSource dataSource, DatabaseServer server, int nodeIndex, RunRecorder recorder) {
        boolean postgresql = server == DatabaseServer.POSTGRESQL;
        if (nodeIndex == 0) {
            JdbcTemplate jdbc = new JdbcTemplate(dataSource);
            jdbc.execute(
                    postgresql
                            ? CREATE_TABLE_SQL.formatted("bytea", "timestamptz")
                            : CREATE_TABLE_SQL.formatted("blob", "datetime(6)"));
            jdbc.execute("create index by_time on scheduled_tasks (execution_time)");
            jdbc.execute("create index by_heartbeat on scheduled_tasks (last_heartbeat)");
        }
        this.oneTimeTask = Tasks.oneTime("once").execute((task, _) -> recorder.recordRun(task.getId()));
        this.recurringTask = Tasks.recurringWithPersistentSchedule("cron", CronData.class)
                .execute((task, _) -> recorder.recordRun(task.getId()));
        SchedulerBuilder builder = Scheduler.create(dataSource, oneTimeTask, recurringTask)
                .schedulerName(new SchedulerName.Fixed("node-" + nodeIndex))
                .threads(WORKER_COUNT)
                .pollingInterval(Duration.ofMillis(100))
                .pollUsingLockAndFetch(4.0, 20.0);
        // Its MariaDB dialect does not support lock-and-fetch, but its MySQL dialect works on MariaDB.
        this.scheduler = (postgresql ? builder : builder.jdbcCustomization(new MySQL8JdbcCustomization(true))).build();
    }

    @Override
    public void start() {
        scheduler.start();
    }

    @Override
    public void add(TaskSpec task) {
        scheduler.scheduleIfNotExists(toInstance(task));
    }

    @Override
    public void addAll(List<TaskSpec> tasks) {
        scheduler.scheduleBatch(
                tasks.stream().<SchedulableInstance<?>>map(this::toInstance).toList());
    }

    @Override
    public boolean isIdle() {
        return scheduler.getCurrentlyExecuting().isEmpty();
    }

    @Override
    public void stop() {
        scheduler.stop();
    }

    private SchedulableInstance<?> toInstance(TaskSpec task) {
        return task.cron() == null
                ? SchedulableInstance.of(oneTimeTask.instance(task.id()), task.fireTime())
                : recurringTask.schedulableInstance(
                        task.id(), new CronData(task.cron(), task.zone().getId()));
    }

    private record CronData(String expression, String zone) implements ScheduleAndData {

        private static final Map<CronData, Schedule> SCHEDULE_CACHE = new ConcurrentHashMap<>();

        @Override
        public Schedule getSchedule() {
            return SCHEDULE_CACHE.computeIfAbsent(this, _ -> new CronSchedule(expression, ZoneId.of(zone)));
        }

        @Override
        public Object getData() {
            return expression;
        }
    }
}
