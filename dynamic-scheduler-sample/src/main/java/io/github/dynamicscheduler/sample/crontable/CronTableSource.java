package io.github.dynamicscheduler.sample.crontable;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.WritableTaskSource;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Maps the rows of {@code task_scheduled} to tasks. The {@code status} column is 1 (enabled) or 2 (disabled). */
@Component("cronTable")
class CronTableSource implements WritableTaskSource {

    private final JdbcClient jdbc;

    CronTableSource(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public List<TaskDefinition> load() {
        return jdbc.sql("select * from task_scheduled")
                .query((row, _) -> TaskDefinition.of(
                                row.getString("task_key"),
                                row.getString("task_key"),
                                Schedule.cron(row.getString("task_cron")))
                        .withDescription(row.getString("task_desc"))
                        .withEnabled(row.getInt("status") == 1))
                .list();
    }

    @Override
    public void save(TaskDefinition task) {
        Object[] row = {task.description().orElse(null), task.toMap().get("cron"), task.enabled() ? 1 : 2, task.id()};
        String update = "update task_scheduled set task_desc = ?, task_cron = ?, status = ? where task_key = ?";
        String insert = "insert into task_scheduled (task_desc, task_cron, status, task_key) values (?, ?, ?, ?)";
        if (jdbc.sql(update).params(row).update() == 0) {
            jdbc.sql(insert).params(row).update();
        }
    }

    @Override
    public void delete(String id) {
        jdbc.sql("delete from task_scheduled where task_key = ?").param(id).update();
    }
}
