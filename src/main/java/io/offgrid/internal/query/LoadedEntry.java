package io.offgrid.internal.query;

import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.WorldShape;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/** One entry at a time in the caller's coordinates, for the tests that work in double whatever the grid's precision. */
public final class LoadedEntry extends WorldShape {
    private final Store store;
    private final Shape inFloat;

    LoadedEntry(Store store) {
        this.store = store;
        inFloat = new Shape(store.space);
    }

    public void load(int id) {
        if (store.space.isDouble) {
            store.world.loadShape(id, this);
        } else {
            store.entries.loadShape(id, inFloat);
            set(inFloat);
        }
    }

    /** In a grid in float this reads the slot, which the search has just brought into the cache. */
    void load(SortedTable table, int slot) {
        if (store.space.isDouble) {
            store.world.loadShape(store.sorted.id(slot), this);
        } else {
            store.sorted.loadShape(table, slot, inFloat);
            set(inFloat);
        }
    }
}
