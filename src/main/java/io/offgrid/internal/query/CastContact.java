package io.offgrid.internal.query;

import static io.offgrid.internal.query.Path.MISS;

import io.offgrid.internal.base.Loops;
import io.offgrid.internal.geometry.RoundedBox;

/**
 * Decides whether a rounded box blocks a point that moves from the origin, and where and with what normal. Its
 * <i>faces</i> are those of the square box around it. Rules about faces hold for round shapes too, so that a ball rolls
 * over a joint between tiles just as a box slides over it.
 */
final class CastContact {
    /** A share of the radius that a motion may sink by and still be a tangent, whose direction was rounded to float. */
    private static final double TANGENT = 0x1p-24;

    /** The share of the tolerance that is at least one float step of the mover's coordinates. */
    private static final double FLOAT_STEP = 1.0 / 4;

    /** After a hit, its normal. */
    final double[] normal = new double[3];

    private final double[] motion;
    private final CastTolerance[] tolerances;
    private final int dimensions;

    /** The box, grown by {@link CastTolerance#skin} on the faces that the point moves toward. */
    private final RoundedBox padded;

    /** By axis, the fraction until which the point is no deeper behind such a face than the tolerance. */
    private final double[] shallowUntil = new double[3];

    /** By axis, the {@link CastTolerance#skin} on such a face. */
    private final double[] skins = new double[3];

    private final int step = Loops.step();

    /** The fraction at which the point has passed the box. */
    private double passed;

    CastContact(double[] motion, CastTolerance[] tolerances) {
        this.motion = motion;
        this.tolerances = tolerances;
        dimensions = tolerances.length;
        padded = new RoundedBox(motion);
    }

    /** Returns the fraction at which the box blocks the point, rounded to a float, or {@link Path#MISS}. */
    double on(RoundedBox box, double radius) {
        double touch = crossFaces(box, radius);
        if (touch == MISS) {
            return MISS;
        }
        boolean isBall = radius > 0 && box.isPoint();
        double reach = radius;
        if (radius > 0) { // The square box was only a bound on the rounded one.
            reach = pad(box, radius, isBall);
            touch = isBall
                    ? RoundedBox.firstTouchOfBall(-box.low[0], -box.low[1], -box.low[2], motion, 0, 1, reach)
                    : padded.firstTouch(reach, 1);
            if (touch == MISS) {
                return MISS;
            }
        }
        int faces = isBall ? 0 : faceAt(touch);
        if (faces == 0 && !goesDeeper(touch, radius > 0 ? reach : pad(box, 0, false))) {
            return MISS;
        }
        // A hit on the edge of a tile is never moved earlier, since the floor that leads to it must come first.
        if (touch > 0 && (isBall || (faces < 2 && faces == facesAhead(0))) && startsWithinFloatStep(box, radius)) {
            touch = 0;
        }
        float fraction = (float) touch;
        fraction = fraction > touch ? Math.nextDown(fraction) : fraction;
        // Corner to corner, either normal is right. The hit is put one float later, so that at a joint between tiles
        // the hit on the floor comes before that on the corner of the next tile.
        return faces > 1 && fraction < 1 ? Math.nextUp(fraction) : fraction;
    }

    /**
     * Whether the gap at the start is too small for the caller to close in float. Told to close it, the caller would
     * lose the motion toward the surface but keep the motion along it, frame after frame, and so creep into a wedge.
     */
    private boolean startsWithinFloatStep(RoundedBox box, double radius) {
        double reach = radius;
        double squared = 0;
        for (int axis = 0; axis < dimensions; axis += step) {
            double gap = box.gap(axis, 0);
            squared += gap * gap;
            reach += Math.abs(normal[axis]) * tolerances[axis].tolerance * FLOAT_STEP;
        }
        return squared < reach * reach;
    }

