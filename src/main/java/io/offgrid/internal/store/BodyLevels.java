package io.offgrid.internal.store;

import io.offgrid.internal.geometry.CellMap;

/** The bodies on some levels of the {@link BodyChains}: one level, or all of them. */
public final class BodyLevels extends Index {
    /** A bit per level. */
    public final int levels;

    private final IdSet everyBody;

    BodyLevels(CellMap cellMap, int levels, IdSet everyBody) {
        super(cellMap);
        this.levels = levels;
        this.everyBody = everyBody;
    }

    /** A level has no list of its own, so a scan of it meets every body. */
    @Override
    public int size() {
        return everyBody.size();
    }

    @Override
    public float spacing() {
        return (float) cellMap.x.width() * Integer.lowestOneBit(levels) / 2;
    }
}
