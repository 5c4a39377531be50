package io.offgrid.internal.slide;

import io.offgrid.internal.geometry.Planes;
import io.offgrid.internal.geometry.Vectors;

/**
 * Finds the shortest <i>push</i>: a straight way out of all the obstacles that the mover starts in, which leads through no
 * other. The mover is a point at the origin, so a push is also the point at which it ends.
 *
 * <p>It is a branch and bound search. Given some planes to stay in front of, it finds the nearest point in front of
 * them all. If an obstacle is still in the way, it tries each side of that obstacle as one more plane. Pushing out of one
 * obstacle after another would instead take a mover that has sunk into a floor sideways, at every joint between tiles.
 */
final class PushOut {
    /** The search settles for its best answer after this many points. */
    private static final int MAX_POINTS = 1024;

    /** As a depth, this takes in every obstacle that the point touches. */
    private static final double ONE_TOLERANCE_OUTSIDE = -1;

    /** The search reckons that refining shortens a push to no less than this times its length. */
    private static final double LEAST_SCALE_AFTER_REFINING = 0.5;

    /** A push is out of an obstacle at this depth. With more leeway, a tilted push would beat a straight one. */
    private static final double OUT_DEPTH = Mover.PUSHED_DEPTH + 1.0 / 128;

    private static final int MAX_REFINEMENTS = 12;
    private static final double[] ORIGIN = new double[3];

    /** The shortest way out that was found. */
    final double[] push = new double[3];

    private final Mover mover;
    private final Obstacles obstacles;
    private final BlockerSearch blockers;
    private final SlideContacts contacts;

    // The planes being tried, and the obstacle of each.
    private final Planes planes = new Planes();
    private final int[] planeObstacles = new int[Planes.CAPACITY];

    // The planes as keepAndRefine turns them, and the nearest point in front of those.
    private final Planes turned = new Planes();
    private final double[] refined = new double[3];

    /** By the number of {@link #planes} being tried, the nearest point in front of them. */
    private final double[][] points = new double[Planes.CAPACITY + 1][3];

    // The obstacles whose planes gave the push, and its squared length.
    private final int[] bestObstacles = new int[Planes.CAPACITY];
    private int bestCount;
    private double bestSquared;

    private final double[] normal = new double[3];
    private int pointsLeft;
    private int maxPlanes;
    private boolean needsMorePlanes;

    PushOut(Mover mover, Obstacles obstacles, BlockerSearch blockers, SlideContacts contacts) {
        this.mover = mover;
        this.obstacles = obstacles;
        this.blockers = blockers;
        this.contacts = contacts;
    }

