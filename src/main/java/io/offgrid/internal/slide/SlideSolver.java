package io.offgrid.internal.slide;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Planes;
import io.offgrid.internal.geometry.Vectors;

/**
 * Moves a shape as far as entries let it. It pushes the mover out of what it starts in, and then goes from one hit to
 * the next. A slide lasts from time 0 to 1, so its motion is also its velocity.
 *
 * <p>At each hit, the new velocity is the one nearest to the <em>wanted</em> motion that goes into none of the surfaces
 * met at that spot. Such a velocity never has a part against the wanted motion, so the mover cannot swing to and fro in
 * a corner, as it does when each hit deflects the velocity that the last one left.
 */
public final class SlideSolver {
    /** One search of the grid serves a path of up to this many times the mover's width plus the entries' spacing. */
    private static final int MAX_GATHERED = 8;

    public final Route route = new Route();
    private final Surroundings surroundings = new Surroundings();
    private final SweptContact line = surroundings.line;
    public final Mover mover = line.mover;
    public final Walker walker = new Walker(surroundings, route);
    private final PushOut pushOut = new PushOut(surroundings, route);
    private boolean isSqueezed;

    /** The surfaces met at the current position. They pass through the origin, since they limit a velocity. */
    private final Planes surfaces = new Planes();

    private final double[] wanted = new double[3];
    private final double[] velocity = new double[3];
    private final double[] leg = new double[3];
    private final double[] normal = new double[3];
    private final double[] wall = new double[3];

    /** The normal of the ground that a walker is going up, or else its up direction. */
    private final double[] slope = new double[3];

    public boolean isSqueezed() {
        return isSqueezed;
    }

    /** Slides the {@link #mover}, whose shape must be set. If a filter throws, the result is empty. */
    public int run(Cast cast, double dx, double dy, double dz) {
        Checks.storable("dx", dx);
        Checks.storable("dy", dy);
        Checks.storable("dz", dz);
        Vectors.set(wanted, dx, dy, dz);
        cast.checkLength(wanted, "a slide");
        if (walker.isWalking) {
            walker.check(cast);
        }
        mover.prepare(cast.store.space, wanted);
        clear();
        surroundings.cast = cast;
        try {
            slide();
        } catch (RuntimeException | Error failure) {
            clear();
            throw failure;
        } finally {
            surroundings.cast = null;
        }
        return route.size();
    }

    private void clear() {
        route.rewind();
        route.size = 0;
        walker.groundId = -1;
        isSqueezed = false;
    }

    private void slide() {
        if (!gather()) {
            isSqueezed = true;
            return;
        }
        isSqueezed = !pushOut.run();
        if (walker.isWalking) {
            walk();
        } else {
            travel(false);
        }
        pushOut.keepJammedMoverOut();
    }

    private boolean gather() {
        Cast cast = surroundings.cast;
        double speed = Vectors.length(wanted);
        double step = walker.isWalking ? walker.stepHeight + 2 * mover.largestTolerance : 0;
        boolean isShort = speed + step
                <= MAX_GATHERED * (mover.width(0) + cast.store.typicalSpacing(cast.matches.filters.layerMask));
        if (!isShort) {
            return surroundings.gatherAtStart();
        }
        setRegion(0, speed, step);
        setRegion(1, speed, step);
        if (mover.dimensions == 3) {
            setRegion(2, speed, step);
        }
        return surroundings.gather();
    }

    /**
     * A box that only boxes deflect stays within the bounds of its straight path. Curves lead a ball aside, but never
     * out of the circle whose diameter is that path.
     */
    private void setRegion(int axis, double speed, double step) {
        double half = wanted[axis] / 2;
        double reach = (mover.radius > 0 ? Math.min(speed / 2, Math.abs(half) + mover.radius) : Math.abs(half))
                + step * Math.abs(walker.up[axis]);
        surroundings.low[axis] = half - reach;
        surroundings.high[axis] = half + reach;
    }

    /** On ground, the mover makes the level part of its motion, and falls only if that takes it off the ground. */
    private void walk() {
        double rise = Vectors.dot(wanted, walker.up);
        // A level motion that was rounded to float may rise a little.
        if (isSqueezed || rise > 4 * Mover.ROUNDING * Vectors.length(wanted) || !walker.settle()) {
            travel(false);
            walker.noteGround();
            return;
        }
        Vectors.addScaled(wanted, walker.up, -rise, wanted);
        if (Vectors.length(wanted) > 4 * Mover.ROUNDING * -rise) {
            travel(true);
            if (!walker.settle()) {
                Vectors.scale(walker.up, rise, wanted);
                travel(false);
                walker.noteGround();
            }
        }
    }

