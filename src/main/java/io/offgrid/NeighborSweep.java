package io.offgrid;

import static io.offgrid.internal.base.Reachability.keepAlive;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.cursor.CursorShare;
import io.offgrid.internal.cursor.NeighborWalk;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/**
 * Visits every entry, cell by cell, and gives its neighbors, several times faster than a query per entry. Distances
 * are those of {@code queryRadius}; between bodies, they are between the closest points.
 *
 * {@snippet :
 * sweep.start(radius);
 * while (sweep.next()) {
 *     int count = sweep.neighbors(hits);
 *     steer(sweep.id(), hits, count);
 * }
 * }
 *
 * <p>A sweep is a reader of the grid and belongs to one thread at a time. After a write to the grid it must be started
 * again. No method allocates, except once after the grid has {@linkplain SpatialGrid#ensureCapacity grown}.
 */
public final class NeighborSweep {
    private final SpatialGrid grid;

    // These serve one store, and are made again when the grid has grown.
    private Store store;
    private NeighborWalk walk;
    private CursorShare share;

    private int subjectMask = Entries.ALL_LAYERS;
    private int neighborMask = Entries.ALL_LAYERS;
    private boolean overflowed;
    private long overflowCount;

    NeighborSweep(SpatialGrid grid) {
        this.grid = grid;
        bind();
    }

    private void bind() {
        walk = new NeighborWalk(grid.store);
        if (share != null) {
            walk.share.copyPartitionFrom(share);
        }
        share = walk.share;
        store = grid.store;
    }

    /**
     * Chooses who is visited and who counts as a neighbor, from the next {@link #start} on. Both default to -1, all.
     *
     * @param subjects the layers to visit
     * @param neighbors the layers to find
     */
    public void setLayerMasks(int subjects, int neighbors) {
        subjectMask = subjects;
        neighborMask = neighbors;
    }

    /**
     * Limits this sweep to one of several equal shares of the entries that it visits, from the next {@link #start} on.
     * The shares, in order, give exactly what one whole sweep gives.
     *
     * @param index from 0 to {@code count - 1}
     * @param count the number of shares; the default is 1
     * @throws IllegalArgumentException unless {@code 0 <= index < count}
     */
    public void setPartition(int index, int count) {
        share.setPartition(index, count);
    }

    /**
     * Goes to before the first entry.
     *
     * @param radius how near a neighbor is: zero or more, and unrelated to the cell size
     */
    public void start(float radius) {
        start((double) radius);
    }

    /**
     * Like {@link #start(float)}. A grid in float rounds the radius.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public void start(double radius) {
        Checks.distance("radius", radius);
        if (store.isReplaced()) {
            bind();
        }
        walk.start(radius, subjectMask, neighborMask);
        keepAlive(this);
        overflowed = false;
    }

    /**
     * Goes to the next entry.
     *
     * @return false if there is none
     * @throws IllegalStateException if {@link #start} was not called
     * @throws java.util.ConcurrentModificationException if the grid was written to since {@link #start}
     */
    public boolean next() {
        share.checkStarted();
        boolean hasEntry = walk.next();
        keepAlive(this);
        return hasEntry;
    }

    /**
     * Returns the current entry.
     *
     * @return its id
     * @throws IllegalStateException unless the last {@link #next} of this pass returned true
     * @throws java.util.ConcurrentModificationException if the grid was written to since {@link #start}
     */
    public int id() {
        checkCurrent();
        return walk.id();
    }

    /**
     * Finds the current entry's neighbors, leaving out the entry itself. It may be called again, as with a larger
     * array.
     *
     * @param out receives the ids; slots past the count may be overwritten
     * @return the number of ids written
     * @throws IllegalStateException unless the last {@link #next} of this pass returned true
     * @throws java.util.ConcurrentModificationException if the grid was written to since {@link #start}
     */
    public int neighbors(int[] out) {
        checkCurrent();
        return find(out, null, 0, Checks.notNull("out", out).length);
    }

    /**
     * Like {@link #neighbors(int[])}, and also writes the offset to each neighbor. The shortest array sets the room.
     *
     * @param out receives the ids
     * @param offsets an array per axis; {@code offsets[axis][i]} receives, as a float, exactly the {@link Axis#delta}
     *     from the center of the current entry to that of {@code out[i]}
     * @return the number of ids written
     * @throws IllegalStateException unless the last {@link #next} of this pass returned true
     * @throws java.util.ConcurrentModificationException if the grid was written to since {@link #start}
     * @throws IllegalArgumentException if {@code offsets} does not hold a separate array for each axis
     */
    public int neighbors(int[] out, float[][] offsets) {
        checkCurrent();
        return find(out, offsets, 0, Math.min(Checks.notNull("out", out).length, share.roomIn(offsets)));
    }

    /**
     * Like {@link #neighbors(int[])}, but writes from an index on, to keep the lists of many entries in one array.
     *
     * @param out receives the ids from {@code at} on; slots past them may be overwritten
     * @param at from 0 to the length of {@code out}
     * @return the number of ids written; {@link #overflowed} tells whether all fit
     * @throws IllegalArgumentException if {@code at} lies outside {@code out}
     * @throws IllegalStateException unless the last {@link #next} of this pass returned true
     * @throws java.util.ConcurrentModificationException if the grid was written to since {@link #start}
     * @since 0.2.0
     */
    public int appendNeighbors(int[] out, int at) {
        checkCurrent();
        Checks.between("at", at, 0, Checks.notNull("out", out).length);
        return find(out, null, at, out.length);
    }

    /**
     * Finds the current entry's {@code k} nearest neighbors, sorted by distance and then id, leaving out the entry
     * itself. They lie within the sweep's radius, and their distances are those of {@code queryNearest}; from a body,
     * they are between the closest points.
     *
     * @param out receives the ids
     * @param distances receives the distances
     * @param k the most neighbors wanted, at most the length of either array
     * @return the number of ids written; more neighbors beyond the first {@code k} are no overflow
     * @throws IllegalArgumentException if {@code k} is negative or does not fit an array
     * @throws IllegalStateException unless the last {@link #next} of this pass returned true
     * @throws java.util.ConcurrentModificationException if the grid was written to since {@link #start}
     * @since 0.2.0
     */
    public int nearest(int[] out, float[] distances, int k) {
        checkCurrent();
        int count = walk.findNearest(out, distances, k);
        keepAlive(this);
        overflowed = false;
        return count;
    }

    private int find(int[] out, float[][] offsets, int at, int room) {
        int count = walk.findNeighbors(out, offsets, at, room) - at;
        keepAlive(this);
        overflowed = walk.overflowed;
        overflowCount += overflowed ? 1 : 0;
        return count;
    }

    /**
     * Tells whether the last call that listed neighbors had one that did not fit.
     *
     * @return true if neighbors are missing
     */
    public boolean overflowed() {
        return overflowed;
    }

    /**
     * Counts overflows, so that one check per frame can stand for one per entry.
     *
     * @return how many lists of neighbors have overflowed, over every pass of this sweep
     */
    public long overflowCount() {
        return overflowCount;
    }

    private void checkCurrent() {
        share.checkStarted();
        if (!walk.hasCurrent()) {
            throw new IllegalStateException("the sweep is not at an entry; call next, and go on only if it is true");
        }
    }
}
