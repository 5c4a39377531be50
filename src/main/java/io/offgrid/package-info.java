/**
 * Exact spatial queries over entities keyed by {@code int} id, with no garbage.
 *
 * <p>Write to a {@link io.offgrid.SpatialGrid2D} or {@link io.offgrid.SpatialGrid3D}, or to their twins
 * {@link io.offgrid.DoubleGrid2D} and {@link io.offgrid.DoubleGrid3D}, and query it through a
 * {@link io.offgrid.GridReader}. For work over every entity, use a {@link io.offgrid.NeighborSweep} or a
 * {@link io.offgrid.PairCursor}. An {@link io.offgrid.InterestSet} or a {@link io.offgrid.ContactSet} turns answers
 * into events.
 *
 * <p>Scalar kernels serve until {@link io.offgrid.Kernels#warmUp()} has seen the vector ones allocate nothing. Where a
 * class says that it does not allocate, that leaves out exceptions, and the JVM's one-time work to link and compile a
 * call.
 *
 * <p>No argument may be null, nor any array inside one, except those of {@link io.offgrid.GridReader#setFilter} and
 * {@link io.offgrid.GridReader#setRayTest}, where null means none. No method returns null.
 *
 * <p>Errors are the same throughout, and a refused write changes nothing:
 *
 * <ul>
 *   <li>{@link java.lang.IndexOutOfBoundsException}: an id outside {@code [0, capacity)}, or an index outside a
 *       list of results.
 *   <li>{@link java.lang.IllegalArgumentException}: NaN, a stored coordinate beyond ±1e18, a minimum above its
 *       maximum, a negative radius, or a size past a stated limit.
 *   <li>{@link java.lang.IllegalStateException}: an absent id, a body in a point grid, or use after close.
 *   <li>{@link java.util.ConcurrentModificationException}: a cursor used after a write.
 *   <li>{@link java.lang.WrongThreadException}: use of a grid whose arena is confined to another thread.
 *   <li>{@link java.lang.NullPointerException}: a null argument, unless the method allows one.
 * </ul>
 *
 * <p>These hold whether or not a method repeats them.
 */
package io.offgrid;
