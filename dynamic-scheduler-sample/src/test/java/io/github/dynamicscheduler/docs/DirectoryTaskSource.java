package io.github.dynamicscheduler.docs;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskSource;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** One task for each {@code .properties} file in a directory. The file name is the id, and its keys are task keys. */
@Component
class DirectoryTaskSource implements TaskSource {

    private final Path directory;

    DirectoryTaskSource(@Value("${tasks.directory}") String directory) {
        this.directory = Path.of(directory);
    }

    @Override
    public List<TaskDefinition> load() throws IOException {
        List<TaskDefinition> tasks = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*.properties")) {
            for (Path file : files) {
                Properties properties = new Properties();
                try (Reader reader = Files.newBufferedReader(file)) {
                    properties.load(reader);
                }
                Map<String, Object> keys = new HashMap<>();
                properties.forEach((key, value) -> keys.put(key.toString(), value));
                tasks.add(TaskDefinition.fromMap(file.getFileName().toString().replace(".properties", ""), keys));
            }
        }
        return tasks;
    }
}
