package io.github.dynamicscheduler.store.jdbc;

import org.junit.jupiter.api.Nested;

class JdbcTransactionsTest {

    @Nested
    class H2 extends TransactionsContract {
        H2() {
            super(TestDatabase.Kind.H2);
        }
    }

    @Nested
    class PostgreSql extends TransactionsContract {
        PostgreSql() {
            super(TestDatabase.Kind.POSTGRESQL);
        }
    }

    @Nested
    class MySql extends TransactionsContract {
        MySql() {
            super(TestDatabase.Kind.MYSQL);
        }
    }

    @Nested
    class MariaDb extends TransactionsContract {
        MariaDb() {
            super(TestDatabase.Kind.MARIADB);
        }
    }
}
