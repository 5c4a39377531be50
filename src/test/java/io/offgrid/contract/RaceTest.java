package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.InterestSet;
import io.offgrid.NeighborSweep;
import io.offgrid.Occupancy;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Dice;
import io.offgrid.support.Fork;
import io.offgrid.support.QueryChecks;
import io.offgrid.support.RandomGame;
import io.offgrid.support.Scale;
import io.offgrid.support.WarmKernels;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that break the rules may get exceptions or wrong answers, but the JVM lives and every call returns. */
@Tag("once")
class RaceTest {
    private static final int READERS = 3;
    private static final Duration UNTIL_HUNG = Duration.ofMinutes(2);

    /** Every kind of read, each with its own chance to be interrupted. */
    private static final class Reads {
        private final AnyGrid any;
        private final NeighborSweep sweep;
        private final PairCursor pairs;
        private final Occupancy occupancy;
        private final InterestSet interest;
        private final int[] ids = new int[2000];
        private final int[] partners = new int[50];
        private final float[] keys = new float[8];
        private Dice dice;

        Reads(RandomGame game, long seed) {
            any = new AnyGrid(game.grid);
            sweep = game.grid.newNeighborSweep();
            pairs = game.grid.newPairCursor();
            occupancy = game.grid.newOccupancy();
            interest = new InterestSet(game.grid.capacity());
            dice = new Dice(seed);
        }

        /** Returns a hash of the answer. */
        int runOne() {
            float[] at = dice.position();
            float distance = dice.distance();
            return switch (dice.random.nextInt(10)) {
                case 0 -> hash(any.box(at, dice.oppositeCorner(at), ids));
                case 1 -> hash(any.nearest(at, Float.POSITIVE_INFINITY, ids, keys, keys.length));
                case 2 -> hash(any.ray(at, dice.oppositeCorner(at), 1, ids, keys, keys.length));
                case 3 -> hash(any.cone(at, AnyGrid.at(1, 0), 0, distance, ids));
                case 4 -> {
                    any.interest(interest, at, distance, distance);
                    yield Arrays.hashCode(IntStream.range(0, interest.size())
                            .map(interest::id)
                            .toArray());
                }
                case 5 -> hash(any.reader.idsInCellOrder(ids));
                case 6 -> occupancy.measure().toString().hashCode();
                case 7 -> {
                    int all = 0;
                    for (sweep.start(distance); sweep.next(); ) {
                        all = 31 * all + hash(sweep.neighbors(ids));
                    }
                    yield all;
                }
                case 8 -> {
                    int all = 0;
                    pairs.start(distance);
                    for (int count = pairs.next(partners, ids); count > 0; count = pairs.next(partners, ids)) {
                        all = 31 * all + hash(count);
                    }
                    yield all;
                }
                default -> hash(any.radius(at, distance, ids));
            };
        }

        private int hash(int count) {
            return Arrays.hashCode(Arrays.copyOf(ids, count));
        }

        /** The same reads every time. */
        int[] replay(long seed) {
            dice = new Dice(seed);
            return IntStream.range(0, 50).map(read -> runOne()).toArray();
        }
    }

    private static Thread start(Runnable body) {
        return Thread.ofPlatform().daemon().start(body);
    }

