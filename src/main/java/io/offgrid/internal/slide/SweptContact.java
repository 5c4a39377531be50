package io.offgrid.internal.slide;

import io.offgrid.internal.geometry.RoundedBox;
import io.offgrid.internal.geometry.Vectors;

/**
 * The one test under casts and slides: which obstacle first blocks a point on a straight line, where, and with what
 * normal.
 *
 * <p>An obstacle <i>blocks</i> if the point presses on one of its faces, or if the line, followed past its end, goes
 * deeper into it than {@link Mover#BLOCKING_DEPTH}. The normal is taken where the point would get that deep, so a
 * motion along that plane never does. Times run from 0 at the start of the line to 1 at its end.
 */
final class SweptContact {
    /** What a line is for. That decides where it stops, and what becomes of obstacles that it starts in. */
    enum Purpose {
        /** The line stops at first touch. A solid obstacle that it starts in is a hit at once. */
        CAST,
        /** Stops at {@link Mover#LANDING_DEPTH}. An obstacle that it starts in only keeps it from going deeper. */
        SLIDE,
        /** Stops where it gets too deep. It leaves out the obstacles that it starts in, and one-way ones. */
        PUSH
    }

    /** Lets a search count only some contacts. */
    interface Condition {
        boolean holds(Obstacle obstacle, double[] normal);
    }

    /** A motion that enters a curve at a smaller angle than this is a tangent, whose direction was rounded to float. */
    private static final double TANGENT = 0x1p-22;

    /** A gap of this share of the tolerance may be too small for a float to close. */
    private static final double FLOAT_STEP = 1.0 / 4;

    final Mover mover = new Mover();
    final double[] start = new double[3];
    final double[] motion = new double[3];

    // The first hit so far, by fraction and then id.
    // The fraction is its time as a float, and is infinite if there is no hit.
    final Obstacle blocker = new Obstacle();
    final double[] normal = new double[3];
    double time;
    float fraction;

    private Purpose purpose;
    private Condition condition;
    private final double[] inverseSpeeds = new double[3];

    // For the obstacle being tested: how far ahead the faces of its bounding box are,
    // and the times at which the point touches it, gets too deep in it and has passed it.
    private final double[] ahead = new double[3];
    private double touchTime;
    private double deepTime;
    private double passTime;

    /** The normal on the obstacle being tested. */
    private final double[] tested = new double[3];

    /**
     * The time from which the point is well within a face, along the other axes. If that is before the touch, it meets
     * that face, and otherwise an edge.
     */
    private double overFaceTime;

    /** The last axis along which the point gets too deep in the bounding box. */
    private int faceAxis;

    private boolean meetsCurve;
    private final double[] point = new double[3];
    private final RoundedBox rounded = new RoundedBox(motion);

    /** The condition may be null. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, so it is skipped where it can be.
    void setLine(double[] from, double[] by, Purpose purpose, Condition condition) {
        Vectors.copy(from, start);
        Vectors.copy(by, motion);
        if (this.purpose != purpose || this.condition != condition) {
            this.purpose = purpose;
            this.condition = condition;
        }
        Vectors.set(inverseSpeeds, 1 / Math.abs(by[0]), 1 / Math.abs(by[1]), 1 / Math.abs(by[2]));
        forgetHit();
    }

    void forgetHit() {
        fraction = Float.POSITIVE_INFINITY;
    }

    boolean hasHit() {
        return fraction <= 1;
    }

    /**
     * Returns the fraction at which an obstacle blocks, or {@link RoundedBox#MISS}, and keeps the hit if it is the
     * first.
     */
    double test(Obstacle obstacle, OneWayLayers oneWays) {
        boolean isOneWay = obstacle.oneWayLayers != 0;
        if (!crossesFaces(obstacle)) {
            return RoundedBox.MISS;
        }
        if (purpose == Purpose.CAST
                && !isOneWay
                && deepTime < 0
                && obstacle.excessDepth(mover.dimensions, start, 1, mover.givenTolerances, point) > 0) {
            Vectors.copy(point, tested);
            return keepIfFirst(obstacle, 0, 0);
        }
        if ((purpose == Purpose.PUSH && (isOneWay || startsDeeperThan(Mover.RESTING_DEPTH, obstacle)))
                || !goesIn(obstacle)
                || (isOneWay && (!oneWays.facesUp(obstacle, tested) || startsDeeperThan(Mover.ONE_WAY_DEPTH, obstacle)))
                || (condition != null && !condition.holds(obstacle, tested))) {
            return RoundedBox.MISS;
        }
        double stop = purpose == Purpose.PUSH ? deepTime : stopTime(obstacle);
        if (stop > 1) {
            return RoundedBox.MISS;
        }
        if (purpose == Purpose.SLIDE && touchTime > 0) {
            // A line that ends at the surface goes on by a little, so that the mover touches what it lands on.
            double latest = 1 + Mover.EDGE_DEPTH * Mover.along(tested, mover.tolerances) / Vectors.length(motion);
            stop = Math.min(timeAtStopDepth(obstacle, Mover.LANDING_DEPTH), latest);
        }
        float below = stop >= 1 ? 1 : (float) stop > stop ? Math.nextDown((float) stop) : (float) stop;
        // An edge counts as one float later, so that a floor that is met at the same time comes first.
        boolean meetsEdge = obstacle.hasEdges && (meetsCurve || overFaceTime >= touchTime);
        return keepIfFirst(obstacle, stop, meetsEdge && below < 1 ? Math.nextUp(below) : below);
    }

