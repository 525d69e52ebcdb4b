package io.github.dynamicscheduler.boot.source;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.boot.config.binding.PropertyGroup;
import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.text.Durations;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Loads the rows of a query as tasks. The column labels are {@code id} and the task keys. */
public final class SqlSource implements TaskSource {

    static final int MAX_ROWS = 1_000_000;

    private static final String DEFAULTS_PREFIX = "defaults.";

    private final JdbcTemplate jdbc;
    private final String query;
    private final Map<String, String> defaults = new HashMap<>();
    private final Optional<Duration> syncInterval;
    private final int timeoutSeconds;

    /**
     * Creates a source from an entry of {@code sources}.
     *
     * @throws InvalidConfigurationException if a property is missing or invalid
     */
    public SqlSource(DataSource dataSource, PropertyGroup properties) {
        this.jdbc = new JdbcTemplate(dataSource);
        this.query = properties
                .get("query")
                .orElseThrow(() -> InvalidConfigurationException.forProperty(
                        properties.getName("query"), "is missing.", "Give a query that selects an id and task keys."));
        this.syncInterval = properties.get("sync-interval", SqlSource::parseDuration);
        Duration timeout =
                properties.get("query-timeout", SqlSource::parseDuration).orElse(Duration.ofSeconds(30));
        this.timeoutSeconds = (int) timeout.plusMillis(999).toSeconds();
        if (properties.get("defaults").isPresent()) {
            throw InvalidConfigurationException.forProperty(
                    properties.getName("defaults"),
                    "takes keys, not a value.",
                    "Give task keys below it, such as timeout.");
        }
        properties.values().forEach((key, value) -> {
            if (key.startsWith(DEFAULTS_PREFIX)) {
                defaults.put(key.substring(DEFAULTS_PREFIX.length()), value);
            }
        });
        validateDefaults(properties);
    }

    @Override
    public List<TaskDefinition> load() {
        return requireNonNull(jdbc.execute(this::queryTasks));
    }

    @Override
    public Optional<Duration> syncInterval() {
        return syncInterval;
    }

    private List<TaskDefinition> queryTasks(Statement statement) throws SQLException {
        int previousTimeoutSeconds = statement.getQueryTimeout();
        statement.setQueryTimeout(timeoutSeconds);
        statement.setMaxRows(MAX_ROWS + 1);
        try (ResultSet rows = statement.executeQuery(query)) {
            SqlRowReader rowReader = new SqlRowReader(rows.getMetaData());
            List<TaskDefinition> tasks = new ArrayList<>();
            while (rows.next()) {
                Assert.state(tasks.size() < MAX_ROWS, "The query returns more than a million rows. Narrow it.");
                tasks.add(TaskDefinition.fromMap(rowReader.readId(rows), rowReader.readKeys(rows), defaults));
            }
            return tasks;
        } finally {
            // H2 stores a statement's timeout on the connection, which returns to the application's pool.
            if (!statement.isClosed()) {
                statement.setQueryTimeout(previousTimeoutSeconds);
            }
        }
    }

    private void validateDefaults(PropertyGroup properties) {
        try {
            TaskDefinition.fromMap("defaults", defaults).validate();
        } catch (InvalidTaskException ex) {
            String name = properties.getName(DEFAULTS_PREFIX + ex.key());
            throw InvalidConfigurationException.forProperty(name, "is invalid.", StringUtils.capitalize(ex.problem()));
        }
    }

    private static Duration parseDuration(String text) {
        Duration duration = Durations.parse(text);
        Assert.isTrue(
                duration.compareTo(Duration.ofMillis(10)) >= 0 && duration.toDays() <= 365, "use from 10ms to 365d.");
        return duration;
    }
}
