package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.Columns;
import io.offgrid.ContactSet;
import io.offgrid.GridReader3D;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid3D;
import io.offgrid.WorkerPool;
import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.RandomGame;
import io.offgrid.support.Slides;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The suite runs under both kernels, so each must reach the same hash. */
public class DeterminismTest {
    /** Float sums make this depend on the order of every result. A deliberate change of order changes it. */
    private static final long GOLDEN = 1200712033125701068L;

    private static final long GOLDEN_BODIES = 4238246964225682989L;

    private static final long GOLDEN_SEARCHES = -238803858875523252L;

    private static final long GOLDEN_WORLDS = -8429534797442658392L;

    private static final long GOLDEN_SLIDES = -2703373040761485296L;

    private static final int COUNT = 8 * ParallelPasses.MIN_ITEMS_PER_TASK + 77;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 8})
    void aSimulationReplaysBitForBitOnAnyNumberOfThreads(int threads) {
        try (var workers = new WorkerPool(threads)) {
            long flat = simulate(workers, 120, Axis.wrapped(0, 120), Axis.unbounded());
            long solid = simulate(workers, 24, Axis.bounded(0, 24), Axis.bounded(0, 24), Axis.wrapped(0, 24));
            assertEquals(GOLDEN, 31 * flat + solid);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 8})
    void bodiesOfMixedSizeReplayBitForBitOnAnyNumberOfThreads(int threads) {
        try (var workers = new WorkerPool(threads)) {
            long hash = 0;
            for (boolean boxes : new boolean[] {false, true}) {
                hash = 31 * hash + collide(workers, boxes, 240, Axis.wrapped(0, 240), Axis.unbounded());
                hash = 31 * hash
                        + collide(workers, boxes, 48, Axis.bounded(0, 48), Axis.bounded(0, 48), Axis.wrapped(0, 48));
            }
            assertEquals(GOLDEN_BODIES, hash);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 8})
    void castsConvexRegionsAndContactsReplayBitForBitOnAnyNumberOfThreads(int threads) {
        var random = new SplittableRandom(7);
        float[][] spheres = new float[4][COUNT];
        var contacts = new ContactSet(COUNT);
        long hash = 0;
        try (var workers = new WorkerPool(threads);
                var grid = SpatialGrid3D.builder(Axis.bounded(0, 48), Axis.unbounded(), Axis.wrapped(0, 48))
                        .capacity(COUNT)
                        .cellSize(1)
                        .bodies()
                        .workers(workers)
                        .build()) {
            for (int frame = 0; frame < 2; frame++) {
                for (int id = frame; id < COUNT; id += 1 + 9 * frame) {
                    for (int column = 0; column < 4; column++) {
                        spheres[column][id] = random.nextFloat(column < 3 ? 48 : id % 99 == 0 ? 2 : 0.4f);
                    }
                }
                grid.update(Columns.spheres(spheres), COUNT);
                grid.newPairCursor().updateContacts(contacts, 0);
                for (int i = 0; i < contacts.beganCount(); i++) {
                    hash = 31 * (31 * hash + contacts.beganFirst(i)) + contacts.beganSecond(i);
                }
                for (int i = 0; i < contacts.endedCount(); i++) {
                    hash = 31 * (31 * hash + contacts.endedFirst(i)) + contacts.endedSecond(i);
                }
                hash = 31 * hash + search(grid.newReader(), random);
            }
        }
        assertEquals(GOLDEN_SEARCHES, hash);
    }

    @Test
    void randomWorldsAnswerInTheSameOrderUnderEveryKernel() {
        checkRandomWorlds();
    }

    @Test
    void slidesReplayBitForBitUnderEveryKernel() {
        var random = new SplittableRandom(7);
        var slide = new Slide();
        long hash = 0;
        Axis[] axes = {Axis.bounded(0, 24), Axis.wrapped(0, 24), Axis.unbounded()};
        for (int kind = 0; kind < 6; kind++) {
            try (var any = Slides.clutter(2 + kind % 2, axes[kind % 3], random)) {
                any.grid.pack();
                Slides.oneWay(any, 2, AnyGrid.at(0, 1, 0));
                for (int mover = 0; mover < 20; mover++) {
                    float[] at = Slides.draw(random, 0, 24);
                    for (int frame = 0; frame < 20; frame++) {
                        Slides.step(any, mover % 2 == 0, at, 0.5f, Slides.draw(random, -2, 2), slide);
                        hash = 31 * hash + Arrays.hashCode(at) + Boolean.hashCode(slide.squeezed());
                        for (int i = 0; i < slide.size(); i++) {
                            float[] normal = {slide.normalX(i), slide.normalY(i), slide.normalZ(i)};
                            hash = 31 * (31 * hash + slide.id(i)) + Arrays.hashCode(normal);
                        }
                    }
                }
            }
        }
        assertEquals(GOLDEN_SLIDES, hash);
    }

    public static void checkRandomWorlds() {
        long hash = 0;
        int[] out = new int[1000];
        for (long seed = 0; seed < 150; seed++) {
            try (var game = new RandomGame(seed)) {
                game.grid.pack();
                hash = 31 * hash + game.any.pairs(game.dice.cellSize).hashCode();
                for (int step = 0; step < 30; step++) {
                    float[] at = game.probe(0);
                    hash = 31 * hash
                            + Arrays.hashCode(Arrays.copyOf(out, game.any.radius(at, game.dice.distance(), out)));
                    hash = 31 * hash
                            + Arrays.hashCode(Arrays.copyOf(out, game.any.box(at, game.dice.oppositeCorner(at), out)));
                    game.write();
                }
            }
        }
        for (long seed = 0; seed < 30; seed++) {
            try (var game = RandomGame.crowded(seed)) {
                hash = 31 * hash + game.any.pairs(game.dice.cellSize).hashCode();
            }
        }
        assertEquals(GOLDEN_WORLDS, hash);
    }

    private static long search(GridReader3D reader, SplittableRandom random) {
        var hits = new CastHits(8);
        int[] out = new int[500];
        long hash = 0;
        for (int query = 0; query < 100; query++) {
            float x = random.nextFloat(48);
            float y = random.nextFloat(48);
            float z = random.nextFloat(48);
            int count = query % 2 == 0
                    ? reader.castSphere(x, y, z, 0.5f, 9, -4, 2, hits)
                    : reader.castBox(x, y, z, x + 1, y + 1, z + 1, -3, 7, 5, hits);
            for (int i = 0; i < count; i++) {
                float[] impact = {hits.fraction(i), hits.normalX(i), hits.normalY(i), hits.normalZ(i)};
                hash = 31 * (31 * hash + hits.id(i)) + Arrays.hashCode(impact);
            }
            float[] corner = {1, 0, 0, -x, 0, 1, 0, -y, 0, 0, 1, -z, -1, -1, -1, x + y + z + 9};
            hash = 31 * hash + Arrays.hashCode(Arrays.copyOf(out, reader.queryConvex(corner, 4, out)));
        }
        return hash;
    }

    /** The first frame reads a rebuilt grid, the second one with single writes, and the third a packed one. */
    private static long collide(WorkerPool workers, boolean boxes, float side, Axis... axes) {
        var random = new SplittableRandom(7);
        float[][] centers = new float[axes.length][COUNT];
        float[][] halves = new float[axes.length][COUNT];
        for (int id = 0; id < COUNT; id++) {
            float scale = id % 10 == 0 ? 0 : id % 1001 == 0 ? 8 : id % 31 == 0 ? 2 : 0.5f;
            for (int d = 0; d < axes.length; d++) {
                centers[d][id] = random.nextFloat(side);
                halves[d][id] = scale * random.nextFloat();
            }
        }
        long hash = 0;
        try (var any = new AnyGrid(AnyGrid.builder(axes)
                .capacity(COUNT)
                .cellSize(1)
                .bodies()
                .workers(workers)
                .build())) {
            for (int frame = 0; frame < 3; frame++) {
                any.grid.rebuild(bodies(boxes, centers, halves), COUNT);
                for (int id = frame; frame > 0 && id < COUNT; id += 50) {
                    any.moveBall(id, AnyGrid.at(centers[1][id], centers[0][id], centers[0][id + 1]), halves[0][id]);
                    any.grid.remove(id + 1);
                }
                if (frame == 2) {
                    any.grid.pack();
                }
                Invariants.check(any.grid);
                hash = 31 * hash + pushPairs(any.grid, workers, centers);
                hash = 31 * hash + pushNeighbors(any.grid, workers, centers);
                hash = 31 * hash + Arrays.deepHashCode(centers);
            }
        }
        return hash;
    }

    private static Columns bodies(boolean boxes, float[][] centers, float[][] halves) {
        int axes = centers.length;
        if (!boxes) {
            float[][] balls = Arrays.copyOf(centers, axes + 1);
            balls[axes] = halves[0];
            return axes == 2 ? Columns.circles(balls) : Columns.spheres(balls);
        }
        float[][] edges = new float[2 * axes][COUNT];
        for (int d = 0; d < axes; d++) {
            for (int id = 0; id < COUNT; id++) {
                edges[d][id] = centers[d][id] - halves[d][id];
                edges[axes + d][id] = centers[d][id] + halves[d][id];
            }
        }
        return Columns.boxes(edges);
    }

    @SuppressWarnings("ArrayRecordComponent") // batches are never compared
    private record Batch(int count, int[] first, int[] second, float[][] offsets) {}

    /** Each thread finds a share of the pairs. They are then hashed and applied in the order of the shares. */
    private static long pushPairs(SpatialGrid grid, WorkerPool workers, float[][] centers) {
        int threads = workers.threads();
        List<List<Batch>> shares =
                Stream.<List<Batch>>generate(ArrayList::new).limit(threads).toList();
        workers.run(threads, share -> {
            PairCursor pairs = grid.newPairCursor();
            pairs.setPartition(share, threads);
            pairs.start(0.1f);
            for (int count = 1; count > 0; ) {
                int[] first = new int[1000];
                int[] second = new int[1000];
                float[][] offsets = new float[centers.length][1000];
                count = pairs.next(first, second, offsets);
                shares.get(share).add(new Batch(count, first, second, offsets));
            }
        });
        long hash = 0;
        for (Batch batch : shares.stream().flatMap(List::stream).toList()) {
            for (int i = 0; i < batch.count; i++) {
                hash = 31 * (31 * hash + batch.first[i]) + batch.second[i];
                for (int d = 0; d < centers.length; d++) {
                    centers[d][batch.first[i]] -= 0.01f * batch.offsets[d][i];
                    centers[d][batch.second[i]] += 0.01f * batch.offsets[d][i];
                }
            }
        }
        return hash;
    }

    private static long pushNeighbors(SpatialGrid grid, WorkerPool workers, float[][] centers) {
        long[] hashes = new long[COUNT];
        workers.run(workers.threads(), share -> {
            NeighborSweep sweep = grid.newNeighborSweep();
            int[] hits = new int[64]; // the largest bodies overflow it
            float[][] offsets = new float[centers.length][hits.length];
            sweep.setPartition(share, workers.threads());
            for (sweep.start(0.25f); sweep.next(); ) {
                int id = sweep.id();
                for (int i = sweep.neighbors(hits, offsets) - 1; i >= 0; i--) {
                    hashes[id] = 31 * hashes[id] + hits[i];
                    for (int d = 0; d < centers.length; d++) {
                        centers[d][id] -= 0.01f * offsets[d][i];
                    }
                }
            }
        });
        return Arrays.hashCode(hashes);
    }

    private static long simulate(WorkerPool workers, float side, Axis... axes) {
        var random = new SplittableRandom(7);
        float[][] positions = new float[axes.length][COUNT];
        for (float[] column : positions) {
            IntStream.range(0, COUNT).forEach(id -> column[id] = (float) (random.nextDouble() * side));
        }
        long hash = 0;
        try (var any = new AnyGrid(AnyGrid.builder(axes)
                .capacity(COUNT)
                .cellSize(1)
                .workers(workers)
                .build())) {
            for (int frame = 0; frame < 4; frame++) {
                any.grid.rebuild(Columns.points(positions), COUNT);
                for (int id = frame; id < COUNT; id += 50) {
                    any.move(id, AnyGrid.at(positions[1][id], positions[0][id], 3));
                    any.grid.remove(id + 1);
                }
                if (frame % 2 == 0) {
                    any.grid.pack();
                }
                Invariants.check(any.grid);
                hash = 31 * hash + any.pairs(0.5f).hashCode();
                hash = 31 * hash + Arrays.deepHashCode(push(any.grid, workers, axes, positions));
                int[] out = new int[200];
                hash = 31 * hash + Arrays.hashCode(Arrays.copyOf(out, any.radius(any.position(25), 2, out)));
                hash = 31 * hash + Arrays.hashCode(Arrays.copyOf(out, any.box(AnyGrid.at(), AnyGrid.at(5, 5, 5), out)));
            }
        }
        return hash;
    }

    private static float[][] push(SpatialGrid grid, WorkerPool workers, Axis[] axes, float[][] positions) {
        float[][] before = Arrays.stream(positions).map(float[]::clone).toArray(float[][]::new);
        workers.run(workers.threads(), share -> {
            NeighborSweep sweep = grid.newNeighborSweep();
            int[] hits = new int[128];
            sweep.setPartition(share, workers.threads());
            for (sweep.start(1); sweep.next(); ) {
                int id = sweep.id();
                for (int i = sweep.neighbors(hits) - 1; i >= 0; i--) {
                    for (int d = 0; d < axes.length; d++) {
                        positions[d][id] += 0.01f * axes[d].delta(before[d][hits[i]], before[d][id]);
                    }
                }
            }
        });
        return positions;
    }
}
