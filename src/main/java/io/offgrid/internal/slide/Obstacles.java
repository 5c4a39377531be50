package io.offgrid.internal.slide;

import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.scan.Filters;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.Store;

/**
 * The obstacles that one search of the grid found, numbered from 0. Each is a box, its core, grown by a radius. Along a
 * wrapped axis an entry repeats every period, and each copy within reach is an obstacle.
 */
final class Obstacles {
    static final int CAPACITY = 1024;

    /** How far an entry that goes all around a wrapped axis reaches, so that it has no ends to meet. */
    private static final double ENDLESS = 1e30;

    /** The region of the next search: where the point may go. */
    final double[] regionLow = new double[3];

    final double[] regionHigh = new double[3];

    int count;

    private final Mover mover;
    private final int[] ids = new int[CAPACITY];
    private final boolean[] isOneWay = new boolean[CAPACITY];
    private final double[] radii = new double[CAPACITY];

    // The cores, with three values for each obstacle.
    private final double[] lows = new double[3 * CAPACITY];
    private final double[] highs = new double[3 * CAPACITY];

    // The core of the obstacle being added.
    private final double[] low = new double[3];
    private final double[] high = new double[3];

    /** By axis, how far the search reaches beyond the region, to cover every rounding. */
    private final double[] margins = new double[3];

    /** False after a search that found too many. */
    private boolean isComplete;

    Obstacles(Mover mover) {
        this.mover = mover;
    }

    int id(int obstacle) {
        return ids[obstacle];
    }

    boolean isOneWay(int obstacle) {
        return isOneWay[obstacle];
    }

    double radius(int obstacle) {
        return radii[obstacle];
    }

    double low(int obstacle, int axis) {
        return lows[3 * obstacle + axis];
    }

    double high(int obstacle, int axis) {
        return highs[3 * obstacle + axis];
    }

    /** Finds the obstacles that reach into the region. Returns false if they do not all fit. */
    boolean search(Store store, MatchCursor matches) {
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            double farthest = mover.magnitude(axis, 0) + Math.abs(regionLow[axis]) + Math.abs(regionHigh[axis]);
            margins[axis] = 16 * Mover.ROUNDING * farthest + 2 * mover.tolerances[axis];
        }
        boolean is3D = mover.dimensions == 3;
        matches.probe.touchingBox(
                searchLow(0),
                searchLow(1),
                is3D ? searchLow(2) : 0,
                searchHigh(0),
                searchHigh(1),
                is3D ? searchHigh(2) : 0);
        count = 0;
        isComplete = true;
        for (matches.open(); isComplete && matches.next(); ) {
            for (int i = 0, found = matches.write(matches.scratch); isComplete && i < found; i += mover.step) {
                int id = matches.scratch[i];
                if (matches.filters.approves(id)) {
                    store.entries.loadShape(id, matches.entry);
                    addCopies(store, matches, id, 0);
                }
            }
        }
        return isComplete;
    }

    private float searchLow(int axis) {
        return (float) (mover.low[axis] - mover.radius + regionLow[axis] - margins[axis]);
    }

    private float searchHigh(int axis) {
        return (float) (mover.high[axis] + mover.radius + regionHigh[axis] + margins[axis]);
    }

    /** Whether the last search found all that the point can meet on a segment. */
    boolean covers(double[] from, double[] velocity, double time) {
        boolean covers = isComplete;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            double end = from[axis] + velocity[axis] * time;
            covers &= end >= regionLow[axis] - margins[axis] / 2 && end <= regionHigh[axis] + margins[axis] / 2;
        }
        return covers;
    }

    /** Adds the copies of the entry just loaded. Its core is already set along the axes before one. */
    private void addCopies(Store store, MatchCursor matches, int id, int firstAxis) {
        Shape entry = matches.entry;
        double radius = mover.radius + entry.radius;
        for (int axis = firstAxis; axis < mover.dimensions; axis += mover.step) {
            AxisMetric metric = store.space.metric(axis);
            low[axis] = entry.low(axis) - mover.high[axis];
            high[axis] = entry.high(axis) - mover.low[axis];
            if (metric.wraps && entry.low(axis) == metric.min && entry.high(axis) == metric.max) {
                low[axis] = -ENDLESS;
                high[axis] = ENDLESS;
            } else if (metric.wraps) {
                double period = (double) metric.max - metric.min;
                double start = low[axis];
                double end = high[axis] + (entry.low(axis) > entry.high(axis) ? period : 0);
                double reach = radius + margins[axis];
                double lap = Math.ceil((regionLow[axis] - reach - end) / period);
                double laps = Math.floor((regionHigh[axis] + reach - start) / period) - lap + 1;
                isComplete &= laps <= CAPACITY;
                for (int i = 0; isComplete && i < laps; i++) {
                    low[axis] = start + (lap + i) * period;
                    high[axis] = end + (lap + i) * period;
                    addCopies(store, matches, id, axis + 1);
                }
                return;
            }
        }
        Filters filters = matches.filters;
        boolean oneWay = filters.oneWayLayers != 0 && (store.entries.layers(id) & filters.oneWayLayers) != 0;
        if (!oneWay || startsAbove(filters, radius)) {
            add(id, radius, oneWay);
        }
    }

    /** Whether the mover starts wholly on the up side of the obstacle being added. */
    private boolean startsAbove(Filters filters, double radius) {
        double height = radius;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            height += filters.reachUp(axis, low[axis], high[axis], mover.tolerances[axis]);
        }
        return height <= 0;
    }

    private void add(int id, double radius, boolean oneWay) {
        if (count == CAPACITY) {
            isComplete = false;
            return;
        }
        // A radius that the tolerance could use up becomes part of the core, which then has square corners.
        double intoCore = radius < 1.5 * mover.largestTolerance ? radius : 0;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            lows[3 * count + axis] = low[axis] - intoCore;
            highs[3 * count + axis] = high[axis] + intoCore;
        }
        radii[count] = radius - intoCore;
        isOneWay[count] = oneWay;
        ids[count++] = id;
    }

    /**
     * Returns how much deeper a point is in an obstacle than a share of the tolerance, which is negative if it is less
     * deep. The normal becomes the shortest way out.
     */
    double excessDepth(int obstacle, double[] point, double share, double[] normal) {
        double radius = radii[obstacle];
        double squared = 0;
        for (int axis = 0; radius > 0 && axis < mover.dimensions; axis += mover.step) {
            double below = point[axis] - low(obstacle, axis);
            double above = point[axis] - high(obstacle, axis);
            normal[axis] = below < 0 ? below : above > 0 ? above : 0;
            squared += normal[axis] * normal[axis];
        }
        if (squared > 0) {
            double distance = Math.sqrt(squared);
            for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
                normal[axis] /= distance;
            }
            return radius - distance - share * mover.toleranceAlong(normal);
        }
        double least = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            double toLow = point[axis] - low(obstacle, axis);
            double toHigh = high(obstacle, axis) - point[axis];
            double excess = (toLow < toHigh ? toLow : toHigh) + radius - share * mover.tolerances[axis];
            if (excess < least) {
                least = excess;
                Vectors.setAxis(normal, axis, toLow < toHigh ? -1 : 1);
            }
        }
        return least;
    }

    /** How far an obstacle reaches from the origin in a direction of length 1: its support function. */
    double extent(int obstacle, double[] direction) {
        double extent = radii[obstacle];
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            extent += direction[axis] * (direction[axis] > 0 ? high(obstacle, axis) : low(obstacle, axis));
        }
        return extent;
    }
}
