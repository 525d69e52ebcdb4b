package io.github.dynamicscheduler.sample.existing;

import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Stub for a slow external system. */
@Component
public class WarehouseClient {

    public void copyTable(String table, int seconds) throws InterruptedException {
        TimeUnit.SECONDS.sleep(seconds);
    }
}
