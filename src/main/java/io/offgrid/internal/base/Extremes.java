package io.offgrid.internal.base;

/** The least and greatest of some floats, in loops that the JIT vectorizes. Both are NaN if any value is. */
public final class Extremes {
    public float min;
    public float max;

    /** Finds both extremes in one loop, because the JIT does not vectorize a loop that finds only one. */
    public Extremes of(float[] values, int count) {
        float least = Float.POSITIVE_INFINITY;
        float greatest = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        min = least;
        max = greatest;
        return this;
    }

    public boolean areWithin(float low, float high) {
        return min >= low && max <= high;
    }
}
