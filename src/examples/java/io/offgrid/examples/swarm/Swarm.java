package io.offgrid.examples.swarm;

import io.offgrid.Kernels;
import io.offgrid.examples.FrameMeter;
import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** 100,000 enemies chase a player: in a window if there is a display, otherwise for 600 frames and into a PNG. */
public final class Swarm {
    private static final int ENEMIES = 100_000;
    private static final int HEADLESS_FRAMES = 600;

    private Swarm() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Kernels.warmUp();
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), 16);
        try (var horde = new Horde(ENEMIES, threads)) {
            var meter = new FrameMeter(horde::step, () -> horde.gridNanos);
            if (GraphicsEnvironment.isHeadless()) {
                Path png = Path.of(args.length > 0 ? args[0] : "swarm.png");
                for (int frame = 0; frame < HEADLESS_FRAMES; frame++) {
                    meter.runFrame();
                }
                ImageIO.write(new HordePicture(horde).draw(), "png", png.toFile());
                System.out.println("wrote " + png.toAbsolutePath());
            } else {
                new SwarmWindow(horde, meter).runUntilClosed();
            }
            System.out.printf(
                    "%,d enemies, %,d hit by blasts, %d threads, %s kernels%n%s%n",
                    horde.count, horde.kills, threads, Kernels.vectorized() ? "vector" : "scalar", meter.report());
        }
    }
}
