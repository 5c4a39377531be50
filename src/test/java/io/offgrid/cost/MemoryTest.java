package io.offgrid.cost;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.offgrid.Axis;
import io.offgrid.DoubleGrid2D;
import io.offgrid.DoubleGrid3D;
import io.offgrid.GridBuilder;
import io.offgrid.Internals;
import io.offgrid.Occupancy;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("any-kernel")
class MemoryTest {
    @ParameterizedTest
    @CsvSource({"2, 48", "3, 56"})
    void aPointGridKeepsToItsBudget(int dimensions, int bytesPerPoint) {
        for (Axis axis : new Axis[] {Axis.bounded(0, 50), Axis.bounded(0, 1000), Axis.unbounded()}) {
            var builder = AnyGrid.builder(dimensions, axis).capacity(100_000).cellSize(1);
            try (var grid = builder.build()) {
                grid.newReader();
                assertEquals(builder.requiredBytes(), grid.byteSize());
                assertTrue(grid.byteSize()
                        <= 100_000L * bytesPerPoint + 8L * Internals.store(grid).points.cellMap.buckets);
                assertTrue(Internals.store(grid).points.cellMap.buckets <= 8 * 100_000);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 166", "3, 241"})
    void aGridOfBodiesKeepsToItsBudget(int dimensions, int bytesPerBody) {
        for (Axis axis : new Axis[] {Axis.bounded(0, 50), Axis.wrapped(0, 1000), Axis.unbounded()}) {
            var builder = AnyGrid.builder(dimensions, axis)
                    .capacity(100_000)
                    .cellSize(1)
                    .bodies();
            try (var grid = builder.build()) {
                assertTrue(
                        grid.byteSize() <= 100_000L * bytesPerBody + 8L * Internals.store(grid).points.cellMap.buckets);
            }
        }
    }

    /** The figures of the manual. */
    @ParameterizedTest
    @CsvSource({"2, false, 58.97", "3, false, 66.97", "2, true, 159.66", "3, true, 223.66"})
    void bytesPerId(int dimensions, boolean hasBodies, double bytes) {
        var builder = AnyGrid.builder(dimensions, Axis.bounded(0, 1))
                .capacity(10_000_000)
                .cellSize(1);
        assertEquals(bytes, (hasBodies ? builder.bodies() : builder).requiredBytes() / 1e7, 0.01);
    }

    @ParameterizedTest
    @CsvSource({"2, false, 74.97", "3, false, 90.97", "2, true, 231.66", "3, true, 327.66"})
    void bytesPerIdInDouble(int dimensions, boolean hasBodies, double bytes) {
        Axis axis = Axis.bounded(0, 1);
        GridBuilder<?> builder =
                dimensions == 2 ? DoubleGrid2D.builder(axis, axis) : DoubleGrid3D.builder(axis, axis, axis);
        builder.capacity(10_000_000).cellSize(1);
        assertEquals(bytes, (hasBodies ? builder.bodies() : builder).requiredBytes() / 1e7, 0.01);
    }

    @ParameterizedTest
    @CsvSource({"2, false, 48000", "3, false, 55000", "2, true, 90000", "3, true, 100000"})
    void aSmallWorldWithAReaderAndBothCursorsIsSmall(int dimensions, boolean hasBodies, int limit) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 3; round++) { // the first loads classes
            long before = threads.getCurrentThreadAllocatedBytes();
            var builder = AnyGrid.builder(dimensions, Axis.bounded(0, 100))
                    .capacity(64)
                    .cellSize(10);
            try (var grid = (hasBodies ? builder.bodies() : builder).build()) {
                grid.newReader();
                grid.newNeighborSweep();
                grid.newPairCursor();
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before + grid.byteSize());
            }
        }
        assertTrue(least <= limit, "heap and native memory come to " + least + " B");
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

    /** Most of these readers have their marks on the heap, and some reuse those of a dropped one. */
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aReaderPerTaskAnswersRightlyInBoundedNativeMemory(int dimensions) throws Exception {
        var builder = AnyGrid.builder(dimensions, Axis.unbounded())
                .capacity(500)
                .cellSize(1)
                .bodies();
        try (var any = new AnyGrid(builder.build());
                var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 500).forEach(id -> any.insertBall(id, AnyGrid.at(4 * id), 1.5f));
            ThreadLocal<AnyGrid> own = ThreadLocal.withInitial(() -> new AnyGrid(any.grid));
            List<Future<int[]>> answers = IntStream.range(0, 1500)
                    .mapToObj(task -> executor.submit(() -> own.get().idsWithin(AnyGrid.at(4 * (task % 499) + 2), 1)))
                    .toList();
            for (int task = 0; task < answers.size(); task++) {
                assertArrayEquals(
                        new int[] {task % 499, task % 499 + 1},
                        answers.get(task).get());
            }
            assertTrue(any.grid.byteSize() <= 2 * builder.requiredBytes());

            List<Occupancy> gauges =
                    Stream.generate(any.grid::newOccupancy).limit(40).toList();
            gauges.forEach(gauge -> assertEquals(500, gauge.occupiedCells()));
            assertTrue(any.grid.byteSize() <= 2 * builder.requiredBytes());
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
