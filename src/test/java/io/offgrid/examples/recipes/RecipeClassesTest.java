package io.offgrid.examples.recipes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class RecipeClassesTest {
    private static final int COUNT = 60;
    private static final float FAR = 5000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final SpatialGrid2D grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
            .capacity(COUNT)
            .cellSize(16)
            .bodies()
            .build();
    private final int[] hits = new int[COUNT];
    private final float[] fractions = new float[COUNT];
    private int hitsChecked;

    @AfterEach
    void close() {
        grid.close();
    }

    private float[] draw(float min, float max) {
        float[] values = new float[COUNT];
        for (int id = 0; id < COUNT; id++) {
            values[id] = random.nextFloat(min, max);
        }
        return values;
    }

    /** Samples a shot's distance from a shape: it is never inside before the reported hit, and touches there. */
    private void assertFirstTouch(int id, int found, DoubleUnaryOperator gapAt) {
        double end = 1;
        for (int i = 0; i < found; i++) {
            if (hits[i] == id) {
                end = fractions[i];
                double gap = gapAt.applyAsDouble(end);
                assertTrue(gap < 0.01 && (end == 0 || gap > -0.01));
                hitsChecked++;
            }
        }
        for (int step = 0; step / 500.0 < end; step++) {
            assertTrue(gapAt.applyAsDouble(step / 500.0) > -0.01);
        }
    }

    @Test
    void raysStopAtRotatedBoxes() {
        var boxes = new RotatedBoxes(grid, 12, 3);
        for (int frame = 0; frame < 30; frame++) {
            float[] x = draw(FAR, FAR + 200), y = draw(0, 100), angle = draw(0, 7);
            IntStream.range(0, COUNT).forEach(id -> boxes.put(id, x[id], y[id], angle[id]));
            int found = boxes.shoot(FAR, 20, FAR + 200, 80, hits, fractions);
            IntStream.range(0, COUNT)
                    .forEach(id -> assertFirstTouch(id, found, t -> {
                        double dx = FAR + 200 * t - x[id], dy = 20 + 60 * t - y[id];
                        double cos = Math.cos(angle[id]), sin = Math.sin(angle[id]);
                        return Math.max(Math.abs(dx * cos + dy * sin) - 12, Math.abs(dy * cos - dx * sin) - 3);
                    }));
        }
        assertTrue(hitsChecked > 100);
    }

    @Test
    void shotsMeetTargetsWhereTheyAreAtThatMoment() {
        var targets = new MovingTargets(grid, 8);
        for (int frame = 0; frame < 30; frame++) {
            float[] x = draw(FAR, FAR + 200), y = draw(0, 100), byX = draw(-50, 50), byY = draw(-50, 50);
            IntStream.range(0, COUNT).forEach(id -> targets.put(id, x[id], y[id], byX[id], byY[id]));
            int found = targets.shoot(FAR, 20, FAR + 200, 80, hits, fractions);
            IntStream.range(0, COUNT)
                    .forEach(id -> assertFirstTouch(
                            id,
                            found,
                            t -> Math.hypot(FAR - x[id] + (200 - byX[id]) * t, 20 - y[id] + (60 - byY[id]) * t) - 8));
        }
        assertTrue(hitsChecked > 100);
    }

    @Test
    void triggersOnABentPathFireOnceAndInOrder() {
        grid.insertBox(1, -50, -1, 5000, 0);
        // The straight line of the first frame passes over trigger 5, and the mover waits inside trigger 3.
        grid.insertBox(5, 30, 0, 32, 4);
        grid.insertBox(4, 150, 0, 151, 50);
        grid.insertBox(3, 950, 0, 1250, 50);
        grid.insertBox(2, 2050, 0, 2050, 50);
        grid.insertBox(6, 500, 17, 600, 50);
        IntStream.rangeClosed(2, 6).forEach(id -> grid.setLayers(id, 2));
        var reader = grid.newReader();
        reader.setLayerMask(1);
        var triggers = new Triggers(grid, 2);
        var slide = new Slide();
        List<Integer> fired = new ArrayList<>();
        float x = 0, y = 28;
        for (int frame = 0; frame < 120; frame++) {
            float run = frame >= 100 ? -100 : frame < 10 || frame >= 85 ? 100 : 0;
            reader.slideBox(x - 4, y - 8, x + 4, y + 8, run, -100, slide);
            triggers.follow(x - 4, y - 8, x + 4, y + 8, slide, fired::add);
            x += slide.dx();
            y += slide.dy();
        }
        assertEquals(List.of(5, 4, 3, 2, 2, 3), fired);
    }

    @Test
    void mergedBoxesCoverEachSolidTileOnceAndNoOther() {
        var solid = new BitSet();
        IntStream.range(0, 900).forEach(at -> solid.set(at, random.nextInt(5) > 0));
        assertTrue(TileMerger.insert(grid, solid, 30, 16, 2, 0) < solid.cardinality() / 2);
        var reader = grid.newReader();
        for (int at = 0; at < 930; at++) {
            int row = at / 30;
            assertEquals(solid.get(at) ? 1 : 0, reader.queryRadius(at % 30 * 16 + 8, row * 16 + 8, 7, hits));
        }
    }

    @Test
    void storedListsHoldTheNeighborsOfPresentIds() {
        var lists = new NeighborLists(COUNT);
        var sweep = grid.newNeighborSweep();
        for (int frame = 0; frame < 10; frame++) {
            float[] x = draw(0, 100), y = draw(0, 100);
            IntStream.range(0, COUNT).forEach(id -> grid.insert(id, x[id], y[id]));
            grid.remove(frame);
            lists.fill(sweep, 40);
            IntStream.range(0, COUNT)
                    .forEach(id -> assertArrayEquals(
                            IntStream.range(0, COUNT)
                                    .filter(other -> other != id && grid.contains(id) && grid.contains(other))
                                    .filter(other -> Math.hypot(x[id] - x[other], y[id] - y[other]) <= 40)
                                    .toArray(),
                            IntStream.range(0, lists.count(id))
                                    .map(i -> lists.neighbor(id, i))
                                    .sorted()
                                    .toArray()));
        }
    }
}
