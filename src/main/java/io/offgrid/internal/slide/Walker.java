package io.offgrid.internal.slide;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Images;
import io.offgrid.internal.geometry.Vectors;

/**
 * The moves of a walking mover beyond sliding: finding the ground and climbing steps. <i>Ground</i> is a surface whose
 * normal is near enough to up. For a ball, the edge of such a surface is ground too if it is at most a step above the
 * lowest point, or a slow ball could never get onto a step.
 */
public final class Walker {
    /** How many entries, one on top of the other, a step may be made of. */
    private static final int MAX_STACKED = 8;

    /** No ground is steeper than this cosine, so that going up it takes a finite speed. */
    private static final double LEAST_COS = 0x1p-10;

    final double[] up = new double[3];
    double stepHeight;
    boolean isWalking;

    /** The entry that {@link #settle} last found underfoot, or -1. */
    int groundId = -1;

    private final Surroundings surroundings;
    private final SweptContact line;
    private final Route route;
    private final SweptContact.Condition isGround = this::isGround;
    private final SweptContact.Condition isLedge =
            (obstacle, normal) -> obstacle.oneWayLayers != 0 && isGround(obstacle, normal);
    private double minGroundCos;

    /** How far above the mover's lowest point it touches the ground. That is 0 unless it is a ball. */
    private double contactHeight;

    private final double[] point = new double[3];
    private final double[] vertical = new double[3];

    Walker(Surroundings surroundings, Route route) {
        this.surroundings = surroundings;
        this.route = route;
        line = surroundings.line;
    }

    public void set(float upX, float upY, float upZ, float stepHeight, float minGroundCos) {
        Checks.distance("stepHeight", stepHeight);
        Checks.storable("stepHeight", stepHeight);
        if (!(minGroundCos >= 0 && minGroundCos <= 1)) {
            throw Checks.invalid("minGroundCos", minGroundCos, "use the cosine of the steepest ground, from 0 to 1");
        }
        Vectors.setUp(up, upX, upY, upZ);
        this.stepHeight = stepHeight;
        this.minGroundCos = Math.max(minGroundCos - 2 * Mover.ROUNDING, LEAST_COS);
        isWalking = true;
    }

    public void clear() {
        isWalking = false;
    }

    public int groundId() {
        return groundId;
    }

    /** Throws unless the settings suit a reader's grid. */
    void check(Cast cast) {
        if (up[2] != 0 && !cast.store.space.is3D) {
            throw Checks.invalid("upZ, at length 1,", (float) up[2], "pass 0 to setWalking for a 2D grid");
        }
        Vectors.scale(up, 2 * stepHeight, vertical);
        if (cast.shareWithinLimit(vertical) < 1) {
            throw Checks.invalid(
                    "stepHeight",
                    (float) stepHeight,
                    "keep it within " + Images.MAX_PERIODS / 2 + " periods of a wrapped axis");
        }
    }

    /** Whether a surface is level enough to walk on. A flat floor is too. */
    boolean isWalkable(double[] normal) {
        return Vectors.dot(normal, up) >= minGroundCos;
    }

    private boolean isGround(Obstacle obstacle, double[] normal) {
        boolean hasGroundFace = false;
        for (int axis = 0; obstacle.hasEdges && axis < 3; axis++) {
            hasGroundFace |= Math.signum(normal[axis]) * up[axis] >= minGroundCos;
        }
        return isWalkable(normal)
                || (hasGroundFace && Vectors.dot(normal, up) > 0 && heightOf(normal) <= stepHeight + tolerance());
    }

    /** How far above the mover's lowest point a contact lies. */
    private double heightOf(double[] normal) {
        return line.mover.radius * (1 - Vectors.dot(normal, up));
    }

    private double tolerance() {
        return Mover.along(up, line.mover.tolerances);
    }

    /** Notes what the mover stands on, without moving it. */
    void noteGround() {
        // A long fall stops short by a share of itself, and a point has next to no tolerance to cover that.
        double gap = Mover.ROUNDING * Math.abs(Vectors.dot(route.position, up));
        groundId = findGround(route.position, gap) < 0 ? -1 : line.blocker.id;
    }

