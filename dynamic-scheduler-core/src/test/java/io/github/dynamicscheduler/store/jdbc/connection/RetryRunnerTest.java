package io.github.dynamicscheduler.store.jdbc.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetryRunnerTest {

    private final RetryRunner retry = new RetryRunner(3, IllegalStateException.class::isInstance);
    private final AtomicInteger attemptCount = new AtomicInteger();

    @Test
    void throwsLastExceptionUnwrappedAfterMaxAttempts() {
        assertThatThrownBy(() -> retry.run(() -> {
                    throw new IllegalStateException("attempt " + attemptCount.incrementAndGet());
                }))
                .isExactlyInstanceOf(IllegalStateException.class)
                .hasMessage("attempt 3");
    }

    @Test
    void doesNotRetryOtherExceptions() {
        assertThatThrownBy(() -> retry.run(() -> {
                    throw new IllegalArgumentException("attempt " + attemptCount.incrementAndGet());
                }))
                .isExactlyInstanceOf(IllegalArgumentException.class)
                .hasMessage("attempt 1");
    }

    @Test
    void defersInterruptThatArrivesBetweenAttempts() {
        boolean interruptedInRetry = retry.run(() -> {
            if (attemptCount.incrementAndGet() == 1) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("conflict");
            }
            return Thread.currentThread().isInterrupted();
        });

        assertThat(Thread.interrupted()).isTrue();
        assertThat(interruptedInRetry).isFalse();
    }
}
