package io.offgrid.examples.battle;

import io.offgrid.Kernels;
import io.offgrid.examples.FrameMeter;
import io.offgrid.examples.GameWindow;
import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.swing.ImageIcon;
import javax.swing.JFrame;
import javax.swing.JLabel;

/** Two armies fight among walls: in a window if there is a display, otherwise for 400 frames and into a PNG. */
public final class Battle {
    private static final int UNITS = 20_000;
    private static final int BULLETS = 5000;
    private static final int HEADLESS_FRAMES = 400;

    private record Phase(String name, FrameMeter meter) {}

    private final Phase[] phases;
    private final FrameMeter meter = new FrameMeter(this::step);

    Battle(Armies armies) {
        phases = new Phase[] {
            new Phase("aim", new FrameMeter(armies::aim)),
            new Phase("separate", new FrameMeter(armies::separate)),
            new Phase("shoot", new FrameMeter(armies::shoot)),
            new Phase("blast", new FrameMeter(armies::blast)),
            new Phase("march", new FrameMeter(armies::march)),
            new Phase("update", new FrameMeter(armies::update))
        };
    }

    void step() {
        for (Phase phase : phases) {
            phase.meter().runFrame();
        }
    }

    private void printTimes() {
        for (Phase phase : phases) {
            String times = phase.meter().report().lines().findFirst().orElseThrow();
            System.out.printf("%-9s%s%n", phase.name(), times.substring(times.indexOf(':') + 1));
        }
        System.out.println(meter.report());
    }

    private static JFrame newWindow(BattlePicture picture) {
        var window = new JFrame("Battle");
        window.add(new JLabel(new ImageIcon(picture.draw())));
        return window;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Kernels.warmUp();
        try (var armies = new Armies(UNITS, BULLETS)) {
            var battle = new Battle(armies);
            var picture = new BattlePicture(armies);
            if (GraphicsEnvironment.isHeadless()) {
                Path png = Path.of(args.length > 0 ? args[0] : "battle.png");
                for (int frame = 0; frame < HEADLESS_FRAMES; frame++) {
                    battle.meter.runFrame();
                }
                ImageIO.write(picture.draw(), "png", png.toFile());
                System.out.println("wrote " + png.toAbsolutePath());
            } else {
                GameWindow.runUntilClosed(() -> newWindow(picture), () -> {
                    battle.meter.runFrame();
                    picture.draw();
                });
            }
            System.out.printf(
                    "%,d units, %,d bullets, %,d deaths, %s kernels%n",
                    UNITS, BULLETS, armies.deaths, Kernels.vectorized() ? "vector" : "scalar");
            battle.printTimes();
        }
    }
}
