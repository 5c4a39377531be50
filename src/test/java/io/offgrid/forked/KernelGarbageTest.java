package io.offgrid.forked;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.offgrid.Axis;
import io.offgrid.GridReader2D;
import io.offgrid.Internals;
import io.offgrid.Kernels;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid2D;
import io.offgrid.internal.kernel.KernelChoice;
import io.offgrid.support.Fork;
import io.offgrid.support.Hardware;
import io.offgrid.support.WarmKernels;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The cases in which vector kernels would run without their compiled code, and so make a hundred megabytes of garbage.
 */
@Tag("once")
class KernelGarbageTest {
    /** What the JVM may take to link the calls and to ask for compiles. */
    private static final long MAX_BYTES = 1_000_000;

    private static final int FRAMES = 100;

    /** Every frame queries around each of 2,000 points and 200 boxes, and finds their pairs. */
    private static final class Game {
        final SpatialGrid2D grid;
        private final GridReader2D reader;
        private final PairCursor pairs;
        private final float[] xs = new float[2200];
        private final float[] ys = new float[xs.length];
        private final int[] first = new int[512];
        private final int[] second = new int[first.length];

        Game(Arena arena) {
            Axis axis = Axis.bounded(0, 500);
            grid = SpatialGrid2D.builder(axis, axis)
                    .capacity(xs.length)
                    .cellSize(16)
                    .bodies()
                    .build(arena);
            reader = grid.newReader();
            pairs = grid.newPairCursor();
            var random = new SplittableRandom(1);
            for (int id = 0; id < xs.length; id++) {
                xs[id] = random.nextFloat(500);
                ys[id] = random.nextFloat(500);
                if (id < 2000) {
                    grid.insert(id, xs[id], ys[id]);
                } else {
                    grid.insertBox(id, xs[id], ys[id], xs[id] + 8, ys[id] + 8);
                }
            }
            grid.pack();
        }

        /** Returns the number of hits. */
        long frame() {
            long hits = 0;
            for (int id = 0; id < xs.length; id++) {
                hits += reader.queryRadius(xs[id], ys[id], 16, first);
                hits += reader.queryBox(xs[id], ys[id], xs[id] + 16, ys[id] + 16, first);
            }
            pairs.start(16);
            for (int count; (count = pairs.next(first, second)) > 0; ) {
                hits += count;
            }
            return hits;
        }
    }

    /** Plays equal games in turns, checks that every frame finds the same, and returns the bytes allocated. */
    private static long play(Game... games) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        long hits = games[0].frame();
        boolean agree = hits > 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            for (Game game : games) {
                agree &= game.frame() == hits;
            }
        }
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;
        assertTrue(agree && before > 0, "the frames agree, and the counter works");
        return bytes;
    }

    /** Prints the bytes of a game before a warm-up, and those of the same grid after one. */
    static final class LateWarmUp {
        public static void main(String[] args) {
            try (var arena = Arena.ofShared()) {
                var game = new Game(arena);
                System.out.println(play(game));
                long hits = game.frame();
                assertFalse(Kernels.vectorized());
                WarmKernels.require();
                assertTrue(KernelChoice.isVector(KernelChoice.of(Internals.store(game.grid).sorted)));
                System.out.println(play(game));
                assertEquals(hits, game.frame());
            }
        }
    }

    @Test
    void theFlagAloneMakesNoGarbageAndALateWarmUpServesAnOlderGrid() throws Exception {
        Hardware.assumeVectorHardware();
        assertLittleGarbage(Fork.run(Fork.VECTOR, LateWarmUp.class));
    }

    /** Hands out slices of one mapping. */
    private record MappedArena(SegmentAllocator slices, Arena owner) implements Arena {
        @Override
        public MemorySegment allocate(long bytes, long alignment) {
            return slices.allocate(bytes, alignment);
        }

        @Override
        public MemorySegment.Scope scope() {
            return owner.scope();
        }

        @Override
        public void close() {
            owner.close();
        }
    }

    /** Prints the bytes of a mapped grid and an ordinary one. The arguments are the file, and what comes first. */
    static final class Mapped {
        public static void main(String[] args) throws IOException {
            try (var arena = Arena.ofShared();
                    var channel = FileChannel.open(Path.of(args[0]), CREATE_NEW, READ, WRITE)) {
                if (args[1].equals("warm-up")) {
                    WarmKernels.require();
                }
                MemorySegment file = channel.map(FileChannel.MapMode.READ_WRITE, 0, 4 << 20, arena);
                var mapped = new Game(new MappedArena(SegmentAllocator.slicingAllocator(file), arena));
                var ordinary = new Game(arena);
                System.out.println(play(mapped, ordinary));
                WarmKernels.require();
                System.out.println(play(mapped, ordinary));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"warm-up", "game"})
    void aGridInAMappedFileMakesNoGarbage(String first, @TempDir Path folder) throws Exception {
        Hardware.assumeVectorHardware();
        assertLittleGarbage(
                Fork.run(Fork.VECTOR, Mapped.class, folder.resolve("grid").toString(), first));
    }

    private static void assertLittleGarbage(String printed) {
        assertEquals(
                2,
                printed.lines()
                        .filter(bytes -> Long.parseLong(bytes) < MAX_BYTES)
                        .count(),
                printed);
    }
}
