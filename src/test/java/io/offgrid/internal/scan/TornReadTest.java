package io.offgrid.internal.scan;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.Internals;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.store.Store;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TornReadTest {
    private static final Duration UNTIL_HUNG = Duration.ofMinutes(1);

    /** A cursor that races a move can read a subject's new low edges and its old high ones. */
    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true"})
    void aProbeWhoseEdgesAreReversedEndsItsSearch(boolean hasBodies, boolean isPacked) {
        Axis endless = Axis.unbounded();
        var grid = SpatialGrid3D.builder(endless, endless, endless)
                .capacity(1000)
                .cellSize(1)
                .bodies()
                .build(Arena.ofAuto());
        for (int id = 0; id < 1000; id++) {
            float at = id % 2 * 1e6f + id % 7;
            grid.insertSphere(id, at, at, at, hasBodies ? 0.4f : 0);
        }
        if (isPacked) {
            grid.pack();
            assertTrue(Internals.store(grid).sorted.tables[0].cellMap.isHashed);
        }
        Store store = Internals.store(grid);
        var matches = new MatchCursor(store, EpochMarks.forNewReader(store));
        Probe torn = matches.probe;
        torn.setEdges(500, 500, 500, 100, 100, 100);
        torn.within(1);
        assertTimeoutPreemptively(UNTIL_HUNG, () -> {
            for (matches.open(); matches.next(); ) {
                matches.write(matches.scratch);
            }
        });
    }

    /** A ray that races a sort can read a slot's edges from a column that holds anything. */
    @Test
    void aBoxFarOutsideAWrappedAxisEndsARay() {
        var grid = SpatialGrid2D.builder(Axis.wrapped(0, 16), Axis.wrapped(0, 16))
                .capacity(1)
                .cellSize(4)
                .bodies()
                .build(Arena.ofAuto());
        grid.insertBox(0, 1, 1, 2, 2);
        grid.pack();
        var sorted = Internals.store(grid).sorted;
        Segments.setFloat(sorted.slots, sorted.highY, -1e18f);
        var reader = grid.newReader();
        assertTimeoutPreemptively(UNTIL_HUNG, () -> reader.queryRay(0, 0, 3, 3, 1, new int[1], new float[1], 1));
    }

    /** During a sort the starts of buckets are counts, so one row can seem long and the next one negative. */
    @Test
    void startsOfBucketsThatAreOutOfOrderEndASweep() {
        var random = new SplittableRandom(1);
        var axis = Axis.wrapped(0, 8);
        var grid = SpatialGrid2D.builder(axis, axis)
                .capacity(2000)
                .cellSize(1)
                .bodies()
                .build(Arena.ofAuto());
        for (int id = 0; id < 2000; id++) {
            grid.insertCircle(id, random.nextFloat(8), random.nextFloat(8), 0.1f);
        }
        grid.pack();
        var sorted = Internals.store(grid).sorted;
        for (int bucket = 0; bucket < sorted.bucketLimit; bucket++) {
            Segments.setInt(sorted.starts, bucket, random.nextInt(2000));
        }
        var sweep = grid.newNeighborSweep();
        assertTimeoutPreemptively(UNTIL_HUNG, () -> {
            try {
                for (sweep.start(1); sweep.next(); ) {
                    sweep.neighbors(new int[2000]);
                }
            } catch (RuntimeException allowed) {
                // A race may end in an exception. It must only end.
            }
        });
    }
}
