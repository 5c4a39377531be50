package io.offgrid;

import com.sun.management.ThreadMXBean;
import io.offgrid.internal.kernel.VectorSupport;
import io.offgrid.internal.store.Store;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * A small world that drives every kernel. A branch that a kernel never took is compiled as a trap back to the
 * interpreter, where vectors allocate again, so the worlds differ in dimension and kind of arena, and have both empty
 * and long ranges.
 */
final class WarmUp {
    private static final int ENTITIES = 96;
    private static final int CLEAN_ROUNDS = 200;
    private static final long MAX_NANOS = TimeUnit.SECONDS.toNanos(20);
    /** How long to run where allocation cannot be measured. */
    private static final long BLIND_NANOS = TimeUnit.SECONDS.toNanos(4);

    private final Store store;
    private final GridReader reader;
    private final NeighborSweep sweep;
    private final PairCursor pairs;
    private final int[] first = new int[256];
    private final int[] second = new int[256];

    private WarmUp(GridBuilder<? extends SpatialGrid> builder, Arena arena) {
        SpatialGrid grid = builder.capacity(ENTITIES).cellSize(1).build(arena);
        store = grid.store;
        SplittableRandom random = new SplittableRandom(1);
        for (int id = 0; id < ENTITIES; id++) {
            float side = id % 2 == 0 ? 2 : 8;
            grid.writer.insert(
                    id, random.nextFloat(side), random.nextFloat(side), store.space.is3D ? random.nextFloat(2) : 0);
        }
        grid.pack();
        reader = grid.newReader();
        sweep = grid.newNeighborSweep();
        pairs = grid.newPairCursor();
    }

    static void run() {
        Axis axis = Axis.bounded(0, 8);
        try (Arena confined = Arena.ofConfined();
                Arena shared = Arena.ofShared()) {
            GridBuilder<SpatialGrid2D> flat = SpatialGrid2D.builder(axis, axis);
            GridBuilder<SpatialGrid3D> solid = SpatialGrid3D.builder(axis, axis, axis);
            runUntilClean(new WarmUp[] {
                new WarmUp(flat, shared),
                new WarmUp(solid, shared),
                new WarmUp(flat, confined),
                new WarmUp(solid, confined)
            });
        }
    }

    private static void runUntilClean(WarmUp[] worlds) {
        LongSupplier allocated = VectorSupport.hasManagement() ? allocationCounter() : () -> -1;
        boolean canMeasure = allocated.getAsLong() >= 0;
        long start = System.nanoTime();
        int cleanRounds = 0;
        while (cleanRounds < CLEAN_ROUNDS && System.nanoTime() - start < (canMeasure ? MAX_NANOS : BLIND_NANOS)) {
            long before = allocated.getAsLong();
            for (WarmUp world : worlds) {
                world.exercise();
            }
            cleanRounds = canMeasure && allocated.getAsLong() == before ? cleanRounds + 1 : 0;
        }
    }

    /** Negative on a virtual thread, or if the JVM does not count. */
    private static LongSupplier allocationCounter() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean())::getCurrentThreadAllocatedBytes;
    }

    private void exercise() {
        for (int id = 0; id < ENTITIES; id++) {
            float x = store.entries.x(id);
            float y = store.entries.y(id);
            float z = store.entries.z(id);
            reader.radius(x, y, z, 1, first);
            reader.box(x - 1, y - 1, z, x + 1, y + 1, z, first);
        }
        sweep.start(1);
        while (sweep.next()) {
            sweep.neighbors(first);
        }
        pairs.start(1);
        while (pairs.next(first, second) > 0) {
            // Only the scans matter.
        }
    }
}
