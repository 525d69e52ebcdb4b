package io.github.dynamicscheduler.engine.job;

import static java.util.Objects.requireNonNullElse;

import io.github.dynamicscheduler.CronDialect;
import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The zone and dialect of tasks that state none. */
public final class DefinitionDefaults {

    private final boolean zoneConfigured;
    private final boolean dialectConfigured;
    private final ZoneId zone;
    private final CronDialect dialect;

    public DefinitionDefaults(@Nullable ZoneId zone, @Nullable CronDialect dialect) {
        this.zoneConfigured = zone != null;
        this.dialectConfigured = dialect != null;
        this.zone = requireNonNullElse(zone, ZoneId.systemDefault());
        this.dialect = requireNonNullElse(dialect, CronDialect.AUTO);
    }

    public TaskDefinition applyAll(TaskDefinition definition) {
        return definition.withDefaults(zone, dialect);
    }

    /**
     * Applies only the configured defaults, so that a source's task follows when they change. The JVM's zone is not
     * among them: nodes may differ in it, so a task keeps the one that it was first stored with.
     */
    public TaskDefinition applyConfigured(TaskDefinition listed) {
        if (zoneConfigured && dialectConfigured) {
            return applyAll(listed);
        }
        if (zoneConfigured && listed.zone().isEmpty()) {
            return listed.withZone(zone);
        }
        boolean needsDialect =
                listed.schedule() instanceof Schedule.Cron && listed.dialect().isEmpty();
        return dialectConfigured && needsDialect ? listed.withDialect(dialect) : listed;
    }

    /** Applies the zone and dialect of {@code reference}, which must be resolved, as the defaults. */
    public TaskDefinition applyFrom(TaskDefinition reference, TaskDefinition definition) {
        return definition.withDefaults(
                reference.zone().orElseThrow(), reference.dialect().orElse(dialect));
    }
}
