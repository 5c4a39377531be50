package io.offgrid.cost;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Oracle;
import io.offgrid.support.Oracle.Thing;
import io.offgrid.support.Scene;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Unsorted entries outside a bounded axis are all found, in about as many steps as those inside. */
@ParameterizedClass
@CsvSource({"2, false", "2, true", "3, false", "3, true"})
class OutsideBoundsTest {
    private static final int COUNT = 3000;
    private static final float CELL = 16;

    private final int dimensions;
    private final boolean hasBodies;

    /** The length of the crowd, which has about one entry per cell. */
    private final float side;

    OutsideBoundsTest(int dimensions, boolean hasBodies) {
        this.dimensions = dimensions;
        this.hasBodies = hasBodies;
        side = CELL * Math.round(Math.pow(COUNT, 1.0 / dimensions));
    }

    @Test
    void aCrowdCostsTheSameOnAnySideAndAtAnyDistance() {
        Axis bounded = Axis.bounded(0, side);
        for (Axis second : new Axis[] {bounded, Axis.wrapped(0, side), Axis.unbounded()}) {
            double inside = steps(bounded, second, 0);
            for (float start : new float[] {-side / 2, side, -64 * side, 1e7f}) {
                double outside = steps(bounded, second, start);
                assertTrue(outside <= 1.6 * inside, outside + " steps from " + start + ", and " + inside + " inside");
            }
        }
    }

    @Test
    void boundsFarTooSmallCostLittle() {
        Axis fitting = Axis.bounded(0, side);
        Axis tiny = Axis.bounded(0, 1);
        assertTrue(steps(tiny, tiny, 0) <= 1.6 * steps(fitting, fitting, 0));
    }

    /**
     * The mean steps of a radius query in a crowd that begins at one coordinate on every axis. It checks the answers.
     */
    private double steps(Axis axis, Axis second, float start) {
        Axis[] axes = Arrays.copyOf(new Axis[] {axis, second, axis}, dimensions);
        var builder = AnyGrid.builder(axes).capacity(COUNT).cellSize(CELL);
        try (var any = new AnyGrid((hasBodies ? builder.bodies() : builder).build())) {
            var oracle = new Oracle(axes, COUNT);
            var random = new SplittableRandom(1);
            for (int id = 0; id < COUNT; id++) {
                float[] at = new float[dimensions];
                for (int d = 0; d < dimensions; d++) {
                    at[d] = start + random.nextInt((int) side);
                }
                oracle.put(id, Thing.ball(at, hasBodies ? 3 : 0));
                if (hasBodies) {
                    any.insertBall(id, at, 3);
                } else {
                    any.insert(id, at);
                }
            }
            Invariants.check(any.grid);
            for (float radius : new float[] {CELL, 3 * CELL, side / 3}) {
                Thing probe = Thing.ball(oracle.things[(int) radius].center, 0);
                assertArrayEquals(
                        oracle.ids(id -> oracle.within(probe, radius, id)), any.idsWithin(probe.center, radius));
            }
            int[] out = new int[COUNT];
            return Scene.stepsPerQuery(query -> any.radius(oracle.things[query].center, CELL, out));
        }
    }
}
