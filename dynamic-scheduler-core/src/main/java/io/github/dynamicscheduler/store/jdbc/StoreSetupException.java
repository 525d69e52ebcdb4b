package io.github.dynamicscheduler.store.jdbc;

import org.jspecify.annotations.Nullable;

/** The store cannot start with this database or these settings. Describes the problem and the corrective action. */
public final class StoreSetupException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final String problem;
    private final String action;

    StoreSetupException(String problem, String action) {
        this(problem, action, null);
    }

    StoreSetupException(String problem, String action, @Nullable Throwable cause) {
        super(problem + " " + action, cause);
        this.problem = problem;
        this.action = action;
    }

    /** What is wrong. */
    public String problem() {
        return problem;
    }

    /** What to do about it. */
    public String action() {
        return action;
    }
}
