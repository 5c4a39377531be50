package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getFloat;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.BodyChains;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * The tests that read shapes by id, for entries that have no slot. Each keeps some of a range of ids, in order, and
 * returns where those end.
 */
public final class IdTests {
    private final Space space;
    private final Entries entries;
    private final Shape entry;
    private final int step = Loops.step();

    IdTests(Store store) {
        space = store.space;
        entries = store.entries;
        entry = new Shape(space);
    }

    /** Keeps the entries that pass {@link Probe#matches}. */
    public int keepMatching(Probe probe, int[] ids, int from, int end) {
        if (!entries.hasBodies && probe.isBall()) {
            return keepPointsInBall(probe, ids, from, end, ids, from);
        }
        return space.wraps ? keepMatchingArcs(probe, ids, from, end) : keepMatchingShapes(probe, ids, from, end);
    }

    /** The same for points. It reads them from the start of one array, and writes into another from an index on. */
    int keepMatchingPoints(Probe probe, int[] points, int count, int[] out, int from) {
        if (probe.isBall()) {
            return keepPointsInBall(probe, points, 0, count, out, from);
        }
        System.arraycopy(points, 0, out, from, count);
        return keepMatching(probe, out, from, from + count);
    }

    private int keepPointsInBall(Probe ball, int[] points, int from, int end, int[] out, int kept) {
        MemorySegment words = Segments.checked(entries.words);
        long xs = entries.centerAt;
        long ys = xs + entries.stride;
        int limit = Bits.limit(ball.distance + ball.radius);
        for (int i = from; i < end; i += step) {
            int id = points[i];
            float dx = getFloat(words, xs + id) - ball.lowX;
            float dy = getFloat(words, ys + id) - ball.lowY;
            float dz = space.is3D ? getFloat(words, ys + entries.stride + id) - ball.lowZ : 0;
            out[kept] = id;
            kept += Bits.oneIfNegative(Bits.within(space.distanceSquared(dx, dy, dz), limit));
        }
        return kept;
    }

    /** This is {@link Probe#matches} without a branch, where no axis wraps. */
    private int keepMatchingShapes(Probe probe, int[] ids, int from, int end) {
        MemorySegment words = Segments.checked(entries.words);
        long stride = entries.stride;
        int goesByDistance = probe.comparesEdges ? 0 : -1;
        int kept = from;
        for (int i = from; i < end; i += step) {
            int id = ids[i];
            long low = entries.lowAt + id;
            long high = entries.highAt + id;
            float dx = Bits.gap(probe.lowX, probe.highX, getFloat(words, low), getFloat(words, high));
            float dy = Bits.gap(probe.lowY, probe.highY, getFloat(words, low + stride), getFloat(words, high + stride));
            float dz = 0;
            if (space.is3D) {
                float lowZ = getFloat(words, low + 2 * stride);
                dz = Bits.gap(probe.lowZ, probe.highZ, lowZ, getFloat(words, high + 2 * stride));
            }
            float radius = entries.radius(id);
            int isNear = Bits.within(dx * dx + dy * dy + dz * dz, Bits.limit(probe.distance + (probe.radius + radius)));
            int isBall = -Bits.magnitude(radius);
            int touches = Bits.magnitude(dx + dy + dz) - 1;
            ids[kept] = id;
            kept += Bits.oneIfNegative(isNear & (goesByDistance | isBall | touches));
        }
        return kept;
    }

    /** This serves where an axis wraps, so that the side of a shape may be an arc across the seam. */
    private int keepMatchingArcs(Probe probe, int[] ids, int from, int end) {
        int kept = from;
        for (int i = from; i < end; i += step) {
            int id = ids[i];
            entries.loadShape(id, entry);
            ids[kept] = id;
            kept += probe.matches(entry) ? 1 : 0;
        }
        return kept;
    }

    /**
     * Turns links into their bodies, and keeps those whose cores are within the probe's reach along each axis. Where
     * edges decide, that is the whole test.
     *
     * <p>It must stay too long for C2 to inline, which {@code InliningTest} checks. Inside a whole query it would come
     * after the compiler's budget of nodes is spent, and each read in its loop would be a real call.
     */
    int keepBodiesNear(Probe probe, boolean edgesDecide, BodyChains bodies, int[] links, int count) {
        MemorySegment words = Segments.checked(entries.words);
        long stride = entries.stride;
        int linkBits = bodies.linkBits;
        float margin = edgesDecide ? 0 : space.reach(probe.distance + (probe.radius + bodies.bounds.radius));
        // Edges do not compare along a wrapped axis, so an infinite margin lets everything pass there.
        float marginX = space.x.wraps ? Float.POSITIVE_INFINITY : margin;
        float marginY = space.y.wraps ? Float.POSITIVE_INFINITY : margin;
        float marginZ = space.z.wraps ? Float.POSITIVE_INFINITY : margin;
        float lowX = probe.lowX - marginX;
        float lowY = probe.lowY - marginY;
        float lowZ = probe.lowZ - marginZ;
        float highX = probe.highX + marginX;
        float highY = probe.highY + marginY;
        float highZ = probe.highZ + marginZ;
        int kept = 0;
        for (int i = 0; i < count; i += step) {
            int id = links[i] >> linkBits;
            long low = entries.lowAt + id;
            long high = entries.highAt + id;
            int apart = Bits.apart(lowX, highX, getFloat(words, low), getFloat(words, high))
                    | Bits.apart(lowY, highY, getFloat(words, low + stride), getFloat(words, high + stride));
            if (space.is3D) {
                long toZ = 2 * stride;
                apart |= Bits.apart(lowZ, highZ, getFloat(words, low + toZ), getFloat(words, high + toZ));
            }
            links[kept] = id;
            kept += Bits.oneUnlessNegative(apart);
        }
        return kept;
    }

    /** Keeps the points that lie in some cells, and drops those that only share a bucket with them. */
    int keepAnchoredIn(CellMap cellMap, CellBox cells, int[] points, int from, int end) {
        int kept = from;
        for (int i = from; i < end; i += step) {
            int id = points[i];
            points[kept] = id;
            kept += Bits.oneIfNegative(cellMap.isIn(cells, entries.x(id), entries.y(id), entries.z(id)));
        }
        return kept;
    }

    int keepOnLayers(int layerMask, int[] ids, int from, int end) {
        int kept = from;
        for (int i = from; i < end; i += step) {
            int id = ids[i];
            ids[kept] = id;
            kept += entries.onLayers(id, layerMask);
        }
        return kept;
    }
}
