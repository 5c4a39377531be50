package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import java.util.Arrays;

/**
 * The index of bodies that were written singly, a hierarchical hash grid: each is listed in the cells it spans.
 *
 * <p>A body owns one link per corner, so the pool cannot run dry. It is listed at the finest tier at which it spans at
 * most two cells per axis; cells double in width from tier to tier. A body too large for every tier goes on the
 * oversized list, which every query scans. All tiers share one hashed table.
 */
public final class BodyChains extends Chains {
    /** The tier of the oversized list, which has one cell. */
    public static final int OVERSIZED = 16;

    /** A body uses about three links on average. The factor is irrational, so that the table has no round size. */
    private static final double BUCKETS_PER_BODY = Math.PI;

    /** A box around every cell in which a body is linked. Where a body may cross a seam, it spans that whole axis. */
    public final EntryBounds extent = new EntryBounds();

    private final Space space;

    /**
     * Where the back links begin. Each holds the link before it, or for the head of a list the complement of that
     * list's number.
     */
    private final long previousAt;

    /**
     * Where the footprints begin. A body's <i>footprint</i> is its tier, then its first and last cell along each axis.
     */
    private final long footprintAt;

    private final int footprintSize;
    private final int[] footprint = new int[7];
    /** The box around the body being measured. */
    private final Shape outline;

    private final CellBox cells = new CellBox();
    private final int[] bodiesAtTier = new int[OVERSIZED + 1];

    /** A point grid passes capacity 0 and pays nothing. */
    BodyChains(Slab slab, Space space, Entries entries, LayerGroups groups, int capacity) {
        super(slab, hashedCells(space, groups, capacity), entries, groups, capacity, space.dimensions);

        this.space = space;

        outline = new Shape(space);
        footprintSize = 1 + 2 * space.dimensions;
        previousAt = slab.offsetOf(slab.take((long) capacity << linkBits));
        footprintAt = slab.offsetOf(slab.take((long) capacity * footprintSize));
    }

    private static CellMap hashedCells(Space space, LayerGroups groups, int capacity) {
        CellMap cellMap = CellMap.of(space);
        cellMap.hashInto((int) (capacity * BUCKETS_PER_BODY * groups.shareOfBuckets()) + 1);
        return cellMap;
    }

    public int countAt(int tier) {
        return bodiesAtTier[tier];
    }

    public int tierOf(int id) {
        return stored(id, 0);
    }

    /** The cell at a tier that holds a cell of tier 0. */
    private int cellAt(int tier, int axis, int cell) {
        if (space.wraps && tier > 0 && space.metric(axis).wraps) {
            return Math.min(cell >> tier, lastAt(tier, axis));
        }
        return tier == OVERSIZED ? 0 : cell >> tier;
    }

    /**
     * The last cell of a tier along a wrapped axis. Above tier 0, the cell before the seam is merged with its neighbor.
     * It may be narrow, and a small body could otherwise span three cells at every tier.
     */
    private int lastAt(int tier, int axis) {
        int last = cellMap.along(axis).last;
        return tier == 0 ? last : tier == OVERSIZED ? 0 : Math.max((last >> tier) - 1, 0);
    }

    /** Finds the cells of a tier that hold some cells of tier 0. */
    public void findCellsAt(int tier, CellBox finest, CellBox into) {
        into.setSide(0, cellAt(tier, 0, finest.firstX), cellAt(tier, 0, finest.lastX));
        into.setSide(1, cellAt(tier, 1, finest.firstY), cellAt(tier, 1, finest.lastY));
        into.setSide(2, cellAt(tier, 2, finest.firstZ), cellAt(tier, 2, finest.lastZ));
    }

    /** Adds a body that is in no index. */
    public void add(int id, Shape shape, int layers) {
        entries.setLocation(id, Entries.CHAINED_BODY);
        measure(shape);
        addMember(id, layers);
        attach(id, layers);
    }

    /** Gives a body a new shape. If its cells stay the same, no link is touched. */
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

    @Override
    public void remove(int id) {
        detach(id);
        removeMember(id);
    }

    /** Leaves a shape's cells in {@link #footprint}, and grows the bounds and the extent to hold it. */
    private void measure(Shape shape) {
        float reach = space.reach(shape.radius);
        outline.setBox(
                shape.lowX - reach,
                shape.lowY - reach,
                shape.lowZ - reach,
                shape.unwrappedHigh(0) + reach,
                shape.unwrappedHigh(1) + reach,
                shape.unwrappedHigh(2) + reach);
        cellMap.cellsUnder(outline, cells);
        int tier = 0;
        while (tier < OVERSIZED && (edgesCrossed(tier, 0) | edgesCrossed(tier, 1) | edgesCrossed(tier, 2)) > 1) {
            tier++;
        }
        footprint[0] = tier;
        for (int axis = 0; axis < space.dimensions; axis++) {
            int first = cellAt(tier, axis, cells.first(axis));
            boolean goesAround = isAroundSeam(axis) && first == lastAt(tier, axis);
            footprint[1 + 2 * axis] = first;
            footprint[2 + 2 * axis] = goesAround ? 0 : first + edgesCrossed(tier, axis);
        }
        if (!bounds.encloses(shape)) {
            bounds.addShape(shape);
            fitExtent();
        }
    }

