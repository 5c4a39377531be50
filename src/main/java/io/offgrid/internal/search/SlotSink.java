package io.offgrid.internal.search;

import io.offgrid.internal.base.Sink;
import io.offgrid.internal.store.Table;

/**
 * A sink that reads the shape of each match. By id that is a cache miss for each column, so a scan passes the slots that
 * it has just tested, where it can. A box on a wrapped axis comes by id, because its slot may have it rounded.
 */
public interface SlotSink extends Sink {
    /** Takes the first {@code count} slots, which it may overwrite. The search goes on. */
    void takeSlots(Table table, int[] slots, int count);
}