    private static void awaitAll(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) {
            assertTrue(thread.join(UNTIL_HUNG), () -> "hangs at " + List.of(thread.getStackTrace()));
        }
    }

    static final class CloseWhileReading {
        public static void main(String[] args) throws InterruptedException {
            WarmKernels.require();
            var seeds = new SplittableRandom(Long.parseLong(args[0]));
            var failures = new ConcurrentLinkedQueue<RuntimeException>();
            for (int round = Integer.parseInt(args[1]); round > 0; round--) {
                long seed = seeds.nextLong();
                List<Thread> threads = new ArrayList<>();
                try (var game = RandomGame.shared(seed)) {
                    if (round % 2 == 0) {
                        game.grid.pack();
                    }
                    var reading = new Semaphore(0);
                    for (int i = 0; i < READERS; i++) {
                        var reads = new Reads(game, seed);
                        threads.add(start(() -> failures.add(readUntilFailure(reads, reading))));
                    }
                    reading.acquire(READERS);
                }
                awaitAll(threads);
            }
            failures.forEach(failure -> assertInstanceOf(IllegalStateException.class, failure));
            System.out.println(failures.size());
        }

        private static RuntimeException readUntilFailure(Reads reads, Semaphore reading) {
            reading.release();
            try {
                while (true) {
                    reads.runOne();
                }
            } catch (RuntimeException e) {
                return e;
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-server", Fork.VECTOR})
    void closingUnderReadersEndsEachWithAnIllegalStateException(String flags) throws Exception {
        int rounds = Scale.size(20, 3000);
        assertEquals(
                String.valueOf(READERS * rounds),
                Fork.run(flags, CloseWhileReading.class, String.valueOf(Scale.SEED), String.valueOf(rounds)));
    }

    static final class WriteWhileReading {
        public static void main(String[] args) throws InterruptedException {
            WarmKernels.require();
            var seeds = new SplittableRandom(Long.parseLong(args[0]));
            var caught = new AtomicBoolean();
            for (int round = Integer.parseInt(args[1]); round > 0; round--) {
                race(seeds.nextLong(), caught);
            }
            System.out.println("a reader met a write: " + caught);
        }

        private static void race(long seed, AtomicBoolean caught) throws InterruptedException {
            try (var game = RandomGame.shared(seed)) {
                var writing = new AtomicBoolean(true);
                List<Thread> threads = new ArrayList<>();
                List<Reads> racers = new ArrayList<>();
                for (int i = 0; i < READERS; i++) {
                    var reads = new Reads(game, seed);
                    racers.add(reads);
                    threads.add(start(() -> readDespiteFailures(reads, writing, caught)));
                }
                for (int write = 0; write < 2000; write++) {
                    game.write();
                }
                writing.set(false);
                awaitAll(threads);
                // Readers write nothing, so the grid itself is sound.
                Invariants.check(game.grid);
                new QueryChecks(game).checkOne();
                game.grid.pack();
                int[] fresh = new Reads(game, seed).replay(seed);
                racers.forEach(reads -> assertArrayEquals(fresh, reads.replay(seed), "a reader recovers from a race"));
            }
        }

        private static void readDespiteFailures(Reads reads, AtomicBoolean writing, AtomicBoolean caught) {
            while (writing.get()) {
                try {
                    reads.runOne();
                } catch (RuntimeException allowed) {
                    caught.set(true);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-server", Fork.VECTOR})
    void aWriterRacingReadersHangsNobodyAndLeavesTheGridAndTheReadersSound(String flags) throws Exception {
        String rounds = String.valueOf(Scale.size(6, 2000));
        assertEquals(
                "a reader met a write: true",
                Fork.run(flags, WriteWhileReading.class, String.valueOf(Scale.SEED), rounds));
    }

    static final class CloseUnderACompiledLoop {
        private static volatile boolean isCompiled;

        private static void poll(SpatialGrid grid, long times) {
            for (long i = 0; i < times && grid.contains(0); i++) {
                // Anything more, even a spin hint, would make the compiler read the grid again.
            }
        }

        public static void main(String[] args) throws InterruptedException {
            var grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                    .capacity(1)
                    .cellSize(1)
                    .build(Arena.global());
            grid.insert(0, 0, 0);
            Thread poller = start(() -> {
                IntStream.range(0, 50_000).forEach(round -> poll(grid, 100));
                isCompiled = true;
                System.out.println(assertThrows(IllegalStateException.class, () -> poll(grid, Long.MAX_VALUE))
                        .getMessage());
            });
            while (!isCompiled || !Arrays.toString(poller.getStackTrace()).contains(".poll(")) {
                Thread.sleep(1);
            }
            grid.close();
            awaitAll(List.of(poller));
        }
    }

    @Test
    void aCompiledLoopSeesABorrowingGridClose() throws Exception {
        assertEquals(
                "the grid or its arena is closed; build a new grid",
                Fork.run("-Xbatch", CloseUnderACompiledLoop.class));
    }
}
