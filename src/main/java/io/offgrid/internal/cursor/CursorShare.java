package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.store.CellOrder;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/** What both cursors need for a pass over the grid: their share of it, and the checks against misuse. */
public final class CursorShare {
    /** No grid has this version, so one comparison finds both a missing start and a write since the start. */
    private static final long NOT_STARTED = -1;

    final CellOrder order;

    // This share is the positions in the cell order from first up to end.
    int first;
    int end;

    private final Store store;
    private int partition;
    private int partitions = 1;
    private long version = NOT_STARTED;
    private int position;

    CursorShare(Store store) {
        this.store = store;
        order = new CellOrder(store);
    }

    /** Takes the partition of a cursor's share in the store that this one has replaced. */
    public void copyPartitionFrom(CursorShare other) {
        setPartition(other.partition, other.partitions);
    }

    public void setPartition(int index, int count) {
        Checks.between("count", count, 1, Integer.MAX_VALUE);
        Checks.between("index", index, 0, count - 1);
        partition = index;
        partitions = count;
    }

    /** Shares hold equal numbers of the entries on a mask, which are those that the cursor visits. */
    void start(int layerMask) {
        store.memory.checkAccess();
        version = store.version();
        int subjects = partitions == 1 ? 0 : skipSubjects(layerMask, Integer.MAX_VALUE);
        first = partition == 0 ? 0 : positionAfter(layerMask, ParallelPasses.boundary(subjects, partition, partitions));
        end = partition + 1 == partitions
                ? order.end()
                : positionAfter(layerMask, ParallelPasses.boundary(subjects, partition + 1, partitions));
        order.rewind();
    }

    private int positionAfter(int layerMask, int subjects) {
        skipSubjects(layerMask, subjects);
        return position;
    }

    /**
     * Takes {@link #position} from the start of the order past at most some entries on a mask, and returns their
     * number.
     */
    private int skipSubjects(int layerMask, int most) {
        SortedSlots sorted = store.sorted;
        int left = most;
        position = 0;
        for (int number = 0; number < sorted.tableCount && left > 0; number++) {
            SortedTable table = sorted.tables[number];
            if ((table.bounds.layers & layerMask) == 0) {
                position = table.endSlot;
            } else if (table.bounds.isAllOn(layerMask) && sorted.holes() == 0) {
                position += Math.min(left, table.size());
                left -= position - table.firstSlot;
            } else {
                for (; position < table.endSlot && left > 0; position++) {
                    left -= Bits.oneUnlessZero(sorted.layersAt(position) & layerMask); // A hole has no layers.
                }
            }
        }
        order.rewind();
        for (int last = order.end(); position < last && left > 0; position++) {
            left -= store.entries.onLayers(order.chainedAt(position), layerMask);
        }
        return most - left;
    }

    public void checkStarted() {
        if (version != store.version()) {
            refuse();
        }
        store.memory.checkAccess();
    }

    private void refuse() {
        if (!store.isReplaced()) {
            store.memory.checkAccess();
        }
        if (version == NOT_STARTED) {
            throw new IllegalStateException("the cursor is not started; call start first");
        }
        store.checkUnwrittenSince(version, "finish with a cursor before writing, or call start again");
    }

    /** Checks a caller's arrays for offsets, and returns the length of the shortest. */
    @SuppressWarnings("ReferenceEquality") // one array for two axes would lose one of them
    public int roomIn(float[][] offsets) {
        boolean is3D = store.space.is3D;
        if (Checks.notNull("offsets", offsets).length < store.space.dimensions) {
            throw new IllegalArgumentException("offsets has " + offsets.length + " arrays; pass one for each of the "
                    + store.space.dimensions + " axes");
        }
        float[] x = Checks.notNull("offsets[0]", offsets[0]);
        float[] y = Checks.notNull("offsets[1]", offsets[1]);
        float[] z = is3D ? Checks.notNull("offsets[2]", offsets[2]) : y;
        if (x == y || x == z || (is3D && y == z)) {
            throw new IllegalArgumentException("offsets has one array twice; pass a separate array for each axis");
        }
        return Math.min(x.length, Math.min(y.length, z.length));
    }
}
