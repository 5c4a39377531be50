package io.offgrid.internal.scan;

import io.offgrid.internal.base.Sink;
import io.offgrid.internal.store.SortedTable;

/**
 * A sink that reads the shape of each match. By id that is a cache miss for each column, so a scan passes the slots that
 * it has just tested, where it can. A box on a wrapped axis comes by id, because its slot may have it rounded.
 */
public interface SlotSink extends Sink {
    /** Takes the first {@code count} slots, which it may overwrite. The search goes on. */
    void takeSlots(SortedTable table, int[] slots, int count);
}
