package io.offgrid.examples.recipes;

import io.offgrid.SpatialGrid2D;
import java.util.BitSet;

/** Covers the solid tiles of a map with few boxes. Each grows to the right, and then over the rows that follow. */
public final class TileMerger {
    private TileMerger() {}

    /** Inserts the boxes from {@code firstId} on, and returns the next free id. The bits go row by row. */
    public static int insert(SpatialGrid2D grid, BitSet solid, int columns, float tile, int layers, int firstId) {
        var unmerged = (BitSet) solid.clone();
        int id = firstId;
        for (int at; (at = unmerged.nextSetBit(0)) >= 0; id++) {
            int left = at % columns, top = at / columns, bottom = top;
            int run = Math.min(unmerged.nextClearBit(at) - at, columns - left);
            for (; unmerged.nextClearBit(at) >= at + run; at += columns, bottom++) {
                unmerged.clear(at, at + run);
            }
            grid.ensureCapacity(id + 1);
            grid.insertBox(id, left * tile, top * tile, (left + run) * tile, bottom * tile);
            grid.setLayers(id, layers);
        }
        grid.pack();
        return id;
    }
}
