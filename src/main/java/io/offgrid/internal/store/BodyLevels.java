package io.offgrid.internal.store;

import io.offgrid.internal.geometry.Lattice;

/** The bodies on some levels of the {@link BodyChains}: one level, or all of them. */
public final class BodyLevels extends Part {
    /** A bit per level. */
    public final int levels;

    private final IdSet everyBody;

    BodyLevels(Lattice lattice, int levels, IdSet everyBody) {
        super(lattice);
        this.levels = levels;
        this.everyBody = everyBody;
    }

    /** A level has no list of its own, so a scan of it meets every body. */
    @Override
    public int scanLength() {
        return everyBody.size();
    }

    @Override
    public float spacing() {
        return (float) lattice.x.width() * Integer.lowestOneBit(levels) / 2;
    }
}
