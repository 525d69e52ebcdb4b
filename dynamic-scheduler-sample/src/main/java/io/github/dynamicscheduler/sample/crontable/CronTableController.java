package io.github.dynamicscheduler.sample.crontable;

import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskStatus;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Operator endpoints for the table's tasks. Start, stop and restart work on a task of any source. */
@RestController
@RequestMapping("/cron-table")
class CronTableController {

    private final TaskRegistry registry;

    CronTableController(TaskRegistry registry) {
        this.registry = registry;
    }

    @GetMapping
    List<TaskStatus> listTasks() {
        return registry.list(TaskQuery.all().withSource("cronTable")).tasks();
    }

    @PostMapping("/{key}/start")
    TaskStatus startTask(@PathVariable String key) {
        return registry.resume(key);
    }

    @PostMapping("/{key}/stop")
    TaskStatus stopTask(@PathVariable String key) {
        return registry.stop(key);
    }

    @PostMapping("/{key}/restart")
    TaskStatus restartTask(@PathVariable String key) {
        return registry.restart(key);
    }
}
