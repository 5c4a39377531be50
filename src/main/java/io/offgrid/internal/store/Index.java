package io.offgrid.internal.store;

import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.EntryBounds;

/** A share of a grid's entries with cells and bounds of its own, which a search scans or skips as a whole. */
public abstract class Index {
    public final CellMap cellMap;
    public final EntryBounds bounds = new EntryBounds();

    Index(CellMap cellMap) {
        this.cellMap = cellMap;
    }

    /** How many entries a scan of all of it meets. */
    public abstract int size();

    /** About how far apart its entries are where there are any, for sizing the steps of a search. */
    public abstract float spacing();
}
