package io.github.dynamicscheduler.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A loopback TCP proxy between a connection pool and its database server that delays each request by 1 ms. */
final class DelayProxy {

    private static final long DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final ServerSocket serverSocket = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());

    DelayProxy(URI server) throws IOException {
        startDaemonThread(() -> {
            while (true) {
                Socket client = serverSocket.accept();
                Socket upstream = new Socket(server.getHost(), server.getPort());
                startDaemonThread(() -> forwardBytes(client, upstream, DELAY_NANOS));
                startDaemonThread(() -> forwardBytes(upstream, client, 0));
            }
        });
    }

    String getAuthority() {
        return serverSocket.getInetAddress().getHostAddress() + ":" + serverSocket.getLocalPort();
    }

    /** Also forwards the bytes that arrive during the delay, so that a multi-packet request is delayed only once. */
    private static void forwardBytes(Socket source, Socket target, long delayNanos) throws IOException {
        try (source;
                target) {
            target.setTcpNoDelay(true);
            InputStream input = source.getInputStream();
            byte[] buffer = new byte[1 << 16];
            for (int length; (length = input.read(buffer)) >= 0; ) {
                LockSupport.parkNanos(delayNanos);
                target.getOutputStream().write(buffer, 0, length);
                target.getOutputStream().write(input.readNBytes(input.available()));
            }
        }
    }

    private static void startDaemonThread(IoAction action) {
        Thread.ofPlatform().daemon().start(() -> {
            try {
                action.run();
            } catch (IOException _) {
                // One socket was closed, which ends the connection in both directions.
            }
        });
    }

    private interface IoAction {
        void run() throws IOException;
    }
}
