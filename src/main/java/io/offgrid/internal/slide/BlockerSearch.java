package io.offgrid.internal.slide;

import io.offgrid.internal.geometry.Planes;
import io.offgrid.internal.geometry.RoundedBox;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.scan.Filters;

/**
 * Finds the obstacle that first blocks a point on a straight line. An obstacle <i>blocks</i> if the line, followed past
 * its end, goes deeper into it than {@link Mover#BLOCKING_DEPTH}. The point stops where it first touches, but the
 * normal is taken where it would get that deep. A motion along that plane therefore never gets too deep.
 */
final class BlockerSearch {
    static final int NONE = -1;

    // After a hit, when the point stops, and the normal.
    double stopTime;
    final double[] normal = new double[3];

    private final Mover mover;
    private final Obstacles obstacles;

    // The line.
    private final double[] start = new double[3];
    private final double[] velocity = new double[3];
    private final double[] inverseVelocity = new double[3];
    private double speed;
    private double endTime;

    // For the obstacle being tested, when the point touches it, gets too deep and has passed it.
    private double touchTime;
    private double deepTime;
    private double passTime;
    private final double[] testedNormal = new double[3];

    /** Whether the point meets that obstacle on one flat face, and not at an edge or on a curve. */
    private boolean meetsFace;

    private final double[] point = new double[3];
    private final RoundedBox rounded = new RoundedBox(velocity);

    BlockerSearch(Mover mover, Obstacles obstacles) {
        this.mover = mover;
        this.obstacles = obstacles;
    }

