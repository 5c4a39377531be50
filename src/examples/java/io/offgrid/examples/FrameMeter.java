package io.offgrid.examples;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Measures a frame's time, and its garbage on the calling thread and the pool's workers. */
public final class FrameMeter {
    /** The JVM links and compiles during the first frames, and allocates to do so. */
    private static final int SKIPPED = 120;

    private static final int KEPT = 4096;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Runnable frame;
    private final LongSupplier lastGridNanos;
    private final long[] workerIds = Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().startsWith("offgrid-worker"))
            .mapToLong(Thread::threadId)
            .toArray();
    private final long[] nanos = new long[KEPT];
    private final long[] gridNanos = new long[KEPT];
    private final long[] bytes = new long[KEPT];
    private int measured = -SKIPPED;

    public FrameMeter(Runnable frame) {
        this(frame, () -> 0);
    }

    /** Also reports how frames split, given the time that the last one spent inside OffGrid. */
    public FrameMeter(Runnable frame, LongSupplier lastGridNanos) {
        this.frame = frame;
        this.lastGridNanos = lastGridNanos;
    }

    public void runFrame() {
        int index = Math.max(measured++, 0) % KEPT;
        long allocatedBefore = allocated();
        long start = System.nanoTime();
        frame.run();
        nanos[index] = System.nanoTime() - start;
        bytes[index] = allocated() - allocatedBefore;
        gridNanos[index] = lastGridNanos.getAsLong();
    }

    private long allocated() {
        long total = THREADS.getCurrentThreadAllocatedBytes();
        for (long id : workerIds) {
            total += THREADS.getThreadAllocatedBytes(id);
        }
        return total;
    }

    public String report() {
        int frames = Math.min(measured, KEPT);
        if (frames <= 0) {
            return "no figures: the first " + SKIPPED + " frames are not measured";
        }
        long[] times = Arrays.stream(nanos, 0, frames).sorted().toArray();
        long[] garbage = Arrays.stream(bytes, 0, frames).sorted().toArray();
        return String.format(
                Locale.ROOT,
                "frame time over the last %d frames: p50 %.2f ms, p99 %.2f ms, max %.2f ms%n%s"
                        + "bytes allocated per frame: p50 %d, p99 %d, max %d",
                frames,
                times[frames / 2] / 1e6,
                times[frames * 99 / 100] / 1e6,
                times[frames - 1] / 1e6,
                split(frames),
                garbage[frames / 2],
                garbage[frames * 99 / 100],
                garbage[frames - 1]);
    }

    private String split(int frames) {
        double all = Arrays.stream(nanos, 0, frames).average().orElseThrow() / 1e6;
        double grid = Arrays.stream(gridNanos, 0, frames).average().orElseThrow() / 1e6;
        if (grid == 0) {
            return "";
        }
        return String.format(
                Locale.ROOT,
                "mean frame: OffGrid %.2f ms (%.0f%%), the game %.2f ms%n",
                grid,
                100 * grid / all,
                all - grid);
    }
}
