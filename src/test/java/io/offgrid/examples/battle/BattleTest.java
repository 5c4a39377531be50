package io.offgrid.examples.battle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.Fork;
import java.awt.Color;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class BattleTest {
    private static List<Rectangle2D> walls(Armies armies) {
        return IntStream.range(armies.units, armies.units + Armies.WALLS)
                .<Rectangle2D>mapToObj(id -> {
                    float[] box = new float[4];
                    armies.grid.bounds(id, box);
                    return new Rectangle2D.Float(box[0], box[1], box[2] - box[0], box[3] - box[1]);
                })
                .toList();
    }

    private static double gap(Armies armies, int id, Rectangle2D wall) {
        double nearestX = Math.clamp(armies.x[id], wall.getMinX(), wall.getMaxX());
        double nearestY = Math.clamp(armies.y[id], wall.getMinY(), wall.getMaxY());
        return Point2D.distance(armies.x[id], armies.y[id], nearestX, nearestY) - armies.radius[id];
    }

    private static double distance(Armies armies, int from, int to) {
        return Math.max(
                0, Point2D.distance(armies.x[from], armies.y[from], armies.x[to], armies.y[to]) - armies.radius[to]);
    }

    @Test
    void theArmiesMeetAndNothingPassesAWall() {
        try (var armies = new Armies(2000, 500)) {
            var battle = new Battle(armies);
            List<Rectangle2D> walls = walls(armies);
            assertTrue(IntStream.range(0, armies.units)
                    .allMatch(id -> armies.layers[id] == Armies.RED ? armies.x[id] < 600 : armies.x[id] > 1000));
            double narrowest = Double.POSITIVE_INFINITY;
            for (int frame = 0; frame < 350; frame++) {
                battle.step();
                for (int id = 0; id < armies.units; id++) {
                    assertEquals(armies.layers[id] != Armies.DEAD, armies.grid.contains(id));
                    for (Rectangle2D wall : walls) {
                        narrowest = Math.min(narrowest, gap(armies, id, wall));
                    }
                }
                checkShots(armies, walls);
            }
            assertEquals(0, narrowest, 0.01, "units reach the walls, and stop there");
            assertEquals(walls, walls(armies));

            int before = armies.deaths;
            IntStream.range(0, 30).forEach(pass -> armies.separate());
            assertTrue(armies.deaths > before, "units die during a pass");
            armies.update();
            checkAim(armies);
        }
    }

    /** Moves the bullets once, and checks the way of each that flew on. */
    private static void checkShots(Armies armies, List<Rectangle2D> walls) {
        List<Armies.Bullet> flying = Arrays.stream(armies.bullets)
                .filter(bullet -> bullet.framesLeft > 1)
                .toList();
        armies.shoot();
        for (Armies.Bullet bullet : flying) {
            for (Rectangle2D wall : walls) {
                assertFalse(bullet.framesLeft > 0
                        && wall.intersectsLine(bullet.x - bullet.dx, bullet.y - bullet.dy, bullet.x, bullet.y));
            }
        }
    }

    private static void checkAim(Armies armies) {
        armies.aim();
        for (int id = armies.frame % Armies.FRAMES_PER_AIM; id < armies.units; id += Armies.FRAMES_PER_AIM) {
            int unit = id;
            if (armies.layers[unit] != Armies.DEAD) {
                double nearest = IntStream.range(0, armies.units)
                        .filter(other -> (armies.layers[other] & ~armies.layers[unit]) != 0)
                        .mapToDouble(other -> distance(armies, unit, other))
                        .min()
                        .orElseThrow();
                assertEquals(nearest, distance(armies, unit, armies.target[unit]), 0.001);
            }
        }
    }

    @Test
    void withoutADisplayItWritesAPictureAndReportsNoGarbage(@TempDir Path folder) throws Exception {
        Path png = folder.resolve("battle.png");
        String report = Fork.run("-Xbatch -Djava.awt.headless=true", Battle.class, png.toString());
        assertEquals(
                6, Pattern.compile("(?m)^\\w+ +p50 ").matcher(report).results().count(), report);
        // A frame in which the JVM queues a method for C2 allocates a little, so only the median must be 0.
        assertTrue(report.contains("bytes allocated per frame: p50 0,"), report);
        BufferedImage image = ImageIO.read(png.toFile());
        int[] pixels = image.getRGB(0, 0, Armies.WIDTH, Armies.HEIGHT, null, 0, Armies.WIDTH);
        for (Color color : List.of(BattlePicture.RED, BattlePicture.BLUE, BattlePicture.WALL)) {
            assertTrue(Arrays.stream(pixels).anyMatch(pixel -> pixel == color.getRGB()));
        }
    }
}
