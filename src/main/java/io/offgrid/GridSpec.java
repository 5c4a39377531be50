package io.offgrid;

/**
 * Everything that decides a grid's memory layout.
 *
 * @param workers runs sorts in parallel, or null
 * @param tasks the most parts that a sort is split into
 */
record GridSpec(Space space, Buckets buckets, int capacity, boolean allowsBodies, TaskRunner workers, int tasks) {
    long requiredBytes() {
        Slab slab = Slab.measuring();
        return new Store(this, slab, null).layoutBytes;
    }

    boolean hasSameShape(GridSpec other) {
        return space.hasSameCells(other.space) && capacity == other.capacity && allowsBodies == other.allowsBodies;
    }

    @Override
    public String toString() {
        return space + ", capacity " + capacity + (allowsBodies ? ", bodies" : ", points only");
    }
}
