package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Ruler;
import io.offgrid.internal.geometry.Space;

/** Something that moves along a segment, and where it first meets an entry. The arithmetic is in double. */
public abstract class Path {
    public static final double MISS = Double.POSITIVE_INFINITY;

    /** The images to try grow with the length, so there has to be a limit. */
    private static final int MAX_PERIODS = 8;

    final Space space;

    // By axis.
    final double[] origin = new double[3];
    final double[] direction = new double[3];

    /** How far from the moving point an entry can be and still be met. */
    final double[] reach = new double[3];

    Path(Space space) {
        this.space = space;
    }

    /** The least fraction in [0, 1] at which the path meets an entry, or {@link #MISS}. */
    abstract double firstHit(int id);

    final boolean isTooLong(int axis) {
        return Math.abs(direction[axis]) > (double) MAX_PERIODS * space.ruler(axis).period;
    }

    static IllegalArgumentException tooLong(String name, float value, String context, Ruler ruler) {
        return Checks.invalid(name, value, context + " within " + MAX_PERIODS + " periods of " + ruler);
    }
}
