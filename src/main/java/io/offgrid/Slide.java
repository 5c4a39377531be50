package io.offgrid;

import io.offgrid.internal.slide.SlideSolver;

/**
 * How far a mover may go, and what it touched, as {@link GridReader2D#slideBox} and its kin find it. Add the motion to
 * your own position, in the grid's precision. However many frames that runs:
 *
 * <ul>
 *   <li>The mover never passes through an entry or a gap narrower than itself. Unless it is {@link #squeezed}, it never
 *       ends deeper in an entry than the tolerance of {@link CastHits}; on a curve, that of the axis with the largest.
 *   <li>It keeps its full speed along floors and walls, tiled or not, follows a crease, fits a shaft of its own width,
 *       and lies still in a corner.
 *   <li>One that starts inside entries is first pushed out, leaving each by its nearest side. So a solid lift pushes
 *       its rider up; carrying it sideways is the caller's job. A push is straight, goes through no entry, and is at
 *       most four times the deepest overlap.
 *   <li>One that starts free is turned exactly when the same cast hits, unless it is {@linkplain #setWalking walking}.
 *       The result does not depend on how the entries are stored.
 * </ul>
 *
 * <p>The work is bounded. A mover stops where it is after 32 hits. One that touches more than 1,024 entries at once
 * does not move, and is squeezed. On a wrapped axis, a motion of more than 8 periods is refused. The reader's filters
 * apply, and its predicate may be asked about every entry near the path.
 *
 * <p>It is a buffer of the caller's, about 134 KB on the heap, and is tied to no reader. Keep one per thread, not one
 * per mover. Only the constructor allocates.
 *
 * @since 0.2.0
 */
public final class Slide {
    final SlideSolver solver = new SlideSolver();

    /** Makes a slide with no motion and no contacts. */
    public Slide() {}

    /**
     * Makes the movers of later slides walk, until {@link #clearWalking}. <i>Ground</i> is a surface whose normal makes
     * an angle with up that has a cosine of at least {@code minGroundCos}. For a ball, the edge of such a surface is
     * ground too, if it is at most a step above the ball's lowest point. A mover that is not moving up, and has ground
     * at most {@code stepHeight} below it, is put on that ground, and then:
     *
     * <ul>
     *   <li>It makes only the level part of its motion, so gravity does not move it along a slope.
     *   <li>It goes up ground at its full level speed, and climbs a step of up to {@code stepHeight} onto ground, also
     *       under a low ceiling. It does not climb what is steeper.
     *   <li>It stays on ground that falls away by up to {@code stepHeight}.
     * </ul>
     *
     * <p>Any other mover just slides. A one-way entry whose top is up to {@code stepHeight} above the feet of a mover
     * that is not moving up is a step, in the air too. So to drop through one, leave its layer out of the mask until
     * the mover is more than a step below its top. Only these settings are kept from one slide to the next, so one
     * {@code Slide} serves many movers.
     *
     * @param upX the up direction along x, which may have any length but zero
     * @param upY the up direction along y
     * @param upZ the up direction along z; 0 for a 2D grid
     * @param stepHeight the highest step up or down; zero or more, and at most 4 periods of a wrapped axis
     * @param minGroundCos the cosine of the steepest ground, from 0 to 1; 0.7 allows about 45 degrees
     * @throws IllegalArgumentException if the direction is zero or not finite, or another value is NaN or out of range
     * @since 0.3.0
     */
    public void setWalking(float upX, float upY, float upZ, float stepHeight, float minGroundCos) {
        solver.walker.set(upX, upY, upZ, stepHeight, minGroundCos);
    }

    /**
     * Makes the movers of later slides just slide, as they do at first.
     *
     * @since 0.3.0
     */
    public void clearWalking() {
        solver.walker.clear();
    }

    /**
     * Returns what a {@linkplain #setWalking walking} mover stands on at the end of the slide.
     *
     * @return its id; -1 in the air, or if the mover is not walking
     * @since 0.3.0
     */
    public int groundId() {
        return solver.walker.groundId();
    }

    /**
     * Returns how far the mover may go along x, any push included.
     *
     * @return the amount to add to its x
     */
    public float dx() {
        return solver.route.motion(0);
    }

    /**
     * Returns how far the mover may go along y, any push included.
     *
     * @return the amount to add to its y
     */
    public float dy() {
        return solver.route.motion(1);
    }

    /**
     * Returns how far the mover may go along z, any push included.
     *
     * @return the amount to add to its z; 0 in 2D
     */
    public float dz() {
        return solver.route.motion(2);
    }

    /**
     * Returns how many straight parts the mover's path has. In order, these <i>legs</i> add up to its motion, apart
     * from rounding. A push and the moves up and down a step are legs too. Cast along each to find the triggers that
     * the mover passed.
     *
     * @return 0 if it does not move
     * @since 0.3.0
     */
    public int legs() {
        return solver.route.legCount();
    }

    /**
     * Returns how far a leg goes along x.
     *
     * @param leg below {@link #legs}
     * @return its part of {@link #dx}
     * @since 0.3.0
     */
    public float legDx(int leg) {
        return solver.route.leg(leg, 0);
    }

    /**
     * Returns how far a leg goes along y.
     *
     * @param leg below {@link #legs}
     * @return its part of {@link #dy}
     * @since 0.3.0
     */
    public float legDy(int leg) {
        return solver.route.leg(leg, 1);
    }

    /**
     * Returns how far a leg goes along z.
     *
     * @param leg below {@link #legs}
     * @return its part of {@link #dz}
     * @since 0.3.0
     */
    public float legDz(int leg) {
        return solver.route.leg(leg, 2);
    }

    /**
     * Tells whether the mover is inside entries with no room for a push. It then is not pushed, and makes
     * only the part of its motion that goes no deeper.
     *
     * @return true if it is caught, as under a crusher
     */
    public boolean squeezed() {
        return solver.isSqueezed();
    }

    /**
     * Returns the number of <i>contacts</i>: the entries that stopped or pushed the mover. Each is listed once, and of
     * tiles that share a flat surface one may stand for all. A floor that is merely touched is not listed, unless the
     * mover is {@linkplain #setWalking walking}.
     *
     * @return at most 16; further entries block just the same, and are no overflow
     */
    public int size() {
        return solver.route.size();
    }

    /**
     * Returns an entry that stopped or pushed the mover.
     *
     * @param index below {@link #size}
     * @return its id
     */
    public int id(int index) {
        return solver.route.id(index);
    }

    /**
     * Returns the x of a contact's normal, which has length 1 and points from the entry toward the mover.
     *
     * @param index below {@link #size}
     * @return from -1 to 1
     */
    public float normalX(int index) {
        return solver.route.normal(index, 0);
    }

    /**
     * Returns the y of a contact's normal.
     *
     * @param index below {@link #size}
     * @return from -1 to 1
     */
    public float normalY(int index) {
        return solver.route.normal(index, 1);
    }

    /**
     * Returns the z of a contact's normal.
     *
     * @param index below {@link #size}
     * @return from -1 to 1; 0 in 2D
     */
    public float normalZ(int index) {
        return solver.route.normal(index, 2);
    }
}
