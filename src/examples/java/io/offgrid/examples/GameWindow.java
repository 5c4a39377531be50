package io.offgrid.examples;

import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** Runs a game in a window. It steps and paints on Swing's thread, so no read of the grid overlaps a write. */
public final class GameWindow {
    private static final int FRAME_MILLIS = 16;

    private GameWindow() {}

    public static void runUntilClosed(Supplier<JFrame> newWindow, Runnable frame) throws InterruptedException {
        var closed = new CountDownLatch(1);
        SwingUtilities.invokeLater(() -> open(newWindow.get(), frame, closed));
        closed.await();
    }

    private static void open(JFrame window, Runnable frame, CountDownLatch closed) {
        var timer = new Timer(FRAME_MILLIS, tick -> {
            frame.run();
            window.repaint();
        });
        window.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosed(WindowEvent event) {
                timer.stop();
                closed.countDown();
            }
        });
        window.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
        window.pack();
        window.setVisible(true);
        timer.start();
    }
}
