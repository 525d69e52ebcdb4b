package io.github.dynamicscheduler.store.jdbc;

import static io.github.dynamicscheduler.store.jdbc.connection.ConnectionMode.AUTO_COMMIT;
import static java.util.Objects.requireNonNull;

import io.github.dynamicscheduler.store.jdbc.connection.SqlSession;
import io.github.dynamicscheduler.store.jdbc.connection.TransactionRunner;
import io.github.dynamicscheduler.store.jdbc.dialect.SqlDialect;
import io.github.dynamicscheduler.store.jdbc.sql.Sql;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The database's time, extrapolated between samples with {@link System#nanoTime}. It may lag, but is never ahead. */
final class DatabaseClock extends Clock {

    private static final Log logger = LogFactory.getLog(DatabaseClock.class);
    private static final long SKEW_WARNING_MILLIS = 5_000;
    private static final long MAX_SAMPLE_AGE_MICROS = 60_000_000;

    private final SqlDialect dialect;
    private final TransactionRunner transactions;
    private final AtomicBoolean skewLogged = new AtomicBoolean();

    /** The database's time minus {@link #getMonotonicMicros()}, or null before the first sample. */
    private final AtomicReference<@Nullable Long> offsetMicros = new AtomicReference<>();

    private volatile long sampledAtMicros;

    DatabaseClock(SqlDialect dialect, TransactionRunner transactions) {
        this.dialect = dialect;
        this.transactions = transactions;
    }

    @Override
    public long millis() {
        return Math.floorDiv(getEpochMicros(), 1000);
    }

    @Override
    public Instant instant() {
        return Instant.EPOCH.plus(getEpochMicros(), ChronoUnit.MICROS);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        InstantSource source = () -> Instant.ofEpochMilli(millis());
        return source.withZone(zone);
    }

    void sampleTime() {
        Sql query = Sql.of("select " + getTimeColumn());
        transactions.runIndependently(AUTO_COMMIT, session -> queryAndSampleTime(session, query, (_, _) -> true));
    }

    /** For an instance that only edits tasks, and so gets no samples from polls or lease renewals. */
    void sampleTimeIfStale() {
        if (getMonotonicMicros() - sampledAtMicros > MAX_SAMPLE_AGE_MICROS
                && !TransactionSynchronizationManager.isSynchronizationActive()) {
            sampleTime();
        }
    }

    String getTimeColumn() {
        return dialect.getCurrentTimeExpression() + " as now_micros";
    }

    /** Runs a query whose select list includes {@link #getTimeColumn()}, and takes a sample from its first row. */
    <T> List<T> queryAndSampleTime(SqlSession session, Sql query, RowMapper<T> mapper) {
        long requestMicros = getMonotonicMicros();
        return session.query(query, (row, index) -> {
            if (index == 0) {
                recordSample(row.getLong("now_micros"), requestMicros, getMonotonicMicros());
            }
            return mapper.mapRow(row, index);
        });
    }

    /**
     * The database read its clock between the request and the response, which bounds the offset. A slow response gives
     * wide bounds, so the offset decreases only if it exceeds the upper bound.
     */
    void recordSample(long databaseMicros, long requestMicros, long responseMicros) {
        long minOffset = databaseMicros - responseMicros;
        long maxOffset = databaseMicros - requestMicros;
        offsetMicros.updateAndGet(
                offset -> offset == null || offset > maxOffset ? minOffset : Math.max(offset, minOffset));
        sampledAtMicros = responseMicros;
        long skewMillis = System.currentTimeMillis() - millis();
        long toleranceMillis = SKEW_WARNING_MILLIS + (responseMicros - requestMicros) / 1000;
        if (Math.abs(skewMillis) > toleranceMillis && skewLogged.compareAndSet(false, true)) {
            logger.warn(
                    "The system clock is %d s %s the database clock, which tasks are scheduled by. Synchronize the two."
                            .formatted(
                                    Math.round(Math.abs(skewMillis) / 1000.0), skewMillis > 0 ? "ahead of" : "behind"));
        }
    }

    private long getEpochMicros() {
        return getMonotonicMicros() + requireNonNull(offsetMicros.get());
    }

    static long getMonotonicMicros() {
        return Math.floorDiv(System.nanoTime(), 1000);
    }
}
