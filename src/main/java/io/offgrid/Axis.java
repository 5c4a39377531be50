package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.WorldAxis;

/**
 * The extent of the world along one direction: bounded, wrapped or unbounded. A grid may mix the kinds freely.
 *
 * <p>Immutable and safe to share. Only the factories and {@link #toString} allocate.
 */
public final class Axis {
    /** The z axis of a 2D grid. */
    static final Axis FLAT = new Axis(0, 0, false);

    private static final Axis UNBOUNDED = new Axis(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false);

    final WorldAxis world;

    /** The axis for a grid in float. It is null if the axis wraps at an end that no float holds. */
    final AxisMetric metric;

    Axis(WorldAxis world) {
        this(world.min, world.max, world.wraps);
    }

    private Axis(double min, double max, boolean wraps) {
        world = WorldAxis.inDouble(min, max, wraps);
        if (wraps) {
            metric = (float) min == min && (float) max == max ? AxisMetric.wrapped((float) min, (float) max) : null;
        } else {
            metric = AxisMetric.bounded((float) min, (float) max);
        }
    }

    /**
     * Returns an axis with known ends. Positions outside them are allowed, and cost what they would on an unbounded
     * axis.
     *
     * @param min the low end, where cell 0 starts
     * @param max the high end
     * @return the axis
     * @throws IllegalArgumentException if an end is NaN or beyond ±1e18, or {@code min > max}
     */
    public static Axis bounded(float min, float max) {
        return bounded((double) min, (double) max);
    }

    /**
     * Like {@link #bounded(double, double)}. Without it, Java would round whole numbers to float.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Axis bounded(long min, long max) {
        return bounded((double) min, (double) max);
    }

    /**
     * Like {@link #bounded(float, float)}. A grid in float rounds the ends, which moves only its cells.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Axis bounded(double min, double max) {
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
     * @throws IllegalArgumentException if an end is NaN or beyond ±1e18, or {@code min >= max}
     */
    public static Axis wrapped(float min, float max) {
        return wrapped((double) min, (double) max);
    }

    /**
     * Like {@link #wrapped(double, double)}. Without it, Java would round whole numbers to float.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Axis wrapped(long min, long max) {
        return wrapped((double) min, (double) max);
    }

    /**
     * Like {@link #wrapped(float, float)}. A grid in float refuses the axis unless both ends are floats.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Axis wrapped(double min, double max) {
        Checks.storable("min", min);
        Checks.storable("max", max);
        if (min >= max) {
            throw Checks.invalid("min", min, "max is " + Checks.text(max) + "; a wrapped axis needs min < max");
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
        if (metric != null) {
            return metric.image(position);
        }
        // An end of this axis is no float, so rounding could take the image past it.
        float image = (float) world.image(position);
        return image >= world.max ? Math.nextDown(image) : image < world.min ? Math.nextUp(image) : image;
    }

    /**
     * Like {@link #wrap(float)}, for a grid in double.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public double wrap(double position) {
        Checks.finite("position", position);
        return world.image(position);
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
        return metric != null
                ? metric.offset(metric.image(from), metric.image(to))
                : (float) delta((double) from, (double) to);
    }

    /**
     * Like {@link #delta(float, float)}, for a grid in double.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public double delta(double from, double to) {
        Checks.finite("from", from);
        Checks.finite("to", to);
        return world.offset(world.image(from), world.image(to));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Axis axis && world.equals(axis.world);
    }

    @Override
    public int hashCode() {
        return world.hashCode();
    }

    @Override
    public String toString() {
        return world.toString();
    }
}
