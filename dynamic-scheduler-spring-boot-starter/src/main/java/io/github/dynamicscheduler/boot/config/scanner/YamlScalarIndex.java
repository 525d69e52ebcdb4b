package io.github.dynamicscheduler.boot.config.scanner;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.origin.TextResourceOrigin.Location;
import org.springframework.core.io.Resource;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** The scalars of a YAML file that Boot has loaded, by line and column. */
final class YamlScalarIndex {

    private final Map<Location, Scalar> scalars = new HashMap<>();
    private final Yaml yaml;

    YamlScalarIndex(Resource file) {
        LoaderOptions unlimitedOptions = new LoaderOptions();
        unlimitedOptions.setCodePointLimit(Integer.MAX_VALUE);
        unlimitedOptions.setMaxAliasesForCollections(Integer.MAX_VALUE);
        this.yaml = new Yaml(new SafeConstructor(unlimitedOptions));
        try (Reader reader = new UnicodeReader(file.getInputStream())) {
            yaml.composeAll(reader).forEach(document -> indexNode(document, Map.of()));
        } catch (IOException ex) {
            throw new UncheckedIOException(ex);
        }
    }

    @Nullable
    Scalar findScalar(Location location) {
        return scalars.get(location);
    }

    private void indexNode(Node node, Map<String, String> rawKeys) {
        if (node instanceof MappingNode mapping) {
            mapping.getValue()
                    .forEach(entry -> indexNode(entry.getValueNode(), addRawKey(rawKeys, entry.getKeyNode())));
        } else if (node instanceof SequenceNode sequence) {
            sequence.getValue().forEach(item -> indexNode(item, rawKeys));
        } else if (node instanceof ScalarNode scalar) {
            Location location = new Location(
                    node.getStartMark().getLine(), node.getStartMark().getColumn());
            scalars.computeIfAbsent(
                            location, _ -> new Scalar(scalar.getValue(), getLoadedText(scalar), new HashMap<>()))
                    .rawKeys()
                    .putAll(rawKeys);
        }
    }

    private Map<String, String> addRawKey(Map<String, String> rawKeys, Node key) {
        if (key instanceof ScalarNode scalar && !getLoadedText(scalar).equals(scalar.getValue())) {
            Map<String, String> extendedKeys = new HashMap<>(rawKeys);
            extendedKeys.put(getLoadedText(scalar), scalar.getValue());
            return extendedKeys;
        }
        return rawKeys;
    }

    private String getLoadedText(ScalarNode scalar) {
        return Set.of(Tag.INT, Tag.FLOAT, Tag.BOOL).contains(scalar.getTag())
                ? String.valueOf(yaml.<Object>load(scalar.getValue()))
                : scalar.getValue();
    }

    /**
     * One scalar.
     *
     * @param rawText its text in the file
     * @param loadedText its text after implicit typing
     * @param rawKeys the raw text of each parent key that implicit typing changed, by loaded text
     */
    record Scalar(String rawText, String loadedText, Map<String, String> rawKeys) {

        String restoreRawText(String loaded) {
            return loadedText.equals(loaded) ? rawText : loaded;
        }
    }
}
