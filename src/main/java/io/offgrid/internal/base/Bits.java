package io.offgrid.internal.base;

/**
 * Tests without branches. The JIT may turn a comparison into a branch that half the candidates mispredict, so a scan
 * computes a <i>verdict</i>: an int that is negative for true. Verdicts combine with {@code &}, {@code |} and
 * {@code ~}.
 *
 * <p>The float tests rest on one fact: floats that are not negative order like their bits.
 */
public final class Bits {
    /** A true verdict. */
    public static final int TRUE = -1;

    private Bits() {}

    /** 1 for a true verdict, otherwise 0: what a scan adds to its count. */
    public static int oneIfNegative(int value) {
        return value >>> 31;
    }

    /** 1 for a false verdict or a valid id, otherwise 0. */
    public static int oneUnlessNegative(int value) {
        return ~value >>> 31;
    }

    public static int oneUnlessZero(int value) {
        return (value | -value) >>> 31;
    }

    /** 1 if {@code value >= min}, otherwise 0. Only {@code value} may be infinite. */
    public static int oneIfAtLeast(double value, double min) {
        return (int) (~Double.doubleToRawLongBits(value - min + 0.0) >>> 63);
    }

    /** All ones for a true verdict, otherwise 0. */
    public static int onesIfNegative(int value) {
        return value >> 31;
    }

    /** The limit to pass to {@link #within} for a radius: the bits of the first float above its square. */
    public static int limit(float radius) {
        return Float.floatToRawIntBits(radius * radius) + 1;
    }

    /** The verdict that a squared distance is at most a squared radius. For {@link Float#NaN} it is false. */
    public static int within(float distanceSquared, int limit) {
        return Float.floatToRawIntBits(distanceSquared) - limit;
    }

    /**
     * The verdict {@code value - max > tolerance}. It is meaningless for NaN. A tolerance of 0 turns a difference of -0
     * into 0, whose sign bit is clear.
     */
    public static int exceedsBy(float value, float max, float tolerance) {
        return Float.floatToRawIntBits(max - value + tolerance);
    }

    /**
     * The verdict that two intervals share no point. Zeros of either sign count as equal. It is meaningless for NaN.
     */
    public static int apart(float low, float high, float otherLow, float otherHigh) {
        return Float.floatToRawIntBits((high + 0f) - otherLow) | Float.floatToRawIntBits(otherHigh + (0f - low));
    }

    /** The verdict {@code after < value <= upTo}. Only {@code after} may be negative, and it must be finite. */
    public static int isAfterAndUpTo(float value, float after, float upTo) {
        return Float.floatToRawIntBits(after - value)
                & (Float.floatToRawIntBits(value) - Float.floatToRawIntBits(upTo) - 1);
    }

    /** The verdict that two sets of layers share one. */
    public static int sharesBit(int layers, int mask) {
        return (layers & mask) | -(layers & mask);
    }

    /** Returns the first float for a true verdict, and otherwise the second. */
    public static float choose(int verdict, float ifTrue, float ifFalse) {
        int ones = onesIfNegative(verdict);
        return Float.intBitsToFloat(
                (Float.floatToRawIntBits(ifTrue) & ones) | (Float.floatToRawIntBits(ifFalse) & ~ones));
    }

    /** {@code Math.max(value, 0)} without its NaN handling, which costs more than the rest of a distance test. */
    public static float positivePart(float value) {
        int bits = Float.floatToRawIntBits(value);
        return Float.intBitsToFloat(bits & ~onesIfNegative(bits));
    }

    /** The distance between two intervals. */
    public static float gap(float low, float high, float otherLow, float otherHigh) {
        // At most one difference is positive, and then it has the greater bits.
        int bits = Math.max(Float.floatToRawIntBits(otherLow - high), Float.floatToRawIntBits(low - otherHigh));
        return Float.intBitsToFloat(bits & ~onesIfNegative(bits));
    }

    /** {@code Math.min} without its NaN handling. */
    public static float minOfNonNegative(float a, float b) {
        return Float.intBitsToFloat(Math.min(Float.floatToRawIntBits(a), Float.floatToRawIntBits(b)));
    }

    /** {@code Math.max} without its NaN handling. At most one of the two may be negative. */
    public static double max(double a, double b) {
        return Double.longBitsToDouble(Math.max(Double.doubleToRawLongBits(a), Double.doubleToRawLongBits(b)));
    }

    /** An int that orders like the float's absolute value, with NaN above all. */
    public static int magnitude(float value) {
        return Float.floatToRawIntBits(value) & Integer.MAX_VALUE;
    }

    /** Turns the bits of a float into an int that orders like it, whatever its sign, and that int back. */
    static int flipNegative(int bits) {
        return bits ^ (onesIfNegative(bits) >>> 1);
    }
}
