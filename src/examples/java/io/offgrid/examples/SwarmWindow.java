package io.offgrid.examples;

import io.offgrid.Occupancy;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.concurrent.CountDownLatch;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** Swarm's window. It steps and paints on Swing's thread, so no read of the grid overlaps a write. */
final class SwarmWindow {
    private final FrameMeter meter;
    private final HordePicture picture;
    private final Occupancy occupancy;
    private final CountDownLatch closed = new CountDownLatch(1);

    SwarmWindow(Horde horde, FrameMeter meter) {
        this.meter = meter;
        picture = new HordePicture(horde);
        occupancy = horde.grid.newOccupancy();
    }

    void runUntilClosed() throws InterruptedException {
        SwingUtilities.invokeLater(this::open);
        closed.await();
    }

    private void open() {
        var window = new JFrame("Swarm: the mouse aims a radius, a cone and a ray; O shows cell loads; Esc quits");
        JPanel view = newView();
        var timer = new Timer(16, tick -> {
            meter.runFrame();
            view.repaint();
        });
        window.addKeyListener(new KeyAdapter() {
            @Override
            public void keyPressed(KeyEvent key) {
                if (key.getKeyCode() == KeyEvent.VK_O) {
                    picture.showsOccupancy = !picture.showsOccupancy;
                    System.out.println(occupancy.measure());
                } else if (key.getKeyCode() == KeyEvent.VK_ESCAPE) {
                    window.dispose();
                }
            }
        });
        window.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosed(WindowEvent event) {
                timer.stop();
                closed.countDown();
            }
        });
        window.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
        window.add(view);
        window.pack();
        window.setVisible(true);
        timer.start();
    }

    private JPanel newView() {
        var view = new JPanel() {
            @Override
            protected void paintComponent(Graphics screen) {
                screen.drawImage(picture.draw(), 0, 0, getWidth(), getHeight(), null);
            }
        };
        view.setPreferredSize(new Dimension(Horde.WIDTH, Horde.HEIGHT));
        view.addMouseMotionListener(new MouseAdapter() {
            @Override
            public void mouseMoved(MouseEvent mouse) {
                picture.hasMouse = true;
                picture.mouseX = (float) mouse.getX() * Horde.WIDTH / view.getWidth();
                picture.mouseY = (float) mouse.getY() * Horde.HEIGHT / view.getHeight();
            }
        });
        return view;
    }
}
