package io.offgrid.internal.base;

/**
 * Counts the cells, blocks and candidates that searches examine, so that tests can bound work without a clock. It is
 * called only inside asserts, and so costs nothing without {@code -ea}. Counts from several threads may be lost.
 */
public final class StepCounter {
    private static long steps;

    private StepCounter() {}

    /** Always true. */
    public static boolean add(long count) {
        steps += count;
        return true;
    }

    public static long steps() {
        return steps;
    }
}
