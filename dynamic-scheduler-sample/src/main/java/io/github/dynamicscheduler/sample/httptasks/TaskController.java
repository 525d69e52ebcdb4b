package io.github.dynamicscheduler.sample.httptasks;

import io.github.dynamicscheduler.TaskNotFoundException;
import io.github.dynamicscheduler.TaskPage;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskStatus;
import java.security.Principal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/tasks")
class TaskController {

    private static final String ID_PREFIX = "http-";

    private final TaskRegistry registry;
    private final JdbcClient jdbc;

    TaskController(TaskRegistry registry, JdbcClient jdbc) {
        this.registry = registry;
        this.jdbc = jdbc;
    }

    @PostMapping
    @Transactional
    TaskStatus createTask(@RequestBody TaskForm form, Principal user) {
        String id = ID_PREFIX + UUID.randomUUID();
        jdbc.sql("insert into task_audit values (?, ?)")
                .params(id, user.getName())
                .update();
        return registry.add(form.toTask(id));
    }

    @GetMapping
    TaskPage listTasks(@RequestParam @Nullable String after) {
        return registry.list(TaskQuery.all().withIdPrefix(ID_PREFIX).after(after));
    }

    @PutMapping("/{id}")
    TaskStatus updateTask(@PathVariable String id, @RequestBody TaskForm form) {
        TaskStatus current = registry.find(id).orElseThrow(() -> new TaskNotFoundException(id));
        return registry.replace(form.toTask(id), current.revision());
    }

    @PostMapping("/{id}/start")
    TaskStatus startTask(@PathVariable String id) {
        return registry.resume(id);
    }

    @DeleteMapping("/{id}")
    boolean removeTask(@PathVariable String id) {
        return registry.remove(id);
    }

    @GetMapping("/{id}/runs")
    List<TaskRun> listRuns(@PathVariable String id) {
        return registry.history(id, 100);
    }
}
