package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Literal values, since the oracle relies on {@code wrap} and {@code delta}. */
@Tag("any-kernel")
class AxisTest {
    private final Axis ring = Axis.wrapped(-100, 700);

    @Test
    void wrapFoldsIntoTheHalfOpenPeriod() {
        assertEquals(
                List.of(-100f, -100f, -100f, 699f, 50f, 50f),
                List.of(
                        ring.wrap(-100),
                        ring.wrap(700),
                        ring.wrap(-900),
                        ring.wrap(-101),
                        ring.wrap(8050),
                        ring.wrap(-7950)));
        assertEquals(0, Axis.wrapped(0, 800).wrap(-1e-6f));
        assertEquals(805, Axis.bounded(0, 800).wrap(805));
    }

    @Test
    void deltaTakesTheShorterWay() {
        assertEquals(
                List.of(30f, -30f, 20f, -20f, 400f),
                List.of(
                        ring.delta(0, 30),
                        ring.delta(30, 0),
                        ring.delta(690, -90),
                        ring.delta(-90, 1490),
                        ring.delta(0, 400)));
        assertEquals(-780, Axis.unbounded().delta(690, -90));
    }

    @Test
    void axesAreValues() {
        assertEquals(Axis.bounded(0, 1), Axis.bounded(-0f, 1));
        assertEquals(Axis.bounded(0, 1).hashCode(), Axis.bounded(-0f, 1).hashCode());
        for (Axis other : List.of(Axis.bounded(-100, 700), Axis.wrapped(0, 700), Axis.wrapped(-100, 0))) {
            assertNotEquals(ring, other);
            assertNotEquals(ring.hashCode(), other.hashCode());
        }
        assertEquals(
                "[wrapped(-100.0, 700.0), bounded(0.0, 1.0), unbounded()]",
                List.of(ring, Axis.bounded(0, 1), Axis.unbounded()).toString());
    }

    @Test
    void aWrappedAxisTakesTheShorterWay() {
        Axis axis = Axis.wrapped(0, 800);
        assertEquals(20, axis.delta(790, 10));
        assertEquals(-20, axis.delta(10, 790 + 1600));
        assertEquals(400, axis.delta(100, 500));
        assertEquals(-780, Axis.bounded(0, 800).delta(790, 10));
        assertEquals(0, axis.wrap(-1e-6f));
        assertEquals(0, axis.wrap(800));
        assertEquals(795, axis.wrap(-805));
        assertEquals(4, Axis.wrapped(-5, 5).wrap(-16));
    }

    @Test
    void unequalAxesStayApartInASet() {
        assertEquals(Axis.bounded(-0f, 1), Axis.bounded(0, 1));
        assertEquals(Axis.bounded(-0f, 1).hashCode(), Axis.bounded(0, 1).hashCode());
        assertEquals(
                4,
                new HashSet<>(List.of(Axis.bounded(0, 1), Axis.wrapped(0, 1), Axis.bounded(0, 2), Axis.bounded(1, 2)))
                        .size());
    }
}
