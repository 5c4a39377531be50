package io.offgrid.internal.base;

/** The least and greatest of some floats, in loops that the JIT vectorizes. Both are NaN if any value is. */
public final class Extremes {
    public float min;
    public float max;

    /** Finds both extremes in one loop, because the JIT does not vectorize a loop that finds only one. */
    public Extremes of(float[] values, int from, int to) {
        float least = Float.POSITIVE_INFINITY;
        float greatest = Float.NEGATIVE_INFINITY;
        for (int i = from; i < to; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        min = least;
        max = greatest;
        return this;
    }

    public Extremes of(float[] values, int count) {
        return of(values, 0, count);
    }

    /** The same for floats given by their bits, none of them NaN. Ints compare in a fraction of the time. */
    public Extremes ofBits(int[] bits, int count) {
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            int ordered = Bits.flipNegative(bits[i]);
            least = Math.min(least, ordered);
            greatest = Math.max(greatest, ordered);
        }
        min = Float.intBitsToFloat(Bits.flipNegative(least));
        max = Float.intBitsToFloat(Bits.flipNegative(greatest));
        return this;
    }

    public boolean areWithin(float low, float high) {
        return min >= low && max <= high;
    }
}
