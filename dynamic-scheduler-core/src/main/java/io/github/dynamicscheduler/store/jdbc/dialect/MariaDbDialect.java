package io.github.dynamicscheduler.store.jdbc.dialect;

/** MariaDB, which accepts MySQL's statements. Its schema script has a different collation. */
final class MariaDbDialect extends MySqlDialect {

    @Override
    public String getProductName() {
        return "MariaDB";
    }

    @Override
    public String getMinimumVersion() {
        return "10.6";
    }

    @Override
    boolean matchesProduct(String productName, String version) {
        return productName.equals("MariaDB") || version.contains("MariaDB");
    }
}
