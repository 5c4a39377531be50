/**
 * Casts, slides and walking. All rest on {@code SweptContact}, and {@link io.offgrid.internal.slide.SlideSolver} is the
 * place to start.
 *
 * <p>All of it works in double, in a space where the mover is a point that starts at the origin, and each entry near it
 * is an <i>obstacle</i>: the entry grown by the mover's shape (a Minkowski sum). Every obstacle is convex, so a plane
 * that touches it has all of it on one side.
 */
package io.offgrid.internal.slide;
