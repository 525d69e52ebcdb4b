package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.BLOCKING_AUTO_COMMIT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.dynamicscheduler.store.jdbc.connection.RetryRunner;
import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlErrorKind;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.EncodedResource;
import org.springframework.dao.DataAccessException;

/** Validates the tables, and creates those that are missing. It never drops or alters one. */
final class SchemaInitializer {

    private static final int VERSION = 1;

    /** More than a script has statements, because each can conflict once with a node that starts at the same time. */
    private static final int MAX_SCRIPT_ATTEMPTS = 20;

    private final TableNames names;
    private final List<Table<?>> tables;
    private final SqlDialect dialect;
    private final TransactionRunner transactions;
    private final ClassPathResource script;
    private final String versionTable;

    SchemaInitializer(TableNames names, List<Table<?>> tables, SqlDialect dialect, TransactionRunner transactions) {
        this.names = names;
        this.tables = tables;
        this.dialect = dialect;
        this.transactions = transactions;
        this.script = new ClassPathResource(
                "schema-" + dialect.getProductName().toLowerCase(Locale.ROOT) + ".sql", SchemaInitializer.class);
        this.versionTable = names.getQualifiedName("schema");
    }

    void prepareSchema(boolean createMissingTables) {
        try {
            Optional<Long> storedVersion =
                    queryIfExists(versionTable, "max(version)", "").map(List::getFirst);
            long version = storedVersion.orElse(0L);
            if (version > VERSION) {
                throw new StoreSetupException(
                        "The tables %s have schema version %d, and this release knows version %d."
                                .formatted(names.getQualifiedName("*"), version, VERSION),
                        "Upgrade Dynamic Scheduler, or give this application another table prefix.");
            }
            List<String> missingTables = validateTables();
            if (storedVersion.isEmpty()) {
                missingTables.add(versionTable);
            }
            if (version == VERSION && missingTables.isEmpty()) {
                return;
            }
            if (!createMissingTables) {
                throw new StoreSetupException(
                        missingTables.isEmpty()
                                ? "The table " + versionTable + " holds no version."
                                : "These tables are missing: " + String.join(", ", missingTables) + ".",
                        "Run " + describeScript() + ", or set spring.task.dynamic.jdbc.initialize-schema=true.");
            }
            runScript();
            validateTables();
        } catch (DataAccessException ex) {
            String cause =
                    Text.toSingleLine(String.valueOf(ex.getMostSpecificCause().getMessage()), 300);
            throw new StoreSetupException(
                    "The tables " + names.getQualifiedName("*") + " could not be created or used: " + cause,
                    "Let the database user create tables, or have an administrator run " + describeScript()
                            + " and grant select, insert, update and delete on its tables.",
                    ex);
        }
    }

    /** Returns the names of the missing tables. Throws if a table has other columns, or the user may not write it. */
    private List<String> validateTables() {
        List<String> missingTables = new ArrayList<>();
        for (Table<?> table : tables) {
            String columns = "namespace, " + table.getColumnNames();
            if (queryIfExists(table.name(), columns, " where 1 = 0").isEmpty()) {
                missingTables.add(table.name());
            } else {
                checkWritePrivileges(table.name(), columns);
            }
        }
        return missingTables;
    }

    private Optional<List<Long>> queryIfExists(String table, String columns, String whereClause) {
        Sql query = Sql.of("select " + columns + " from " + table + whereClause);
        try {
            return Optional.of(run(session -> session.queryLongs(query)));
        } catch (DataAccessException ex) {
            return switch (dialect.classifyError(ex)) {
                case MISSING_TABLE -> Optional.empty();
                case MISSING_COLUMN ->
                    throw new StoreSetupException(
                            "The table " + table + " is not the scheduler's: it has other columns.",
                            "Choose other names for the scheduler's tables with spring.task.dynamic.jdbc.table-prefix.",
                            ex);
                case CONFLICT, PERMISSION_DENIED, OTHER -> throw ex;
            };
        }
    }

    private void checkWritePrivileges(String table, String columns) {
        try {
            Stream.of(
                            "insert into %1$s (%2$s) select %2$s from %1$s where 1 = 0",
                            "update %s set namespace = namespace where 1 = 0", "delete from %s where 1 = 0")
                    .forEach(write -> run(session -> session.update(Sql.of(write.formatted(table, columns)))));
        } catch (DataAccessException ex) {
            // A database that is temporarily read-only, as in a failover, must not prevent start-up.
            if (isPermissionDenied(ex)) {
                throw ex;
            }
        }
    }

    /** Despite "if not exists", a statement can fail while another node creates the same object. A retry skips it. */
    private void runScript() {
        EncodedResource renamedScript = readScript();
        new RetryRunner(MAX_SCRIPT_ATTEMPTS, ex -> ex instanceof DataAccessException && !isPermissionDenied(ex))
                .run(() -> run(session -> {
                    session.executeScript(renamedScript);
                    return true;
                }));
    }

    private EncodedResource readScript() {
        try {
            byte[] bytes =
                    names.replaceDefaultNames(script.getContentAsString(UTF_8)).getBytes(UTF_8);
            return new EncodedResource(new ByteArrayResource(bytes, script.getPath()), UTF_8);
        } catch (IOException ex) {
            throw new UncheckedIOException(ex);
        }
    }

    private String describeScript() {
        return script.getPath() + " from the jar dynamic-scheduler-core";
    }

    private boolean isPermissionDenied(Throwable failure) {
        return dialect.classifyError(failure) == SqlErrorKind.PERMISSION_DENIED;
    }

    private <T> T run(Function<SqlSession, T> work) {
        return transactions.runIndependently(BLOCKING_AUTO_COMMIT, work);
    }
}
