package io.github.dynamicscheduler.benchmarks;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scheduler under test. Its fork's class path excludes the jars of the other peers. */
enum Peer {
    DYNAMIC("dynamic-scheduler-(core|spring)"),
    SPRING(null),
    QUARTZ("quartz"),
    DB_SCHEDULER("db-scheduler"),
    JOBRUNR("jobrunr"),
    /** An application with no scheduler. */
    BOOT(null);

    private final @Nullable Pattern jarPattern;

    Peer(@Nullable String jarPattern) {
        this.jarPattern = jarPattern == null ? null : Pattern.compile(jarPattern);
    }

    String getLabel() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean includesJar(String jarName) {
        return Stream.of(values())
                .noneMatch(other -> other != this
                        && other.jarPattern != null
                        && other.jarPattern.matcher(jarName).find());
    }
}
