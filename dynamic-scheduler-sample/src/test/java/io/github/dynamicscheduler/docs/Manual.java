package io.github.dynamicscheduler.docs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under {@code docs}. */
final class Manual {

    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```$");

    private Manual() {}

    static List<Path> listPages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")).filter(Files::exists), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(ROOT::relativize)
                    .sorted()
                    .toList();
        }
    }

    static List<String> findCodeBlocks(Path page, String language) {
        return CODE_BLOCK
                .matcher(readFile(page))
                .results()
                .filter(block -> block.group(1).equalsIgnoreCase(language))
                .map(block -> block.group(2))
                .toList();
    }

    static String readProse(Path page) {
        return CODE_BLOCK.matcher(readFile(page)).replaceAll("");
    }

    /** Reads the files of the sample and of each module's tests whose names end with one of {@code extensions}. */
    static List<String> readSourceFiles(String... extensions) throws IOException {
        List<String> sources = new ArrayList<>();
        for (String directory : List.of(
                "dynamic-scheduler-sample/src",
                "dynamic-scheduler-core/src/test",
                "dynamic-scheduler-spring-boot-starter/src/test")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(directory))) {
                files.filter(file -> Stream.of(extensions).anyMatch(file.toString()::endsWith))
                        .forEach(file -> sources.add(readFile(file)));
            }
        }
        return sources;
    }

    private static String readFile(Path file) {
        try {
            return Files.readString(ROOT.resolve(file)).replace("\r\n", "\n");
        } catch (IOException ex) {
            throw new UncheckedIOException(ex);
        }
    }
}
