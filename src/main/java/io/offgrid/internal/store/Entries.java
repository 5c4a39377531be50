package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setFloat;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.Space;
import java.lang.foreign.MemorySegment;

/** What a grid knows about each id, whichever layout holds it. Values of absent ids are stale, generations aside. */
public final class Entries {
    public static final int DEFAULT_LAYERS = 1;
    public static final int ALL_LAYERS = -1;

    // A node is (next, x, y[, z]): a step along a chain reads one cache line.
    public static final int NEXT = 0;
    public static final int X = 1;
    public static final int Y = 2;
    public static final int Z = 3;

    public final IdSet present;
    public final MemorySegment nodes;
    public final int nodeSize;
    /** An entry's slot in the runs, or the complement of its bucket if it is on a chain. */
    public final MemorySegment places;

    public final MemorySegment layers;

    private final MemorySegment generations;
    private final boolean is3D;
    /** Entries with no layers. While there are none, the default mask needs no test. */
    private int hiddenCount;
    /** Numbers the removals. A rollback does not rewind it, so no two owners of an id share a generation. */
    private long removals;

    Entries(Slab slab, Space space, int capacity) {
        is3D = space.is3D;
        nodeSize = 1 + space.dimensions;
        present = new IdSet(slab, capacity);
        nodes = slab.take((long) capacity * nodeSize);
        places = slab.take(capacity);
        layers = slab.take(capacity);
        generations = slab.take(capacity);
    }

    public long node(int id) {
        return (long) id * nodeSize;
    }

    public float x(int id) {
        return getFloat(nodes, node(id) + X);
    }

    public float y(int id) {
        return getFloat(nodes, node(id) + Y);
    }

    public float z(int id) {
        return is3D ? getFloat(nodes, node(id) + Z) : 0;
    }

    public float coordinate(int id, int dimension) {
        return getFloat(nodes, node(id) + X + dimension);
    }

    public void setPosition(int id, float x, float y, float z) {
        long node = node(id);
        setFloat(nodes, node + X, x);
        setFloat(nodes, node + Y, y);
        if (is3D) {
            setFloat(nodes, node + Z, z);
        }
    }

    public int place(int id) {
        return getInt(places, id);
    }

    void setPlace(int id, int place) {
        setInt(places, id, place);
    }

    public int layers(int id) {
        return getInt(layers, id);
    }

    public void setLayers(int id, int value) {
        hiddenCount += (value == 0 ? 1 : 0) - (layers(id) == 0 ? 1 : 0);
        setInt(layers, id, value);
    }

    public boolean matchesEveryEntry(int layerMask) {
        return layerMask == ALL_LAYERS && hiddenCount == 0;
    }

    /** 1 if the entry is on a layer of the mask, otherwise 0. */
    public int onLayers(int id, int layerMask) {
        int shared = layers(id) & layerMask;
        return Bits.oneUnlessZero(shared);
    }

    /** The id's last removal, which tells a recycled id from its previous owner. */
    public int generation(int id) {
        return getInt(generations, id);
    }

    public void retire(int id) {
        setInt(generations, id, (int) ++removals);
    }

    /** Returns whether the id is new. */
    public boolean add(int id) {
        if (!present.add(id)) {
            return false;
        }
        setInt(layers, id, DEFAULT_LAYERS);
        return true;
    }

    public void remove(int id) {
        setLayers(id, DEFAULT_LAYERS);
        present.remove(id);
    }

    public void clear() {
        present.clear();
        hiddenCount = 0;
    }

    void copyCounts(Entries other) {
        present.copyCounts(other.present);
        hiddenCount = other.hiddenCount;
        removals = Math.max(removals, other.removals);
    }
}
