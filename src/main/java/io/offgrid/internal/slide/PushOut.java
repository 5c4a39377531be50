package io.offgrid.internal.slide;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Planes;
import io.offgrid.internal.geometry.Vectors;

/**
 * Finds a <i>push</i>: a straight way out of the obstacles that the mover starts in, which leads through no other. The
 * mover is a point at the origin, so a push is also the point at which it ends.
 *
 * <p>Each round takes the point nearest to the origin in front of the planes met so far. If that is still in an
 * obstacle, the shallow side of the deepest is one more plane. If another obstacle blocks the way there, its surface is
 * one more plane.
 */
final class PushOut {
    /** A push is at most this many times the deepest overlap. */
    private static final int MAX_PUSH_PER_OVERLAP = 4;

    /** A push may end this share of the tolerance deeper than it aims for, so that the rounds end on a curve. */
    private static final double LEEWAY = 1.0 / 128;

    /** A jammed mover makes no motion whose rounding would take it deeper than this. */
    private static final double JAMMED_DEPTH = 6.0 / 8;

    /**
     * Whether the mover had no room to get out to the {@link Mover#LANDING_DEPTH}. Then overlaps within the tolerance
     * stay as they are, and one-way obstacles give way.
     */
    private boolean isJammed;

    private final Surroundings surroundings;
    private final Mover mover;
    private final Route route;

    /** The obstacles that the mover starts in are the first this many of the surroundings. */
    private int overlaps;

    private double deepestOverlap;
    private final Planes planes = new Planes();
    private final int[] planeIds = new int[Planes.CAPACITY];

    /** A bit for each plane that is of an obstacle in the way, and not of one that the mover starts in. */
    private int blockingPlanes;

    private final double[] push = new double[3];

    // The plane that was last found, and its entry.
    private final double[] planeNormal = new double[3];
    private double planeOffset;
    private int planeId;

    private final double[] landingDepths = new double[3];
    private final double[] normalAtStart = new double[3];
    private final double[] normal = new double[3];

    PushOut(Surroundings surroundings, Route route) {
        this.surroundings = surroundings;
        this.route = route;
        mover = surroundings.line.mover;
    }

