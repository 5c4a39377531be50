package io.offgrid;

/**
 * The extent of the world along one direction: bounded, wrapped or unbounded. A grid may mix the kinds freely.
 *
 * <p>Immutable and safe to share. Only the factories and {@link #toString} allocate.
 */
public final class Axis {
    private static final Axis UNBOUNDED = new Axis(Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY, false);

    final float min;
    final float max;
    final boolean wraps;
    /** Infinite unless the axis wraps, so that "the other way around" is never shorter. */
    final float period;

    private Axis(float min, float max, boolean wraps) {
        // Adding zero turns -0 into 0, so that equal axes have equal bits.
        this.min = min + 0f;
        this.max = max + 0f;
        this.wraps = wraps;
        this.period = wraps ? max - min : Float.POSITIVE_INFINITY;
    }

    /**
     * Returns an axis with known ends. Positions outside them stay findable, but crowd the cells at the edge.
     *
     * @param min the low end, where cell 0 starts
     * @param max the high end
     * @return the axis
     */
    public static Axis bounded(float min, float max) {
        Checks.storable("min", min);
        Checks.storable("max", max);
        Checks.ordered("min", min, "max", max);
        return new Axis(min, max, false);
    }

    /**
     * Returns an axis on which {@code max} is {@code min} again. Distances take the shorter way around.
     *
     * @param min the low end, where cell 0 starts
     * @param max the high end, above {@code min}; the period need not be a multiple of the cell size
     * @return the axis
     */
    public static Axis wrapped(float min, float max) {
        Checks.storable("min", min);
        Checks.storable("max", max);
        if (min >= max) {
            throw Checks.invalid("min", min, "max is " + max + "; a wrapped axis needs min < max");
        }
        return new Axis(min, max, true);
    }

    /**
     * Returns an axis without ends. Cell 0 starts at 0, and memory depends on the grid's capacity alone.
     *
     * @return the axis
     */
    public static Axis unbounded() {
        return UNBOUNDED;
    }

    /**
     * Returns the position as a grid stores it.
     *
     * @param position a finite position
     * @return its image in {@code [min, max)} if the axis wraps, otherwise the position itself
     */
    public float wrap(float position) {
        Checks.finite("position", position);
        return image(position);
    }

    /**
     * Returns the shortest signed offset between two positions. Queries measure with exactly this value.
     *
     * @param from a finite position
     * @param to a finite position
     * @return {@code to - from}, or the offset across the seam if that is shorter
     */
    public float delta(float from, float to) {
        Checks.finite("from", from);
        Checks.finite("to", to);
        return offset(image(from), image(to));
    }

    boolean isUnbounded() {
        return max == Float.POSITIVE_INFINITY;
    }

    float image(float position) {
        return wraps && (position < min || position >= max) ? fold(position) : position;
    }

    void wrapAll(float[] positions, int count) {
        if (wraps) {
            for (int i = 0; i < count; i++) {
                positions[i] = image(positions[i]);
            }
        }
    }

    private float fold(float position) {
        double length = (double) max - min;
        double rest = ((double) position - min) % length;
        float image = (float) (min + (rest < 0 ? rest + length : rest));
        return image < max ? image : min; // rounding can land on max
    }

    /** Like {@link #delta}, for images. */
    float offset(float from, float to) {
        float direct = to - from;
        float length = Math.abs(direct);
        return period - length < length ? direct - Math.copySign(period, direct) : direct;
    }

    /** The size of the {@link #offset}, without a branch: floats that are not negative order like their bits. */
    float distance(float from, float to) {
        float direct = Math.abs(to - from);
        return Float.intBitsToFloat(
                Math.min(Float.floatToRawIntBits(direct), Float.floatToRawIntBits(period - direct)));
    }

    // An arc is an interval whose ends are images. It crosses the seam when start > end; all of the axis is [min, max].

    float arcStart(float low, float high) {
        return wraps && isWhole(low, high) ? min : image(low);
    }

    float arcEnd(float low, float high) {
        return wraps && isWhole(low, high) ? max : image(high);
    }

    private boolean isWhole(float low, float high) {
        float length = high - low;
        if (!(length < period)) {
            return true;
        }
        // Folding rounds, so the ends of an almost whole interval can pass each other.
        return length > period / 2 && arcLength(image(low), image(high)) < period / 4;
    }

    private float arcLength(float start, float end) {
        return start <= end ? end - start : (max - start) + (end - min);
    }

    static boolean arcsOverlap(float start, float end, float otherStart, float otherEnd) {
        return arcHolds(start, end, otherStart) || arcHolds(otherStart, otherEnd, start);
    }

    private static boolean arcHolds(float start, float end, float position) {
        return start <= end ? (start <= position && position <= end) : (start <= position || position <= end);
    }

    /** The distance between two arcs; for two points, exactly the size of their {@link #offset}. */
    float gap(float start, float end, float otherStart, float otherEnd) {
        if (!wraps) {
            return positivePart(otherStart - end) + positivePart(start - otherEnd);
        }
        if (arcsOverlap(start, end, otherStart, otherEnd)) {
            return 0;
        }
        return Math.min(distance(end, otherStart), distance(otherEnd, start));
    }

    /** {@code Math.max(value, 0)} without its NaN handling, which costs more than the rest of a distance test. */
    static float positivePart(float value) {
        int bits = Float.floatToRawIntBits(value);
        return Float.intBitsToFloat(bits & ~(bits >> 31));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Axis axis && min == axis.min && max == axis.max && wraps == axis.wraps;
    }

    @Override
    public int hashCode() {
        return 31 * (31 * Float.hashCode(min) + Float.hashCode(max)) + Boolean.hashCode(wraps);
    }

    @Override
    public String toString() {
        return isUnbounded() ? "unbounded()" : (wraps ? "wrapped(" : "bounded(") + min + ", " + max + ")";
    }
}
