package io.github.dynamicscheduler.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.boot.web.WebAccess;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/**
 * Measures read latency on a small store and a large one. On PostgreSQL each task has ten runs, and the schemas
 * {@code benchmarks_of_*} are reused, because loading a million tasks takes minutes. In memory only one task has runs.
 */
final class LargeStoreBenchmark {

    private static final List<Integer> TASK_COUNTS = List.of(1_000, 1_000_000);
    private static final List<String> ROUTES =
            List.of("tasks", "tasks/task-0000500", "tasks/task-0000500/runs", "runs", "overview");

    private static final String COPY_TASK_SQL = """
            insert into dynamic_task (namespace, id, job, state, queue, shelf, due_at, marks, progress, definition)
            select namespace, 'task-' || lpad(n::text, 7, '0'), job, state, queue, shelf, due_at, marks, progress, definition
            from dynamic_task, generate_series(2, ?) n""";

    private static final String INSERT_RUNS_SQL = """
            insert into dynamic_run (namespace, task_id, started_at, run_key, attempt, outcome, job, run_trigger,
                                     scheduled_at, last_scheduled_at, ended_at, node)
            select 'benchmarks', 'task-' || lpad((n / 10 + 1)::text, 7, '0'), time, n, 1,
                   case when n % 97 = 0 then 'FAILED' else 'SUCCEEDED' end, 'probe', 'SCHEDULE', time, time, time, 'node'
            from (select n, ? + n as time from generate_series(0, ? * 10 - 1) n) runs""";

    private final HttpClient httpClient =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    private final @Nullable DatabaseServer server;

    LargeStoreBenchmark(@Nullable DatabaseServer server) {
        this.server = server;
    }

    /** Alternates the task counts, so that both get the same JIT warm-up. Only the last pass is reported. */
    List<Metric> run() throws Exception {
        List<Metric> metrics = new ArrayList<>();
        for (int pass = 0; pass < 2; pass++) {
            metrics.clear();
            for (int taskCount : TASK_COUNTS) {
                metrics.addAll(measureReads(taskCount));
            }
        }
        return metrics;
    }

    private List<Metric> measureReads(int taskCount) throws Exception {
        String schema = "benchmarks_of_" + taskCount;
        if (server != null) {
            server.createSchema(schema);
        }
        try (HikariDataSource pool = server == null ? null : server.createPool(schema, null)) {
            DynamicSchedulerAdapter scheduler = new DynamicSchedulerAdapter(
                    pool,
                    new RunRecorder(0),
                    beans -> beans.registerBean(WebAccess.class, () -> _ -> WebAccess.Level.ADMIN),
                    "spring.task.dynamic.web.enabled=true");
            try {
                if (pool != null) {
                    populateDatabase(scheduler.getRegistry(), new JdbcTemplate(pool), taskCount);
                }
                scheduler.start();
                if (pool == null) {
                    populateMemory(scheduler.getRegistry(), taskCount);
                }
                List<Metric> metrics = new ArrayList<>();
                for (var call : createCalls(scheduler).entrySet()) {
                    metrics.add(CallTimer.measureMedian(
                            "%s, %,d tasks".formatted(call.getKey(), taskCount), 101, call.getValue()));
                }
                return metrics;
            } finally {
                scheduler.stop();
            }
        }
    }

    private Map<String, CallTimer.Action> createCalls(DynamicSchedulerAdapter scheduler) {
        TaskRegistry registry = scheduler.getRegistry();
        TaskQuery filtered = TaskQuery.all()
                .withJob(DynamicSchedulerAdapter.JOB_NAME)
                .withState(TaskState.SCHEDULED)
                .after("task-0000500");
        Map<String, CallTimer.Action> calls = new LinkedHashMap<>();
        calls.put(
                "list",
                () -> assertEquals(100, registry.list(TaskQuery.all()).tasks().size()));
        calls.put(
                "list by job and state",
                () -> assertEquals(100, registry.list(filtered).tasks().size()));
        calls.put(
                "history",
                () -> assertEquals(10, registry.history("task-0000500", 20).size()));
        String port = scheduler.getContext().getEnvironment().getRequiredProperty("local.server.port");
        for (String route : ROUTES) {
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + port + "/scheduler/api/" + route))
                    .build();
            calls.put(
                    "GET " + route,
                    () -> assertEquals(
                            200,
                            httpClient
                                    .send(request, HttpResponse.BodyHandlers.discarding())
                                    .statusCode()));
        }
        return calls;
    }

    private static void populateDatabase(TaskRegistry registry, JdbcTemplate jdbc, int taskCount) {
        if (!registry.history("task-0000001", 1).isEmpty()) {
            return;
        }
        jdbc.execute("truncate dynamic_task");
        registry.add(createTask(1));
        jdbc.update(COPY_TASK_SQL, taskCount);
        jdbc.update(INSERT_RUNS_SQL, System.currentTimeMillis() - 10L * taskCount, taskCount);
        jdbc.execute("vacuum analyze dynamic_task, dynamic_run");
    }

    private static void populateMemory(TaskRegistry registry, int taskCount) {
        registry.putAll(IntStream.rangeClosed(1, taskCount)
                .mapToObj(LargeStoreBenchmark::createTask)
                .toList());
        IntStream.range(0, 10).forEach(_ -> registry.runNow("task-0000500").join());
    }

    private static TaskDefinition createTask(int taskNumber) {
        return TaskDefinition.of(
                "task-%07d".formatted(taskNumber), DynamicSchedulerAdapter.JOB_NAME, Schedule.cron("0 0 0 29 2 ?"));
    }

    private static void assertEquals(int expected, int actual) {
        Assert.state(expected == actual, () -> "Expected " + expected + " but was " + actual);
    }
}
