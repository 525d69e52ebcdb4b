package io.github.dynamicscheduler.faults;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A TCP proxy on loopback between one node and its database. A partition drops data and notifies neither end. */
final class TcpProxy implements Closeable {

    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final ServerSocket listener = new ServerSocket(0, 50, LOOPBACK);
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile boolean partitioned;

    TcpProxy(int serverPort) throws IOException {
        NodeProcess.startDaemonThread(() -> {
            while (!listener.isClosed()) {
                acceptConnection(serverPort);
            }
        });
    }

    int getPort() {
        return listener.getLocalPort();
    }

    void startPartition() {
        partitioned = true;
    }

    /** Closes the existing connections, which may have lost bytes, and forwards new ones. */
    void endPartition() {
        sockets.forEach(this::closeSocket);
        partitioned = false;
        sockets.forEach(this::closeSocket);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        endPartition();
    }

    private void acceptConnection(int serverPort) {
        Socket client = null;
        try {
            client = listener.accept();
            Socket server = new Socket(LOOPBACK, serverPort);
            startForwarding(client, server);
            startForwarding(server, client);
        } catch (IOException _) {
            if (client != null) {
                closeSocket(client);
            }
        }
    }

    private void startForwarding(Socket from, Socket to) throws IOException {
        sockets.add(from);
        to.setTcpNoDelay(true);
        NodeProcess.startDaemonThread(() -> {
            byte[] buffer = new byte[16_384];
            try {
                for (int count; (count = from.getInputStream().read(buffer)) >= 0 && !partitioned; ) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            } catch (IOException _) {
                // A connection reset is propagated as a normal close.
            }
            if (!partitioned) {
                closeSocket(from);
                closeSocket(to);
            }
        });
    }

    private void closeSocket(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException ex) {
            throw new UncheckedIOException(ex);
        }
    }
}
