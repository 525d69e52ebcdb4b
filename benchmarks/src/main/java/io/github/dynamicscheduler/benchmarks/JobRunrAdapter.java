package io.github.dynamicscheduler.benchmarks;

import java.time.Instant;
import java.util.List;
import javax.sql.DataSource;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.server.JobActivator;
import org.jobrunr.storage.sql.common.SqlStorageProviderFactory;

/** JobRunr at its minimum poll interval. Its dashboard and carbon-aware jobs, which call other hosts, are disabled. */
public final class JobRunrAdapter implements SchedulerAdapter {

    private final JobRequestScheduler scheduler;

    JobRunrAdapter(DataSource dataSource, RunRecorder recorder) {
        Handler handler = new Handler(recorder);
        this.scheduler = JobRunr.configure()
                .useJobActivator(new JobActivator() {
                    @Override
                    public <T> T activateJob(Class<T> type) {
                        return type.cast(handler);
                    }
                })
                .useStorageProvider(SqlStorageProviderFactory.using(dataSource))
                .useBackgroundJobServer(
                        BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                                .andName("benchmarks")
                                .andWorkerCount(WORKER_COUNT)
                                .andPollIntervalInSeconds(5),
                        false)
                .initialize()
                .getJobRequestScheduler();
    }

    @Override
    public void start() {
        JobRunr.getBackgroundJobServer().start();
    }

    @Override
    public void add(TaskSpec task) {
        Request request = new Request(task.id());
        if (task.cron() == null) {
            scheduler.schedule(task.fireTime(), request);
        } else {
            scheduler.scheduleRecurrently(task.id(), task.cron().replace('?', '*'), task.zone(), request);
        }
    }

    /** JobRunr has a batch API only for jobs that are already due. */
    @Override
    public void addAll(List<TaskSpec> tasks) throws Exception {
        Instant now = Instant.now();
        if (tasks.stream()
                .allMatch(task -> task.cron() == null && !task.fireTime().isAfter(now))) {
            scheduler.enqueue(tasks.stream().map(task -> new Request(task.id())));
        } else {
            SchedulerAdapter.super.addAll(tasks);
        }
    }

    @Override
    public void stop() {
        JobRunr.destroy();
    }

    /** The payload that JobRunr stores for a task. */
    public record Request(String id) implements JobRequest {

        @Override
        public Class<Handler> getJobRequestHandler() {
            return Handler.class;
        }
    }

    /** The job that JobRunr invokes. */
    public record Handler(RunRecorder recorder) implements JobRequestHandler<Request> {

        @Override
        public void run(Request request) {
            recorder.recordRun(request.id());
        }
    }
}
