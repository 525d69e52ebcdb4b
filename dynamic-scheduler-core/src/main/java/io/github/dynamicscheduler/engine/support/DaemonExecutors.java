package io.github.dynamicscheduler.engine.support;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Creates executors that hold no thread while they are idle, and so need no shutdown. */
public final class DaemonExecutors {

    private DaemonExecutors() {}

    /** Creates an executor that starts each task at once, however busy the workers are. */
    public static Executor createUnbounded(String name) {
        return create(name, 0, Integer.MAX_VALUE, new SynchronousQueue<>());
    }

    /** Creates an executor that runs tasks in order, and rejects those beyond {@code capacity}. */
    public static ThreadPoolExecutor createSerial(String name, int capacity) {
        return create(name, 1, 1, new LinkedBlockingQueue<>(capacity));
    }

    private static ThreadPoolExecutor create(String name, int coreSize, int maxSize, BlockingQueue<Runnable> queue) {
        ThreadFactory threads = Thread.ofPlatform()
                .name("dynamic-scheduler-" + name + "-", 1)
                .daemon()
                .factory();
        ThreadPoolExecutor executor = new ThreadPoolExecutor(coreSize, maxSize, 1, TimeUnit.SECONDS, queue, threads);
        executor.allowCoreThreadTimeOut(true);
        return executor;
    }
}
