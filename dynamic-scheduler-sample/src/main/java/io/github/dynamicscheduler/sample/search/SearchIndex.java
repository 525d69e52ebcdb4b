package io.github.dynamicscheduler.sample.search;

import io.github.dynamicscheduler.DynamicJob;
import io.github.dynamicscheduler.JobContext;
import org.springframework.stereotype.Component;

@Component
class SearchIndex {

    @DynamicJob("reindex")
    void rebuildIndex(int shards, JobContext context) throws InterruptedException {
        for (int shard = 1; shard <= shards; shard++) {
            Thread.sleep(1000); // simulates work; cancellation or a timeout interrupts it
            context.log("Indexed shard " + shard);
            context.progress(shard, shards);
        }
    }
}