    /** Makes the wanted motion. On ground, that is level, and the velocity is too until a slope tilts it. */
    private void travel(boolean isOnGround) {
        Vectors.copy(wanted, velocity);
        Vectors.copy(walker.up, slope);
        surfaces.count = 0;
        double timeLeft = 1;
        for (int hits = 0; hits < Route.MAX_HITS && timeLeft > 0; hits++) {
            Vectors.scale(velocity, timeLeft, leg);
            if (isOnGround) {
                // Rounding must leave the leg above the slope, or it would hit that slope again and again.
                double climb = -Vectors.dot(slope, leg) / Vectors.dot(slope, walker.up) * (1 + Planes.ROUNDING);
                Vectors.addScaled(leg, walker.up, Math.max(0, climb), leg);
            }
            Vectors.scale(leg, surroundings.cast.shareWithinLimit(leg), leg);
            double share = surroundings.freeShare(route.position, leg);
            route.advance(leg, share);
            if (!line.hasHit()) {
                return;
            }
            timeLeft *= 1 - share;
            // A leg of a few tolerances only closes a gap left by rounding, so the earlier surfaces still apply.
            if (share > 0 && share * Vectors.length(leg) > 2 * mover.largestTolerance) {
                surfaces.count = 0;
                // A slope is a tangent, which leaves curved ground. Walls and steps are judged from the ground itself.
                if (isOnGround && isGoingUpSlope() && !walker.isWalkable(line.normal)) {
                    walker.settle();
                    Vectors.copy(walker.up, slope);
                    continue;
                }
            }
            int id = line.blocker.id;
            Vectors.copy(line.normal, normal);
            Vectors.copy(line.normal, wall);
            if (isOnGround && !walker.isWalkable(normal) && timeLeft > 0) {
                double climbed = stepUp(timeLeft);
                timeLeft *= 1 - climbed;
                if (climbed > 0) {
                    continue;
                }
            }
            route.addContact(id, normal);
            if (isOnGround && walker.isWalkable(normal)) {
                Vectors.copy(normal, slope);
            } else if (!deflect(isOnGround ? levelled(wall) : normal)) {
                return;
            }
        }
    }

    private boolean isGoingUpSlope() {
        return Vectors.dot(slope, velocity) < -Planes.ROUNDING * Vectors.length(velocity);
    }

    private double stepUp(double timeLeft) {
        Vectors.scale(velocity, timeLeft, leg);
        double climbed = walker.stepUp(leg, wall);
        if (climbed > 0) {
            surfaces.count = 0;
            Vectors.copy(wanted, velocity);
            Vectors.copy(walker.up, slope);
        }
        return climbed;
    }

    /**
     * Turns a normal level, in place, so that a walker is not deflected up a steep surface. Under a ceiling that closes
     * in on the slope, the result is the normal of an upright wall through the line where the two meet.
     */
    private double[] levelled(double[] surface) {
        double upward = Vectors.dot(surface, walker.up);
        double[] floor = upward < 0 && isGoingUpSlope() ? slope : walker.up;
        Vectors.addScaled(surface, floor, -upward / Vectors.dot(floor, walker.up), surface);
        Vectors.scale(surface, 1 / Vectors.length(surface), surface);
        return surface;
    }

    /** Adds a surface and finds the new velocity. Returns false if the mover can go nowhere. */
    private boolean deflect(double[] surface) {
        if (surfaces.count == Planes.CAPACITY) {
            return false;
        }
        surfaces.add(surface, 0);
        return findVelocity() || (surfaces.count > 1 && mover.radius > 0 && tryAlone(surface));
    }

    /**
     * A plane overstates a curve, so two may close a way that is open, as into a passage of a ball's own height. The
     * mover takes it if the last surface alone leaves it free to.
     */
    private boolean tryAlone(double[] surface) {
        surfaces.count = 0;
        surfaces.add(surface, 0);
        return findVelocity() && !surroundings.isBlocked(route.position, velocity, SweptContact.Purpose.SLIDE, null);
    }

    private boolean findVelocity() {
        boolean hasRoom = surfaces.findNearest(wanted, velocity);
        // What is left of a part that a surface took away is rounding, and would press on that surface again.
        double least = 4 * Planes.ROUNDING * (Math.abs(wanted[0]) + Math.abs(wanted[1]) + Math.abs(wanted[2]));
        for (int axis = 0; axis < 3; axis++) {
            velocity[axis] = Math.abs(velocity[axis]) > least ? velocity[axis] : 0;
        }
        return hasRoom && Vectors.dot(velocity, velocity) > 0;
    }
}
