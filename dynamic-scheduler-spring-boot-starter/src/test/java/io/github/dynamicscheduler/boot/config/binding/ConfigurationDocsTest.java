package io.github.dynamicscheduler.boot.config.binding;

import static io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.jayway.jsonpath.JsonPath;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.boot.config.TaskProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class ConfigurationDocsTest {

    private static final Path MANUAL = Path.of("../docs/configuration.md");
    private static final Path OPEN_API =
            Path.of("src/main/resources/io/github/dynamicscheduler/boot/web/assets/openapi.yaml");
    private static final String TASK_KEYS_HEADING = "## Task keys";

    @Test
    void metadataSchemaAndManualListTheSameProperties() throws IOException {
        List<String> metadataNames = JsonPath.read(
                Files.readString(Path.of("target/classes/META-INF/spring-configuration-metadata.json")),
                "$.properties[*].name");
        assertThat(Stream.concat(PropertySchema.FIXED_KEYS.stream(), PropertySchema.ENTRY_KEYS.keySet().stream())
                        .map(key -> PREFIX + "." + key))
                .containsExactlyInAnyOrderElementsOf(metadataNames.stream()
                        .filter(name -> name.startsWith(PREFIX))
                        .toList());

        List<String> expectedKeys = new ArrayList<>(PropertySchema.FIXED_KEYS);
        expectedKeys.add("tasks");
        PropertySchema.ENTRY_KEYS.forEach((mapName, keys) -> {
            if (!mapName.equals("tasks")) {
                keys.forEach(key -> expectedKeys.add(mapName + ".<name>." + key));
            }
        });
        String manual = Files.readString(MANUAL);
        assertThat(findTableKeys(manual.substring(0, manual.indexOf(TASK_KEYS_HEADING))))
                .as("The property table in %s", MANUAL)
                .containsExactlyInAnyOrderElementsOf(expectedKeys);
    }

    @Test
    void everyTaskKeyIsDescribedForIdesInTheManualAndInOpenApi() throws IOException {
        String manual = Files.readString(MANUAL);
        Object openApi = new Yaml().load(Files.readString(OPEN_API));
        Map<String, Object> definitionSchema = JsonPath.read(openApi, "$.components.schemas.Definition.properties");
        Map<String, Collection<String>> keysByLocation = Map.of(
                "the components of TaskProperties.java",
                PropertySchema.getKeys(TaskProperties.class),
                "the task key table in docs/configuration.md",
                findTableKeys(manual.substring(manual.indexOf(TASK_KEYS_HEADING))),
                "the Definition schema in " + OPEN_API,
                definitionSchema.keySet());

        assertSoftly(softly -> keysByLocation.forEach((location, keys) -> softly.assertThat(keys)
                .as("Edit %s to match TaskDefinition.getKeyNames()", location)
                .containsExactlyInAnyOrderElementsOf(TaskDefinition.getKeyNames())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"editor/draft.js", "editor/fields.js", "pages/task.js", "format.js"})
    void dashboardListsEveryKindOfSchedule(String script) throws IOException {
        String source = Files.readString(OPEN_API.resolveSibling("js/" + script));

        assertThat(Schedule.getKeyNames())
                .as("The schedule keys that the dashboard's %s lacks", script)
                .filteredOn(key -> !Pattern.compile("'%1$s'|keys\\.%1$s\\b|\\b%1$s:".formatted(key))
                        .matcher(source)
                        .find())
                .isEmpty();
    }

    private static List<String> findTableKeys(String markdown) {
        return Pattern.compile("(?m)^\\| `([a-z][^`]*)`")
                .matcher(markdown)
                .results()
                .map(row -> row.group(1))
                .toList();
    }
}