    private void fitExtent() {
        float reach = space.reach(bounds.radius);
        for (int axis = 0; axis < 3; axis++) {
            AxisMetric metric = space.metric(axis);
            float low = bounds.low(axis) - reach;
            float high = bounds.high(axis) + (bounds.size(axis) + reach);
            boolean reachesSeam = metric.wraps && (low <= metric.min || high >= metric.max);
            extent.setSide(axis, reachesSeam ? metric.min : low, reachesSeam ? metric.max : high);
        }
    }

    private boolean isAroundSeam(int axis) {
        return space.wraps && outline.low(axis) > outline.high(axis);
    }

    /**
     * How many cell edges the outline crosses along an axis at a tier, which is one less than the cells that it spans.
     */
    private int edgesCrossed(int tier, int axis) {
        int difference = cellAt(tier, axis, cells.last(axis)) - cellAt(tier, axis, cells.first(axis));
        return isAroundSeam(axis) ? Math.min(difference + 1, 0) + lastAt(tier, axis) : difference;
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

    /**
     * Enumerates the subsets of {@code twoCellAxes}. A corner has a bit for each axis on which it takes the last cell.
     * After the last corner comes 0 again.
     */
    private static int nextCorner(int corner, int twoCellAxes) {
        return (corner - twoCellAxes) & twoCellAxes;
    }

    private void attach(int id, int layers) {
        for (int i = 0; i < footprintSize; i++) {
            setInt(entries.words, footprintAt + (long) id * footprintSize + i, footprint[i]);
        }
        int tier = footprint[0];
        int firstList = firstListOn(layers);
        int axes = twoCellAxes(id);
        int corner = 0;
        do {
            int cellX = footprint[1 + (corner & 1)];
            int cellY = footprint[3 + (corner >> 1 & 1)];
            int cellZ = footprint[5 + (corner >> 2)];
            link(id << linkBits | corner, firstList + bucket(tier, cellX, cellY, cellZ), layers);
            corner = nextCorner(corner, axes);
        } while (corner != 0);
        bodiesAtTier[tier]++;
        tiersInUse |= 1 << tier;
    }

    private void link(int link, int list, int layers) {
        int head = push(list, link, layers);
        setInt(entries.words, previousAt + link, ~list);
        if (head != END) {
            setInt(entries.words, previousAt + head, link);
        }
    }

    /** Copies the heads of the lists that begin with a link of a body. */
    private void copyHeads(BodyChains other, int id) {
        int axes = twoCellAxes(id);
        int corner = 0;
        do {
            int before = getInt(entries.words, previousAt + (id << linkBits | corner));
            if (before < 0) {
                setInt(heads, ~before, other.head(~before));
            }
            corner = nextCorner(corner, axes);
        } while (corner != 0);
    }

    private void detach(int id) {
        int axes = twoCellAxes(id);
        int corner = 0;
        do {
            cut(id << linkBits | corner);
            corner = nextCorner(corner, axes);
        } while (corner != 0);
        int tier = tierOf(id);
        if (--bodiesAtTier[tier] == 0) {
            tiersInUse &= ~(1 << tier);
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
        if (after != EMPTY) {
            setInt(entries.words, previousAt + linkOf(after), before);
        }
    }

    void clear() {
        if (members.size() == 0) {
            return;
        }
        if (usesManyLists()) {
            heads.fill((byte) EMPTY);
            Arrays.fill(bodiesAtTier, 0);
            tiersInUse = 0;
        } else {
            for (int id = members.next(0); id != IdSet.NONE; id = members.next(id + 1)) {
                detach(id);
            }
        }
        clearMembers();
    }

    /** These chains must be empty. */
    void copyFrom(BodyChains other) {
        copyMembersFrom(other);
        members.copyColumn(other.entries.words, entries.words, nextAt, 1 << linkBits);
        members.copyColumn(other.entries.words, entries.words, previousAt, 1 << linkBits);
        members.copyColumn(other.entries.words, entries.words, footprintAt, footprintSize);
        if (usesManyLists()) {
            heads.copyFrom(other.heads);
        } else {
            for (int id = members.next(0); id != IdSet.NONE; id = members.next(id + 1)) {
                copyHeads(other, id);
            }
        }
        System.arraycopy(other.bodiesAtTier, 0, bodiesAtTier, 0, bodiesAtTier.length);
        tiersInUse = other.tiersInUse;

        extent.setEdges(other.extent);
    }
}
