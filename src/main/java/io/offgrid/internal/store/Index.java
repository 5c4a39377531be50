package io.offgrid.internal.store;

import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.EntryBounds;

/**
 * A sorted table or one of the two chains. It holds some of a grid's entries, with cells and bounds of its own, and a
 * search scans or skips it as a whole.
 */
public abstract class Index {
    public final CellMap cellMap;
    public final EntryBounds bounds = new EntryBounds();

    Index(CellMap cellMap) {
        this.cellMap = cellMap;
    }

    /** How many entries a scan of all of it meets. */
    public abstract int size();
}
