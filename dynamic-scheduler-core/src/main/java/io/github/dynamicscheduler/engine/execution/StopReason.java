package io.github.dynamicscheduler.engine.execution;

import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.store.model.Claim;
import io.github.dynamicscheduler.text.Durations;
import io.github.dynamicscheduler.text.Text;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Why a run is stopped. The first reason that a run gets is its outcome, whatever the job then does.
 *
 * @param aborted whether the run may be repeated under {@code on-crash}
 */
record StopReason(
        RunOutcome outcome,
        @Nullable String message,
        @Nullable Throwable cause,
        boolean aborted) {

    static final StopReason WINDOW_END = new StopReason(RunOutcome.SUCCEEDED, null, null, false);
    static final StopReason SHUTDOWN = new StopReason(RunOutcome.CANCELLED, "Its node shut down.", null, true);
    static final StopReason CLAIM_LOST =
            new StopReason(RunOutcome.LOST, "Its node could not renew its lease.", null, true);

    static StopReason ofFailure(Throwable cause) {
        String message =
                "The job failed with " + Text.toSingleLine(cause.getClass().getName()) + ".";
        return new StopReason(RunOutcome.FAILED, message, cause, false);
    }

    static StopReason ofTimeout(Duration timeout) {
        String message = "It exceeded its timeout of " + Durations.format(timeout) + ".";
        return new StopReason(RunOutcome.TIMED_OUT, message, new TimeoutException(message), false);
    }

    static StopReason ofSignal(Claim.Signal signal) {
        return new StopReason(RunOutcome.CANCELLED, signal.getReason(), null, false);
    }

    /** A window that fails to close has failed, whatever was closing it. */
    StopReason withCloseFailure(Throwable failure) {
        if (cause != null && !cause.equals(failure)) {
            failure.addSuppressed(cause);
        }
        return new StopReason(RunOutcome.FAILED, "Closing its window failed.", failure, aborted);
    }

    /** Prefers the job's exception, which shows where it was, unless that is only the response to a cancellation. */
    @Nullable
    Throwable selectCause(@Nullable Throwable thrown) {
        boolean response = thrown instanceof CancellationException
                || (thrown instanceof InterruptedException && outcome != RunOutcome.TIMED_OUT);
        return outcome == RunOutcome.FAILED || thrown == null || response ? cause : thrown;
    }
}
