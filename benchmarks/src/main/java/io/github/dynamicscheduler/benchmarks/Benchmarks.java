package io.github.dynamicscheduler.benchmarks;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.env.SimpleCommandLinePropertySource;
import org.springframework.util.Assert;

/** Runs the selected cases in forked JVMs, one at a time, and prints a table for each scenario. */
public final class Benchmarks {

    private static final Set<String> OPTION_NAMES = Set.of("scenarios", "cases", "peers", "runs", "jvm");
    private static final List<String> JVM_OPTIONS = List.of(
            "-Xms2g", "-Xmx2g", "-Xmn1g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages");
    private static final Path LOG_DIRECTORY = Path.of("benchmarks", "target", "logs");
    private static final int FORK_TIMEOUT_MINUTES = 15;

    private final SimpleCommandLinePropertySource options;
    private boolean failed;

    private Benchmarks(String[] args) {
        this.options = new SimpleCommandLinePropertySource(args);
        Assert.isTrue(
                OPTION_NAMES.containsAll(List.of(options.getPropertyNames()))
                        && !options.containsProperty("nonOptionArgs"),
                "Usage: benchmarks/run [--scenarios=a,b] [--cases=a,b] [--peers=a,b] [--runs=n] [--jvm=flag]");
    }

    public static void main(String[] args) throws Exception {
        Benchmarks benchmarks = new Benchmarks(args);
        Files.createDirectories(LOG_DIRECTORY);
        for (Scenario scenario : benchmarks
                .getOptionValues("scenarios")
                .map(names -> names.stream().map(Suite::getScenario).toList())
                .orElse(Suite.DEFAULT_SCENARIOS)) {
            benchmarks.runScenario(scenario);
        }
        System.exit(benchmarks.failed ? 1 : 0);
    }

    /** Interleaves the peers' forks, so that a temporary slowdown of the machine affects all of them. */
    private void runScenario(Scenario scenario) throws Exception {
        List<String> caseNames = scenario.cases().stream()
                .map(BenchmarkCase::name)
                .filter(name -> isSelected("cases", name))
                .toList();
        int maxForkCount = getOptionValues("runs")
                .map(runs -> Integer.parseInt(runs.getFirst()))
                .orElse(3);
        MarkdownReport report = new MarkdownReport();
        for (int forkNumber = 1; forkNumber <= maxForkCount && !caseNames.isEmpty(); forkNumber++) {
            for (Peer peer : Peer.values()) {
                if (forkNumber <= scenario.forkCounts().getOrDefault(peer, 0) && isSelected("peers", peer.getLabel())) {
                    report.add(peer, runFork(scenario, peer, caseNames, forkNumber));
                }
            }
        }
        System.out.println("\n" + scenario.name() + "\n\n" + report.formatTable());
    }

    private List<Metric> runFork(Scenario scenario, Peer peer, List<String> caseNames, int forkNumber)
            throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(JVM_OPTIONS);
        command.addAll(getOptionValues("jvm").orElse(List.of()));
        command.addAll(List.of(
                "-cp", buildClassPath(scenario, peer), ForkRunner.class.getName(), scenario.name(), peer.name()));
        command.addAll(caseNames);
        Path logFile = LOG_DIRECTORY.resolve(scenario.name() + "-" + peer.getLabel() + "-" + forkNumber + ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(logFile.toFile())
                .start();
        if (!process.waitFor(FORK_TIMEOUT_MINUTES, TimeUnit.MINUTES) || process.exitValue() != 0) {
            process.destroyForcibly();
            failed = true;
            System.err.println("The fork failed or timed out. See " + logFile);
        }
        return Files.readAllLines(logFile).stream()
                .map(Metric::parseLine)
                .flatMap(Optional::stream)
                .toList();
    }

    private static String buildClassPath(Scenario scenario, Peer peer) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry ->
                        scenario.includesJar(new File(entry).getName()) && peer.includesJar(new File(entry).getName()))
                .collect(Collectors.joining(File.pathSeparator));
    }

    private boolean isSelected(String optionName, String name) {
        return getOptionValues(optionName).map(names -> names.contains(name)).orElse(true);
    }

    private Optional<List<String>> getOptionValues(String name) {
        return Optional.ofNullable(options.getProperty(name)).map(value -> List.of(value.split(",")));
    }
}
