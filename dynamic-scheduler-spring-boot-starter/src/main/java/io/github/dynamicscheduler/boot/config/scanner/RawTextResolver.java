package io.github.dynamicscheduler.boot.config.scanner;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.origin.Origin;
import org.springframework.boot.origin.OriginLookup;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.Resource;
import org.springframework.util.StringUtils;

/**
 * Restores the text that YAML's implicit typing changed: {@code 007} to 7, {@code 1.10} to 1.1, {@code 12:30} to 750
 * or {@code no} to false. Each file is parsed once, so later edits on disk have no effect.
 */
final class RawTextResolver {

    private final PropertySource<?> source;
    private final Map<Resource, YamlScalarIndex> indexByFile = new HashMap<>();

    RawTextResolver(PropertySource<?> source) {
        this.source = source;
    }

    /** Returns the raw value of the property {@code name}. */
    String getRawValue(String name) {
        Object value = source.getProperty(name);
        if (value instanceof Collection<?> items) {
            return StringUtils.collectionToCommaDelimitedString(items);
        }
        String text = Objects.toString(value, "");
        return value instanceof Number || value instanceof Boolean
                ? findScalar(name).map(scalar -> scalar.restoreRawText(text)).orElse(text)
                : text;
    }

    /** Returns the raw form of {@code key}, an element of the property name {@code name}. */
    String getRawKey(String name, String key) {
        return findScalar(name).map(scalar -> scalar.rawKeys().get(key)).orElse(key);
    }

    private Optional<YamlScalarIndex.Scalar> findScalar(String name) {
        Origin origin = OriginLookup.getOrigin(source, name);
        return Stream.concat(Stream.ofNullable(origin), Origin.parentsFrom(origin).stream())
                .filter(TextResourceOrigin.class::isInstance)
                .map(TextResourceOrigin.class::cast)
                .filter(RawTextResolver::isInYaml)
                .findFirst()
                .map(text -> indexByFile
                        .computeIfAbsent(requireNonNull(text.getResource()), YamlScalarIndex::new)
                        .findScalar(requireNonNull(text.getLocation())));
    }

    private static boolean isInYaml(TextResourceOrigin origin) {
        Resource file = origin.getResource();
        return file != null
                && origin.getLocation() != null
                && String.valueOf(file.getFilename()).matches("(?i).*\\.ya?ml");
    }
}
