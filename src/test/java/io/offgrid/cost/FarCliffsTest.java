package io.offgrid.cost;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.DoubleGrid2D;
import io.offgrid.support.Scene;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Islands far from the origin must cost about what they do near it, in the steps that {@link CliffsTest} counts.
 * Islands far from each other cost up to three times as much, as floats are coarse in all but one of them.
 */
@Tag("any-kernel")
class FarCliffsTest {
    private static final int COUNT = 8192;
    private static final double CELL = 16;
    private static final String[] WORK = {"a radius", "nearest", "a convex region", "pairs"};

    @ParameterizedTest
    @CsvSource({
        "1, 3e7, 0",
        "1, 1e12, 0",
        "2, -3e7, 6e7",
        "16, 3e7, 1024",
        "16, -3e7, 4e6",
        "16, -33554432, 4194304",
        "16, -524288, 65536",
        "32, 3e7, 4096"
    })
    void islandsInALattice(int perSide, double start, double spacing) {
        for (boolean isPacked : new boolean[] {false, true}) {
            double[] near = steps(perSide, 0, 2000.3, isPacked);
            double[] far = steps(perSide, start, spacing, isPacked);
            for (int i = 0; i < far.length; i++) {
                assertTrue(far[i] > 0, "no steps were counted; run with -ea");
                assertTrue(
                        far[i] <= 3 * near[i],
                        WORK[i] + " took " + far[i] + " steps, and " + near[i] + " near the origin");
            }
        }
    }

    private static double[] diamond(double x, double y) {
        return new double[] {1, 1, CELL - x - y, -1, -1, CELL + x + y, 1, -1, CELL - x + y, -1, 1, CELL + x - y};
    }

    /** Each island has about two entries in a cell. */
    private static double[] steps(int perSide, double start, double spacing, boolean isPacked) {
        var random = new SplittableRandom(1);
        double side = CELL * Math.sqrt(COUNT / 2.0) / perSide;
        try (var grid = DoubleGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                .cellSize(CELL)
                .capacity(COUNT)
                .build()) {
            for (int id = 0; id < COUNT; id++) {
                int column = id % perSide;
                int row = id / perSide % perSide;
                grid.insert(
                        id,
                        start + spacing * column + random.nextDouble(side),
                        start + spacing * row + random.nextDouble(side));
            }
            if (isPacked) {
                grid.pack();
            }
            var reader = grid.newReader();
            var pairs = grid.newPairCursor();
            int[] out = new int[COUNT];
            int[] second = new int[COUNT];
            float[] distances = new float[4];
            double pairSteps = Scene.steps(() -> {
                pairs.start(CELL / 2);
                for (int count = 1; count > 0; ) {
                    count = pairs.next(out, second);
                }
            });
            return new double[] {
                Scene.stepsPerQuery(query -> reader.queryRadius(grid.x(37 * query), grid.y(37 * query), CELL, out)),
                Scene.stepsPerQuery(query -> reader.queryNearest(
                        grid.x(37 * query), grid.y(37 * query), Double.POSITIVE_INFINITY, out, distances, 4)),
                Scene.stepsPerQuery(
                        query -> reader.queryConvex(diamond(grid.x(37 * query), grid.y(37 * query)), 4, out)),
                pairSteps / COUNT
            };
        }
    }
}
