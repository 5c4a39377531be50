package io.offgrid.internal.base;

/**
 * Counts steps, that is, the cells, pyramid nodes and candidates that searches examine, so that tests can bound work
 * without a clock. It is called only inside asserts, and so costs nothing without {@code -ea}. Counts from several
 * threads may be lost.
 */
public final class StepCounter {
    private static long steps;

    private StepCounter() {}

    /** Adds to the count. It returns true so that it can be the condition of an assert. */
    public static boolean add(long count) {
        steps += count;
        return true;
    }

    public static long steps() {
        return steps;
    }
}
