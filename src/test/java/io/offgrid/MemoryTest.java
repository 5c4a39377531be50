package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.internal.store.Invariants;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryTest {
    @ParameterizedTest
    @CsvSource({"2, 48", "3, 56"})
    void aPointGridKeepsToItsBudget(int dimensions, int bytesPerPoint) {
        for (Axis axis : new Axis[] {Axis.bounded(0, 50), Axis.bounded(0, 1000), Axis.unbounded()}) {
            var builder = AnyGrid.builder(dimensions, axis).capacity(100_000).cellSize(1);
            try (var grid = builder.build()) {
                grid.newReader();
                assertEquals(builder.requiredBytes(), grid.byteSize());
                assertTrue(grid.byteSize() <= 100_000L * bytesPerPoint + 8L * grid.store.points.lattice.buckets);
                assertTrue(grid.store.points.lattice.buckets <= 8 * 100_000);
            }
        }
    }

    @Test
    void readersOfBodiesAddTheirMarks() {
        var builder =
                AnyGrid.builder(2, Axis.unbounded()).capacity(1000).cellSize(1).bodies();
        try (var grid = builder.build()) {
            grid.newReader();
            assertEquals(builder.requiredBytes() + 4000 + 64, grid.byteSize());
        }
    }

    @Test
    void aBorrowedArenaNeedNotZeroItsMemory() {
        try (var backing = Arena.ofConfined()) {
            Arena dirty = new Arena() {
                @Override
                public MemorySegment allocate(long byteSize, long byteAlignment) {
                    return backing.allocate(byteSize, byteAlignment).fill((byte) 1);
                }

                @Override
                public MemorySegment.Scope scope() {
                    return backing.scope();
                }

                @Override
                public void close() {}
            };
            var any = new AnyGrid(AnyGrid.builder(2, Axis.unbounded())
                    .capacity(64)
                    .cellSize(1)
                    .bodies()
                    .build(dirty));
            any.insertBall(8, AnyGrid.at(0, 0), 1);
            any.grid.pack();
            assertEquals(1, any.idsWithin(AnyGrid.at(0, 0), 0).length);
            Invariants.check(any.grid);
        }
    }
}
