package io.offgrid.internal.slide;

import io.offgrid.internal.geometry.Images;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.geometry.WorldAxis;
import io.offgrid.internal.query.Path;
import io.offgrid.internal.query.PathSearch;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.Store;

/** Searches a reader's grid along the line of a {@link SweptContact}, and turns its entries into obstacles. */
public final class Cast extends Path {
    private static final String[] MOTIONS = {"dx", "dy", "dz"};

    final OneWayLayers oneWays;

    final Store store;
    final MatchCursor matches;
    private final PathSearch paths;
    private final Obstacle obstacle = new Obstacle();
    private SweptContact contact;

    public Cast(Store store, MatchCursor matches, PathSearch paths, OneWayLayers oneWays) {
        super(store);
        this.oneWays = oneWays;
        this.store = store;
        this.matches = matches;
        this.paths = paths;
    }

    /** Throws if a caller's motion goes around a wrapped axis too often. */
    void checkLength(double[] by, String what) {
        int axis = axisTooLong(by, 0);
        if (axis >= 0) {
            throw tooLong(MOTIONS[axis], by[axis], "keep " + what, space.world(axis));
        }
    }

    /** Writes the first entries that block a line, and returns their number. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, so it is skipped where it can be.
    int run(SweptContact line, int[] ids, float[] fractions) {
        if (contact != line) {
            contact = line;
        }
        Mover mover = line.mover;
        Vectors.copy(line.motion, motion);
        // In float, the margin of a path covers the tolerance, since both are shares of the coordinates.
        // A line that starts some way into a slide also stops short by a share of that way.
        double gone = Math.abs(line.start[0]) + Math.abs(line.start[1]) + Math.abs(line.start[2]);
        radius = (float)
                (mover.radius + gone * Mover.SHARE_OF_COORDINATE + (space.isDouble ? 2 * mover.largestTolerance : 0));
        setGivenSide(0, line);
        setGivenSide(1, line);
        if (space.is3D) {
            setGivenSide(2, line);
        }
        for (int axis = 0; space.wraps && axis < space.dimensions; axis++) {
            double reach = mover.largestTolerance + Math.abs(motion[axis]) * 2 * Mover.SHARE_OF_COORDINATE;
            images.from[axis] = line.start[axis] + Math.min(0, motion[axis]) - reach;
            images.to[axis] = line.start[axis] + Math.max(0, motion[axis]) + reach;
        }
        // An inset is a share of the coordinates, and must stay below the tolerance. That was set where the mover
        // starts, so a line that starts elsewhere has no insets, and nor has any in a grid in double.
        if (gone == 0 && !space.isDouble && !space.wraps) {
            findInsetBounds(inset(0), inset(1), inset(2));
        } else {
            findBounds();
        }
        return paths.run(this, ids, fractions, ids.length);
    }

    private void setGivenSide(int axis, SweptContact line) {
        double low = line.mover.low[axis] - projection.origin(axis) + line.start[axis];
        double high = line.mover.high[axis] - projection.origin(axis) + line.start[axis];
        given.setSide(axis, (float) low, (float) high);
    }

    /**
     * An entry that overlaps a trailing or sliding side by less than this cannot block, so the floor that a mover
     * slides along seldom gets as far as the exact test.
     */
    private float inset(int axis) {
        return Math.abs(given.low(axis) + given.high(axis)) * 0x1p-24f;
    }

    /** A cast stops short by a share of the distance that it has gone. */
    @Override
    protected double marginForDistance() {
        return length * 2 * Mover.SHARE_OF_COORDINATE;
    }

    /** Tests again an entry that {@link #run} wrote, so that the line holds its time and normal. */
    void select(int id) {
        if (contact.blocker.id != id) {
            contact.forgetHit();
            firstHit(id);
        }
    }

    @Override
    protected double firstHitOfEntry(int id) {
        double first = MISS;
        for (boolean more = firstImage(contact.mover); more; more = images.next()) {
            writeImage(id, contact.mover, obstacle);
            double fraction = contact.test(obstacle, oneWays);
            first = fraction < first ? fraction : first;
        }
        return first;
    }

    /**
     * Lists the obstacles of an entry that reach into a region, and returns where they end, or -1 if they do not fit.
     */
    int addObstacles(int id, Mover mover, double[] from, double[] to, Obstacle[] into, int count) {
        entry.load(id);
        if (space.wraps) {
            Vectors.copy(from, images.from);
            Vectors.copy(to, images.to);
        }
        for (boolean more = firstImage(mover); more; more = images.next()) {
            if (count == into.length) {
                return -1;
            }
            writeImage(id, mover, into[count++]);
        }
        return count;
    }

    /**
     * Starts on the images of the loaded entry: its copies, a period apart on wrapped axes, that the mover may meet.
     */
    private boolean firstImage(Mover mover) {
        images.setDifference(entry, mover.low, mover.high);
        for (int axis = 0; space.wraps && axis < space.dimensions; axis++) {
            WorldAxis metric = space.world(axis);
            if (metric.wraps
                    && ((entry.low[axis] == metric.min && entry.high[axis] == metric.max)
                            || mover.high[axis] - mover.low[axis] >= metric.rounded(metric.period))) {
                images.low[axis] = -Images.ENDLESS;
                images.high[axis] = Images.ENDLESS;
            }
        }
        return images.first(mover.radius + entry.radius);
    }

    private void writeImage(int id, Mover mover, Obstacle into) {
        double boxedRadius = mover.radiusToBox(mover.radius + entry.radius);
        double[] low = images.low;
        double[] high = images.high;
        Vectors.set(into.low, low[0] - boxedRadius, low[1] - boxedRadius, space.is3D ? low[2] - boxedRadius : 0);
        Vectors.set(into.high, high[0] + boxedRadius, high[1] + boxedRadius, space.is3D ? high[2] + boxedRadius : 0);
        into.radius = mover.radius + entry.radius - boxedRadius;
        into.id = id;
        into.hasEdges = entry.radius == 0 && !entry.isRound();
        into.oneWayLayers = oneWays.layers == 0 ? 0 : entries.layers(id) & oneWays.layers;
    }
}
