package io.offgrid.internal.slide;

/**
 * Finds the shortest way out of all the obstacles that the point starts in, which leads through no other.
 *
 * <p>It is a branch and bound search. Given some planes to stay in front of, it finds the nearest such point. If an
 * obstacle is still in the way, it tries each side of that obstacle as one more plane. Pushing out of one obstacle after
 * another would instead take a mover that has sunk into a floor sideways, at every joint between tiles.
 */
final class PushOut {
    /** The search settles for its best answer after this many points. */
    private static final int MAX_POINTS = 1024;

    /** As a depth, this takes in every obstacle that the point touches. */
    private static final double ONE_TOLERANCE_OUTSIDE = -1;

    private static final int MAX_REFINEMENTS = 8;
    private static final double[] ORIGIN = new double[3];

    /** The shortest way out that was found. */
    final double[] push = new double[3];

    private final Mover mover;
    private final Obstacles obstacles;
    private final BlockerSearch blockers;
    private final SlideContacts contacts;

    // The planes being tried, and the obstacle of each.
    private final Planes planes = new Planes();
    private final int[] owners = new int[Planes.CAPACITY];

    /** The nearest point in front of none, one, two and more of those planes. */
    private final double[][] points = new double[Planes.CAPACITY + 1][3];

    // The obstacles whose planes gave the push, and its squared length.
    private final int[] bestOwners = new int[Planes.CAPACITY];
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

    /** Whether the point starts too deep in any obstacle. */
    boolean isNeeded() {
        normal[2] = 0;
        for (int obstacle = 0; obstacle < obstacles.count; obstacle += mover.step) {
            if (startsIn(obstacle)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Looks for a way out within the region of the last search, and lists the entries that push. If it finds none, it
     * returns false and lists those that the mover is in.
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
        refine();
        for (int i = 0; i < bestCount; i++) {
            if (obstacles.excessDepth(bestOwners[i], push, ONE_TOLERANCE_OUTSIDE, normal) > 0) {
                contacts.add(obstacles.id(bestOwners[i]), normal);
            }
        }
        return true;
    }

    private boolean startsIn(int obstacle) {
        return !obstacles.isOneWay(obstacle)
                && obstacles.excessDepth(obstacle, ORIGIN, Mover.RESTING_DEPTH, normal) > 0;
    }

    private void search() {
        double[] point = points[planes.count];
        if (pointsLeft-- <= 0 || !findShorter(point)) {
            return;
        }
        int obstacle = deepestInTheWay(point);
        if (obstacle == BlockerSearch.NONE) {
            accept(point);
        } else if (planes.count == maxPlanes) {
            needsMorePlanes = true;
        } else {
            if (obstacles.radius(obstacle) > 0) {
                tryCurve(obstacle, point);
                if (planes.count > 0) {
                    tryCurve(obstacle, ORIGIN);
                }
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

    /** Searches on with one more plane: the one that touches an obstacle and has the current {@link #normal}. */
    private void trySide(int obstacle) {
        addPlane(obstacle);
        search();
        planes.count--;
    }

    private void addPlane(int obstacle) {
        owners[planes.count] = obstacle;
        planes.add(normal, obstacles.extent(obstacle, normal) - Mover.PUSHED_DEPTH * mover.toleranceAlong(normal));
    }

    /** Finds the nearest point in front of the planes, and returns whether it is in the region and beats the best. */
    private boolean findShorter(double[] point) {
        boolean isShorter = planes.findNearest(ORIGIN, point) && Vectors.dot(point, point) < bestSquared;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            isShorter &= Math.abs(point[axis]) <= obstacles.regionHigh[axis];
        }
        return isShorter;
    }

    /** Of the obstacles that a push ends in, or passes through from outside, the one that it ends deepest in. */
    private int deepestInTheWay(double[] point) {
        blockers.setLine(ORIGIN, point, 1);
        int deepest = BlockerSearch.NONE;
        double most = Double.NEGATIVE_INFINITY;
        for (int obstacle = 0; obstacle < obstacles.count; obstacle += mover.step) {
            double excess = obstacles.excessDepth(obstacle, point, Mover.RESTING_DEPTH, normal);
            if (!obstacles.isOneWay(obstacle)
                    && (excess > most || (excess == most && obstacles.id(obstacle) < obstacles.id(deepest)))
                    && (excess > 0 || (!startsIn(obstacle) && blockers.goesInto(obstacle)))) {
                deepest = obstacle;
                most = excess;
            }
        }
        return deepest;
    }

    private void accept(double[] point) {
        Vectors.copy(point, push);
        bestSquared = Vectors.dot(point, point);
        bestCount = planes.count;
        System.arraycopy(owners, 0, bestOwners, 0, bestCount);
    }

    /** A plane overstates a round obstacle away from where it touches, so each is turned to face the push found. */
    private void refine() {
        double[] point = points[0];
        for (int round = 0; round < MAX_REFINEMENTS; round++) {
            planes.count = 0;
            for (int i = 0; i < bestCount; i++) {
                obstacles.excessDepth(bestOwners[i], push, Mover.RESTING_DEPTH, normal);
                addPlane(bestOwners[i]);
            }
            if (!findShorter(point) || deepestInTheWay(point) != BlockerSearch.NONE) {
                return;
            }
            accept(point);
        }
    }
}
