package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.AUTO_COMMIT;
import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.TRANSACTION;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofKey;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofNumber;
import static io.github.dynamicscheduler.store.jdbc.sql.Table.Column.ofText;

import io.github.dynamicscheduler.store.ClusterStore;
import io.github.dynamicscheduler.store.codec.ClusterCodec;
import io.github.dynamicscheduler.store.jdbc.connection.LeaseConnection;
import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.Select;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import io.github.dynamicscheduler.store.jdbc.sql.Table;
import io.github.dynamicscheduler.store.model.NodeRecord;
import io.github.dynamicscheduler.store.model.SourceRecord;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;

/** One row for each node, which only that node updates. */
final class JdbcClusterStore implements ClusterStore {

    static final List<Table.Column<NodeRecord>> COLUMNS = List.of(
            ofKey("id", NodeRecord::id),
            ofNumber("started_at", NodeRecord::startedAt),
            ofNumber("expires_at", NodeRecord::expiresAt),
            ofText("details", ClusterCodec::encodeNode));

    private final Table<NodeRecord> table;
    private final SqlDialect dialect;
    private final TransactionRunner transactions;
    private final LeaseConnection leaseConnection;
    private final DatabaseClock clock;
    private final SourceRepository sources;

    JdbcClusterStore(
            Table<NodeRecord> table,
            SqlDialect dialect,
            TransactionRunner transactions,
            LeaseConnection leaseConnection,
            DatabaseClock clock,
            SourceRepository sources) {
        this.table = table;
        this.dialect = dialect;
        this.transactions = transactions;
        this.leaseConnection = leaseConnection;
        this.clock = clock;
        this.sources = sources;
    }

    @Override
    public List<NodeRecord> renewNode(NodeRecord self) {
        Sql update = Sql.of(
                "update " + table.name() + " set started_at = ?, expires_at = ?, details = ? where ?",
                self.startedAt(),
                self.expiresAt(),
                ClusterCodec.encodeNode(self),
                buildNodeCondition(self.id()));
        return leaseConnection.run(session -> {
            if (session.update(update) == 0) {
                session.tryInsert(dialect.buildInsertIfAbsent(table, self));
            }
            return clock.queryAndSampleTime(session, buildNodesQuery(), (row, _) -> mapRow(row));
        });
    }

    @Override
    public void deleteNode(String nodeId) {
        try {
            leaseConnection.run(session -> session.update(table.buildDelete(buildNodeCondition(nodeId))));
        } finally {
            leaseConnection.releaseConnection();
        }
    }

    @Override
    public void deleteExpiredNodes(long before) {
        Sql delete = table.buildDelete(table.buildNamespaceCondition().and("expires_at < ?", before));
        transactions.runIndependently(TRANSACTION, session -> session.update(delete));
    }

    @Override
    public List<NodeRecord> findNodes() {
        return transactions.runIndependently(
                AUTO_COMMIT, session -> session.query(buildNodesQuery(), (row, _) -> mapRow(row)));
    }

    @Override
    public List<SourceRecord> findSources() {
        return sources.findSources();
    }

    @Override
    public SourceRecord updateSource(String name, UnaryOperator<SourceRecord> update) {
        return sources.updateSource(name, update);
    }

    @Override
    public void deleteSource(String name) {
        sources.deleteSource(name);
    }

    private Sql buildNodesQuery() {
        String columns = table.getColumnNames() + ", " + clock.getTimeColumn();
        return dialect.buildSelect(Select.of(columns, table).where(table.buildNamespaceCondition()));
    }

    private Sql buildNodeCondition(String nodeId) {
        return table.buildNamespaceCondition().and("id = ?", dialect.bindId(nodeId));
    }

    private static NodeRecord mapRow(ResultSet row) throws SQLException {
        return ClusterCodec.decodeNode(row.getString(1), row.getLong(2), row.getLong(3), row.getString(4));
    }
}
