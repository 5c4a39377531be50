package io.offgrid.internal.kernel;

import com.sun.management.ThreadMXBean;
import io.offgrid.internal.base.GridMemory;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.GridSpec;
import io.offgrid.internal.store.LayerGroups;
import io.offgrid.internal.store.Store;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.LongSupplier;

/** Runs each kernel's loop until it stops allocating, on small grids of both dimensions and kinds of arena. */
public final class WarmUp {
    /** Runs of a loop between two looks at the allocation counter. */
    private static final int RUNS = 16;

    /** After this many rounds every kernel has asked to be compiled, and the compiler needs the core more. */
    private static final int BUSY_ROUNDS = 48;

    private static final int PAUSE_MILLIS = 5;

    private WarmUp() {}

    /** Whether the JVM counts what a platform thread allocates. A program can turn that off. */
    public static boolean canMeasure() {
        return threads().isThreadAllocatedMemoryEnabled();
    }

    /** Returns whether it saw the garbage stop within the time. */
    public static boolean run(Kernel kernel, long maxNanos) {
        return Thread.currentThread().isVirtual() ? runOnPlatformThread(kernel, maxNanos) : runHere(kernel, maxNanos);
    }

    /** The JVM does not count what a virtual thread allocates. An interrupt is passed on, and its status is kept. */
    private static boolean runOnPlatformThread(Kernel kernel, long maxNanos) {
        var task = new FutureTask<>(() -> runHere(kernel, maxNanos));
        Thread thread = Thread.ofPlatform().name("offgrid-warm-up").daemon().start(task);
        boolean isInterrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                isInterrupted = true;
                thread.interrupt();
            }
        }
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
        if (task.state() == Future.State.SUCCESS) {
            return task.resultNow();
        }
        if (task.exceptionNow() instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) task.exceptionNow();
    }

    private static boolean runHere(Kernel kernel, long maxNanos) {
        long start = System.nanoTime();
        LongSupplier allocated = threads()::getCurrentThreadAllocatedBytes;
        try (Arena confined = Arena.ofConfined();
                Arena shared = Arena.ofShared()) {
            List<Runnable> loops = loops(kernel, shared, confined);
            List<Runnable> waiting = new ArrayList<>(loops);
            for (int round = 0; System.nanoTime() - start < maxNanos && canMeasure(); round++) {
                waiting.removeIf(loop -> isClean(loop, allocated));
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
    public static List<Runnable> loops(Kernel kernel, Arena shared, Arena confined) {
        return WarmUpCalls.over(
                kernel,
                List.of(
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
        return before >= 0 && allocated.getAsLong() == before; // The count is -1 while it is turned off.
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
        AxisMetric axis = AxisMetric.bounded(0, 1);
        var space = new Space(is3D ? 3 : 2, axis, axis, is3D ? axis : AxisMetric.FLAT, 1);
        GridSpec spec = GridSpec.of(space, WarmUpCalls.LONG_RANGE, true, LayerGroups.NONE, null, 1);
        Slab measured = Slab.measuring();
        new Store(spec, measured, null);
        GridMemory memory = GridMemory.borrowed(arena, measured.used());
        return new Store(spec, new Slab(memory.slab), memory);
    }

    private static ThreadMXBean threads() {
        return (ThreadMXBean) ManagementFactory.getThreadMXBean();
    }
}
