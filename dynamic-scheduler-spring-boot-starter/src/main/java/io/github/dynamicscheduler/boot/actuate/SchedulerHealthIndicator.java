package io.github.dynamicscheduler.boot.actuate;

import io.github.dynamicscheduler.TaskCondition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.github.dynamicscheduler.monitor.SourceStatus;
import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

/**
 * Reports {@code DOWN} if this node cannot run tasks; {@code DEGRADED}, which Boot excludes from the application's
 * status, if a source fails or tasks are overdue; otherwise {@code UP}, however many jobs fail. The details contain no
 * exception message.
 */
final class SchedulerHealthIndicator implements HealthIndicator {

    private static final Log logger = LogFactory.getLog(SchedulerHealthIndicator.class);
    private static final Status DEGRADED = new Status("DEGRADED");
    private static final String STORE_UNREACHABLE = "The store cannot be reached.";
    private static final int MAX_OVERDUE_COUNT = 1_000;

    private final SchedulerMonitor monitor;

    SchedulerHealthIndicator(SchedulerMonitor monitor) {
        this.monitor = monitor;
    }

    @Override
    public Health health() {
        EngineStatus engine = monitor.engine();
        Health.Builder health =
                Health.down().withDetail("store", engine.store()).withDetail("running", engine.running());
        // The engine's status is checked first, since a query during an outage may block.
        if (engine.storeFailure() != null) {
            return health.withDetail("problem", STORE_UNREACHABLE).build();
        }
        if (engine.stalled()) {
            return health.withDetail("problem", "The engine has stalled.").build();
        }
        try {
            List<String> failingSources = monitor.sources().stream()
                    .filter(source -> source.failure() != null)
                    .map(SourceStatus::name)
                    .toList();
            int overdueCount = monitor.count(TaskQuery.all().withCondition(TaskCondition.OVERDUE), MAX_OVERDUE_COUNT);
            return health.status(failingSources.isEmpty() && overdueCount == 0 ? Status.UP : DEGRADED)
                    .withDetail("failingSources", failingSources)
                    .withDetail("overdueTasks", overdueCount)
                    .build();
        } catch (RuntimeException ex) {
            logger.warn("The health check could not read the scheduler's store", ex);
            return health.withDetail("problem", STORE_UNREACHABLE).build();
        }
    }
}