    /**
     * The slab test of the square box, which also sets the skins and the fractions. With a radius it returns a miss only
     * if the point slides along a face or leaves it, since the skin of a ball reaches beyond the faces.
     */
    private double crossFaces(RoundedBox box, double radius) {
        double entry = 0;
        passed = Double.MAX_VALUE;
        for (int axis = 0; axis < dimensions; axis += step) {
            double velocity = motion[axis];
            double tolerance = tolerances[axis].tolerance;
            double near = (velocity > 0 ? box.low[axis] : -box.high[axis]) - radius;
            double far = (velocity > 0 ? box.high[axis] : -box.low[axis]) + radius;
            if (velocity == 0 ? -near < tolerance || far < tolerance : far <= tolerance) {
                return MISS;
            }
            shallowUntil[axis] = -1;
            skins[axis] = 0;
            if (velocity != 0) {
                double speed = Math.abs(velocity);
                skins[axis] = tolerances[axis].skin(near);
                shallowUntil[axis] = (near + tolerance) / speed;
                entry = Math.max(entry, (near - skins[axis]) / speed);
                passed = Math.min(passed, far / speed);
            }
        }
        return radius > 0 || (entry <= 1 && entry <= passed) ? entry : MISS;
    }

    /**
     * Sets {@link #padded}, and returns the radius to test with. The skin, without which rounding
     * could leave the mover too deep, is added to the faces of a box but to the radius of a ball. On a ball's core it
     * would make flat sides, with the wrong normals.
     */
    private double pad(RoundedBox box, double radius, boolean isBall) {
        double skinSquared = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            double skin = skins[axis];
            padded.low[axis] = box.low[axis] - (!isBall && motion[axis] > 0 ? skin : 0);
            padded.high[axis] = box.high[axis] + (!isBall && motion[axis] < 0 ? skin : 0);
            skinSquared += isBall ? skin * skin : 0;
        }
        return radius + Math.sqrt(skinSquared);
    }

    /** Counts the faces that the point presses on at a fraction, and takes the normal of the last that it would cross. */
    private int faceAt(double fraction) {
        int last = 0;
        for (int axis = 0; axis < dimensions; axis += step) {
            last = shallowUntil[axis] > shallowUntil[last] ? axis : last;
        }
        setNormal(last, motion[last] > 0 ? -1 : 1);
        return facesAhead(fraction);
    }

    /** Counts the faces that the point moves toward and, at a fraction, is no deeper behind than the tolerance. */
    private int facesAhead(double fraction) {
        int faces = 0;
        for (int axis = 0; axis < dimensions; axis += step) {
            faces += shallowUntil[axis] >= fraction ? 1 : 0;
        }
        return faces;
    }

    private void setNormal(int along, int sign) {
        normal[2] = 0;
        normal[1] = 0;
        normal[0] = 0;
        normal[along] = sign;
    }

    /** Whether the motion leads deeper, on a round surface or from a deep start. The normal becomes the way out. */
    private boolean goesDeeper(double fraction, double radius) {
        double squared = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            normal[axis] = padded.gap(axis, fraction);
            squared += normal[axis] * normal[axis];
        }
        if (squared == 0) {
            return pressesOnNearestFace();
        }
        double distance = Math.sqrt(squared);
        double outward = 0;
        double tolerance = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            normal[axis] /= distance;
            outward += normal[axis] * motion[axis];
            tolerance += Math.abs(normal[axis]) * tolerances[axis].tolerance;
        }
        // The line is followed past its end, or a mover could creep in by steps shorter than the tolerance.
        double inner = Math.min(Math.max(radius - tolerance, radius / 2), distance * (1 - TANGENT));
        return outward < 0 && padded.firstTouch(inner, passed) != MISS;
    }

    /**
     * Whether a point inside the core moves away from the nearest face, and so deeper. Of faces that are equally near,
     * it takes one that the motion leaves by.
     */
    private boolean pressesOnNearestFace() {
        double least = Double.POSITIVE_INFINITY;
        double outward = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                double depth = sign < 0 ? -padded.low[axis] : padded.high[axis];
                if (depth < least || (depth == least && sign * motion[axis] > outward)) {
                    least = depth;
                    outward = sign * motion[axis];
                    setNormal(axis, sign);
                }
            }
        }
        return outward < 0;
    }
}
