package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.cursor.Neighborhood;
import io.offgrid.internal.cursor.Pass;
import io.offgrid.internal.cursor.Subjects;
import io.offgrid.internal.scan.Collector;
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
 * again. No method allocates, once any vector kernels are {@linkplain Kernels#warmUp() warmed up}.
 */
public final class NeighborSweep {
    private final Neighborhood neighborhood;
    private final Pass pass;
    private final Subjects subjects;
    private final Collector collector;
    private int subjectMask = Entries.ALL_LAYERS;
    private int neighborMask = Entries.ALL_LAYERS;
    private boolean overflowed;
    private long overflowCount;

    NeighborSweep(Store store) {
        neighborhood = new Neighborhood(store);
        pass = neighborhood.pass;
        subjects = neighborhood.subjects;
        collector = neighborhood.collector;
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
     * Limits this sweep to one of several equal shares of the entries, from the next {@link #start} on. The shares, in
     * order, give exactly what one whole sweep gives.
     *
     * @param index from 0 to {@code count - 1}
     * @param count the number of shares; the default is 1
     */
    public void setPartition(int index, int count) {
        pass.setPartition(index, count);
    }

    /**
     * Goes to before the first entry.
     *
     * @param radius how near a neighbor is: zero or more, and unrelated to the cell size
     */
    public void start(float radius) {
        Checks.distance("radius", radius);
        neighborhood.start(radius, subjectMask, neighborMask);
        overflowed = false;
    }

    /**
     * Goes to the next entry.
     *
     * @return false if there is none
     */
    public boolean next() {
        pass.checkStarted();
        return subjects.next();
    }

    /**
     * Returns the current entry.
     *
     * @return its id
     */
    public int id() {
        checkCurrent();
        return subjects.id();
    }

    /**
     * Finds the current entry's neighbors, leaving out the entry itself. It may be called again, as with a larger
     * array.
     *
     * @param out receives the ids; slots past the count may be overwritten
     * @return the number of ids written
     */
    public int neighbors(int[] out) {
        checkCurrent();
        return find(out, null, Checks.notNull("out", out).length);
    }

    /**
     * Like {@link #neighbors(int[])}, and also writes the offset to each neighbor. The shortest array sets the room.
     *
     * @param out receives the ids
     * @param offsets an array per axis; {@code offsets[axis][i]} receives exactly the {@link Axis#delta} from the center
     *     of the current entry to that of {@code out[i]}
     * @return the number of ids written
     */
    public int neighbors(int[] out, float[][] offsets) {
        checkCurrent();
        return find(out, offsets, Math.min(Checks.notNull("out", out).length, pass.roomIn(offsets)));
    }

    private int find(int[] out, float[][] offsets, int room) {
        int count = neighborhood.findNeighbors(out, offsets, room);
        overflowed = collector.overflowed;
        overflowCount += overflowed ? 1 : 0;
        return count;
    }

    /**
     * Tells whether the last call of {@link #neighbors} had a neighbor that did not fit.
     *
     * @return true if neighbors are missing
     */
    public boolean overflowed() {
        return overflowed;
    }

    /**
     * Counts overflows, so that one check per frame can stand for one per entry.
     *
     * @return how many calls of {@link #neighbors} have overflowed, over every pass of this sweep
     */
    public long overflowCount() {
        return overflowCount;
    }

    private void checkCurrent() {
        pass.checkStarted();
        if (!subjects.hasCurrent()) {
            throw new IllegalStateException("the sweep is not at an entry; call next, and go on only if it is true");
        }
    }
}
