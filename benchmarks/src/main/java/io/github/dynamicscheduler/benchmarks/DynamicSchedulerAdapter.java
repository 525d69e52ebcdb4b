package io.github.dynamicscheduler.benchmarks;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskCondition;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** An auto-configured application with default settings, except for {@code auto-start=false}. */
final class DynamicSchedulerAdapter implements SchedulerAdapter {

    static final String JOB_NAME = "probe";

    private final ConfigurableApplicationContext context;
    private final TaskRegistry registry;

    DynamicSchedulerAdapter(@Nullable DataSource dataSource, RunRecorder recorder) {
        this(dataSource, recorder, _ -> {});
    }

    DynamicSchedulerAdapter(
            @Nullable DataSource dataSource,
            RunRecorder recorder,
            Consumer<GenericApplicationContext> initializer,
            String... properties) {
        this.context = BenchmarkApplication.run(
                initializer.andThen(beans -> {
                    beans.registerBean(Jobs.class, () -> new Jobs(recorder));
                    if (dataSource != null) {
                        beans.getBeanFactory().registerSingleton("dataSource", dataSource);
                    }
                }),
                Stream.concat(Stream.of("spring.task.dynamic.auto-start=false"), Stream.of(properties))
                        .toArray(String[]::new));
        this.registry = context.getBean(TaskRegistry.class);
    }

    ConfigurableApplicationContext getContext() {
        return context;
    }

    TaskRegistry getRegistry() {
        return registry;
    }

    @Override
    public void start() {
        context.getBean(DynamicScheduler.class).start();
    }

    @Override
    public void add(TaskSpec task) {
        registry.add(toDefinition(task));
    }

    @Override
    public void addAll(List<TaskSpec> tasks) {
        registry.putAll(
                tasks.stream().map(DynamicSchedulerAdapter::toDefinition).toList());
    }

    @Override
    public void reschedule(TaskSpec task) {
        registry.reschedule(task.id(), toSchedule(task));
    }

    @Override
    public boolean isIdle() {
        return registry.list(
                        TaskQuery.all().withCondition(TaskCondition.RUNNING).withLimit(1))
                .tasks()
                .isEmpty();
    }

    @Override
    public void stop() {
        context.close();
    }

    private static TaskDefinition toDefinition(TaskSpec task) {
        return TaskDefinition.of(task.id(), JOB_NAME, toSchedule(task));
    }

    private static Schedule toSchedule(TaskSpec task) {
        return task.cron() == null ? Schedule.once(task.fireTime()) : Schedule.cron(task.cron(), task.zone());
    }

    record Jobs(RunRecorder recorder) {

        @DynamicJob(JOB_NAME)
        void run(JobContext context) {
            recorder.recordRun(context.taskId());
        }
    }
}
