package io.github.dynamicscheduler.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks that the manual's code blocks come from sources that the build compiles and runs, and that its links resolve. */
@ParameterizedClass
@MethodSource("io.github.dynamicscheduler.docs.Manual#listPages")
class ManualTest {

    private static final Pattern LINK = Pattern.compile("]\\((?![a-z]+:)([^)#\\s]*)(?:#([^)\\s]+))?[^)]*\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

    private static List<String> javaSources;
    private static List<String> allSources;

    private final Path page;

    ManualTest(Path page) {
        this.page = page;
    }

    @BeforeAll
    static void readSources() throws IOException {
        javaSources = Manual.readSourceFiles(".java").stream()
                .map(ManualTest::normalizeLines)
                .toList();
        allSources = Manual.readSourceFiles(".java", ".yml", ".sql").stream()
                .map(ManualTest::normalizeWhitespace)
                .toList();
    }

    @Test
    void javaBlocksAreSourceExcerpts() {
        assertThat(Manual.findCodeBlocks(page, "java"))
                .filteredOn(block -> javaSources.stream().noneMatch(source -> source.contains(normalizeLines(block))))
                .as("Java blocks in %s that match no source file", page)
                .isEmpty();
    }

    @Test
    void sqlBlocksAreExecutedByTheSampleOrATest() {
        assertThat(Manual.findCodeBlocks(page, "sql"))
                .filteredOn(block ->
                        allSources.stream().noneMatch(source -> executesQuery(source, normalizeWhitespace(block))))
                .as("SQL blocks in %s that no test executes", page)
                .isEmpty();
    }

    @Test
    void relativeLinksResolve() {
        assertThat(LINK.matcher(Manual.readProse(page))
                        .results()
                        .filter(link -> !isResolvable(link))
                        .map(MatchResult::group))
                .as("Broken links in %s", page)
                .isEmpty();
    }

    /** A test may also read a query from the page itself, selecting it by table name. */
    private boolean executesQuery(String source, String query) {
        String table = query.replaceFirst(".* from (\\w+).*", "$1");
        return source.contains(query)
                || (source.contains("docs/" + page.getFileName()) && source.contains('"' + table + '"'));
    }

    private boolean isResolvable(MatchResult link) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        return Files.exists(Manual.ROOT.resolve(target))
                && (link.group(2) == null
                        || HEADING.matcher(Manual.readProse(target))
                                .results()
                                .anyMatch(heading -> toAnchor(heading.group(1)).equals(link.group(2))));
    }

    private static String toAnchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("(?U)[^\\w -]", "").replace(' ', '-');
    }

    /** Strips indentation, imports and empty lines. The enclosing newlines restrict matches to whole lines. */
    private static String normalizeLines(String code) {
        return code.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("import "))
                .collect(Collectors.joining("\n", "\n", "\n"));
    }

    private static String normalizeWhitespace(String code) {
        return code.strip().replaceAll("\\s+", " ");
    }
}
