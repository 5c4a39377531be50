package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Fork;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Grids built in the caller's arenas. */
class GridBuilderTest {
    private static final float[] ORIGIN = AnyGrid.at();
    private static final float[] CORNER = AnyGrid.at(1, 1, 1);

    private static GridBuilder<? extends SpatialGrid> builder(int dimensions) {
        return AnyGrid.builder(dimensions, Axis.bounded(0, 100))
                .capacity(99)
                .cellSize(10)
                .bodies();
    }

    private static Arena slicing(MemorySegment memory) {
        SegmentAllocator slices = SegmentAllocator.slicingAllocator(memory);
        return new Arena() {
            @Override
            public MemorySegment allocate(long byteSize, long byteAlignment) {
                return slices.allocate(byteSize, byteAlignment);
            }

            @Override
            public MemorySegment.Scope scope() {
                return memory.scope();
            }

            @Override
            public void close() {}
        };
    }

    private static void refusedOnAnotherThread(Runnable call) {
        var task = new FutureTask<>(call, null);
        Thread.ofPlatform().start(task);
        assertInstanceOf(
                WrongThreadException.class,
                assertThrows(ExecutionException.class, task::get).getCause());
    }

    @ParameterizedTest
    @CsvSource({"2, 50, true", "2, 50, false", "2, 0, false", "3, 50, true", "3, 50, false"})
    void aCallFromTheWrongThreadChangesNothing(int dimensions, int count, boolean packed) {
        try (var arena = Arena.ofConfined();
                var source = builder(dimensions).build()) {
            var any = new AnyGrid(builder(dimensions).build(arena));
            SpatialGrid grid = any.grid;
            IntStream.range(0, count).forEach(id -> any.insert(id, AnyGrid.at(id, id, id)));
            if (packed) {
                grid.pack();
            }
            List<List<Integer>> allPairs = any.pairs(5);
            Columns columns = Columns.points(new float[dimensions][1]);
            PairCursor pairs = grid.newPairCursor();
            for (Runnable call : List.<Runnable>of(
                    grid::close,
                    grid::newReader,
                    grid::clear,
                    grid::pack,
                    () -> grid.rebuild(columns, 0),
                    () -> grid.rebuild(columns, 1),
                    () -> grid.copyFrom(source),
                    () -> source.copyFrom(grid),
                    () -> grid.remove(0),
                    () -> grid.setLayers(0, 0),
                    () -> any.insert(60, ORIGIN),
                    () -> any.insertBox(60, ORIGIN, CORNER),
                    () -> any.insertBox(60, ORIGIN, ORIGIN),
                    () -> any.insertBall(60, ORIGIN, 1),
                    () -> any.move(0, CORNER),
                    () -> any.moveBox(0, ORIGIN, CORNER),
                    () -> any.moveBall(0, ORIGIN, 1),
                    () -> pairs.start(50),
                    () -> pairs.next(new int[1], new int[1]))) {
                pairs.start(5);
                refusedOnAnotherThread(call);
                assertEquals(count, grid.size());
                assertArrayEquals(IntStream.range(0, count).toArray(), any.idsWithin(ORIGIN, 1000));
                assertEquals(allPairs, AnyGrid.drain(pairs, 100), "a started cursor goes on");
                Invariants.check(grid);
            }
        }
    }

    @Test
    void aSlicingArenaOfTheStatedSizeIsEnoughWhereverItStarts() {
        var builder = builder(2);
        long withReaders;
        try (var grid = builder.build()) {
            grid.newReader();
            grid.newPairCursor();
            withReaders = grid.byteSize();
        }
        try (var backing = Arena.ofConfined()) {
            MemorySegment memory = backing.allocate(withReaders + 64, 64);
            for (int start = 0; start < 64; start++) {
                SpatialGrid alone = builder.build(slicing(memory.asSlice(start, builder.requiredBytes())));
                assertEquals(builder.requiredBytes(), alone.byteSize());
                assertEquals(0, Internals.store(alone).memory.slab.address() % 64);

                var any = new AnyGrid(builder.build(slicing(memory.asSlice(start, withReaders))));
                any.insertBall(97, ORIGIN, 1);
                any.insertBall(98, CORNER, 1);
                assertEquals(1, any.pairs(0).size());
            }
        }
    }

    @Test
    void readersGoOnWhenASlicingArenaIsFull() {
        var builder = builder(2);
        try (var backing = Arena.ofConfined()) {
            var any = new AnyGrid(builder.build(slicing(backing.allocate(builder.requiredBytes()))));
            any.insertBall(97, ORIGIN, 25);
            assertArrayEquals(new int[] {97}, any.idsWithin(CORNER, 25));
            assertEquals(builder.requiredBytes(), any.grid.byteSize());
        }
    }

    @Test
    void anArenaOnTheHeapIsRefused() {
        var builder = builder(2);
        MemorySegment heap = MemorySegment.ofArray(new byte[(int) builder.requiredBytes()]);
        var thrown = assertThrows(IllegalArgumentException.class, () -> builder.build(slicing(heap)));
        assertEquals("arena is backed by the heap; use an arena of native memory", thrown.getMessage());
    }

    static final class PastTheDirectLimit {
        public static void main(String[] args) {
            var builder = builder(2).capacity(100_000);
            builder.build().close(); // a shared arena does not count
            System.out.println(assertThrows(OutOfMemoryError.class, () -> builder.build(Arena.ofAuto()))
                    .getMessage());
        }
    }

    @Test
    @Tag("once")
    void aFullAutomaticArenaNamesItsLimit() throws Exception {
        String message = Fork.run("-XX:MaxDirectMemorySize=1m", PastTheDirectLimit.class);
        assertTrue(message.startsWith("cannot allocate") && message.contains("-XX:MaxDirectMemorySize"), message);
    }
}
