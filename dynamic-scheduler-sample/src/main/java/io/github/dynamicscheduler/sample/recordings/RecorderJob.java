package io.github.dynamicscheduler.sample.recordings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.github.dynamicscheduler.JobContext;
import io.github.dynamicscheduler.WindowJob;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Simulates a recorder process by keeping a file open on this node while the window is open. */
@Component("recorder")
class RecorderJob implements WindowJob {

    private final Map<String, Writer> writersByRunId = new ConcurrentHashMap<>();
    private final Path outputDirectory;

    RecorderJob(@Value("${sample.data}/recordings") String outputDirectory) throws IOException {
        this.outputDirectory = Files.createDirectories(Path.of(outputDirectory));
    }

    @Override
    public void open(JobContext context) throws IOException {
        Path path = outputDirectory.resolve(URLEncoder.encode(context.taskId(), UTF_8) + ".txt");
        Writer writer = Files.newBufferedWriter(path, CREATE, APPEND);
        writersByRunId.put(context.runId(), writer);
        writer.append("start " + context.params().get("channel") + "\n").flush();
    }

    @Override
    public void close(JobContext context) throws IOException {
        try (Writer writer = writersByRunId.remove(context.runId())) {
            if (writer != null) { // close() is also called after open() throws
                writer.append("stop\n");
            }
        }
    }
}
