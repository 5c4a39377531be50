package io.offgrid.support;

/** How long the seeded tests run. {@code -Pstress} runs them at full size, and {@code -Dseed} varies them. */
public final class Scale {
    public static final long SEED = Long.getLong("seed", 1);

    private Scale() {}

    /** Mutation testing repeats a test thousands of times, so it takes a tenth. */
    public static int size(int inEveryBuild, int full) {
        if (Boolean.getBoolean("offgrid.mutation")) {
            return inEveryBuild / 10;
        }
        return Boolean.getBoolean("offgrid.stress") ? full : inEveryBuild;
    }
}
