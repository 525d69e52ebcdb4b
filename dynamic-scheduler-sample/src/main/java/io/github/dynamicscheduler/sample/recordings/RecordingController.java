package io.github.dynamicscheduler.sample.recordings;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskStatus;
import java.time.Duration;
import java.time.Instant;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/recordings/{id}")
class RecordingController {

    private final TaskRegistry registry;

    RecordingController(TaskRegistry registry) {
        this.registry = registry;
    }

    @PostMapping
    TaskStatus scheduleRecording(
            @PathVariable String id,
            @RequestParam String channel,
            @RequestParam Instant start,
            @RequestParam Instant end) {
        return registry.add(TaskDefinition.of(id, "recorder", Schedule.once(start))
                .withWindow(Duration.between(start, end))
                .withParam("channel", channel));
    }

    @PutMapping
    TaskStatus updateEndTime(@PathVariable String id, @RequestParam Instant end) {
        return registry.closeWindowAt(id, end);
    }

    @DeleteMapping
    boolean cancelRecording(@PathVariable String id) {
        return registry.remove(id);
    }
}