    private double keepIfFirst(Obstacle obstacle, double stop, float rank) {
        if (rank < fraction || (rank == fraction && obstacle.id < blocker.id)) {
            fraction = rank;
            time = stop;
            blocker.copyFrom(obstacle);
            Vectors.copy(tested, normal);
        }
        return rank;
    }

    private boolean startsDeeperThan(double share, Obstacle obstacle) {
        return obstacle.excessDepth(mover.dimensions, start, share, mover.tolerances, point) > 0;
    }

    /**
     * The slab test of the bounding box around an obstacle. It sets the times, and the normal unless the start is too
     * deep.
     */
    private boolean crossesFaces(Obstacle obstacle) {
        faceAxis = 0;
        touchTime = 0;
        overFaceTime = -1;
        deepTime = -1;
        passTime = Double.MAX_VALUE;
        if (!crossesSlab(0, obstacle)
                || !crossesSlab(1, obstacle)
                || (mover.dimensions == 3 && !crossesSlab(2, obstacle))) {
            return false;
        }
        Vectors.setAxis(tested, faceAxis, motion[faceAxis] > 0 ? -1 : 1);
        return (overFaceTime < touchTime && purpose != Purpose.PUSH ? touchTime : deepTime) < passTime;
    }

    /** Narrows the times to those between the two faces along an axis. Returns false if the point never gets there. */
    private boolean crossesSlab(int axis, Obstacle obstacle) {
        double low = obstacle.low[axis] - obstacle.radius - start[axis];
        double high = obstacle.high[axis] + obstacle.radius - start[axis];
        double near = motion[axis] > 0 ? low : -high;
        double far = motion[axis] > 0 ? high : -low;
        double allowed = Mover.BLOCKING_DEPTH * mover.tolerances[axis];
        if (far <= allowed || (motion[axis] == 0 && -near <= allowed)) {
            return false;
        }
        ahead[axis] = near;
        if (motion[axis] != 0) {
            double touch = near * inverseSpeeds[axis];
            double deep = (near + allowed) * inverseSpeeds[axis];
            double pass = (far - allowed) * inverseSpeeds[axis];
            touchTime = touch > touchTime ? touch : touchTime;
            passTime = pass < passTime ? pass : passTime;
            overFaceTime = deep > deepTime ? deepTime : deep > overFaceTime ? deep : overFaceTime;
            faceAxis = deep > deepTime ? axis : faceAxis;
            deepTime = deep > deepTime ? deep : deepTime;
        }
        return true;
    }

    /**
     * Whether the point, which enters the bounding box, goes into the obstacle itself. It completes the times and the
     * normal.
     */
    private boolean goesIn(Obstacle obstacle) {
        meetsCurve = obstacle.radius > 0 && !(deepTime >= 0 && overFaceTime < touchTime && touchesFlatPart(obstacle));
        if (meetsCurve) {
            return crossesCurve(obstacle);
        }
        if (deepTime < 0) { // The point is too deep already, and may go no deeper.
            findNormal(obstacle, 0);
        }
        return Vectors.dot(tested, motion) < 0;
    }

