package io.github.dynamicscheduler;

import java.util.List;
import java.util.Optional;

/** One page of tasks, in order of id. */
public interface TaskPage {

    /** The tasks on this page. */
    List<TaskStatus> tasks();

    /** What to give to {@link TaskQuery#after} for the next page; empty on the last. */
    Optional<String> next();
}
