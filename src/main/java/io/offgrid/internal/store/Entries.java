package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setFloat;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import java.lang.foreign.MemorySegment;

/**
 * What a grid knows about each id, whichever index holds it, in one column per value. Values of absent ids are stale,
 * generations aside. A 2D grid has no z columns. Shapes are in the coordinates of the index; {@link WorldEntries} has
 * the caller's.
 */
public final class Entries {
    public static final int DEFAULT_LAYERS = 1;
    public static final int ALL_LAYERS = -1;

    /** The location of every body on a chain. */
    static final int CHAINED_BODY = Integer.MIN_VALUE;

    public final IdSet present;
    public final boolean hasBodies;

    // By axis. Without bodies, the edges of the cores are the centers themselves.
    public final MemorySegment[] centers;
    public final MemorySegment[] lows;
    public final MemorySegment[] highs;

    /** Kept apart from the edges, so that moving a box by its center never lets rounding change its size. */
    public final MemorySegment[] halfSizes;

    public final MemorySegment radii;
    public final MemorySegment layers;

    /**
     * Which index holds each entry, and where. A location is one of:
     *
     * <ul>
     * <li>0 or more: the entry's slot in {@link SortedSlots}.
     * <li>{@link #CHAINED_BODY}: the entry is in {@link BodyChains}.
     * <li>Any other negative value: the entry is in {@link PointChains}, and this is the complement of the id before it
     * in its list. For the head of a list, that id means nothing.
     * </ul>
     *
     * During a sort no index holds any entry, and {@code CellSort} borrows the column for each entry's bucket.
     */
    public final MemorySegment locations;

    /** The id's last removal, which tells a recycled id from its previous owner. */
    public final MemorySegment generations;

    /** The grid's whole slab. Single values are read through it, so that all accesses share one segment's checks. */
    public final MemorySegment words;

    // Where each column begins in the slab, in words. The x, y and z columns of a value lie a stride apart.
    public final long centerAt;
    public final long lowAt;
    public final long highAt;
    public final long radiusAt;
    public final long layersAt;
    public final long generationAt;
    public final long stride;
    final long locationAt;
    private final long halfSizeAt;

    /**
     * The identity of the caller's columns that last wrote entry 0, or null if none have since it was inserted. It is
     * only compared, never read.
     */
    public MemorySegment writerOfIdZero;

    public final Lineage lineage = Lineage.ofNewGrid();

    private final boolean is3D;

    /** Numbers the removals. A rollback does not rewind it, so no two owners of an id share a generation. */
    private long removals;

    /** Counts the calls that may have changed a generation. A copy of another grid does not take it over. */
    private long generationChanges;

    /** The ids from this one on have never been removed, so their generations are 0. */
    private int retiredEnd;

    Entries(Slab slab, Space space, int capacity, boolean hasBodies) {
        this.hasBodies = hasBodies;
        is3D = space.is3D;
        present = new IdSet(slab, capacity);
        centers = takePerAxis(slab, space, capacity);
        lows = hasBodies ? takePerAxis(slab, space, capacity) : centers;
        highs = hasBodies ? takePerAxis(slab, space, capacity) : centers;
        halfSizes = takePerAxis(slab, space, hasBodies ? capacity : 0);
        radii = slab.take(hasBodies ? capacity : 0);
        layers = slab.take(capacity);
        locations = slab.take(capacity);
        generations = slab.take(capacity);
        words = slab.whole();
        centerAt = slab.offsetOf(centers[0]);
        lowAt = slab.offsetOf(lows[0]);
        highAt = slab.offsetOf(highs[0]);
        halfSizeAt = slab.offsetOf(halfSizes[0]);
        radiusAt = slab.offsetOf(radii);
        layersAt = slab.offsetOf(layers);
        locationAt = slab.offsetOf(locations);
        generationAt = slab.offsetOf(generations);
        stride = slab.offsetOf(centers[1]) - centerAt;
    }

    private static MemorySegment[] takePerAxis(Slab slab, Space space, int length) {
        MemorySegment[] columns = new MemorySegment[space.dimensions];
        for (int axis = 0; axis < columns.length; axis++) {
            columns[axis] = slab.take(length);
        }
        return columns;
    }

    public float x(int id) {
        return getFloat(words, centerAt + id);
    }

