package io.offgrid.internal.geometry;

import io.offgrid.internal.base.Bits;

/**
 * Measures along one axis, which may wrap. The <i>image</i> of a position is its equivalent in {@code [min, max)}, and
 * the <i>seam</i> is where max meets min. On an axis that does not wrap, a position is its own image. Immutable.
 */
public final class AxisMetric {
    public static final AxisMetric UNBOUNDED = new AxisMetric(Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY, false);
    /** The z axis of a 2D space, on which everything sits at 0. */
    public static final AxisMetric FLAT = bounded(0, 0);

    public final float min;
    public final float max;
    public final boolean wraps;
    /** Infinite unless the axis wraps, so that "the other way around" is never shorter. */
    public final float period;

    private AxisMetric(float min, float max, boolean wraps) {
        assert wraps ? min < max : min <= max;
        // Adding zero turns -0 into 0, so that equal metrics have equal bits.
        this.min = min + 0f;
        this.max = max + 0f;
        this.wraps = wraps;
        this.period = wraps ? max - min : Float.POSITIVE_INFINITY;
    }

    public static AxisMetric bounded(float min, float max) {
        return new AxisMetric(min, max, false);
    }

    public static AxisMetric wrapped(float min, float max) {
        return new AxisMetric(min, max, true);
    }

    public boolean isUnbounded() {
        return max == Float.POSITIVE_INFINITY;
    }

    /** A position as it is stored: in {@code [min, max)} if the axis wraps, otherwise unchanged. */
    public float image(float position) {
        return wraps && (position < min || position >= max) ? fold(position) : position;
    }

    /** Replaces each position by its {@link #image}. */
    public void wrapAll(float[] positions, int count) {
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

    /** The shortest signed offset between two images. */
    public float offset(float from, float to) {
        float direct = to - from;
        float length = Math.abs(direct);
        return period - length < length ? direct - Math.copySign(period, direct) : direct;
    }

    /** The size of the {@link #offset} between two images, given their difference. It has no branch. */
    public float shorterWay(float difference) {
        float direct = Math.abs(difference);
        return Bits.minOfNonNegative(direct, period - direct);
    }

    // An arc is an interval whose ends are images. It crosses the seam when start > end; all of the axis is [min, max].

    public float arcStart(float low, float high) {
        return wraps && isWhole(low, high) ? min : image(low);
    }

    public float arcEnd(float low, float high) {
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

    /** The end of an arc as a plain interval. If the arc crosses the seam, it is the end plus a period, rounded up. */
    public float unwrappedEnd(float start, float end) {
        // The period rounds, so the sum could fall short of the seam itself.
        return start <= end ? end : Math.nextUp(Math.max(end + period, max));
    }

    /** Replaces the end of each arc by its {@link #unwrappedEnd}. */
    public void unwrapAll(float[] starts, float[] ends, int count) {
        for (int i = 0; wraps && i < count; i++) {
            ends[i] = unwrappedEnd(starts[i], ends[i]);
        }
    }

    public static boolean arcsOverlap(float start, float end, float otherStart, float otherEnd) {
        return arcHolds(start, end, otherStart) || arcHolds(otherStart, otherEnd, start);
    }

    private static boolean arcHolds(float start, float end, float position) {
        return start <= end ? (start <= position && position <= end) : (start <= position || position <= end);
    }

    /** The distance between two arcs; for two points, exactly the size of their {@link #offset}. */
    public float gap(float start, float end, float otherStart, float otherEnd) {
        if (!wraps) {
            return Bits.gap(start, end, otherStart, otherEnd);
        }
        if (arcsOverlap(start, end, otherStart, otherEnd)) {
            return 0;
        }
        return Math.min(shorterWay(otherStart - end), shorterWay(start - otherEnd));
    }
}
