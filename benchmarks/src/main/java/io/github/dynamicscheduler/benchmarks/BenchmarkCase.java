package io.github.dynamicscheduler.benchmarks;

import java.util.List;

/**
 * One workload. Each iteration gets a new scheduler and empty tables.
 *
 * @param name the value that selects it in {@code --cases}
 * @param warmUpSeconds the duration of the warm-up iterations, which is equal for all peers
 * @param maxIterations the maximum number of measured iterations, of which a fork reports the median
 * @param iteration runs one iteration
 */
record BenchmarkCase(String name, int warmUpSeconds, int maxIterations, Iteration iteration) {

    interface Iteration {
        List<Metric> run(BenchmarkFixture fixture) throws Exception;
    }
}
