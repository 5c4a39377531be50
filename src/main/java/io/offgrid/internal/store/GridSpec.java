package io.offgrid.internal.store;

import io.offgrid.internal.base.Rounds;
import io.offgrid.internal.geometry.Buckets;
import io.offgrid.internal.geometry.Space;

/**
 * Everything that decides a grid's memory layout.
 *
 * @param workers runs sorts in parallel, or null
 * @param tasks the most parts that a sort is split into
 */
public record GridSpec(
        Space space, Buckets buckets, int capacity, boolean allowsBodies, Rounds.Runner workers, int tasks) {
    boolean hasSameShape(GridSpec other) {
        return space.hasSameCells(other.space) && capacity == other.capacity && allowsBodies == other.allowsBodies;
    }

    @Override
    public String toString() {
        return space + ", capacity " + capacity + (allowsBodies ? ", bodies" : ", points only");
    }
}
