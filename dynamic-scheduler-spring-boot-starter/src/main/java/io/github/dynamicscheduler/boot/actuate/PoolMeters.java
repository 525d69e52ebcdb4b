package io.github.dynamicscheduler.boot.actuate;

import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.function.ToDoubleFunction;

/** Gauges of this node's worker pool. Reading them does not query the store. */
final class PoolMeters implements MeterBinder {

    private final SchedulerMonitor monitor;

    PoolMeters(SchedulerMonitor monitor) {
        this.monitor = monitor;
    }

    @Override
    public void bindTo(MeterRegistry meters) {
        registerGauge(meters, "size", "Workers in the pool", EngineStatus::poolSize);
        registerGauge(meters, "busy", "Workers that are executing a job", EngineStatus::busyWorkers);
        registerGauge(meters, "waiting", "Claimed runs that wait for a worker", EngineStatus::waitingRuns);
        registerGauge(meters, "open", "Windows and futures that hold no worker", EngineStatus::openRuns);
    }

    private void registerGauge(
            MeterRegistry meters, String name, String description, ToDoubleFunction<EngineStatus> value) {
        Gauge.builder("dynamic.scheduler.pool." + name, monitor, source -> value.applyAsDouble(source.engine()))
                .description(description)
                .register(meters);
    }
}
