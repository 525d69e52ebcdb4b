package io.github.dynamicscheduler.monitor;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.RunOutcome;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.TaskRun;
import io.github.dynamicscheduler.TaskStatus;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what the {@link TaskRegistry} does not show. Thread-safe; it changes nothing. */
public interface SchedulerMonitor {

    /** This node's jobs, in order of name. */
    List<JobInfo> jobs();

    /** The names of this node's calendars, in order. */
    List<String> calendars();

    /** This node's sources, in order of name. */
    List<SourceStatus> sources();

    /** The nodes whose lease has not ended, oldest first. */
    List<NodeStatus> nodes();

    /** This node's status. It does not query the store, so it is available during an outage. */
    EngineStatus engine();

    /** The tasks that run next, soonest first: up to 1,000 of them. */
    List<TaskStatus> upcoming(int limit);

    /** How many tasks match a query's criteria, counting no further than a cap. */
    int count(TaskQuery query, int cap);

    /**
     * A page of the runs that have ended, newest first.
     *
     * @param taskId the task, or null for all
     * @param outcome the outcome, or null for all
     * @param after the previous page's {@link RunPage#next()}, or null for the first
     * @param limit the page's size, from 1 to 1,000
     * @throws IllegalArgumentException for an invalid {@code after} or {@code limit}
     */
    RunPage runs(@Nullable String taskId, @Nullable RunOutcome outcome, @Nullable String after, int limit);

    /** The latest runs that have ended for each of these tasks, newest first. A task with none may be left out. */
    Map<String, List<TaskRun>> recentRuns(Collection<String> taskIds, int each);

    /** All nodes' runs from a time on, summed by minute and outcome, oldest first. They lag by a few seconds. */
    List<Activity> activity(Instant since);

    /** The definition as the registry would store it, with the default zone and dialect where it has none. */
    TaskDefinition resolve(TaskDefinition definition);

    /**
     * Checks a definition as {@link TaskRegistry#put} would, and stores nothing.
     *
     * @throws InvalidTaskException for the first error
     */
    void check(TaskDefinition definition);

    /**
     * The first times at which a task would run if it were added now, whatever its job.
     *
     * @param count how many, up to 1,000
     * @throws InvalidTaskException if the definition is invalid in itself or names an unknown calendar
     */
    List<Instant> preview(TaskDefinition definition, int count);
}
