package io.github.dynamicscheduler.store.model;

import org.jspecify.annotations.Nullable;

/**
 * A node's right to execute a run. It is a fencing token: a write by the run applies only while its task has this claim.
 *
 * @param id unique among all claims
 * @param node the id of the node that holds it
 * @param claimedAt when it was acquired
 * @param run the attempt that it is for
 * @param signal a request to the node, if any
 * @param output the job's output so far, if any
 */
public record Claim(
        long id,
        String node,
        long claimedAt,
        PendingRun run,
        @Nullable Signal signal,
        @Nullable RunOutput output) {

    /** A request to a run, from any node. The names are stored. */
    public enum Signal {
        /** The end of its window has moved. */
        MOVED,
        /** A caller cancelled it. */
        CANCELLED,
        /** A newer run replaces it. */
        REPLACED,
        /** The task of its window was removed. */
        REMOVED,
        /** Its task was removed. It may finish, but must not affect a new task with the same id. */
        DISOWNED;

        /** Returns the reason that the history gives for a run that this signal ended. */
        public String getReason() {
            return switch (this) {
                case REPLACED -> "A newer run replaced it (overlap: replace).";
                case REMOVED, DISOWNED -> "Its task was removed.";
                case CANCELLED, MOVED -> "It was cancelled on request.";
            };
        }
    }

    /** Whether the run must end. */
    public boolean isCancelled() {
        return signal != null && signal != Signal.MOVED && signal != Signal.DISOWNED;
    }

    /** Whether the task that it was claimed for has been removed. */
    public boolean isDisowned() {
        return signal == Signal.DISOWNED || signal == Signal.REMOVED;
    }

    /** Returns this claim with {@code signal}, unless it is already cancelled. */
    public Claim withSignal(Signal signal) {
        return isCancelled() ? this : new Claim(id, node, claimedAt, run, signal, output);
    }

    public Claim withClosesAt(long closesAt) {
        return new Claim(id, node, claimedAt, run.withClosesAt(closesAt), signal, output).withSignal(Signal.MOVED);
    }

    public Claim withOutput(@Nullable RunOutput output) {
        return new Claim(id, node, claimedAt, run, signal, output);
    }
}
