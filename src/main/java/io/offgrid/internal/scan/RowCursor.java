package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.kernel.SlotRanges;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Gives the rows of cells under a probe as ranges of slots. Every query reads sorted entries through it, and tests the
 * slots in a loop of its own:
 *
 * <pre>{@code
 * for (boolean more = rows.first(table, probe); more; more = rows.next()) test(rows.ranges, rows.length);
 * }</pre>
 *
 * <p>It hides the number of axes, hashing, seams and the pyramid. Every match comes in some batch, no slot comes twice,
 * and a batch has at most {@link #maxSlots} slots. Rows come several at once, so that their cache misses overlap.
 *
 * <p>The rows are those of one <i>box</i> of cells after another. The boxes are the pieces of the window, or the parts
 * of them that a {@link PyramidWalk} gives. A batch may include holes and entries that are off the layer mask.
 */
public final class RowCursor extends SlotRanges {

    /** A window of fewer leaves than this is scanned whole, since a walk of the pyramid would cost more. */
    private static final int MIN_LEAVES_TO_WALK = 8;

    public final int maxSlots;

    /** The cells under the probe. The current batch lies in its current piece. */
    public final Window window;

    private final SortedSlots sorted;
    private final Filters filters;
    private final PyramidWalk walk;
    private final int step = Loops.step();
    private int tableIndex;

    /** Whether anything may follow the current batch. Most windows are one batch, and need none of the state below. */
    private boolean hasMore;

    /** Guides the walk of the pyramid. It is null if the window's pieces are scanned whole. */
    private Region region;

    // The next row of the current box of cells.
    private int y;
    private int z;
    private boolean hasRows;

    /** Whether another piece of the window, or another box of the walk, may follow the current box. */
    private boolean hasBoxes;

    /** Whether boxes may share buckets, so that each must leave out the entries of other cells. */
    private boolean sharesBuckets;

    /** Ranges that were listed, but have to be cut up before they are given out. */
    private final int[] backlog = new int[2 * MAX_RANGES];

    private int backlogAt;
    private int backlogEnd;

    RowCursor(Store store, Filters filters) {
        super(MAX_RANGES);
        this.filters = filters;
        maxSlots = Batches.sizeFor(store.capacity, Batches.SIZE);
        sorted = store.sorted;
        window = new Window(store.space);
        walk = new PyramidWalk(store);
    }

    /**
     * Goes to the first batch that may hold a match of a probe on the layer mask, or returns false if there is none.
     */
    public boolean first(SortedTable table, Probe probe) {
        return openWindow(table, probe) && firstBatch(table, hasRareMask(table), Region.EVERYWHERE);
    }

    /** The same, but it may walk the pyramid, leave out what lies outside a region and give the lowest ranks first. */
    public boolean first(SortedTable table, Probe probe, Region region) {
        this.region = null;
        return openWindow(table, probe) && firstBatch(table, true, region);
    }

    /**
     * Lists the usual window, one box in a table with a bucket per cell, and leaves the others to {@link
     * #firstOfBoxes}.
     */
    private boolean firstBatch(SortedTable table, boolean maySkip, Region region) {
        boolean walksPyramid = maySkip
                && table.pyramid.top() > 0
                && window.span().cells() >= MIN_LEAVES_TO_WALK * table.pyramid.cellsPerLeaf();
        if (walksPyramid || window.isAtSeam || table.cellMap.isHashed) {
            return firstOfBoxes(table, walksPyramid, region);
        }
        hasMore = listDirectRows(table, window, window.firstY, window.firstZ);
        if (hasMore || slotCount > maxSlots) {
            startBoxes(table, null);
            hasRows = hasMore;
            moveToBacklog();
            return nextBatch();
        }
        assert StepCounter.add(slotCount);
        return length > 0;
    }

    /** Goes to the next batch, or returns false if there is none. */
    public boolean next() {
        return hasMore && nextBatch();
    }

    /** Whether the region given to {@link #first} is known to hold every entry of the current batch. */
    public boolean isInsideRegion() {
        return region != null && walk.isInside;
    }

    private boolean openWindow(SortedTable table, Probe probe) {
        hasMore = false;
        layerMask = table.bounds.isAllOn(filters.layerMask) ? 0 : filters.layerMask;
        return (table.bounds.layers & filters.layerMask) != 0 && window.open(probe, table.bounds, table.cellMap);
    }

    private boolean hasRareMask(SortedTable table) {
        return layerMask != 0 && table.pyramid.isRare(layerMask);
    }

    /** Chooses between the boxes of a pyramid walk, a scan of the whole table, and the window's pieces. */
    private boolean firstOfBoxes(SortedTable table, boolean walksPyramid, Region region) {
        if (walksPyramid) {
            startBoxes(table, region);
            walk.start(table, window, filters.layerMask, region);
        } else if (table.cellMap.isHashed && !table.cellMap.isWalkable(window.span(), table.size())) {
            window.takeWhole();
            startBoxes(table, null);
            backlog[0] = table.firstSlot;
            backlog[1] = table.endSlot;
            backlogEnd = 2;
        } else {
            startBoxes(table, null);
            startRows(window);
        }
        hasBoxes = backlogEnd == 0 && (this.region != null || window.isAtSeam);
        sharesBuckets = hasBoxes && table.cellMap.isHashed;
        return nextBatch();
    }

    private void startBoxes(SortedTable table, Region region) {
        this.region = region;
        tableIndex = table.number;
        hasRows = false;
        hasBoxes = false;
        sharesBuckets = false;
        backlogAt = 0;
        backlogEnd = 0;
    }

    private void startRows(CellBox cells) {
        y = cells.firstY;
        z = cells.firstZ;
        hasRows = true;
    }

    private boolean nextBatch() {
        SortedTable table = sorted.tables[tableIndex];
        CellBox cells = region == null ? window : walk.cells;
        length = 0;
        while (length == 0 && (backlogAt < backlogEnd || hasRows || (hasBoxes && nextBox(table)))) {
            if (backlogAt < backlogEnd) {
                takeFromBacklog(table.cellMap, cells);
                continue;
            }
            hasRows = table.cellMap.isHashed ? listHashedRows(table, cells) : listDirectRows(table, cells, y, z);
            if (sharesBuckets || slotCount > maxSlots) {
                moveToBacklog();
            }
        }
        assert StepCounter.add(length == 0 ? 0 : slotCount);
        hasMore = backlogAt < backlogEnd || hasRows || hasBoxes;
        return length > 0;
    }

    private boolean nextBox(SortedTable table) {
        hasBoxes = region == null ? window.nextPiece() : walk.next(region);
        while (!hasBoxes && region != null && window.nextPiece()) {
            walk.start(table, window, filters.layerMask, region);
            hasBoxes = walk.next(region);
        }
        if (hasBoxes) {
            startRows(region == null ? window : walk.cells);
        }
        return hasBoxes;
    }

    /** Lists the rows of some cells from one row on, as many as fit, and returns whether any are left. */
    private boolean listDirectRows(SortedTable table, CellBox cells, int y, int z) {
        MemorySegment starts = sorted.starts;
        int width = cells.lastX - cells.firstX + 1;
        int bucket = table.firstBucket + table.cellMap.row(y, z) + cells.firstX;
        int count = 0;
        int slots = 0;
        do {
            int from = getInt(starts, bucket);
            int to = getInt(starts, bucket + width);
            count = add(count, from, to);
            slots += to - from;
            bucket += table.cellMap.row(1, 0);
            if (y++ >= cells.lastY) {
                if (z++ >= cells.lastZ) {
                    return endListing(count, slots, false);
                }
                y = cells.firstY;
                bucket = table.firstBucket + table.cellMap.row(y, z) + cells.firstX;
            }
        } while (count < 2 * MAX_RANGES);
        this.y = y;
        this.z = z;
        return endListing(count, slots, true);
    }

    private boolean listHashedRows(SortedTable table, CellBox cells) {
        // No two rows of a box share a bucket, unless a racing writer has torn the cells that it was made from.
        if ((long) Math.max(cells.length(1), 0) * cells.length(2) > sorted.bucketLimit) {
            throw Store.raced();
        }
        CellMap cellMap = table.cellMap;
        int count = 0;
        int slots = 0;
        do {
            int row = cellMap.row(y, z);
            int first = cellMap.bucket(cells.firstX, row);
            int last = cellMap.bucket(cells.lastX, row);
            int from = sorted.start(table.firstBucket + first);
            int to = sorted.start(table.firstBucket + last + 1);
            if (last < first) { // The row runs off the last bucket, and on from the first.
                count = add(count, from, table.endSlot);
                slots += table.endSlot - from;
                from = table.firstSlot;
            }
            count = add(count, from, to);
            slots += to - from;
            if (y++ >= cells.lastY) {
                if (z++ >= cells.lastZ) {
                    return endListing(count, slots, false);
                }
                y = cells.firstY;
            }
        } while (count < 2 * (MAX_RANGES - 1));
        return endListing(count, slots, true);
    }

    /** Adds a range unless it is empty, without a branch, and returns the new length. */
    private int add(int count, int from, int to) {
        assert StepCounter.add(1);
        ranges[count + 1] = to;
        ranges[count] = from;
        return count + (2 & Bits.onesIfNegative(from - to));
    }

    private boolean endListing(int count, int slots, boolean hasRowsLeft) {
        length = count;
        slotCount = slots;
        return hasRowsLeft;
    }

    private void moveToBacklog() {
        System.arraycopy(ranges, 0, backlog, 0, length);
        backlogAt = 0;
        backlogEnd = length;
        length = 0;
    }

    /** Makes a batch from the start of the backlog. Where boxes share buckets, it keeps only the given cells' slots. */
    private void takeFromBacklog(CellMap cellMap, CellBox cells) {
        slotCount = 0;
        while (backlogAt < backlogEnd && slotCount < maxSlots && length < 2 * MAX_RANGES) {
            int from = backlog[backlogAt];
            int end = Math.min(backlog[backlogAt + 1], from + (maxSlots - slotCount));
            int to = end;
            if (sharesBuckets) {
                from = endOfStreak(cellMap, cells, false, from, end);
                to = endOfStreak(cellMap, cells, true, from, end);
            }
            length = add(length, from, to);
            slotCount += to - from;
            backlog[backlogAt] = to;
            backlogAt += to >= backlog[backlogAt + 1] ? 2 : 0;
        }
    }

    /** Skips slots while their anchors are inside some cells, or while they are outside, and returns where it stops. */
    private int endOfStreak(CellMap cellMap, CellBox cells, boolean isInside, int slot, int end) {
        for (; slot < end; slot += step) {
            assert StepCounter.add(isInside ? 0 : 1);
            int isIn = cellMap.isIn(cells, sorted.anchor(slot, 0), sorted.anchor(slot, 1), sorted.anchor(slot, 2));
            if ((isIn < 0) != isInside) {
                break;
            }
        }
        return slot;
    }

    /** Drops the slots below one from the current batch, and returns whether any are left. */
    public boolean dropBelow(int firstSlot) {
        int count = 0;
        slotCount = 0;
        for (int range = 0; range < length; range += 2 * step) {
            int to = ranges[range + 1];
            int from = Math.min(Math.max(ranges[range], firstSlot), to);
            ranges[count + 1] = to;
            ranges[count] = from;
            count += 2 & Bits.onesIfNegative(from - to);
            slotCount += to - from;
        }
        length = count;
        return count > 0;
    }

    /** Lists the slots of the current batch that hold an entry on the layer mask, and returns their number. */
    public int listSlots(int[] slots) {
        int count = 0;
        for (int range = 0; range < length; range += 2 * step) {
            for (int slot = ranges[range], to = ranges[range + 1]; slot < to; slot += step) {
                slots[count++] = slot;
            }
        }
        return keepOnMask(slots, count);
    }

    /** Of some slots of the current batch, keeps those that hold an entry on the layer mask. Returns their number. */
    public int keepOnMask(int[] slots, int count) {
        if (layerMask == 0 && sorted.holes() == 0) {
            return count;
        }
        MemorySegment words = Segments.checked(sorted.slots);
        int kept = 0;
        for (int i = 0; i < count; i += step) {
            int slot = slots[i];
            slots[kept] = slot;
            kept += Bits.oneUnlessZero(
                    getInt(words, sorted.layers + slot) & filters.layerMask); // A hole has no layers.
        }
        return kept;
    }

    /**
     * Returns false only if no entry of a table matches a probe on the layer mask. It asks the pyramid, and so takes
     * constant time however large the probe. The cursor must be opened again afterward.
     */
    public boolean mayMatch(SortedTable table, Probe probe) {
        boolean hasPiece = window.open(probe, table.bounds, table.cellMap);
        while (hasPiece && (table.pyramid.layersIn(window) & filters.layerMask) == 0) {
            hasPiece = window.nextPiece();
        }
        return hasPiece;
    }
}
