package io.offgrid.internal.slide;

import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.scan.MatchCursor;
import java.util.Arrays;

/**
 * The obstacles in a region around a slide, which one search of the grid has found. A line within that region is tested
 * against them, and any other is cast through the grid. Both give the same hit, so the region changes only the cost.
 */
final class Surroundings {
    private static final int CAPACITY = 1024;

    final SweptContact line = new SweptContact();
    final Obstacle[] obstacles = new Obstacle[CAPACITY];
    int count;

    /** The reader's cast while a slide runs, and otherwise null, so that a slide keeps no grid alive. */
    Cast cast;

    // The region: where the point may go.
    final double[] low = new double[3];
    final double[] high = new double[3];

    // The region, grown to cover every rounding.
    private final double[] from = new double[3];
    private final double[] to = new double[3];

    private final Mover mover = line.mover;
    private final int[] firstId = new int[1];
    private final float[] firstFraction = new float[1];

    Surroundings() {
        Arrays.setAll(obstacles, index -> new Obstacle());
    }

    /**
     * Finds the obstacles in the region, or if they are too many, those at the start. Returns false if even those are.
     */
    boolean gather() {
        return search() || gatherAtStart();
    }

    /** Shrinks the region to the start, and finds the obstacles there. Returns false if they are too many. */
    boolean gatherAtStart() {
        Vectors.set(low, 0, 0, 0);
        Vectors.set(high, 0, 0, 0);
        return search();
    }

    private boolean search() {
        MatchCursor matches = cast.matches;
        Vectors.set(from, low[0] - margin(0), low[1] - margin(1), low[2] - margin(2));
        Vectors.set(to, high[0] + margin(0), high[1] + margin(1), high[2] + margin(2));
        boolean is3D = mover.dimensions == 3;
        matches.target.touchingBox(
                searchLow(0),
                searchLow(1),
                is3D ? searchLow(2) : 0,
                searchHigh(0),
                searchHigh(1),
                is3D ? searchHigh(2) : 0);
        count = 0;
        for (matches.open(); count >= 0 && matches.next(); ) {
            for (int i = 0, found = matches.target.confirm(matches.scratch, 0, matches.write(matches.scratch));
                    count >= 0 && i < found;
                    i += mover.step) {
                int id = matches.scratch[i];
                count = matches.filters.approves(id) ? cast.addObstacles(id, mover, from, to, obstacles, count) : count;
            }
        }
        return count >= 0;
    }

    private double margin(int axis) {
        return 4 * (mover.largestTolerance + (high[axis] - low[axis]) * Mover.SHARE_OF_COORDINATE);
    }

    private double searchLow(int axis) {
        return mover.low[axis] - mover.radius + from[axis];
    }

    private double searchHigh(int axis) {
        return mover.high[axis] + mover.radius + to[axis];
    }

    /** Returns whether anything blocks a line, and leaves the first hit in {@link #line}. The condition may be null. */
    boolean isBlocked(double[] start, double[] motion, SweptContact.Purpose purpose, SweptContact.Condition condition) {
        line.setLine(start, motion, purpose, condition);
        if (covers(start, motion)) {
            for (int i = 0; i < count; i += mover.step) {
                line.test(obstacles[i], cast.oneWays);
            }
        } else if (cast.run(line, firstId, firstFraction) > 0) {
            cast.select(firstId[0]);
        } else {
            line.forgetHit(); // It may have met an entry that the filters leave out.
        }
        return line.hasHit();
    }

    /** The share of a motion that a slide can make from a point before something blocks it. */
    double freeShare(double[] start, double[] motion) {
        return isBlocked(start, motion, SweptContact.Purpose.SLIDE, null) ? line.time : 1;
    }

    private boolean covers(double[] start, double[] motion) {
        return covers(0, start, motion)
                && covers(1, start, motion)
                && (mover.dimensions == 2 || covers(2, start, motion));
    }

    private boolean covers(int axis, double[] start, double[] motion) {
        double middle = start[axis] + motion[axis] / 2;
        double half = Math.abs(motion[axis]) / 2 - mover.largestTolerance;
        return middle - half >= low[axis] && middle + half <= high[axis];
    }
}
