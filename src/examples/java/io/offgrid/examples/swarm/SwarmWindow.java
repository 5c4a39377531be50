package io.offgrid.examples.swarm;

import io.offgrid.Occupancy;
import io.offgrid.examples.FrameMeter;
import io.offgrid.examples.GameWindow;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import javax.swing.JFrame;
import javax.swing.JPanel;

/** Swarm's window, with its mouse and keys. */
final class SwarmWindow {
    private final FrameMeter meter;
    private final HordePicture picture;
    private final Occupancy occupancy;

    SwarmWindow(Horde horde, FrameMeter meter) {
        this.meter = meter;
        picture = new HordePicture(horde);
        occupancy = horde.grid.newOccupancy();
    }

    void runUntilClosed() throws InterruptedException {
        GameWindow.runUntilClosed(this::newWindow, meter::runFrame);
    }

    private JFrame newWindow() {
        var window = new JFrame("Swarm: the mouse aims a radius, a cone and a ray; O shows cell loads; Esc quits");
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
        window.add(newView());
        return window;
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
