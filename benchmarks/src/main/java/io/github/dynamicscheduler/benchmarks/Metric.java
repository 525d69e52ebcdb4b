package io.github.dynamicscheduler.benchmarks;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One measured value.
 *
 * @param name the label of its row in the report
 * @param unit the unit, which determines whether higher is better
 * @param value the value
 * @param timedOut whether the timeout ended the case early
 */
record Metric(String name, String unit, double value, boolean timedOut) {

    private static final String LINE_PREFIX = "metric\t";

    static Metric of(String name, String unit, double value) {
        return new Metric(name, unit, value, false);
    }

    static Metric ofRate(String name, int completedCount, int expectedCount, long elapsedNanos) {
        return new Metric(name, "/s", completedCount * 1e9 / elapsedNanos, completedCount < expectedCount);
    }

    static Optional<Metric> parseLine(String line) {
        if (!line.startsWith(LINE_PREFIX)) {
            return Optional.empty();
        }
        String[] fields = line.split("\t", -1);
        return Optional.of(
                new Metric(fields[1], fields[2], Double.parseDouble(fields[3]), Boolean.parseBoolean(fields[4])));
    }

    /** For an even count, returns the greater of the two middle metrics. */
    static Metric findMedian(List<Metric> metrics) {
        return metrics.stream()
                .sorted(Comparator.comparingDouble(Metric::value))
                .toList()
                .get(metrics.size() / 2);
    }

    /** Groups metrics by name, in encounter order. */
    static Map<String, List<Metric>> groupByName(List<Metric> metrics) {
        return metrics.stream().collect(Collectors.groupingBy(Metric::name, LinkedHashMap::new, Collectors.toList()));
    }

    boolean isHigherBetter() {
        return unit.equals("/s") || unit.equals("%");
    }

    String toLine() {
        return LINE_PREFIX + name + "\t" + unit + "\t" + value + "\t" + timedOut;
    }
}
