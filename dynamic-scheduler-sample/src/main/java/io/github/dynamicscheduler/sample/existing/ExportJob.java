package io.github.dynamicscheduler.sample.existing;

import io.github.dynamicscheduler.DynamicJob;
import java.util.concurrent.CompletableFuture;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.stereotype.Component;

/** Runs on the application's {@code @Async} pool, and counts as running until its future completes. */
@Component
@EnableAsync
class ExportJob {

    private final WarehouseClient warehouse;

    ExportJob(WarehouseClient warehouse) {
        this.warehouse = warehouse;
    }

    @Async
    @DynamicJob("export")
    CompletableFuture<String> exportTable(String table, int seconds) throws InterruptedException {
        warehouse.copyTable(table, seconds);
        return CompletableFuture.completedFuture(table);
    }
}
