package io.github.dynamicscheduler.engine;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.engine.execution.RunReporter;
import io.github.dynamicscheduler.engine.execution.TaskClaimer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** The debug messages with which an operator follows a run. */
class DebugLogTest extends EngineFixture {

    @ParameterizedTest
    @CsvSource({"ok, SUCCEEDED, 1", "failing, FAILED, 2"})
    void claimAndCompletionOfEachAttemptAreLoggedWithItsRunId(String job, RunOutcome outcome, int attemptCount) {
        try (DebugLogCapture claims = new DebugLogCapture(TaskClaimer.class);
                DebugLogCapture completions = new DebugLogCapture(RunReporter.class)) {
            startScheduler();
            registry.add(createTask("logged", job, "fixed-rate=1h; max-attempts=2"));

            advanceClock("1m");

            assertThat(runs).hasSize(attemptCount);
            assertThat(claims.getMessages("'logged'"))
                    .isEqualTo(runs.stream()
                            .map(run -> "Claimed run " + run.runId() + " of task 'logged'")
                            .toList());
            assertThat(completions.getMessages("'logged'"))
                    .isEqualTo(runs.stream()
                            .map(run -> "Run " + run.runId() + " of task 'logged' ended as " + outcome)
                            .toList());
        }
    }

    /** Enables and collects one logger's debug messages until it is closed. */
    private static final class DebugLogCapture extends AppenderBase<ILoggingEvent> implements AutoCloseable {

        private final List<String> messages = new CopyOnWriteArrayList<>();
        private final Logger logger;
        private final Level previousLevel;

        DebugLogCapture(Class<?> loggerClass) {
            logger = (Logger) LoggerFactory.getLogger(loggerClass);
            previousLevel = logger.getLevel();
            start();
            logger.addAppender(this);
            logger.setLevel(Level.DEBUG);
        }

        /** A run from an earlier test may still end, so the caller selects its own messages. */
        List<String> getMessages(String substring) {
            return messages.stream()
                    .filter(message -> message.contains(substring))
                    .toList();
        }

        @Override
        protected void append(ILoggingEvent event) {
            if (event.getLevel().equals(Level.DEBUG)) {
                messages.add(event.getFormattedMessage());
            }
        }

        @Override
        public void close() {
            logger.setLevel(previousLevel);
            logger.detachAppender(this);
        }
    }
}
