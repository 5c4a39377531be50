package io.offgrid.internal.slide;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Planes;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.Store;

/**
 * Moves a shape as far as entries let it, and holds the result. It pushes the mover out of what it starts in, and then
 * goes from one hit to the next. A slide lasts from time 0 to 1, so its motion is also its velocity.
 *
 * <p>At each hit, the new velocity is the one nearest to the <em>wanted</em> motion that goes into none of the surfaces
 * met at that spot. Such a velocity never has a part against the wanted motion, so the mover cannot swing to and fro in
 * a corner, as it does when each hit deflects the velocity that the last one left.
 */
public final class SlideSolver {
    // After this many hits or searches of the grid, the mover stops where it is.
    private static final int MAX_HITS = 32;
    private static final int MAX_SEARCHES = 128;

    /** The first search goes at most this many times the mover's width plus the entries' spacing ahead. */
    private static final int FIRST_REACH = 8;

    /** A search that finds too many entries, or few, changes the reach of the next by this factor. */
    private static final int REACH_FACTOR = 4;

    public final SlideContacts contacts = new SlideContacts();

    private final Mover mover = new Mover();
    private final Obstacles obstacles = new Obstacles(mover);
    private final BlockerSearch blockers = new BlockerSearch(mover, obstacles);
    private final PushOut pushOut = new PushOut(mover, obstacles, blockers, contacts);

    /** The surfaces met at the current position. They pass through the origin, since they limit a velocity. */
    private final Planes surfaces = new Planes();

    private final double[] wanted = new double[3];
    private final double[] velocity = new double[3];
    private final double[] position = new double[3];
    private boolean isSqueezed;

    /** How far ahead the next search of the grid may look. */
    private double reach;

    private int searchesLeft;

    public float motion(int axis) {
        return (float) position[axis];
    }

    public boolean isSqueezed() {
        return isSqueezed;
    }

    public void setBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        mover.setSide(0, minX, maxX);
        mover.setSide(1, minY, maxY);
        mover.setSide(2, minZ, maxZ);
    }

    /** Slides the box that was set, grown by a radius. If a filter throws, the result is empty. */
    public int run(Store store, MatchCursor matches, float radius, float dx, float dy, float dz) {
        Checks.storable("dx", dx);
        Checks.storable("dy", dy);
        Checks.storable("dz", dz);
        Vectors.set(wanted, dx, dy, dz);
        mover.prepare(store.space, radius, wanted);
        clear();
        boolean isDone = false;
        try {
            slide(store, matches);
            isDone = true;
        } finally {
            if (!isDone) {
                clear();
            }
        }
        return contacts.size();
    }

    private void clear() {
        Vectors.set(position, 0, 0, 0);
        contacts.clear();
        isSqueezed = false;
    }

    private void slide(Store store, MatchCursor matches) {
        Vectors.copy(wanted, velocity);
        surfaces.count = 0;
        searchesLeft = MAX_SEARCHES;
        reach = FIRST_REACH * (mover.width(0) + store.typicalSpacing(matches.filters.layerMask));
        double timeLeft = 1;
        double time = searchAhead(store, matches, timeLeft);
        isSqueezed = time == 0;
        if (!isSqueezed && pushOut.isNeeded()) {
            isSqueezed = !pushOut(store, matches);
            time = searchAhead(store, matches, timeLeft);
        }
        for (int hits = 0; time > 0; ) {
            blockers.setLine(position, velocity, time);
            int blocker = blockers.first(matches.filters);
            time = blocker == BlockerSearch.NONE ? time : blockers.stopTime;
            advance(time);
            timeLeft -= time;
            if (blocker != BlockerSearch.NONE) {
                contacts.add(obstacles.id(blocker), blockers.normal);
                if (++hits == MAX_HITS || !deflect(blockers.normal)) {
                    return;
                }
            }
            if (timeLeft == 0) {
                return;
            }
            time = obstacles.covers(position, velocity, timeLeft) ? timeLeft : searchAhead(store, matches, timeLeft);
        }
    }

    private void advance(double time) {
        Vectors.addScaled(position, velocity, time, position);
        // A step of a few tolerances only closes a gap that rounding left, and the mover still touches what it did.
        if (time > 0 && time * Vectors.length(velocity) > 2 * mover.largestTolerance) {
            surfaces.count = 0;
        }
    }

    /** Adds a surface and finds the new velocity. Returns false if the mover can go nowhere. */
    private boolean deflect(double[] normal) {
        if (surfaces.count == Planes.CAPACITY) {
            return false;
        }
        surfaces.add(normal, 0);
        return surfaces.findNearest(wanted, velocity)
                && Vectors.dot(velocity, velocity) > Planes.ROUNDING * Planes.ROUNDING * Vectors.dot(wanted, wanted);
    }

    /** Finds the obstacles for as much of the time left as it can, and returns that time. It is 0 if there are too many. */
    private double searchAhead(Store store, MatchCursor matches, double timeLeft) {
        double speed = Vectors.length(velocity);
        while (searchesLeft-- > 0) {
            double time = speed * timeLeft <= reach ? timeLeft : reach / speed;
            for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
                // A box that boxes deflect stays within the bounds of its straight path. Curves lead a ball aside, but
                // never out of the circle whose diameter is that path.
                double half = velocity[axis] * time / 2;
                double aside = mover.radius > 0 ? Math.min(speed * time / 2 - Math.abs(half), mover.radius) : 0;
                obstacles.regionLow[axis] = position[axis] + half - Math.abs(half) - aside;
                obstacles.regionHigh[axis] = position[axis] + half + Math.abs(half) + aside;
            }
            if (obstacles.search(store, matches)) {
                reach *= obstacles.count < Obstacles.CAPACITY / (REACH_FACTOR * REACH_FACTOR) ? REACH_FACTOR : 1;
                return time;
            }
            reach = speed * time / REACH_FACTOR;
            if (reach < mover.largestTolerance) {
                break;
            }
        }
        return 0;
    }

    /** Pushes the mover out by up to its own size, or by less if there are too many entries within that. */
    private boolean pushOut(Store store, MatchCursor matches) {
        for (double share = 1; searchesLeft-- > 0; share /= REACH_FACTOR) {
            for (int axis = 0; axis < mover.dimensions; axis += mover.step) {
                obstacles.regionHigh[axis] = share * mover.width(axis);
                obstacles.regionLow[axis] = -obstacles.regionHigh[axis];
            }
            if (obstacles.search(store, matches)) {
                boolean isOut = pushOut.run();
                Vectors.addScaled(position, pushOut.push, isOut ? 1 : 0, position);
                return isOut;
            }
        }
        return false;
    }
}
