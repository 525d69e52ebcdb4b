package io.github.dynamicscheduler.sample.recordings;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.sample.AbstractManualClockTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Value;

class RecordingsTest extends AbstractManualClockTest {

    @Value("${sample.data}/recordings")
    String outputDirectory;

    @Test
    void recordsEveryWeekdayEvening() throws IOException {
        advanceToNext(DayOfWeek.FRIDAY);
        Path file = createEmptyOutputFile("evening-show");

        scheduler.advanceBy(Duration.ofHours(22).minusSeconds(1));
        assertThat(file).hasContent("start one");

        advanceToNext(DayOfWeek.MONDAY);
        assertThat(file).hasContent("start one\nstop");
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 200})
    void closesTheWindowAtTheUpdatedEndTime(int minutes) throws IOException {
        String id = "moved-" + minutes;
        Path file = scheduleRecording(id);
        scheduler.advanceBy(Duration.ofMinutes(15));
        Instant end = scheduler.now().plus(Duration.ofMinutes(minutes));

        assertThat(sendRequest("PUT", "/recordings/" + id + "?end=" + end)).hasStatusOk();

        scheduler.advanceTo(end.minusSeconds(1));
        assertThat(file).hasContent("start news");
        scheduler.advanceTo(end);
        assertThat(file).hasContent("start news\nstop");
    }

    @Test
    void keepsFiftyWindowsOpenOnTenThreadsAndClosesEachOnceWhenCancelled() throws IOException {
        List<Path> files = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            files.add(scheduleRecording("many-" + i));
        }
        scheduler.advanceBy(Duration.ofMinutes(10));
        assertThat(files).allSatisfy(file -> assertThat(file).hasContent("start news"));

        IntStream.range(0, 50).forEach(i -> sendRequest("DELETE", "/recordings/many-" + i));
        scheduler.advanceBy(Duration.ZERO);
        assertThat(files).allSatisfy(file -> assertThat(file).hasContent("start news\nstop"));

        scheduler.advanceBy(Duration.ofHours(2));
        assertThat(files).allSatisfy(file -> assertThat(file).hasContent("start news\nstop"));
    }

    /** Schedules a one-hour recording that starts in ten minutes, and returns its output file. */
    private Path scheduleRecording(String id) throws IOException {
        Instant start = scheduler.now().plus(Duration.ofMinutes(10));
        String query = "?channel=news&start=" + start + "&end=" + start.plus(Duration.ofHours(1));
        assertThat(sendRequest("POST", "/recordings/" + id + query)).hasStatusOk();
        return createEmptyOutputFile(id);
    }

    private Path createEmptyOutputFile(String id) throws IOException {
        return Files.writeString(Path.of(outputDirectory, id + ".txt"), "");
    }
}
