package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.AnyGrid;
import java.lang.foreign.Arena;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class GridReaderRayTest {
    private static final int PERIOD = 12;
    private static final int SAMPLES = 2000;
    private static final double TOLERANCE = 1e-4;

    @Property(tries = 3000, seed = "5", shrinking = ShrinkingMode.OFF)
    public void aHitIsTheFirstTouchThatSamplingFinds(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        int dimensions = random.nextInt(2, 4);
        boolean wraps = random.nextBoolean();
        boolean isBox = random.nextBoolean();
        float[] min = new float[dimensions];
        float[] max = new float[dimensions];
        float[] from = new float[dimensions];
        float[] to = new float[dimensions];
        for (int d = 0; d < dimensions; d++) {
            min[d] = random.nextFloat(-6, 6);
            max[d] = min[d] + (isBox ? random.nextFloat(6) : 0);
            from[d] = random.nextFloat(-9, 9);
            to[d] = random.nextInt(5) == 0 ? from[d] : random.nextFloat(-15, 15);
        }
        float bodyRadius = isBox ? 0 : random.nextFloat(3);
        float radius = random.nextBoolean() ? 0 : random.nextFloat(4);
        DoubleUnaryOperator clearance = fraction -> {
            double squared = 0;
            for (int d = 0; d < dimensions; d++) {
                double offset = from[d] + fraction * (to[d] - from[d]) - (min[d] + max[d]) / 2;
                double gap = Math.max(
                        0, Math.abs(wraps ? Math.IEEEremainder(offset, PERIOD) : offset) - (max[d] - min[d]) / 2);
                squared += gap * gap;
            }
            return Math.sqrt(squared) - bodyRadius - radius;
        };

        Axis axis = wraps ? Axis.wrapped(-5, PERIOD - 5) : Axis.unbounded();
        try (var arena = Arena.ofConfined()) {
            var any = new AnyGrid(AnyGrid.builder(dimensions, axis)
                    .capacity(1)
                    .cellSize(2)
                    .bodies()
                    .build(arena));
            if (isBox) {
                any.insertBox(0, min, max);
            } else {
                any.insertBall(0, min, bodyRadius);
            }
            float[] fraction = new float[1];
            boolean hit = any.ray(from, to, radius, new int[1], fraction, 1) == 1;
            assertTrue(!hit || clearance.applyAsDouble(fraction[0]) <= TOLERANCE, "it touches where it says");
            double clearUpTo = hit ? fraction[0] - 1e-3 : 1;
            for (int sample = 0; sample <= clearUpTo * SAMPLES; sample++) {
                double gap = clearance.applyAsDouble((double) sample / SAMPLES);
                assertTrue(bodyRadius + radius == 0 ? gap > 0 : gap > -TOLERANCE, "it touches no earlier");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        // x0, y0, x1, y1, radius, fraction: against the box from (4, 4) to (6, 6)
        "0, 4, 8, 4, 0, 0.5", // along an edge
        "0, 8, 8, 0, 0, 0.5", // through a corner alone
        "0, 5, 4, 5, 0, 1", // ends on it
        "6, 5, 9, 5, 0, 0", // starts on it
        "5, 5, 5, 5, 0, 0", // no length
        "0, 3, 8, 3, 1, 0.5", // grazes with its thickness
        "0, 5, 3, 5, 1, 1", // its thickness reaches at the end
        "7, 5, 9, 5, 1, 0", // and at the start
        "-4, 0, 4, 0, 5, 0.625", // meets the corner at 3, 4, 5
    })
    void touchingCounts(float x0, float y0, float x1, float y1, float radius, float expected) {
        try (var grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                .capacity(1)
                .cellSize(1)
                .bodies()
                .build()) {
            grid.insertBox(0, 4, 4, 6, 6);
            float[] fraction = new float[1];
            assertEquals(1, grid.newReader().queryRay(x0, y0, x1, y1, radius, new int[1], fraction, 1));
            assertEquals(expected, fraction[0]);
        }
    }
}