    /** Whether the mover starts too deep in any obstacle. */
    boolean isNeeded() {
        normal[2] = 0; // A 2D slide does not set this, and the slide before it may have been in 3D.
        for (int obstacle = 0; obstacle < obstacles.count; obstacle += mover.step) {
            if (startsIn(obstacle)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Looks for a way out within the region in which the obstacles were gathered, and adds the entries that push to the
     * contacts. If it finds none, it returns false and adds those that the mover is in.
     */
    boolean run() {
        planes.count = 0;
        bestSquared = Double.POSITIVE_INFINITY;
        pointsLeft = MAX_POINTS;
        // Iterative deepening: a way out past few planes is soon found, and then cuts the longer searches short.
        needsMorePlanes = true;
        for (maxPlanes = 1; needsMorePlanes && maxPlanes <= Planes.CAPACITY; maxPlanes++) {
            needsMorePlanes = false;
            search();
        }
        if (bestSquared == Double.POSITIVE_INFINITY) {
            for (int obstacle = 0; obstacle < obstacles.count; obstacle += mover.step) {
                if (startsIn(obstacle)) {
                    contacts.add(obstacles.id(obstacle), normal);
                }
            }
            return false;
        }
        for (int i = 0; i < bestCount; i++) {
            if (obstacles.excessDepth(bestObstacles[i], push, ONE_TOLERANCE_OUTSIDE, normal) > 0) {
                contacts.add(obstacles.id(bestObstacles[i]), normal);
            }
        }
        return true;
    }

    private boolean startsIn(int obstacle) {
        return !obstacles.isOneWay(obstacle)
                && obstacles.excessDepth(obstacle, ORIGIN, Mover.RESTING_DEPTH, normal) > 0;
    }

    /** Finds the nearest point in front of the current planes, and branches on an obstacle that is in its way. */
    private void search() {
        double[] point = points[planes.count];
        if (pointsLeft <= 0 || !planes.findNearest(ORIGIN, point) || !mayBeatBest(point)) {
            return;
        }
        pointsLeft--;
        int obstacle = deepestInTheWay(point);
        if (obstacle == BlockerSearch.NONE) {
            keepAndRefine(point);
        } else if (planes.count == maxPlanes) {
            needsMorePlanes = true;
        } else {
            if (obstacles.radius(obstacle) > 0) {
                tryCurve(obstacle, point);
                tryDiagonals(obstacle);
            }
            for (int face = 0; face < 2 * mover.dimensions; face++) {
                Vectors.setAxis(normal, face / 2, face % 2 == 0 ? 1 : -1);
                trySide(obstacle);
            }
        }
    }

    /** Tries the side of a round obstacle that faces a point, unless that is one of the faces. */
    private void tryCurve(int obstacle, double[] point) {
        obstacles.excessDepth(obstacle, point, Mover.RESTING_DEPTH, normal);
        if (Math.abs(normal[0]) + Math.abs(normal[1]) + Math.abs(normal[2]) > 1) {
            trySide(obstacle);
        }
    }

    /** Tries the sides of a round obstacle that lie halfway between its faces. */
    private void tryDiagonals(int obstacle) {
        boolean is3D = mover.dimensions == 3;
        for (int code = 0; code < (is3D ? 27 : 9); code++) { // Each digit in base 3 gives one axis -1, 0 or 1.
            Vectors.set(normal, code % 3 - 1, code / 3 % 3 - 1, is3D ? code / 9 - 1 : 0);
            double length = Vectors.length(normal);
            if (length > 1) {
                Vectors.addScaled(ORIGIN, normal, 1 / length, normal);
                trySide(obstacle);
            }
        }
    }

    /** Searches on with one more plane: the one that touches an obstacle and has the current {@link #normal}. */
    private void trySide(int obstacle) {
        planeObstacles[planes.count] = obstacle;
        addPlane(planes, obstacle);
        search();
        planes.count--;
    }

    private void addPlane(Planes set, int obstacle) {
        set.add(normal, obstacles.extent(obstacle, normal) - Mover.PUSHED_DEPTH * mover.toleranceAlong(normal));
    }

    /**
     * The bound of the search. It is looser once a plane stands for a curve, since {@link #keepAndRefine} may then
     * shorten the push.
     */
    private boolean mayBeatBest(double[] point) {
        double scale = 1;
        for (int i = 0; i < planes.count; i++) {
            scale = obstacles.radius(planeObstacles[i]) > 0 ? LEAST_SCALE_AFTER_REFINING : scale;
        }
        return beatsBest(point, scale);
    }

    /** Whether a push, multiplied by a scale, ends in the region and is shorter than the best. */
    private boolean beatsBest(double[] point, double scale) {
        boolean beats = scale * scale * Vectors.dot(point, point) < bestSquared;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            beats &= scale * Math.abs(point[axis]) <= obstacles.regionHigh[axis];
        }
        return beats;
    }

    /** Of the obstacles that a push ends in, or passes through from outside, the one that it ends deepest in. */
    private int deepestInTheWay(double[] point) {
        blockers.setLine(ORIGIN, point, 1);
        int deepest = BlockerSearch.NONE;
        double most = Double.NEGATIVE_INFINITY;
        for (int obstacle = 0; obstacle < obstacles.count; obstacle += mover.step) {
            boolean startsIn = startsIn(obstacle);
            double excess = obstacles.excessDepth(obstacle, point, startsIn ? OUT_DEPTH : Mover.RESTING_DEPTH, normal);
            if (!obstacles.isOneWay(obstacle)
                    && (excess > most || (excess == most && obstacles.id(obstacle) < obstacles.id(deepest)))
                    && (excess > 0 || (!startsIn && blockers.goesInto(obstacle)))) {
                deepest = obstacle;
                most = excess;
            }
        }
        return deepest;
    }

    /**
     * Keeps a way out if it is the best so far. A plane overstates a round obstacle away from where it touches, so the
     * planes are then turned to face that way out, for as long as this gives a shorter one. An obstacle that the shorter
     * one runs into gets a plane too.
     */
    private void keepAndRefine(double[] point) {
        int count = planes.count;
        for (int round = 0; round < MAX_REFINEMENTS; round++, pointsLeft--) {
            double squared = Vectors.dot(point, point);
            if (beatsBest(point, 1)) {
                Vectors.copy(point, push);
                bestSquared = squared;
                bestCount = count;
                System.arraycopy(planeObstacles, 0, bestObstacles, 0, count);
            }
            turned.count = 0;
            for (int i = 0; i < count; i++) {
                obstacles.excessDepth(planeObstacles[i], point, Mover.RESTING_DEPTH, normal);
                addPlane(turned, planeObstacles[i]);
            }
            if (!turned.findNearest(ORIGIN, refined) || Vectors.dot(refined, refined) >= squared) {
                return;
            }
            int obstacle = deepestInTheWay(refined);
            if (obstacle == BlockerSearch.NONE) {
                Vectors.copy(refined, point);
            } else if (count < Planes.CAPACITY) {
                planeObstacles[count++] = obstacle;
            }
        }
    }
}
