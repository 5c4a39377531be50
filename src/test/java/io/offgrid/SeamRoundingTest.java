package io.offgrid;

import static io.offgrid.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.internal.store.Invariants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeamRoundingTest {
    /** With an axis that ends near 0, the period rounds by many ulps of that end. */
    @ParameterizedTest
    @ValueSource(floats = {0.1f, 0.2f, 0.3f, 0.7f, 0.001f})
    void aBoxThatEndsOnTheSeamHoldsTheLastPositionBeforeIt(float max) {
        float last = Math.nextDown(max);
        try (var any = new AnyGrid(AnyGrid.builder(Axis.wrapped(-1000, max), Axis.unbounded())
                .capacity(3)
                .cellSize(10)
                .bodies()
                .build())) {
            any.insertBox(0, at(-5, 0), at(max, 1));
            any.insertBox(1, at(last, 0), at(max, 0));
            any.insert(2, at(last, 0));
            any.grid.pack();
            assertArrayEquals(new int[] {0, 1, 2}, any.idsWithin(at(last, 0), 0));
            assertArrayEquals(new int[] {0, 1, 2}, any.idsInBox(at(-1, 0), at(max, 0)));
            Invariants.check(any.grid);
        }
    }

    @Test
    void sortedBoxesThatMissByOneFloatAcrossASeamAreNoPair() {
        try (var any = new AnyGrid(AnyGrid.builder(2, Axis.wrapped(0, 100))
                .capacity(2)
                .cellSize(4)
                .bodies()
                .build())) {
            any.insertBox(0, AnyGrid.at(98, 50), AnyGrid.at(99.5f, 51));
            any.insertBox(1, AnyGrid.at(0.5f, 50), AnyGrid.at(2, 51));
            any.grid.pack();
            assertEquals(1, any.pairs(1).size());
            assertEquals(0, any.pairs(Math.nextDown(1f)).size());
        }
    }
}
