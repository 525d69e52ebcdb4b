package io.github.dynamicscheduler.sample.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.sample.AbstractSystemClockTest;
import org.junit.jupiter.api.Test;

class SearchIndexTest extends AbstractSystemClockTest {

    @Test
    void reportsItsProgress() {
        registry.add(
                TaskDefinition.of("one-shard", "reindex", Schedule.manual()).withParam("shards", 1));

        TaskRun run = runTaskAndWait("one-shard");

        assertThat(run.log()).containsExactly("Indexed shard 1");
        assertThat(run.progress()).contains(new TaskRun.Progress(1, 1));
    }
}
