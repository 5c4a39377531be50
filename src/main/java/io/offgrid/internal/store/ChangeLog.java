package io.offgrid.internal.store;

import io.offgrid.internal.base.Slab;

/** Tells a contact set which entries have changed. */
public final class ChangeLog {
    ChangeLog(Slab slab, int capacity) {}

    /** Notes that an id's shape, layers, presence or generation may have changed. */
    public void add(int id) {}

    /** Notes that any entry may have changed. */
    public void addAll() {}
}
