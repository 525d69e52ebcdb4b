package io.github.dynamicscheduler.store.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the dialect for the product name and version that a driver reports. */
public final class DialectResolver {

    /** The supported databases. */
    public static final List<SqlDialect> DIALECTS =
            List.of(new PostgreSqlDialect(), new MySqlDialect(), new MariaDbDialect(), new H2Dialect());

    /** MariaDB may put 5.5.5- before its version. */
    private static final Pattern VERSION = Pattern.compile("(?:5\\.5\\.5-)?(\\d+)(?:\\.(\\d+))?(?:\\.(\\d+))?");

    private DialectResolver() {}

    public static Optional<SqlDialect> findDialect(String productName, String version) {
        return DIALECTS.stream()
                .filter(dialect -> dialect.matchesProduct(productName, version))
                .findFirst();
    }

    public static boolean isSupportedVersion(SqlDialect dialect, String version) {
        return Arrays.compare(parseVersion(version), parseVersion(dialect.getMinimumVersion())) >= 0;
    }

    private static int[] parseVersion(String version) {
        Matcher matcher = VERSION.matcher(version);
        return IntStream.rangeClosed(1, matcher.find() ? 3 : 0)
                .map(group -> Integer.parseInt(requireNonNullElse(matcher.group(group), "0")))
                .toArray();
    }
}
