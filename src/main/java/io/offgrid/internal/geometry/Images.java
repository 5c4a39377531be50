package io.offgrid.internal.geometry;

import java.util.Arrays;

/**
 * Along a wrapped axis a shape repeats every period, and each copy is an <i>image</i> of it. This lists those that
 * reach into a box. Along the other axes it leaves the shape where it is.
 *
 * <pre>{@code
 * for (boolean more = images.first(radius); more; more = images.next()) test(images.low, images.high);
 * }</pre>
 */
public final class Images {
    /**
     * A path or a region may go around a wrapped axis this many times. Each lap adds an image to try for every entry.
     */
    public static final int MAX_PERIODS = 8;

    /**
     * Enough for that many periods and the longest shapes at both ends. It also bounds a shape torn by a racing writer.
     */
    private static final int MAX_LAPS = 2 * MAX_PERIODS;

    /** A core that reaches this far to both sides goes all around its axis. It has no ends to meet, and one image. */
    public static final double ENDLESS = 1e30;

    // By axis, the core of the current image. Before the first, the caller sets it to that of any one.
    public final double[] low = new double[3];
    public final double[] high = new double[3];

    // By axis, the box that an image has to reach into.
    public final double[] from = new double[3];
    public final double[] to = new double[3];

    private final Space space;

    /** Null for an axis that does not wrap. */
    private final Laps[] laps = new Laps[3];

    /** The images along one axis: the core that the caller gave, and the numbers of periods to add to it. */
    private static final class Laps {
        double low;
        double high;
        double first;
        int count;
        int current;
    }

    public Images(Space space) {
        this.space = space;
        Arrays.setAll(laps, axis -> space.metric(axis).wraps ? new Laps() : null);
    }

    /**
     * Sets the core to that of an entry, in one piece, less a box. Less a point, that is the core relative to the
     * point.
     */
    public void setDifference(WorldShape entry, double[] lessLow, double[] lessHigh) {
        Vectors.set(low, entry.low[0] - lessHigh[0], entry.low[1] - lessHigh[1], entry.low[2] - lessHigh[2]);
        Vectors.set(high, entry.high[0] - lessLow[0], entry.high[1] - lessLow[1], entry.high[2] - lessLow[2]);
        for (int axis = 0; space.wraps && axis < space.dimensions; axis++) {
            high[axis] += entry.low[axis] > entry.high[axis] ? space.world(axis).period : 0;
        }
    }

    /** Goes to the first image of the core grown by a radius, or returns false if none reaches into the box. */
    public boolean first(double radius) {
        for (int axis = 0; space.wraps && axis < space.dimensions; axis++) {
            if (laps[axis] != null && !findLaps(axis, radius)) {
                return false;
            }
        }
        return true;
    }

    private boolean findLaps(int axis, double radius) {
        double period = space.world(axis).period;
        double reach = Math.min(radius, period); // Beyond that, another image is always nearer.
        double first = Math.floor((from[axis] - reach - high[axis]) / period) - 1;
        double last = Math.floor((to[axis] + reach - low[axis]) / period) + 1;
        for (int correction = 0; correction < 2; correction++) { // The quotients round, so the edges decide.
            first += high[axis] + first * period + reach < from[axis] ? 1 : 0;
            last -= low[axis] + last * period - reach > to[axis] ? 1 : 0;
        }
        if (high[axis] == ENDLESS) {
            first = 0;
            last = 0;
        }
        Laps along = laps[axis];
        along.low = low[axis];
        along.high = high[axis];
        along.first = first;
        along.count = (int) Math.min(last - first + 1, MAX_LAPS);
        goTo(axis, 0);
        return along.count > 0;
    }

    /** Goes to the next image, or returns false after the last. */
    public boolean next() {
        for (int axis = 0; space.wraps && axis < space.dimensions; axis++) {
            if (laps[axis] != null) {
                boolean hasNext = laps[axis].current + 1 < laps[axis].count;
                goTo(axis, hasNext ? laps[axis].current + 1 : 0);
                if (hasNext) {
                    return true;
                }
            }
        }
        return false;
    }

    private void goTo(int axis, int lap) {
        Laps along = laps[axis];
        double shift = (along.first + lap) * space.world(axis).period;
        along.current = lap;
        low[axis] = along.low + shift;
        high[axis] = along.high + shift;
    }
}
