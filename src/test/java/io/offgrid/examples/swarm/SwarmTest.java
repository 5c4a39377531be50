package io.offgrid.examples.swarm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.Fork;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class SwarmTest {
    private static Horde after(int frames, int threads) {
        var horde = new Horde(10_000, threads);
        IntStream.range(0, frames).forEach(frame -> horde.step());
        return horde;
    }

    private static double meanDistance(Horde horde, float x, float y) {
        return IntStream.range(0, horde.count)
                .mapToDouble(id -> Math.hypot(horde.x[id] - x, horde.y[id] - y))
                .average()
                .orElseThrow();
    }

    private static int overlaps(Horde horde) {
        var pairs = horde.grid.newPairCursor();
        pairs.start(1);
        return pairs.next(new int[horde.count], new int[horde.count]);
    }

    private static int[] pixels(BufferedImage image) {
        return image.getRGB(0, 0, Horde.WIDTH, Horde.HEIGHT, null, 0, Horde.WIDTH);
    }

    @Test
    void enemiesSeekSeparateAndAreHitAlikeOnAnyNumberOfThreads() {
        try (Horde start = after(1, 1);
                Horde serial = after(60, 1);
                Horde parallel = after(60, 3)) {
            assertTrue(meanDistance(serial, serial.playerX, serial.playerY)
                    < meanDistance(start, serial.playerX, serial.playerY) - 10);
            assertTrue(overlaps(serial) < overlaps(start) / 2);
            assertTrue(serial.kills > start.kills);
            assertArrayEquals(serial.x, parallel.x);
            assertArrayEquals(serial.y, parallel.y);
        }
    }

    @Test
    void thePictureShowsTheQueriesAndTheOverlay() {
        try (Horde horde = after(1, 1)) {
            var picture = new HordePicture(horde);
            int[] plain = pixels(picture.draw());
            picture.showsOccupancy = true;
            assertFalse(Arrays.equals(plain, pixels(picture.draw())));
            picture.hasMouse = true;
            int[] aimed = pixels(picture.draw());
            for (int color : new int[] {HordePicture.RADIUS_COLOR, HordePicture.CONE_COLOR, HordePicture.RAY_COLOR}) {
                assertTrue(Arrays.stream(aimed).anyMatch(pixel -> (pixel & 0xFFFFFF) == color));
            }
        }
    }

    @Test
    void withoutADisplayItWritesAPictureAndReportsItsSplitAndNoGarbage(@TempDir Path folder) throws Exception {
        Path png = folder.resolve("swarm.png");
        String report = Fork.run(Fork.VECTOR + " -Xbatch -Djava.awt.headless=true", Swarm.class, png.toString());
        var garbage = Pattern.compile("bytes allocated per frame: p50 0, p99 0, max (\\d+)")
                .matcher(report);
        // A frame in which the JVM queues a method for C2 allocates up to a few kilobytes.
        assertTrue(garbage.find() && Long.parseLong(garbage.group(1)) <= 4096, report);
        assertTrue(
                Pattern.compile("OffGrid [\\d.]+ ms \\([1-9]\\d?%\\), the game [\\d.]+ ms")
                        .matcher(report)
                        .find(),
                report);
        assertEquals(Horde.WIDTH, ImageIO.read(png.toFile()).getWidth());
    }
}