    /** The face of a box counts as a tolerance wider, so that a joint does not deflect a ball. */
    private boolean touchesFlatPart(Obstacle obstacle) {
        boolean isFlat = true;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            double gap = obstacle.gap(axis, start[axis] + motion[axis] * touchTime);
            isFlat &= tested[axis] != 0 || Math.abs(gap) <= (obstacle.hasEdges ? mover.tolerances[axis] : 0);
        }
        return isFlat;
    }

    private boolean crossesCurve(Obstacle obstacle) {
        Vectors.addScaled(obstacle.low, start, -1, rounded.low);
        Vectors.addScaled(obstacle.high, start, -1, rounded.high);
        touchTime = timeAtDepth(obstacle, 0);
        if (touchTime == RoundedBox.MISS) {
            return false;
        }
        // The tolerance depends on the normal, which turns as the point goes from a curve onto a face.
        findNormal(obstacle, touchTime);
        double tolerance = Mover.along(tested, mover.tolerances);
        findNormal(obstacle, Math.clamp(1, touchTime, Math.max(touchTime, passTime)));
        deepTime = timeAtDepth(
                obstacle, Mover.BLOCKING_DEPTH * Math.min(tolerance, Mover.along(tested, mover.tolerances)));
        if (deepTime == RoundedBox.MISS) {
            return false;
        }
        findNormal(obstacle, deepTime);
        double inward = -Vectors.dot(tested, motion);
        return inward > 0 && inward * inward > TANGENT * TANGENT * Vectors.dot(motion, motion);
    }

    private double timeAtDepth(Obstacle obstacle, double depth) {
        double reach = obstacle.radius - depth;
        return rounded.isPoint()
                ? RoundedBox.firstTouchOfBall(
                        -rounded.low[0], -rounded.low[1], -rounded.low[2], motion, 0, passTime, reach)
                : rounded.firstTouch(reach, passTime);
    }

    private void findNormal(Obstacle obstacle, double at) {
        Vectors.addScaled(start, motion, at, point);
        obstacle.excessDepth(mover.dimensions, point, Mover.BLOCKING_DEPTH, mover.tolerances, tested);
    }

    /**
     * When the point stops, or more than 1 if the line ends first. Casts and slides agree on which of the two it is.
     */
    private double stopTime(Obstacle obstacle) {
        // Told to close a gap too small for a float, a caller would lose the motion toward the surface but keep that
        // along it, frame after frame, and so creep into a wedge.
        boolean stopsAtOnce = meetsCurve
                ? touchTime == 0 || startsWithinFloatStep(obstacle)
                : overFaceTime < 0 && ahead[faceAxis] < FLOAT_STEP * mover.tolerances[faceAxis];
        return stopsAtOnce ? 0 : timeAtStopDepth(obstacle, 0);
    }

    /**
     * An axis counts by the square of its part in the normal, or coarse steps along a floor would count toward its
     * height.
     */
    private boolean startsWithinFloatStep(Obstacle obstacle) {
        double gap = -obstacle.excessDepth(mover.dimensions, start, 0, mover.tolerances, point);
        Vectors.set(point, point[0] * point[0], point[1] * point[1], point[2] * point[2]);
        return gap < FLOAT_STEP * Mover.along(point, mover.tolerances);
    }

    private double timeAtStopDepth(Obstacle obstacle, double share) {
        // A face stops nothing that is not yet over it, or one that is hidden in a floor could come before that floor.
        double stop = overFaceTime > 0 && overFaceTime < touchTime ? overFaceTime : 0;
        double depthOnCurve = 0;
        for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
            double shift = start[axis] + motion[axis] * (touchTime < 1 ? touchTime : 1);
            if (meetsCurve) {
                depthOnCurve += Math.abs(tested[axis]) * mover.stopDepth(axis, shift, share);
            } else if (motion[axis] != 0 && ahead[axis] > -mover.tolerances[axis]) {
                double depth = mover.stopDepth(axis, shift, tested[axis] != 0 ? share : share + Mover.EDGE_BEYOND_FACE);
                double reached = (ahead[axis] + depth) * inverseSpeeds[axis];
                stop = reached > stop ? reached : stop;
            }
        }
        stop = meetsCurve ? timeAtDepth(obstacle, depthOnCurve) : stop;
        return stop < deepTime ? stop : deepTime;
    }
}
