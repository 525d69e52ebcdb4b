package io.github.dynamicscheduler.engine.job;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.JobHandler;
import io.github.dynamicscheduler.JobInterceptor;
import io.github.dynamicscheduler.text.NameSuggestions;
import io.github.dynamicscheduler.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The jobs that this node can run. */
public final class JobRegistry {

    private final List<JobInterceptor> interceptors;
    private final Map<String, Integer> maxConcurrent;
    private final Map<String, RegisteredJob> jobs = new ConcurrentHashMap<>();
    private volatile Set<String> names = Set.of();

    public JobRegistry(List<JobInterceptor> interceptors, Map<String, Integer> maxConcurrent) {
        this.interceptors = interceptors;
        this.maxConcurrent = maxConcurrent;
    }

    /** Registers a job, which is a window job if it has a {@code closeHandler}. */
    public synchronized void registerJob(String jobName, JobHandler handler, @Nullable JobHandler closeHandler) {
        String name = Text.normalizeName(jobName);
        Assert.isTrue(
                !name.isEmpty() && name.length() <= 200 && Text.isPrintable(name),
                () -> "A job's name must have from 1 to 200 printable characters: " + Text.quote(name));
        Assert.isTrue(!names.contains(name), () -> "Two jobs are named " + Text.quote(name) + ". Rename one.");
        JobHandler close = closeHandler == null ? null : applyInterceptors(closeHandler);
        int limit = maxConcurrent.getOrDefault(name, RegisteredJob.UNLIMITED);
        jobs.put(name, new RegisteredJob(handler, applyInterceptors(handler), close, limit));
        names = Set.copyOf(jobs.keySet());
    }

    /** Rejects a limit on a misspelled job, which would limit nothing. */
    public void checkLimits() {
        for (String job : maxConcurrent.keySet()) {
            Assert.isTrue(
                    names.contains(job),
                    () -> "max-concurrent is set for " + Text.quote(job) + ", which is not a job. "
                            + NameSuggestions.formatSuggestion(job, names));
        }
    }

    public @Nullable RegisteredJob findJob(String name) {
        return jobs.get(name);
    }

    public RegisteredJob getJob(String name) {
        return requireNonNull(findJob(name));
    }

    public Set<String> getNames() {
        return names;
    }

    public boolean hasLimits() {
        return !maxConcurrent.isEmpty();
    }

    /** Returns the names of the jobs that are below their limit and not in {@code excluded}. */
    public Set<String> getClaimableNames(Set<String> excluded) {
        if (!hasLimits()) {
            return names;
        }
        return names.stream()
                .filter(name -> getJob(name).getAvailablePermits() > 0 && !excluded.contains(name))
                .collect(Collectors.toUnmodifiableSet());
    }

    private JobHandler applyInterceptors(JobHandler handler) {
        for (JobInterceptor interceptor : interceptors.reversed()) {
            JobHandler inner = handler;
            handler = context -> interceptor.intercept(context, inner);
        }
        return handler;
    }
}
