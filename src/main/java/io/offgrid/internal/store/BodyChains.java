package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;
import static io.offgrid.internal.store.PointChains.END;

import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The layout of bodies that were written singly: each is listed in the cells it spans.
 *
 * <p>A body owns one link per corner, so the pool cannot run dry. It is listed at the finest level at which it spans at
 * most two cells per axis; cells double in width from level to level. A body too large for every level goes on the
 * oversized list, which every query scans. All levels share one hashed table.
 */
public final class BodyChains {
    /** The level of the oversized list, which has one cell. */
    public static final int OVERSIZED = 16;

    /** Any odd number of cells: it keeps the levels' origins apart in the table. */
    private static final int LEVEL_OFFSET = 0x2545F491;

    /** About as many as a body has links in use, and irrational. */
    private static final double BUCKETS_PER_BODY = Math.PI;

    public final IdSet members;
    public final BodyLevels all;

    /** By link. */
    public final MemorySegment next;

    /** A link's owner is {@code link >> linkBits}. */
    public final int linkBits;

    private final Space space;
    private final Entries entries;
    private final CellMap cellMap;
    private final BodyLevels[] levels;
    private final MemorySegment heads;

    // Where columns begin in the words of the entries.
    private final long headAt;
    private final long nextAt;

    /** The link before, or the complement of the bucket for a head. */
    private final long previousAt;

    /** Per body: its level, then the first and last cell along each axis. */
    private final long footprintAt;

    private final int footprintSize;
    private final int[] footprint = new int[7];
    private final Shape bounds;
    private final CellBox cells = new CellBox();
    private final int[] bodiesAtLevel = new int[OVERSIZED + 1];
    private int levelsInUse;

    /** A point grid passes capacity 0 and pays nothing. */
    BodyChains(Slab slab, Space space, Entries entries, int capacity) {
        this.space = space;
        this.entries = entries;
        cellMap = CellMap.of(space);
        cellMap.hashInto((int) (capacity * BUCKETS_PER_BODY) + 1);
        bounds = new Shape(space);
        linkBits = space.dimensions;
        footprintSize = 1 + 2 * space.dimensions;
        members = new IdSet(slab, capacity);
        heads = slab.take(capacity == 0 ? 0 : cellMap.buckets + 1L).fill((byte) END);
        next = slab.take((long) capacity << linkBits);
        headAt = slab.indexOf(heads);
        nextAt = slab.indexOf(next);
        previousAt = slab.indexOf(slab.take((long) capacity << linkBits));
        footprintAt = slab.indexOf(slab.take((long) capacity * footprintSize));
        all = new BodyLevels(cellMap, -1, members);
        levels = new BodyLevels[capacity == 0 ? 0 : OVERSIZED + 1];
        Arrays.setAll(levels, level -> new BodyLevels(cellMap, 1 << level, members));
    }

    /** A bit for each level that has a body. */
    public int levelsInUse() {
        return levelsInUse;
    }

    public BodyLevels level(int level) {
        return levels[level];
    }

    public int countAt(int level) {
        return bodiesAtLevel[level];
    }

    public int levelOf(int id) {
        return stored(id, 0);
    }

    /** The cell at a level that holds a cell of level 0. */
    public int cellAt(int level, int axis, int cell) {
        if (space.wraps && level > 0 && space.metric(axis).wraps) {
            return Math.min(cell >> level, lastAt(level, axis));
        }
        return level == OVERSIZED ? 0 : cell >> level;
    }

    /**
     * Above level 0, the last cell before a seam joins its neighbor. It may be short, and a small body could then span
     * three cells at every level.
     */
    private int lastAt(int level, int axis) {
        int last = cellMap.along(axis).last;
        return level == 0 ? last : level == OVERSIZED ? 0 : Math.max((last >> level) - 1, 0);
    }

    public int head(int level, int cellX, int cellY, int cellZ) {
        return getInt(entries.words, headAt + bucket(level, cellX, cellY, cellZ));
    }

    private int bucket(int level, int cellX, int cellY, int cellZ) {
        return level == OVERSIZED
                ? cellMap.buckets
                : cellMap.bucket(cellX + level * LEVEL_OFFSET, cellMap.row(cellY, cellZ));
    }

    /** Adds a body that is in no layout. */
    public void add(int id, Shape shape, int layers) {
        members.add(id);
        entries.setPlace(id, Entries.CHAINED_BODY);
        measure(shape);
        attach(id, layers);
    }

    /** If the body's cells stay the same, no link is touched. */
    public void move(int id, Shape shape) {
        measure(shape);
        int difference = 0;
        for (int i = 0; i < footprintSize; i++) {
            difference |= footprint[i] ^ stored(id, i);
        }
        if (difference != 0) {
            detach(id);
            attach(id, entries.layers(id));
        }
    }

    public void remove(int id) {
        detach(id);
        members.remove(id);
        if (members.size() == 0) {
            clearBounds();
        }
    }

    /** Notes the layers of a member. */
    public void addLayers(int id, int layers) {
        all.bounds.addLayers(layers);
        levels[levelOf(id)].bounds.addLayers(layers);
    }

