package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.offgrid.support.AnyGrid;
import io.offgrid.support.Slides;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GridReaderConeTest {
    private static int[] seen(AnyGrid any, float[] apex, double degrees, float range) {
        int[] out = new int[any.grid.capacity()];
        float cos = (float) Math.cos(Math.toRadians(degrees / 2));
        int[] unsorted = AnyGrid.sorted(out, any.cone(apex, at(1), cos, range, out));
        any.grid.pack();
        assertArrayEquals(unsorted, AnyGrid.sorted(out, any.cone(apex, at(1), cos, range, out)));
        return unsorted;
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aBodyIsSeenByAnyPartOfIt(int dimensions) {
        try (var any = Slides.grid(dimensions, Axis.unbounded(), 6)) {
            any.insertBox(0, at(10, 0, -1), at(45, 88, 1));
            any.insertBall(1, at(10, 25), 4);
            any.insertBall(2, at(10, 25), 3);
            any.insertBox(3, at(-9, 5, -1), at(-1, 15, 1));
            any.insertBall(4, at(-3, 10), 3);
            any.insertBox(5, at(21, 0, -1), at(45, 88, 1));
            assertArrayEquals(new int[] {0, 1, 4}, seen(any, at(0, 10), 90, 20));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aBallThatJustReachesTheRangeIsSeenFarFromTheOrigin(int dimensions) {
        for (int step = -64; step <= 64; step++) {
            try (var any = Slides.grid(dimensions, Axis.unbounded(), 1)) {
                float range = 5 + step / 4096f; // Floats at the apex are 32 of these steps apart.
                any.insertBall(0, at(86_416), 16 - range);
                assertArrayEquals(new int[] {0}, seen(any, at(86_400), 60, range), "range " + range);
            }
        }
    }

    @Test
    void aBeamIsSeenByTheMiddleOfItsEdge() {
        try (var any = Slides.grid(3, Axis.unbounded(), 2)) {
            any.insertBox(0, at(10, 1, -50), at(11, 2, 80));
            any.insertBox(1, at(10, 3, -50), at(11, 4, 80));
            assertArrayEquals(new int[] {0}, seen(any, at(0, 0, 0), 20, 30));
        }
    }

    @Test
    void aFloorIsSeenBeyondASeam() {
        try (var any = Slides.grid(2, Axis.wrapped(0, 800), 1)) {
            any.insertBox(0, at(0, 0), at(799, 10));
            assertArrayEquals(new int[] {0}, seen(any, at(795, 20), 20, 100));
        }
    }
}
