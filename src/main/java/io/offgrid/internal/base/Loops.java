package io.offgrid.internal.base;

/**
 * The JIT prepares a loop with a constant step for a long run, with up to three loops and a row of checks before them.
 * That costs more than a whole loop over a few entries, so such loops step by a field.
 */
public final class Loops {
    private Loops() {}

    /** Is 1. Keep it in an instance field, where the JIT cannot see that. */
    public static int step() {
        return 1;
    }
}
