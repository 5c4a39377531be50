package io.offgrid.internal.base;

/**
 * Keeps C2 from unrolling short loops. It splits a loop with a constant step into a pre-loop, an unrolled main loop and
 * a post-loop, behind a series of checks. That set-up costs more than a whole loop over a few entries, so such loops
 * read their step from a field.
 */
public final class Loops {
    private Loops() {}

    /**
     * Returns 1, the step of a short loop. Keep it in an instance field, where the JIT cannot treat it as a constant.
     */
    public static int step() {
        return 1;
    }
}
