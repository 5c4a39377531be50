package io.offgrid.internal.store;

import io.offgrid.internal.geometry.Envelope;
import io.offgrid.internal.geometry.Lattice;

/** A share of a grid's entries with cells and bounds of its own, which a search scans or skips as a whole. */
public abstract class Part {
    public final Lattice lattice;
    public final Envelope envelope = new Envelope();

    Part(Lattice lattice) {
        this.lattice = lattice;
    }

    /** How many entries a scan of all of it meets. */
    public abstract int scanLength();

    /** About how far apart its entries are where there are any, for sizing the steps of a search. */
    public abstract float spacing();
}
