package io.github.dynamicscheduler.benchmarks;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cases that share a forked JVM, and their environment.
 *
 * @param name the value that selects it in {@code --scenarios}
 * @param server the database server, or null for the memory store
 * @param features the optional parts of the environment
 * @param forkCounts the number of forked JVMs for each peer
 * @param cases the cases, in execution order
 */
record Scenario(
        String name,
        @Nullable DatabaseServer server,
        Set<Feature> features,
        Map<Peer, Integer> forkCounts,
        List<BenchmarkCase> cases) {

    // These include Boot's modules for each feature, whose auto-configuration would otherwise apply to every scenario.
    private static final Pattern METRICS_JARS =
            Pattern.compile("actuator|micrometer-(core|jakarta)|spring-boot-(micrometer|health)");
    private static final Pattern WEB_JARS = Pattern.compile("tomcat|spring-web|spring-boot-(web|servlet|http|jackson)");

    enum Feature {
        /** Adds 1 ms to each database round trip. */
        NETWORK_DELAY,
        /** Three schedulers in one JVM, each with its own connection pool. */
        THREE_NODES,
        /** Actuator and Micrometer. */
        METRICS,
        /** Spring MVC on Tomcat. */
        WEB
    }

    boolean hasFeature(Feature feature) {
        return features.contains(feature);
    }

    boolean includesJar(String jarName) {
        return (hasFeature(Feature.METRICS) || !METRICS_JARS.matcher(jarName).find())
                && (hasFeature(Feature.WEB) || !WEB_JARS.matcher(jarName).find());
    }
}
