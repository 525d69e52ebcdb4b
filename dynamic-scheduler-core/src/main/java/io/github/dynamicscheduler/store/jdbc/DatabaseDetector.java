package io.github.dynamicscheduler.store.jdbc;

import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.store.jdbc.connection.ConnectionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.DialectResolver;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.text.Text;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/** Connects once at start-up to detect the database and its default isolation level. */
final class DatabaseDetector {

    private static final String MEMORY_STORE_HINT = ", or keep tasks in memory with spring.task.dynamic.store=memory.";

    private DatabaseDetector() {}

    static ConnectionRunner createConnectionRunner(DataSource dataSource) {
        // Such a proxy would return the caller's connection where the store needs its own.
        DataSource target = dataSource instanceof TransactionAwareDataSourceProxy proxy
                ? requireNonNull(proxy.getTargetDataSource())
                : dataSource;
        try (Connection connection = target.getConnection()) {
            return new ConnectionRunner(
                    target, detectDialect(connection.getMetaData()), connection.getTransactionIsolation());
        } catch (SQLException ex) {
            throw new StoreSetupException(
                    "The database cannot be reached: " + ex.getMessage(),
                    "Check that it is running, and the data source's URL, user and password.",
                    ex);
        }
    }

    static SqlDialect detectDialect(DatabaseMetaData metaData) throws SQLException {
        String productName = metaData.getDatabaseProductName();
        String version = metaData.getDatabaseProductVersion();
        SqlDialect dialect = DialectResolver.findDialect(productName, version)
                .orElseThrow(() -> new StoreSetupException(
                        "Tasks cannot be stored in " + Text.toSingleLine(productName) + ".",
                        "Give the scheduler a data source for " + formatSupportedProducts() + MEMORY_STORE_HINT));
        if (!DialectResolver.isSupportedVersion(dialect, version)) {
            throw new StoreSetupException(
                    dialect.getProductName() + " " + Text.toSingleLine(version) + " is too old to store tasks.",
                    "Upgrade to " + dialect.getMinimumVersion() + " or later" + MEMORY_STORE_HINT);
        }
        return dialect;
    }

    private static String formatSupportedProducts() {
        List<String> names = DialectResolver.DIALECTS.stream()
                .map(SqlDialect::getProductName)
                .toList();
        return String.join(", ", names.subList(0, names.size() - 1)) + " or " + names.getLast();
    }
}
