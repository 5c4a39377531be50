package io.offgrid;

import io.offgrid.internal.store.Store;

/** The way from a public grid to its engine, for the tests that sit in internal packages. */
public final class Internals {
    private Internals() {}

    public static Store store(SpatialGrid grid) {
        return grid.store;
    }
}
