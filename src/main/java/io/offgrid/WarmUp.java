package io.offgrid;

import com.sun.management.ThreadMXBean;
import io.offgrid.internal.scan.WarmUpCalls;
import io.offgrid.internal.store.Store;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Runs each kernel's loop until it stops allocating, on small grids of both dimensions and kinds of arena. */
final class WarmUp {
    /** Runs of a loop between two looks at the allocation counter. */
    private static final int RUNS = 16;

    /** After this many rounds every kernel has asked to be compiled, and the compiler needs the core more. */
    private static final int BUSY_ROUNDS = 48;

    private static final int PAUSE_MILLIS = 5;

    /** How long to run where allocation cannot be measured. */
    private static final long BLIND_NANOS = 4_000_000_000L;

    private WarmUp() {}

    /** Returns whether it saw the garbage stop within the time. */
    static boolean run(long maxNanos) {
        long start = System.nanoTime();
        LongSupplier allocated = allocationCounter();
        boolean canMeasure = allocated.getAsLong() >= 0;
        try (Arena confined = Arena.ofConfined();
                Arena shared = Arena.ofShared()) {
            List<Runnable> loops = loops(shared, confined);
            List<Runnable> waiting = new ArrayList<>(loops);
            for (int round = 0;
                    System.nanoTime() - start < (canMeasure ? maxNanos : Math.min(maxNanos, BLIND_NANOS));
                    round++) {
                waiting.removeIf(loop -> isClean(loop, allocated) && canMeasure);
                if (waiting.isEmpty()) {
                    // A later loop can load a class that undoes an earlier one's code.
                    loops.stream().filter(loop -> !isClean(loop, allocated)).forEach(waiting::add);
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
    static List<Runnable> loops(Arena shared, Arena confined) {
        return WarmUpCalls.over(List.of(
                emptyGrid(false, shared),
                emptyGrid(true, shared),
                emptyGrid(false, confined),
                emptyGrid(true, confined)));
    }

    private static boolean isClean(Runnable loop, LongSupplier allocated) {
        long before = allocated.getAsLong();
        for (int run = 0; run < RUNS; run++) {
            loop.run();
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

    /** The kernels need only its memory, which is of the arena's kind. */
    private static Store emptyGrid(boolean is3D, Arena arena) {
        Axis axis = Axis.bounded(0, 1);
        GridBuilder<? extends SpatialGrid> builder =
                is3D ? SpatialGrid3D.builder(axis, axis, axis) : SpatialGrid2D.builder(axis, axis);
        return builder.capacity(WarmUpCalls.LONG_RANGE).cellSize(1).bodies().build(arena).store;
    }

    /** Negative on a virtual thread, or if the JVM does not count. */
    private static LongSupplier allocationCounter() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean())::getCurrentThreadAllocatedBytes;
    }
}
