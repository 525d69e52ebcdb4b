package io.github.dynamicscheduler.store.jdbc.connection;

import java.time.Duration;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.core.retry.RetryException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;

/** Retries database work after a random backoff, so that two conflicting transactions do not conflict again. */
public final class RetryRunner {

    private final Predicate<Throwable> retryable;
    private final RetryTemplate template;

    public RetryRunner(int maxAttempts, Predicate<Throwable> retryable) {
        this.retryable = retryable;
        this.template = new RetryTemplate(RetryPolicy.builder()
                .predicate(retryable)
                .maxRetries(maxAttempts - 1L)
                .delay(Duration.ofMillis(5))
                .jitter(Duration.ofMillis(15))
                .multiplier(2)
                .maxDelay(Duration.ofMillis(140))
                .build());
    }

    /** Returns the result of {@code work}, or throws its last exception. An interrupt is deferred until then. */
    public <T> T run(Supplier<T> work) {
        return runUninterruptibly(() -> {
            try {
                return template.execute(work::get);
            } catch (RetryException ex) {
                Throwable cause = ex.getCause();
                // RetryTemplate aborts if its backoff is interrupted. The cause then depends on Spring's version.
                if (Thread.currentThread().isInterrupted()
                        && (cause instanceof InterruptedException || retryable.test(cause))) {
                    return run(work);
                }
                if (cause instanceof Error error) {
                    throw error;
                }
                throw cause instanceof RuntimeException failure ? failure : new IllegalStateException(cause);
            }
        });
    }

    /** Defers a pending interrupt, which would make a pool reject the request for a connection and H2 close its file. */
    static <T> T runUninterruptibly(Supplier<T> work) {
        boolean interrupted = Thread.interrupted();
        try {
            return work.get();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
