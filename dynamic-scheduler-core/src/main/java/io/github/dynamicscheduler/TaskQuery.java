package io.github.dynamicscheduler;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Selects a page of tasks. Immutable; start from {@link #all()}. A null criterion matches everything. */
public final class TaskQuery {

    /** The most tasks on a page. */
    public static final int MAX_LIMIT = 1000;

    private @Nullable String idPrefix;
    private @Nullable String job;
    private @Nullable TaskState state;
    private @Nullable TaskCondition condition;
    private @Nullable String source;
    private @Nullable String after;
    private int limit = 100;

    private TaskQuery() {}

    /** The first 100 of all tasks. */
    public static TaskQuery all() {
        return new TaskQuery();
    }

    /** Only tasks whose id starts with this text, in this letter case. */
    public TaskQuery withIdPrefix(@Nullable String idPrefix) {
        return copy(query -> query.idPrefix = idPrefix);
    }

    /** Only tasks of this job. */
    public TaskQuery withJob(@Nullable String job) {
        return copy(query -> query.job = job);
    }

    /** Only tasks in this state. */
    public TaskQuery withState(@Nullable TaskState state) {
        return copy(query -> query.state = state);
    }

    /** Only tasks in this condition. */
    public TaskQuery withCondition(@Nullable TaskCondition condition) {
        return copy(query -> query.condition = condition);
    }

    /** Only tasks that this source lists. */
    public TaskQuery withSource(@Nullable String source) {
        return copy(query -> query.source = source);
    }

    /** The page that follows this id. */
    public TaskQuery after(@Nullable String id) {
        return copy(query -> query.after = id);
    }

    /** Pages of this size, from 1 to {@link #MAX_LIMIT}. */
    public TaskQuery withLimit(int limit) {
        Assert.isTrue(
                limit >= 1 && limit <= MAX_LIMIT, () -> "limit must be from 1 to " + MAX_LIMIT + ", not " + limit);
        return copy(query -> query.limit = limit);
    }

    /** The text that ids must start with. */
    public @Nullable String idPrefix() {
        return idPrefix;
    }

    /** The job to match. */
    public @Nullable String job() {
        return job;
    }

    /** The state to match. */
    public @Nullable TaskState state() {
        return state;
    }

    /** The condition to match. */
    public @Nullable TaskCondition condition() {
        return condition;
    }

    /** The source to match. */
    public @Nullable String source() {
        return source;
    }

    /** The id that the page follows. */
    public @Nullable String after() {
        return after;
    }

    /** The size of the page. */
    public int limit() {
        return limit;
    }

    private TaskQuery copy(Consumer<TaskQuery> change) {
        TaskQuery copy = new TaskQuery();
        copy.idPrefix = idPrefix;
        copy.job = job;
        copy.state = state;
        copy.condition = condition;
        copy.source = source;
        copy.after = after;
        copy.limit = limit;
        change.accept(copy);
        return copy;
    }
}
