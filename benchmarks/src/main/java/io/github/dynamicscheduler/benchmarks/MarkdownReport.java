package io.github.dynamicscheduler.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Formats a scenario's metrics as a Markdown table. */
final class MarkdownReport {

    private final Map<Peer, List<Metric>> metricsByPeer = new EnumMap<>(Peer.class);

    void add(Peer peer, List<Metric> forkMetrics) {
        metricsByPeer.computeIfAbsent(peer, _ -> new ArrayList<>()).addAll(forkMetrics);
    }

    String formatTable() {
        boolean hasRatio = metricsByPeer.size() > 1 && metricsByPeer.containsKey(Peer.DYNAMIC);
        List<String> headers = new ArrayList<>(List.of("Case"));
        metricsByPeer.keySet().forEach(peer -> headers.add(peer.getLabel()));
        if (hasRatio) {
            headers.add("Ratio");
        }
        StringBuilder table = new StringBuilder(formatRow(headers))
                .append("|---".repeat(headers.size()))
                .append("|\n");
        Metric.groupByName(metricsByPeer.values().stream().flatMap(List::stream).toList())
                .forEach((name, metrics) -> {
                    List<String> cells = new ArrayList<>(
                            List.of(name + " (" + metrics.getFirst().unit() + ")"));
                    metricsByPeer.keySet().forEach(peer -> cells.add(formatCell(findMetrics(peer, name))));
                    if (hasRatio) {
                        cells.add(formatRatio(name));
                    }
                    table.append(formatRow(cells));
                });
        return table.toString();
    }

    private List<Metric> findMetrics(Peer peer, String name) {
        return metricsByPeer.getOrDefault(peer, List.of()).stream()
                .filter(metric -> metric.name().equals(name))
                .toList();
    }

    private static String formatCell(List<Metric> forkMetrics) {
        if (forkMetrics.isEmpty()) {
            return "";
        }
        Metric median = Metric.findMedian(forkMetrics);
        return formatNumber(median.value())
                + (median.timedOut() ? "†" : "")
                + formatRange(forkMetrics.stream().map(Metric::value).toList());
    }

    /** The ratio to the best other peer. The range covers every pair of a DYNAMIC fork and one of that peer's forks. */
    private String formatRatio(String name) {
        List<Metric> dynamicMetrics = findMetrics(Peer.DYNAMIC, name);
        return metricsByPeer.keySet().stream()
                .filter(peer -> peer != Peer.DYNAMIC && peer != Peer.BOOT)
                .map(peer -> findMetrics(peer, name))
                .filter(peerMetrics -> !peerMetrics.isEmpty() && !dynamicMetrics.isEmpty())
                .min(Comparator.comparingDouble(
                        peerMetrics -> computeRatio(Metric.findMedian(dynamicMetrics), Metric.findMedian(peerMetrics))))
                .map(peerMetrics -> "**"
                        + formatNumber(computeRatio(Metric.findMedian(dynamicMetrics), Metric.findMedian(peerMetrics)))
                        + "x**"
                        + formatRange(dynamicMetrics.stream()
                                .flatMap(dynamicMetric ->
                                        peerMetrics.stream().map(peerMetric -> computeRatio(dynamicMetric, peerMetric)))
                                .toList()))
                .orElse("");
    }

    private static double computeRatio(Metric dynamic, Metric peer) {
        return dynamic.isHigherBetter() ? dynamic.value() / peer.value() : peer.value() / dynamic.value();
    }

    private static String formatRange(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return sorted.size() == 1
                ? ""
                : " (" + formatNumber(sorted.getFirst()) + "–" + formatNumber(sorted.getLast()) + ")";
    }

    private static String formatNumber(double value) {
        double rounded = new BigDecimal(value).round(new MathContext(3)).doubleValue();
        return String.format(Locale.ROOT, value < 1 ? "%.2f" : value < 10 ? "%.1f" : "%,.0f", rounded);
    }

    private static String formatRow(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