    /** Puts the mover on ground that is up to a step below it, or on a one-way entry up to a step above its feet. */
    boolean settle() {
        if (surroundings.cast.oneWays.layers != 0) {
            climbLedge();
        }
        double drop = findGround(route.position, stepHeight);
        groundId = drop < 0 ? -1 : line.blocker.id;
        if (drop >= 0) {
            contactHeight = heightOf(line.normal);
            route.advance(up, -drop);
            route.addContact(groundId, line.normal);
        }
        return drop >= 0;
    }

    /** Lifts the mover onto a one-way entry whose top is up to a step above its feet, as far as a ceiling allows. */
    private void climbLedge() {
        Vectors.addScaled(route.position, up, stepHeight, point);
        Vectors.scale(up, -stepHeight, vertical);
        if (surroundings.isBlocked(point, vertical, SweptContact.Purpose.SLIDE, isLedge)) {
            double rise = stepHeight * (1 - line.time);
            if (rise > tolerance() && rise + heightOf(line.normal) <= stepHeight + 2 * tolerance()) {
                Vectors.scale(up, rise, vertical);
                route.advance(vertical, surroundings.freeShare(route.position, vertical));
            }
        }
    }

    /**
     * Returns how far below a point the ground is, and leaves it as the hit of the line. It is negative if there is
     * none.
     */
    private double findGround(double[] from, double most) {
        double distance = most + 2 * tolerance();
        Vectors.scale(up, -distance, vertical);
        if (!surroundings.isBlocked(from, vertical, SweptContact.Purpose.SLIDE, null)) {
            return -1;
        }
        double drop = distance * line.time;
        if (!isGround(line.blocker, line.normal)) { // At the foot of a steep slope, the mover touches the ground too.
            Vectors.scale(up, -(drop + 2 * tolerance()), vertical);
            return surroundings.isBlocked(from, vertical, SweptContact.Purpose.SLIDE, isGround) ? drop : -1;
        }
        return drop;
    }

    /**
     * Tries to climb the wall that the line has just hit: up to its top, a short way across, and down onto ground.
     * Returns the share of a level motion that this made, or 0. If a part of the wall is too high to climb, its normal
     * is written to {@code wall}, so that the mover slides along that part.
     */
    double stepUp(double[] motion, double[] wall) {
        double most = stepHeight + contactHeight;
        double length = Vectors.length(motion);
        // Going no farther than half its width leaves the mover over the step, however narrow that is.
        // A point is as wide as its tolerances, which differ by axis, and has to get that of the wall over the step.
        double reach = Math.max(line.mover.leastWidth() / 2, Mover.along(wall, line.mover.tolerances));
        double share = Math.min(1, reach / length);
        double rise = 0;
        double across = 0;
        boolean metHighWall = false;
        Vectors.copy(route.position, point);
        for (int stacked = 0; across * length <= line.mover.largestTolerance && across < share; stacked++) {
            double top = rise + line.blocker.reachPast(point, up);
            if (top > most + tolerance() && !metHighWall) {
                metHighWall = true;
                Vectors.copy(line.normal, wall);
            }
            Vectors.scale(up, Math.min(top, most) - rise, vertical);
            double lifted =
                    stacked < MAX_STACKED ? (Math.min(top, most) - rise) * surroundings.freeShare(point, vertical) : 0;
            if (!(lifted > 0)) {
                return 0;
            }
            rise += lifted;
            Vectors.addScaled(route.position, up, rise, point);
            Vectors.scale(motion, share, vertical);
            across = share * surroundings.freeShare(point, vertical);
        }
        Vectors.addScaled(point, motion, across, point);
        double drop = findGround(point, rise);
        if (drop < 0 || rise - drop + heightOf(line.normal) > most + 2 * tolerance()) {
            return 0;
        }
        contactHeight = heightOf(line.normal);
        route.advance(up, rise);
        route.advance(motion, across);
        route.advance(up, -drop);
        return across;
    }
}
