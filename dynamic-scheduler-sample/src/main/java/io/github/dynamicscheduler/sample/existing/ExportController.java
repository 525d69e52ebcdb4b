package io.github.dynamicscheduler.sample.existing;

import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ExportController {

    private final TaskRegistry registry;

    ExportController(TaskRegistry registry) {
        this.registry = registry;
    }

    /** Starts exports of five, two and three seconds concurrently, and responds after about five seconds. */
    @PostMapping("/exports")
    List<TaskRun> exportAllTables() {
        List<CompletableFuture<TaskRun>> runs = Stream.of("export-orders", "export-prices", "export-stock")
                .map(registry::runNow)
                .toList();
        return runs.stream().map(CompletableFuture::join).toList();
    }
}
