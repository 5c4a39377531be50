package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.slide.CastResults;

/**
 * The first entries that block a cast, such as {@link GridReader2D#castBox}, sorted by fraction and then id.
 *
 * <ul>
 *   <li>Leaving a contact, or sliding along it, is no hit. Pressing into it is a hit at fraction 0.
 *   <li>An overlap may count as a contact while it is less deep than the <i>tolerance</i>, which along each axis is
 *       2<sup>-21</sup> of the mover's largest coordinate, or far less in a {@link DoubleGrid}. A fraction falls short
 *       where rounding could otherwise leave the mover deeper than that. So a mover that advances by {@code dx *
 *       fraction} in float neither falls through a floor nor catches where two tiles abut.
 *   <li>Pressing across a gap of less than a quarter of the tolerance, which a float could not close, is a hit at
 *       fraction 0 too. A hit on the edge of a box comes slightly later, after that on a floor which leads to it.
 *   <li>If the mover starts deeper in an entry than the tolerance, that is a hit at fraction 0, even if it leaves or
 *       stands still. The normal is the shortest way out. A one-way entry is no such hit.
 *   <li>A mover thinner than four tolerances, such as a point, counts as a box up to that wide.
 *   <li>On a wrapped axis the motion runs on through the seam, for up to 8 periods.
 * </ul>
 *
 * <p>To move a character, use a {@link Slide} rather than a loop of casts.
 *
 * <p>It is a buffer of the caller's, on the heap, at 20 bytes per slot plus about 1.5 KB, and is tied to no reader. One
 * thread may use it at a time. Only the constructor allocates.
 */
public final class CastHits {
    private static final int MAX_CAPACITY = 1 << 24;

    final CastResults blockers;

    /**
     * Makes an empty buffer.
     *
     * @param capacity the most hits wanted, from 1 to 2<sup>24</sup>; 1 is enough to find what stops a mover
     */
    public CastHits(int capacity) {
        Checks.between("capacity", capacity, 1, MAX_CAPACITY);
        blockers = new CastResults(capacity);
    }

    /**
     * Returns how many hits the last cast wrote.
     *
     * @return at most the capacity
     */
    public int size() {
        return blockers.size();
    }

    /**
     * Returns an entry that blocks the motion.
     *
     * @param index below {@link #size}
     * @return its id
     */
    public int id(int index) {
        return blockers.id(index);
    }

    /**
     * Returns how much of the motion is free before a hit.
     *
     * @param index below {@link #size}
     * @return from 0 at the start to 1 at the end
     */
    public float fraction(int index) {
        return blockers.fraction(index);
    }

    /**
     * Returns the x of a hit's normal, which has length 1 and points from the entry toward the mover.
     *
     * @param index below {@link #size}
     * @return from -1 to 1
     */
    public float normalX(int index) {
        return blockers.normal(index, 0);
    }

    /**
     * Returns the y of a hit's normal.
     *
     * @param index below {@link #size}
     * @return from -1 to 1
     */
    public float normalY(int index) {
        return blockers.normal(index, 1);
    }

    /**
     * Returns the z of a hit's normal.
     *
     * @param index below {@link #size}
     * @return from -1 to 1; 0 in 2D
     */
    public float normalZ(int index) {
        return blockers.normal(index, 2);
    }
}
