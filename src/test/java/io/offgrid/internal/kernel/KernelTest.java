package io.offgrid.internal.kernel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.offgrid.Internals;
import io.offgrid.SpatialGrid2D;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.store.Store;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KernelTest {
    @Test
    void aScanThatThrewLeavesNothingForTheNext() {
        try (var grid = new SpatialGrid2D(10, 10, 10, 8)) {
            IntStream.range(0, 8).forEach(id -> grid.insert(id, 1, 1));
            grid.pack();
            Store store = Internals.store(grid);
            var ball = new Shape(store.space);
            ball.set(1, 1, 0, 1, 1, 0, 1);
            var slots = new Ranges();
            int[] out = new int[200];
            slots.setTo(1, 100); // past the end of the runs, as a racing writer can make it
            assertThrows(
                    IndexOutOfBoundsException.class, () -> VectorSupport.KERNEL.ball(store.runs, slots, ball, out));
            slots.setTo(0, 8);
            int count = VectorSupport.KERNEL.ball(store.runs, slots, ball, out);
            assertArrayEquals(IntStream.range(0, 8).toArray(), Arrays.copyOf(out, count));
        }
    }
}
