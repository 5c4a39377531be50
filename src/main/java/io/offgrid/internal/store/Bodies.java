package io.offgrid.internal.store;

import static io.offgrid.internal.base.Bits.exceeds;
import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.setFloat;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import java.lang.foreign.MemorySegment;

/**
 * The shapes of the entries that are more than a point. A body also has an ordinary entry at its center, which gives it
 * a position, layers and a turn in cell order; point scans drop that entry and {@link BodyLinks} finds the body.
 */
public final class Bodies {
    // A record is (minX, minY, maxX, maxY, radius[, minZ, maxZ]).
    private static final int RADIUS = 4;

    public final IdSet ids;
    public final BodyLinks links;

    private final Space space;
    private final MemorySegment shapes;
    private final int shapeSize;
    /** Kept apart from the corners, so that moving a box by its center never lets rounding change its size. */
    private final MemorySegment halfSizes;

    private final Shape shape;

    /** A point grid passes capacity 0 and pays nothing. */
    Bodies(Slab slab, Space space, int capacity) {
        this.space = space;
        shapeSize = 2 * space.dimensions + 1;
        ids = new IdSet(slab, capacity);
        shapes = slab.take((long) capacity * shapeSize);
        halfSizes = slab.take((long) capacity * space.dimensions);
        links = new BodyLinks(slab, space, capacity);
        shape = new Shape(space);
    }

    public int size() {
        return ids.size();
    }

    public boolean contains(int id) {
        return ids.size() > 0 && ids.contains(id);
    }

    public void load(int id, Shape into) {
        long at = (long) id * shapeSize;
        into.minX = getFloat(shapes, at);
        into.minY = getFloat(shapes, at + 1);
        into.maxX = getFloat(shapes, at + 2);
        into.maxY = getFloat(shapes, at + 3);
        into.radius = getFloat(shapes, at + RADIUS);
        into.minZ = space.is3D ? getFloat(shapes, at + 5) : 0;
        into.maxZ = space.is3D ? getFloat(shapes, at + 6) : 0;
    }

    /** Flags the bodies that may reach into a box with 1, and the others with 0. No axis may wrap. */
    public void flagNear(Shape box, int[] candidates, int count, int[] flags) {
        for (int i = 0; i < count; i++) {
            int id = candidates[i];
            long at = (long) id * shapeSize;
            float reach = space.reach(getFloat(shapes, at + RADIUS));
            int apart = exceeds(getFloat(shapes, at) - reach, box.maxX)
                    | exceeds(box.minX, getFloat(shapes, at + 2) + reach)
                    | exceeds(getFloat(shapes, at + 1) - reach, box.maxY)
                    | exceeds(box.minY, getFloat(shapes, at + 3) + reach);
            if (space.is3D) {
                apart |= exceeds(getFloat(shapes, at + 5) - reach, box.maxZ)
                        | exceeds(box.minZ, getFloat(shapes, at + 6) + reach);
            }
            flags[i] = Bits.oneUnlessNegative(apart);
        }
    }

    public float halfSize(int id, int dimension) {
        return dimension < space.dimensions ? getFloat(halfSizes, (long) id * space.dimensions + dimension) : 0;
    }

    /** Remembers the size of a shape as the caller gave it, before wrapping. */
    public void setSize(int id, Shape given) {
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            float half = (given.max(dimension) - given.min(dimension)) / 2;
            setFloat(halfSizes, (long) id * space.dimensions + dimension, half);
        }
    }

    /** Stores a shape as the caller gave it, and returns whether the body's cells changed. */
    public boolean put(int id, Shape given) {
        shape.setBox(given.minX, given.minY, given.minZ, given.maxX, given.maxY, given.maxZ);
        shape.radius = given.radius;
        save(id);
        if (ids.add(id)) {
            links.link(id, shape);
            return true;
        }
        return links.relink(id, shape);
    }

    private void save(int id) {
        long at = (long) id * shapeSize;
        setFloat(shapes, at, shape.minX);
        setFloat(shapes, at + 1, shape.minY);
        setFloat(shapes, at + 2, shape.maxX);
        setFloat(shapes, at + 3, shape.maxY);
        setFloat(shapes, at + RADIUS, shape.radius);
        if (space.is3D) {
            setFloat(shapes, at + 5, shape.minZ);
            setFloat(shapes, at + 6, shape.maxZ);
        }
    }

    public void remove(int id) {
        if (contains(id)) {
            links.unlink(id);
            ids.remove(id);
        }
    }

    public void clear() {
        links.clear(ids);
        ids.clear();
    }

    /** Links every body again in id order, which erases the history of the lists. */
    public void relinkAll() {
        links.clear(ids);
        ids.trim();
        for (int id = ids.next(0); id >= 0; id = ids.next(id + 1)) {
            load(id, shape);
            links.link(id, shape);
        }
    }

    void copyCounts(Bodies other) {
        ids.copyCounts(other.ids);
        links.copyCounts(other.links);
    }
}
