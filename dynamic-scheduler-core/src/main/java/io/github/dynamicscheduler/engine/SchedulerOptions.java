package io.github.dynamicscheduler.engine;

import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.JobInterceptor;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.WorkCalendar;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.memory.MemoryStore;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.util.ErrorHandler;

/** What a {@link SchedulerBuilder} collects. Nothing changes it once a scheduler is built. */
final class SchedulerOptions {

    Store store = new MemoryStore();
    int poolSize = 10;
    String threadNamePrefix = "dynamic-task-";
    Supplier<ThreadPoolTaskScheduler> poolFactory = ThreadPoolTaskScheduler::new;
    long shutdownPeriodMillis = 20_000;
    boolean autoStart = true;
    boolean awaitReady;

    @Nullable
    ZoneId zone;

    @Nullable
    CronDialect dialect;

    long syncIntervalMillis = 10_000;
    long leaseMillis = 15_000;
    long pollIntervalMillis = 1_000;
    long overdueAfterMillis = 60_000;
    long historyMaxAgeMillis = Duration.ofDays(14).toMillis();
    int historyMaxPerTask = 1_000;
    String fingerprint = "";
    ErrorHandler errorHandler = _ -> {};
    ObservationRegistry observations = ObservationRegistry.NOOP;

    final Map<String, Integer> maxConcurrent = new HashMap<>();
    final Map<String, WorkCalendar> calendars = new TreeMap<>();
    final Map<String, TaskSource> sources = new LinkedHashMap<>();
    final Set<String> declaredSources = new HashSet<>();
    final List<TaskListener> listeners = new ArrayList<>();
    final List<JobInterceptor> interceptors = new ArrayList<>();
}
