package io.github.dynamicscheduler.benchmarks;

import java.util.ArrayList;
import java.util.List;

/** Times single calls. */
final class CallTimer {

    private CallTimer() {}

    static Metric measureOnce(String name, Action action) throws Exception {
        long startNanos = System.nanoTime();
        action.run();
        return Metric.of(name, "ms", (System.nanoTime() - startNanos) / 1e6);
    }

    static Metric measureMedian(String name, int callCount, Action action) throws Exception {
        List<Metric> metrics = new ArrayList<>();
        while (metrics.size() < callCount) {
            metrics.add(measureOnce(name, action));
        }
        return Metric.findMedian(metrics);
    }

    interface Action {
        void run() throws Exception;
    }
}