    public float y(int id) {
        return getFloat(words, centerAt + stride + id);
    }

    public float z(int id) {
        return is3D ? getFloat(words, centerAt + 2 * stride + id) : 0;
    }

    public float coordinate(int id, int axis) {
        return getFloat(words, centerAt + axis * stride + id);
    }

    public float anchor(int id, int axis) {
        return axis < lows.length ? getFloat(words, lowAt + axis * stride + id) : 0;
    }

    public float halfSize(int id, int axis) {
        return hasBodies ? getFloat(words, halfSizeAt + axis * stride + id) : 0;
    }

    public float radius(int id) {
        return hasBodies ? getFloat(words, radiusAt + id) : 0;
    }

    public void loadShape(int id, Shape into) {
        into.lowX = getFloat(words, lowAt + id);
        into.lowY = getFloat(words, lowAt + stride + id);
        into.highX = getFloat(words, highAt + id);
        into.highY = getFloat(words, highAt + stride + id);
        if (is3D) {
            into.lowZ = getFloat(words, lowAt + 2 * stride + id);
            into.highZ = getFloat(words, highAt + 2 * stride + id);
        }
        into.radius = radius(id);
    }

    public void setCenter(int id, float x, float y, float z) {
        setFloat(words, centerAt + id, x);
        setFloat(words, centerAt + stride + id, y);
        if (is3D) {
            setFloat(words, centerAt + 2 * stride + id, z);
        }
    }

    /** Only a grid with bodies has anything to store beside the center. */
    public void setShape(int id, Shape shape, float[] halfSize) {
        assert hasBodies;
        for (int axis = 0; axis < lows.length; axis++) {
            setFloat(words, lowAt + axis * stride + id, shape.low(axis));
            setFloat(words, highAt + axis * stride + id, shape.high(axis));
            setFloat(words, halfSizeAt + axis * stride + id, halfSize[axis]);
        }
        setFloat(words, radiusAt + id, shape.radius);
    }

    public int location(int id) {
        return getInt(words, locationAt + id);
    }

    void setLocation(int id, int location) {
        setInt(words, locationAt + id, location);
    }

    public static boolean isSlot(int location) {
        return location >= 0;
    }

    public static boolean isChainedBody(int location) {
        return location == CHAINED_BODY;
    }

    public int layers(int id) {
        return getInt(words, layersAt + id);
    }

    public void setLayers(int id, int value) {
        setInt(words, layersAt + id, value);
    }

    /** 1 if the entry is on a layer of the mask, otherwise 0. */
    public int onLayers(int id, int layerMask) {
        return Bits.oneUnlessZero(layers(id) & layerMask);
    }

    public int generation(int id) {
        return getInt(words, generationAt + id);
    }

    /** While this count stays the same, so does every generation of this grid. */
    public long generationChanges() {
        return generationChanges;
    }

    /** Gives an id a new generation, to record its removal. */
    public void retire(int id) {
        setInt(words, generationAt + id, (int) ++removals);
        retiredEnd = Math.max(retiredEnd, id + 1);
        generationChanges++;
    }

    /**
     * Takes over all that another grid knows beside its entries, and goes on numbering removals after its last. The
     * generations of absent ids count too, since an interest or contact set may still hold a removed id.
     */
    public void copyHistoryFrom(Entries other) {
        int copied = (int) Math.min(other.retiredEnd, generations.byteSize() / Integer.BYTES);
        Segments.copy(other.generations, generations, 0, copied);
        for (int id = copied; id < retiredEnd; id++) {
            setInt(generations, id, 0);
        }
        retiredEnd = copied;
        generationChanges++;
        removals = Math.max(removals, other.removals);
        lineage.descendFrom(other.lineage);
        writerOfIdZero = other.writerOfIdZero;
    }

    /** Makes a copy of a grid count as that grid itself. */
    void takeOverFrom(Entries replaced) {
        lineage.copyFrom(replaced.lineage);
        generationChanges = replaced.generationChanges;
    }

    void copyFrom(Entries other) {
        present.copyFrom(other.present);
        // The columns lie side by side, from the centers up to the generations.
        for (long columnAt = centerAt; columnAt < generationAt; columnAt += stride) {
            present.copyColumn(other.words, words, columnAt, 1);
        }
        copyHistoryFrom(other);
    }
}
