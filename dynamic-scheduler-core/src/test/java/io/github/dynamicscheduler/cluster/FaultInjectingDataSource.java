package io.github.dynamicscheduler.cluster;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** A data source that lets a test fail or block its connections at each {@link InjectionPoint}. */
public final class FaultInjectingDataSource extends DelegatingDataSource {

    /** The points in a connection's use at which the {@link Hook} runs. */
    public enum InjectionPoint {
        OPEN,
        STATEMENT,
        BEFORE_COMMIT,
        AFTER_COMMIT
    }

    /** Called at each injection point, on the thread that reached it. */
    public interface Hook {
        void onPoint(InjectionPoint point) throws Exception;
    }

    private volatile Hook hook = _ -> {};

    public FaultInjectingDataSource(DataSource target) {
        super(target);
    }

    /** Creates the exception that a driver throws for a lost connection. */
    public static SQLException createConnectionLostException() {
        return new SQLRecoverableException("The connection was lost", "08006");
    }

    public void setHook(Hook hook) {
        this.hook = hook;
    }

    public void clearHook() {
        setHook(_ -> {});
    }

    @Override
    public Connection getConnection() throws SQLException {
        runHook(InjectionPoint.OPEN);
        Connection connection = super.getConnection();
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Connection.class},
                (_, method, args) -> method.getName().equals("equals")
                        ? Proxy.isProxyClass(args[0].getClass()) && args[0].hashCode() == connection.hashCode()
                        : invokeWithHook(connection, method, args));
    }

    private Object invokeWithHook(Connection connection, Method method, Object[] args) throws Throwable {
        boolean commit = method.getName().equals("commit");
        if (commit || method.getName().endsWith("Statement")) {
            runHook(commit ? InjectionPoint.BEFORE_COMMIT : InjectionPoint.STATEMENT);
        }
        try {
            Object result = method.invoke(connection, args);
            if (commit) {
                runHook(InjectionPoint.AFTER_COMMIT);
            }
            return result;
        } catch (InvocationTargetException ex) {
            throw ex.getCause();
        }
    }

    private void runHook(InjectionPoint point) throws SQLException {
        try {
            hook.onPoint(point);
        } catch (SQLException ex) {
            throw ex;
        } catch (Exception ex) {
            throw new SQLException(ex);
        }
    }
}
