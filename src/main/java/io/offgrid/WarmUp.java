package io.offgrid;

import com.sun.management.ThreadMXBean;
import io.offgrid.internal.scan.WarmUpCalls;
import io.offgrid.internal.store.Store;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Runs each kernel's drill until it stops allocating, on small worlds of both dimensions and kinds of arena. */
final class WarmUp {
    /** Runs of a drill between two looks at the allocation counter. */
    private static final int RUNS = 16;

    /** After this many rounds every kernel has asked to be compiled, and the compiler needs the core more. */
    private static final int BUSY_ROUNDS = 48;

    private static final int PAUSE_MILLIS = 5;

    /** How long to run where allocation cannot be measured. */
    private static final long BLIND_NANOS = 4_000_000_000L;

    private static final int POINTS_PER_ROW = 9;

    private WarmUp() {}

    /** Returns whether it saw the garbage stop within the time. */
    static boolean run(long maxNanos) {
        long start = System.nanoTime();
        LongSupplier allocated = allocationCounter();
        boolean canMeasure = allocated.getAsLong() >= 0;
        try (Arena confined = Arena.ofConfined();
                Arena shared = Arena.ofShared()) {
            List<Runnable> drills = drills(shared, confined);
            List<Runnable> waiting = new ArrayList<>(drills);
            for (int round = 0;
                    System.nanoTime() - start < (canMeasure ? maxNanos : Math.min(maxNanos, BLIND_NANOS));
                    round++) {
                waiting.removeIf(drill -> isClean(drill, allocated) && canMeasure);
                if (waiting.isEmpty()) {
                    // A later drill can load a class that undoes an earlier one's code.
                    drills.stream().filter(drill -> !isClean(drill, allocated)).forEach(waiting::add);
                    if (waiting.isEmpty()) {
                        return true;
                    }
                }
                if (round >= BUSY_ROUNDS && !pause()) {
                    break;
                }
            }
            return false;
        }
    }

    /** Every call that the warm-up repeats. */
    static List<Runnable> drills(Arena shared, Arena confined) {
        return WarmUpCalls.over(
                List.of(world(false, shared), world(true, shared), world(false, confined), world(true, confined)));
    }

    private static boolean isClean(Runnable drill, LongSupplier allocated) {
        long before = allocated.getAsLong();
        for (int run = 0; run < RUNS; run++) {
            drill.run();
        }
        return allocated.getAsLong() == before;
    }

    /** Returns false if the thread is interrupted, and leaves it so. */
    private static boolean pause() {
        try {
            Thread.sleep(PAUSE_MILLIS);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Two long rows of points, in 3D a second plane with a short row and an empty one, a ball and a box. */
    private static Store world(boolean is3D, Arena arena) {
        Axis axis = Axis.bounded(0, 2);
        GridBuilder<? extends SpatialGrid> builder =
                is3D ? SpatialGrid3D.builder(axis, axis, axis) : SpatialGrid2D.builder(axis, axis);
        int points = 2 * POINTS_PER_ROW;
        SpatialGrid grid = builder.capacity(points + 2).cellSize(1).bodies().build(arena);
        for (int id = 0; id < points; id++) {
            grid.singleWrites.insert(id, 0, id % 2, is3D && id == 0 ? 1 : 0);
        }
        grid.singleWrites.insertBall(points, 0, 0, 0, 1);
        grid.singleWrites.insertBox(points + 1, 0, 0, 0, 1, 1, is3D ? 1 : 0);
        grid.pack();
        return grid.store;
    }

    /** Negative on a virtual thread, or if the JVM does not count. */
    private static LongSupplier allocationCounter() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean())::getCurrentThreadAllocatedBytes;
    }
}