    void setLine(double[] from, double[] direction, double time) {
        endTime = time;
        Vectors.copy(from, start);
        Vectors.copy(direction, velocity);
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            inverseVelocity[axis] = 1 / Math.abs(velocity[axis]);
        }
        speed = Math.abs(velocity[0]) + Math.abs(velocity[1]) + Math.abs(velocity[2]);
        Vectors.set(testedNormal, 0, 0, 0);
        rounded.low[2] = 0;
        rounded.high[2] = 0;
    }

    /** Returns the obstacle that first blocks before the end of the line, or {@link #NONE}. */
    int first(Filters filters) {
        int first = NONE;
        double firstRank = Double.POSITIVE_INFINITY;
        for (int obstacle = 0; obstacle < obstacles.count; obstacle += mover.step) {
            if (!blocks(obstacle) || (obstacles.isOneWay(obstacle) && !filters.comesDown(velocity, testedNormal))) {
                continue;
            }
            // An edge counts only from when the point would be too deep. At a joint between tiles the floor thus comes
            // first, and the motion along the floor then misses the edge of the next tile.
            double rank = meetsFace ? touchTime : Math.nextUp(deepTime);
            if (rank < firstRank || (rank == firstRank && obstacles.id(obstacle) < obstacles.id(first))) {
                double stop = timeShortOfTouch();
                if (stop <= endTime) {
                    first = obstacle;
                    firstRank = rank;
                    stopTime = stop;
                    Vectors.copy(testedNormal, normal);
                }
            }
        }
        return first;
    }

    /** Whether the point gets too deep in an obstacle before the end of the line. */
    boolean goesInto(int obstacle) {
        return blocks(obstacle) && deepTime < endTime;
    }

    private boolean blocks(int obstacle) {
        if (!crossesFaces(obstacle)) {
            return false;
        }
        if (obstacles.radius(obstacle) > 0
                && !(meetsFace && isOverCore(obstacle, touchTime) && isOverCore(obstacle, deepTime))) {
            meetsFace = false;
            if (!crossesCurve(obstacle)) {
                return false;
            }
        }
        return Vectors.dot(testedNormal, velocity) < -4 * Planes.ROUNDING * speed;
    }

    /** The slab test of the square box around an obstacle. It sets the times and the normal. */
    private boolean crossesFaces(int obstacle) {
        double radius = obstacles.radius(obstacle);
        double secondDeepTime = -1;
        int lastAxis = NONE;
        touchTime = 0;
        deepTime = -1;
        passTime = Double.MAX_VALUE;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            double low = obstacles.low(obstacle, axis) - radius - start[axis];
            double high = obstacles.high(obstacle, axis) + radius - start[axis];
            double near = velocity[axis] > 0 ? low : -high;
            double far = velocity[axis] > 0 ? high : -low;
            double allowed = Mover.BLOCKING_DEPTH * mover.tolerances[axis];
            if (far <= allowed || (velocity[axis] == 0 && -near <= allowed)) {
                return false;
            }
            if (velocity[axis] != 0) {
                double touch = near * inverseVelocity[axis];
                double deep = (near + allowed) * inverseVelocity[axis];
                double pass = (far - allowed) * inverseVelocity[axis];
                touchTime = touch > touchTime ? touch : touchTime;
                passTime = pass < passTime ? pass : passTime;
                secondDeepTime = deep > deepTime ? deepTime : deep > secondDeepTime ? deep : secondDeepTime;
                lastAxis = deep > deepTime ? axis : lastAxis;
                deepTime = deep > deepTime ? deep : deepTime;
            }
        }
        meetsFace = deepTime >= 0 && secondDeepTime < touchTime;
        if (deepTime >= 0) {
            Vectors.setAxis(testedNormal, lastAxis, velocity[lastAxis] > 0 ? -1 : 1);
        } else { // The point is too deep already, and may go no deeper.
            deepTime = 0;
            obstacles.excessDepth(obstacle, start, Mover.BLOCKING_DEPTH, testedNormal);
        }
        return deepTime < passTime;
    }

    /** Whether the point is in front of the flat part of the face that it meets, at some time. */
    private boolean isOverCore(int obstacle, double time) {
        boolean isOver = true;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            double position = start[axis] + velocity[axis] * time;
            isOver &= testedNormal[axis] != 0
                    || (position >= obstacles.low(obstacle, axis) && position <= obstacles.high(obstacle, axis));
        }
        return isOver;
    }

    /** The exact test of a round obstacle. It replaces the times and the normal of the square box. */
    private boolean crossesCurve(int obstacle) {
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            rounded.low[axis] = obstacles.low(obstacle, axis) - start[axis];
            rounded.high[axis] = obstacles.high(obstacle, axis) - start[axis];
        }
        double radius = obstacles.radius(obstacle);
        touchTime = rounded.firstTouch(radius, passTime);
        if (touchTime == RoundedBox.MISS) {
            return false;
        }
        // The tolerance depends on the normal, which turns as the point goes from a curve onto a face.
        findNormal(obstacle, touchTime);
        double tolerance = mover.toleranceAlong(testedNormal);
        findNormal(obstacle, Math.clamp(endTime, touchTime, passTime));
        tolerance = Math.min(tolerance, mover.toleranceAlong(testedNormal));
        deepTime = rounded.firstTouch(radius - Mover.BLOCKING_DEPTH * tolerance, passTime);
        if (deepTime == RoundedBox.MISS) {
            return false;
        }
        findNormal(obstacle, deepTime);
        return true;
    }

    private void findNormal(int obstacle, double time) {
        Vectors.addScaled(start, velocity, time, point);
        obstacles.excessDepth(obstacle, point, Mover.BLOCKING_DEPTH, testedNormal);
    }

    /** When the point is one {@linkplain Mover#skin skin} short of the obstacle being tested. */
    private double timeShortOfTouch() {
        double skin = 0;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            if (testedNormal[axis] != 0) {
                skin += Math.abs(testedNormal[axis]) * mover.skin(axis, start[axis] + velocity[axis] * touchTime);
            }
        }
        return skin == 0 ? touchTime : Math.max(0, touchTime + skin / Vectors.dot(testedNormal, velocity));
    }
}
