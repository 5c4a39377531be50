package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;
import static io.offgrid.internal.store.Chains.END;

import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.Buckets;
import io.offgrid.internal.geometry.CellAxis;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Lists each body in the cells it spans.
 *
 * <p>A body owns one link per corner, so the pool cannot run dry. It is listed at the finest level at which it spans at
 * most two cells per axis; cells double in width from level to level. A body too large for every level goes on the
 * oversized list, which every query scans. All levels share one hashed table.
 */
public final class BodyLinks {
    public static final int LEVELS = 6;

    private static final int OVERSIZED = LEVELS;
    /** Any odd number of cells: it keeps the levels' origins apart in the table. */
    private static final int LEVEL_OFFSET = 0x2545F491;

    /** About as many as a body has links in use, and irrational, like the share in {@link Buckets}. */
    private static final double BUCKETS_PER_BODY = Math.PI;

    /** A link's owner is {@code link >> linkBits}. */
    public final int linkBits;

    public final MemorySegment next;

    private final Space space;
    private final Buckets buckets;
    private final MemorySegment heads;
    /** The link before, or the complement of the bucket for a head. */
    private final MemorySegment previous;
    /** Per body: its level, then the first and last cell along each axis. */
    private final MemorySegment footprints;

    private final int footprintSize;
    private final int[] footprint = new int[7];
    private final int[] bodiesAtLevel = new int[LEVELS + 1];
    private final Shape bounds;

    BodyLinks(Slab slab, Space space, int capacity) {
        this.space = space;
        linkBits = space.dimensions;
        footprintSize = 1 + 2 * space.dimensions;
        buckets = Buckets.hashed(space, (int) (capacity * BUCKETS_PER_BODY) + 1);
        heads = slab.take(capacity == 0 ? 0 : buckets.count + 1L).fill((byte) END);
        next = slab.take((long) capacity << linkBits);
        previous = slab.take((long) capacity << linkBits);
        footprints = slab.take((long) capacity * footprintSize);
        bounds = new Shape(space);
    }

    public int countAt(int level) {
        return bodiesAtLevel[level];
    }

    public int oversizedCount() {
        return bodiesAtLevel[OVERSIZED];
    }

    public int head(int level, int cellX, int cellY, int cellZ) {
        return getInt(heads, bucket(level, cellX, cellY, cellZ));
    }

    public int oversizedHead() {
        return getInt(heads, buckets.count);
    }

    private int bucket(int level, int cellX, int cellY, int cellZ) {
        return level == OVERSIZED ? buckets.count : buckets.of(cellX + level * LEVEL_OFFSET, cellY, cellZ);
    }

    public void link(int id, Shape shape) {
        measure(shape);
        attach(id);
    }

    /** Returns whether the body's cells changed; if not, no link is touched. */
    boolean relink(int id, Shape shape) {
        measure(shape);
        int difference = 0;
        for (int i = 0; i < footprintSize; i++) {
            difference |= footprint[i] ^ stored(id, i);
        }
        if (difference == 0) {
            return false;
        }
        unlink(id);
        attach(id);
        return true;
    }

    private void measure(Shape shape) {
        bounds.setAround(shape);
        int level = 0;
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            CellAxis cells = space.cells(dimension);
            float start = bounds.min(dimension);
            float end = bounds.max(dimension);
            while (level < OVERSIZED && cells.countUnder(start, end, level) > 2) {
                level++;
            }
        }
        footprint[0] = level;
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            CellAxis cells = space.cells(dimension);
            float start = bounds.min(dimension);
            int first = cells.cell(start, level);
            int last = cells.countUnder(start, bounds.max(dimension), level) == 1 ? first : cells.next(first, level);
            footprint[1 + 2 * dimension] = level == OVERSIZED ? 0 : first;
            footprint[2 + 2 * dimension] = level == OVERSIZED ? 0 : last;
        }
    }

    private int stored(int id, int field) {
        return getInt(footprints, (long) id * footprintSize + field);
    }

    /** A bit for each axis along which the stored footprint has two cells. */
    private int twoCellAxes(int id) {
        int axes = 0;
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            axes |= stored(id, 1 + 2 * dimension) == stored(id, 2 + 2 * dimension) ? 0 : 1 << dimension;
        }
        return axes;
    }

    private void attach(int id) {
        for (int i = 0; i < footprintSize; i++) {
            setInt(footprints, (long) id * footprintSize + i, footprint[i]);
        }
        int axes = twoCellAxes(id);
        for (int corner = 0; corner <= axes; corner++) {
            if ((corner & ~axes) == 0) {
                int cellX = footprint[1 + (corner & 1)];
                int cellY = footprint[3 + (corner >> 1 & 1)];
                int cellZ = footprint[5 + (corner >> 2)];
                push(id << linkBits | corner, bucket(footprint[0], cellX, cellY, cellZ));
            }
        }
        bodiesAtLevel[footprint[0]]++;
    }

    private void push(int link, int bucket) {
        int head = getInt(heads, bucket);
        setInt(heads, bucket, link);
        setInt(next, link, head);
        setInt(previous, link, ~bucket);
        if (head != END) {
            setInt(previous, head, link);
        }
    }

    public void unlink(int id) {
        int axes = twoCellAxes(id);
        for (int corner = 0; corner <= axes; corner++) {
            if ((corner & ~axes) == 0) {
                cut(id << linkBits | corner);
            }
        }
        bodiesAtLevel[stored(id, 0)]--;
    }

    private void cut(int link) {
        int before = getInt(previous, link);
        int after = getInt(next, link);
        if (before < 0) {
            setInt(heads, ~before, after);
        } else {
            setInt(next, before, after);
        }
        if (after != END) {
            setInt(previous, after, before);
        }
    }

    /** Unlinks the given bodies, which must be all of them. */
    public void clear(IdSet bodies) {
        if (bodies.size() > buckets.count / Chains.HEADS_PER_LOOKUP) {
            heads.fill((byte) END);
            Arrays.fill(bodiesAtLevel, 0);
        } else {
            for (int id = bodies.next(0); id >= 0; id = bodies.next(id + 1)) {
                unlink(id);
            }
        }
    }

    void copyCounts(BodyLinks other) {
        System.arraycopy(other.bodiesAtLevel, 0, bodiesAtLevel, 0, bodiesAtLevel.length);
    }
}
