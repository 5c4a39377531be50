package io.offgrid;

import io.offgrid.internal.slide.SlideSolver;

/**
 * How far a mover may go, and what it touched, as {@link GridReader2D#slideBox} and its kin find it. Add the motion to
 * your own position in {@code float}. However many frames that runs:
 *
 * <ul>
 *   <li>The mover never passes through an entry or a gap narrower than itself. Unless it is {@link #squeezed}, it never
 *       ends deeper in an entry than the tolerance of {@link CastHits}; on a curve, that of the axis with the largest.
 *   <li>It keeps its full speed along floors and walls, tiled or not, follows a crease, fits a shaft of its own width,
 *       and lies still in a corner.
 *   <li>One that starts inside entries is first pushed out, by the shortest way out of all of them together. So a solid
 *       lift pushes its rider up; carrying it sideways or down is the caller's job. A push is straight, crosses no other
 *       entry, and is at most the mover's own size along each axis.
 * </ul>
 *
 * <p>The work is bounded. A mover stops where it is after 32 hits or 128 searches of the grid; most slides take one
 * search. One that touches more than 1,024 entries at once does not move, and is squeezed. A mover thinner than
 * 2<sup>-18</sup> of its largest coordinate, such as a point, counts as up to that wide. The reader's filters apply, and
 * its predicate is asked about every entry near the path.
 *
 * <p>It is a buffer of the caller's, about 68 KB on the heap, and is tied to no reader. Keep one per thread, not one per
 * mover. Only the constructor allocates.
 *
 * @since 0.2.0
 */
public final class Slide {
    final SlideSolver solver = new SlideSolver();

    /** Makes a slide with no motion and no contacts. */
    public Slide() {}

    /**
     * Returns how far the mover may go along x, any push included.
     *
     * @return the amount to add to its x
     */
    public float dx() {
        return solver.motion(0);
    }

    /**
     * Returns how far the mover may go along y, any push included.
     *
     * @return the amount to add to its y
     */
    public float dy() {
        return solver.motion(1);
    }

    /**
     * Returns how far the mover may go along z, any push included.
     *
     * @return the amount to add to its z; 0 in 2D
     */
    public float dz() {
        return solver.motion(2);
    }

    /**
     * Tells whether the mover is inside entries with no way out within its own size. It then is not pushed, and makes
     * only the part of its motion that goes no deeper.
     *
     * @return true if it is caught, as under a crusher
     */
    public boolean squeezed() {
        return solver.isSqueezed();
    }

    /**
     * Returns how many entries stopped or pushed the mover. Each is listed once, and of tiles that share a flat surface
     * one may stand for all. A floor that is merely touched is not listed, so keep applying gravity while standing.
     *
     * @return at most 16; further entries block just the same, and are no overflow
     */
    public int size() {
        return solver.contacts.size();
    }

    /**
     * Returns an entry that stopped or pushed the mover.
     *
     * @param index below {@link #size}
     * @return its id
     */
    public int id(int index) {
        return solver.contacts.id(index);
    }

    /**
     * Returns the x of a contact's normal, which has length 1 and points from the entry toward the mover.
     *
     * @param index below {@link #size}
     * @return from -1 to 1
     */
    public float normalX(int index) {
        return solver.contacts.normal(index, 0);
    }

    /**
     * Returns the y of a contact's normal.
     *
     * @param index below {@link #size}
     * @return from -1 to 1
     */
    public float normalY(int index) {
        return solver.contacts.normal(index, 1);
    }

    /**
     * Returns the z of a contact's normal.
     *
     * @param index below {@link #size}
     * @return from -1 to 1; 0 in 2D
     */
    public float normalZ(int index) {
        return solver.contacts.normal(index, 2);
    }
}