    /**
     * Pushes the mover out, and lists the entries that pushed. If it cannot, it lists those that it is in and returns
     * false.
     */
    boolean run() {
        isJammed = false;
        if (findOverlaps() == 0) {
            return true;
        }
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            double room = Math.min(2 * deepestOverlap, mover.width(axis));
            surroundings.low[axis] -= room;
            surroundings.high[axis] += room;
        }
        surroundings.gather();
        findOverlaps();
        // The second try is made as a jammed mover, which asks for less room.
        isJammed = !solve();
        if (isJammed && !solve()) {
            isJammed = false;
            listOverlaps();
            return false;
        }
        for (int plane = 0; plane < planes.count; plane++) {
            if (Vectors.dot(planes.normals[plane], push) <= planes.offsets[plane] + mover.largestTolerance) {
                route.addContact(planeIds[plane], planes.normals[plane]);
            }
        }
        route.advance(push, 1);
        return true;
    }

    /**
     * Moves the obstacles that the mover starts in to the front. A one-way one counts only while it holds the mover.
     */
    private int findOverlaps() {
        Obstacle[] obstacles = surroundings.obstacles;
        overlaps = 0;
        deepestOverlap = 0;
        for (int i = 0; i < surroundings.count; i += mover.step) {
            Obstacle obstacle = obstacles[i];
            double excess = excessAtStart(obstacle, Mover.RESTING_DEPTH);
            if (excess > 0
                    && (obstacle.oneWayLayers == 0
                            || (surroundings.cast.oneWays.facesUp(obstacle, normalAtStart)
                                    && excessAtStart(obstacle, Mover.ONE_WAY_DEPTH) <= 0))) {
                deepestOverlap = Math.max(
                        deepestOverlap, excess + Mover.RESTING_DEPTH * Mover.along(normalAtStart, mover.tolerances));
                obstacles[i] = obstacles[overlaps];
                obstacles[overlaps++] = obstacle;
            }
        }
        return overlaps;
    }

    private double excessAtStart(Obstacle obstacle, double share) {
        return obstacle.excessDepth(mover.dimensions, Vectors.ORIGIN, share, mover.tolerances, normalAtStart);
    }

    /** Adds planes until the push is free, and returns false if no push fits. */
    private boolean solve() {
        planes.count = 0;
        Vectors.set(push, 0, 0, 0);
        blockingPlanes = 0;
        while (true) {
            if (!findOverlapPlane()) {
                dropNeedlessPlanes();
                if (!findBlockingPlane()) {
                    return isWithin(MAX_PUSH_PER_OVERLAP);
                }
                blockingPlanes |= 1 << planes.count;
            }
            if (planes.count == Planes.CAPACITY) {
                return false;
            }
            planeIds[planes.count] = planeId;
            planes.add(planeNormal, planeOffset);
            if (!planes.findNearest(Vectors.ORIGIN, push) || !isWithin(2 * MAX_PUSH_PER_OVERLAP)) {
                return false;
            }
        }
    }

    /**
     * A mover sunk in tiles first leaves one sideways, and then all of them upward, which makes the first plane
     * needless.
     */
    private void dropNeedlessPlanes() {
        for (int plane = 0; plane < planes.count - 1; plane++) {
            double offset = planes.offsets[plane];
            if ((blockingPlanes >> plane & 1) == 0) {
                planes.offsets[plane] = Double.NEGATIVE_INFINITY;
                planes.findNearest(Vectors.ORIGIN, push);
                planes.offsets[plane] = findOverlapPlane() ? offset : Double.NEGATIVE_INFINITY;
            }
        }
        planes.findNearest(Vectors.ORIGIN, push);
    }

    /** Whether the push is at most a multiple of the deepest overlap, and short enough for the wrapped axes. */
    private boolean isWithin(int multiple) {
        double most =
                Math.min(multiple * Math.max(deepestOverlap, mover.largestTolerance), 4.0 * Checks.MAX_COORDINATE);
        return Vectors.length(push) <= most && surroundings.cast.shareWithinLimit(push) == 1;
    }

    /** Finds the plane of the overlap that the push leaves deepest, or returns false if it leaves none. */
    private boolean findOverlapPlane() {
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            landingDepths[axis] = mover.stopDepth(axis, push[axis], Mover.LANDING_DEPTH);
        }
        double leeway = 4 * Planes.ROUNDING * Vectors.length(push);
        double deepest = 0;
        for (int i = 0; i < overlaps; i += mover.step) {
            Obstacle obstacle = surroundings.obstacles[i];
            double excess = excessAt(push, obstacle, normal);
            double atStart = excessAt(Vectors.ORIGIN, obstacle, normalAtStart);
            // A push that has come out on the far side has gone through the obstacle, and has to leave by the near one.
            boolean isThrough = Vectors.dot(normal, normalAtStart) < 0 && Vectors.dot(normalAtStart, push) < atStart;
            double depth = (isThrough ? atStart - Vectors.dot(normalAtStart, push) : excess)
                    - leeway
                    - LEEWAY * Mover.along(normal, mover.tolerances);
            if (!(isJammed && obstacle.oneWayLayers != 0)
                    && (depth > deepest || (depth == deepest && depth > 0 && obstacle.id < planeId))) {
                deepest = depth;
                planeId = obstacle.id;
                Vectors.copy(isThrough ? normalAtStart : normal, planeNormal);
                planeOffset = isThrough ? atStart : Vectors.dot(normal, push) + excess;
            }
        }
        return deepest > 0;
    }

    /** How much deeper a point is in an obstacle that the mover starts in than a push should leave it. */
    private double excessAt(double[] point, Obstacle obstacle, double[] wayOut) {
        // A jammed mover keeps a shallow overlap. The limit is a little over its tolerance, because a neighbor
        // with larger coordinates has a larger one, and may have come in by that much.
        if (isJammed && excessAtStart(obstacle, 1) <= 2 * mover.width(0) * Mover.SHARE_OF_COORDINATE) {
            double kept = Math.max(0, excessAtStart(obstacle, Mover.EDGE_DEPTH));
            return obstacle.excessDepth(mover.dimensions, point, Mover.EDGE_DEPTH, mover.tolerances, wayOut) - kept;
        }
        return obstacle.excessDepth(mover.dimensions, point, 1, landingDepths, wayOut);
    }

    private boolean findBlockingPlane() {
        if (!surroundings.isBlocked(Vectors.ORIGIN, push, SweptContact.Purpose.PUSH, null)) {
            return false;
        }
        SweptContact line = surroundings.line;
        double backOff = Mover.BLOCKING_DEPTH - (isJammed ? Mover.EDGE_DEPTH : Mover.LANDING_DEPTH);
        planeId = line.blocker.id;
        Vectors.copy(line.normal, planeNormal);
        planeOffset = line.time * Vectors.dot(line.normal, push) + backOff * Mover.along(line.normal, mover.tolerances);
        return true;
    }

    /**
     * Lists the obstacles that the mover starts in by id, because the order in which the grid gave them depends on its
     * history.
     */
    private void listOverlaps() {
        for (int lastId = -1; route.size < Route.MAX_CONTACTS; lastId = planeId) {
            Obstacle next = null;
            for (int i = 0; i < overlaps; i += mover.step) {
                Obstacle obstacle = surroundings.obstacles[i];
                next = obstacle.id > lastId && (next == null || obstacle.id < next.id) ? obstacle : next;
            }
            if (next == null) {
                return;
            }
            planeId = next.id;
            excessAtStart(next, Mover.RESTING_DEPTH);
            route.addContact(next.id, normalAtStart);
        }
    }

    /** Ends a slide. Without room to be pushed back out, rounding would take a jammed mover deeper frame by frame. */
    void keepJammedMoverOut() {
        for (int i = 0; isJammed && i < overlaps; i += mover.step) {
            Obstacle obstacle = surroundings.obstacles[i];
            Vectors.set(
                    push,
                    mover.rounded(0, route.position[0]),
                    mover.rounded(1, route.position[1]),
                    mover.rounded(2, route.position[2]));
            double excess = obstacle.excessDepth(mover.dimensions, push, JAMMED_DEPTH, mover.tolerances, normal);
            if (obstacle.oneWayLayers == 0 && excess > Math.max(0, excessAtStart(obstacle, JAMMED_DEPTH))) {
                route.rewind();
            }
        }
    }
}
