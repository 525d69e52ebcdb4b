package io.github.dynamicscheduler.faults;

import io.github.dynamicscheduler.JobContext;

/**
 * An event that a child JVM writes to its parent. Each is flushed to the pipe immediately, so a kill loses none.
 *
 * @param time when it was written, in epoch milliseconds, unaffected by the child's clock skew
 * @param kind the event type
 * @param id the run id, or the command id for a reply
 * @param taskId the task's id
 * @param scheduledAt the run's fire time
 * @param detail depends on the kind
 */
record NodeEvent(long time, Kind kind, String id, String taskId, long scheduledAt, String detail) {

    /** The parent's wall clock minus the monotonic clock, which all processes on a Linux machine share. */
    static final long EPOCH_OFFSET_MILLIS =
            Long.getLong("epoch", System.currentTimeMillis() - System.nanoTime() / 1_000_000);

    enum Kind {
        /** A job was called or a window opened. The detail is the revision param of its task. */
        START,
        /** The job returned or the window closed. */
        END,
        /** The store accepted the checkpoint in the detail. */
        CHECKPOINT,
        /** The process was paused since the time in the detail. */
        STALL,
        REPLY
    }

    static long currentTimeMillis() {
        return EPOCH_OFFSET_MILLIS + System.nanoTime() / 1_000_000;
    }

    static NodeEvent of(Kind kind, JobContext run, Object detail) {
        return new NodeEvent(
                currentTimeMillis(),
                kind,
                run.runId(),
                run.taskId(),
                run.scheduledAt().toEpochMilli(),
                "" + detail);
    }

    static NodeEvent of(Kind kind, String id, Object detail) {
        return new NodeEvent(currentTimeMillis(), kind, id, "", 0, "" + detail);
    }

    static NodeEvent parse(String line) {
        String[] fields = line.split("\t", 6);
        return new NodeEvent(
                Long.parseLong(fields[0]),
                Kind.valueOf(fields[1]),
                fields[2],
                fields[3],
                Long.parseLong(fields[4]),
                fields[5]);
    }

    String toLine() {
        return String.join("\t", "" + time, kind.name(), id, taskId, "" + scheduledAt, detail.replace('\n', ' '))
                + "\n";
    }
}