    /** Leaves a shape's cells in {@link #footprint}, and loosens the envelopes for it. */
    private void measure(Shape shape) {
        float reach = space.reach(shape.radius);
        bounds.setBox(
                shape.lowX - reach,
                shape.lowY - reach,
                shape.lowZ - reach,
                shape.unwrappedHigh(0) + reach,
                shape.unwrappedHigh(1) + reach,
                shape.unwrappedHigh(2) + reach);
        cellMap.cellsUnder(bounds, cells);
        int level = 0;
        while (level < OVERSIZED && (stepsAcross(level, 0) | stepsAcross(level, 1) | stepsAcross(level, 2)) > 1) {
            level++;
        }
        footprint[0] = level;
        for (int axis = 0; axis < space.dimensions; axis++) {
            int first = cellAt(level, axis, cells.first(axis));
            boolean goesAround = isAroundSeam(axis) && first == lastAt(level, axis);
            footprint[1 + 2 * axis] = first;
            footprint[2 + 2 * axis] = goesAround ? 0 : first + stepsAcross(level, axis);
        }
        if (!levels[level].bounds.covers(shape)) {
            levels[level].bounds.addShape(shape);
            all.bounds.addShape(shape);
        }
    }

    private boolean isAroundSeam(int axis) {
        return space.wraps && bounds.low(axis) > bounds.high(axis);
    }

    /** One less than the cells that the bounds span along an axis. */
    private int stepsAcross(int level, int axis) {
        int steps = cellAt(level, axis, cells.last(axis)) - cellAt(level, axis, cells.first(axis));
        return isAroundSeam(axis) ? Math.min(steps + 1, 0) + lastAt(level, axis) : steps;
    }

    private int stored(int id, int field) {
        return getInt(entries.words, footprintAt + (long) id * footprintSize + field);
    }

    /** A bit for each axis along which the stored footprint has two cells. */
    private int twoCellAxes(int id) {
        int axes = 0;
        for (int axis = 0; axis < space.dimensions; axis++) {
            axes |= stored(id, 1 + 2 * axis) == stored(id, 2 + 2 * axis) ? 0 : 1 << axis;
        }
        return axes;
    }

    /** A corner has a bit for each axis on which it takes the last cell. After the last corner comes 0 again. */
    private static int nextCorner(int corner, int twoCellAxes) {
        return (corner - twoCellAxes) & twoCellAxes;
    }

    private void attach(int id, int layers) {
        for (int i = 0; i < footprintSize; i++) {
            setInt(entries.words, footprintAt + (long) id * footprintSize + i, footprint[i]);
        }
        int level = footprint[0];
        int axes = twoCellAxes(id);
        int corner = 0;
        do {
            int cellX = footprint[1 + (corner & 1)];
            int cellY = footprint[3 + (corner >> 1 & 1)];
            int cellZ = footprint[5 + (corner >> 2)];
            push(id << linkBits | corner, bucket(level, cellX, cellY, cellZ));
            corner = nextCorner(corner, axes);
        } while (corner != 0);
        bodiesAtLevel[level]++;
        levelsInUse |= 1 << level;
        addLayers(id, layers);
    }

    private void push(int link, int bucket) {
        int head = getInt(entries.words, headAt + bucket);
        setInt(entries.words, headAt + bucket, link);
        setInt(entries.words, nextAt + link, head);
        setInt(entries.words, previousAt + link, ~bucket);
        if (head != END) {
            setInt(entries.words, previousAt + head, link);
        }
    }

    private void detach(int id) {
        int axes = twoCellAxes(id);
        int corner = 0;
        do {
            cut(id << linkBits | corner);
            corner = nextCorner(corner, axes);
        } while (corner != 0);
        int level = levelOf(id);
        if (--bodiesAtLevel[level] == 0) {
            levelsInUse &= ~(1 << level);
        }
    }

    private void cut(int link) {
        int before = getInt(entries.words, previousAt + link);
        int after = getInt(entries.words, nextAt + link);
        if (before < 0) {
            setInt(entries.words, headAt + ~before, after);
        } else {
            setInt(entries.words, nextAt + before, after);
        }
        if (after != END) {
            setInt(entries.words, previousAt + after, before);
        }
    }

    void clear() {
        if (members.size() == 0) {
            return;
        }
        if (members.size() > cellMap.buckets / PointChains.HEADS_PER_LOOKUP) {
            heads.fill((byte) END);
            Arrays.fill(bodiesAtLevel, 0);
            levelsInUse = 0;
        } else {
            for (int id = members.next(0); id != IdSet.NONE; id = members.next(id + 1)) {
                detach(id);
            }
        }
        members.clear();
        clearBounds();
    }

    private void clearBounds() {
        all.bounds.clear();
        for (BodyLevels level : levels) {
            level.bounds.clear();
        }
    }

    void copyState(BodyChains other) {
        members.copyState(other.members);
        System.arraycopy(other.bodiesAtLevel, 0, bodiesAtLevel, 0, bodiesAtLevel.length);
        levelsInUse = other.levelsInUse;
        all.bounds.copyFrom(other.all.bounds);
        for (int level = 0; level < levels.length; level++) {
            levels[level].bounds.copyFrom(other.levels[level].bounds);
        }
    }
}
