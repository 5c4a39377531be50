package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getDouble;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.WorldShape;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.WorldEntries;
import java.lang.foreign.MemorySegment;

/** The test of a {@link Probe} in double. In a grid in double, it decides on the candidates that the index proposes. */
public final class ExactTest implements TopK.Keys {
    /** What to look around, or to touch. */
    public final WorldShape shape = new WorldShape();

    private double distance;
    private boolean comparesEdges;

    private final Space space;
    private final WorldEntries world;
    private final WorldShape entry = new WorldShape();
    private final int step = Loops.step();

    /** Whether every entry is a point and no axis wraps, so that a distance needs only differences. */
    private final boolean hasPlainPoints;

    private ExactTest(Store store) {
        space = store.space;
        world = store.world;
        hasPlainPoints = !store.entries.hasBodies && !space.wraps;
    }

    /** Returns null for a grid in float, whose index decides by itself. */
    public static ExactTest of(Store store) {
        return store.space.isDouble ? new ExactTest(store) : null;
    }

    /** Looks for the entries within a distance of the {@link #shape}. */
    public void within(double distance) {
        this.distance = distance;
        comparesEdges = false;
    }

    /** Looks for the entries that touch the shape, which is a box. */
    void touching() {
        shape.radius = 0;
        distance = 0;
        comparesEdges = true;
    }

    /** Keeps the distance, and takes the shape of an entry. */
    public void around(int id) {
        world.loadShape(id, shape);
    }

    public boolean matches(int id) {
        world.loadShape(id, entry);
        if (comparesEdges && entry.radius == 0) {
            return shape.overlaps(entry);
        }
        double limit = distance + (shape.radius + entry.radius);
        return shape.gapSquared(space, entry) <= limit * limit;
    }

    /** The distance between the closest points of the shape and an entry. */
    @Override
    public double keyOf(int id) {
        world.loadShape(id, entry);
        double between = Math.sqrt(shape.gapSquared(space, entry)) - (shape.radius + entry.radius);
        return between > 0 ? between : 0;
    }

    /** Keeps the matches in a range of ids, in order, and returns where they end. */
    public int keepMatching(int[] ids, int from, int end) {
        if (hasPlainPoints && !comparesEdges) {
            return keepPointsInBall(ids, from, end);
        }
        int kept = from;
        for (int i = from; i < end; i += step) {
            int id = ids[i];
            ids[kept] = id;
            kept += matches(id) ? 1 : 0;
        }
        return kept;
    }

    private int keepPointsInBall(int[] ids, int from, int end) {
        MemorySegment records = Segments.checked(world.records);
        double limit = distance * distance;
        double x = shape.low[0];
        double y = shape.low[1];
        double z = shape.low[2];
        int kept = from;
        for (int i = from; i < end; i += step) {
            int id = ids[i];
            ids[kept] = id;
            kept += Bits.oneIfAtLeast(limit, squaredTo(records, space.is3D, id, x, y, z));
        }
        return kept;
    }

    /**
     * Keeps the pairs in a range whose entries are within the distance of each other, and returns where they end. It
     * overwrites the shape.
     */
    public int keepPairs(int[] owners, int[] partners, int from, int end) {
        if (hasPlainPoints) {
            return keepPairsOfPoints(owners, partners, from, end);
        }
        int kept = from;
        for (int i = from; i < end; i += step) {
            around(owners[i]);
            owners[kept] = owners[i];
            partners[kept] = partners[i];
            kept += matches(partners[kept]) ? 1 : 0;
        }
        return kept;
    }

    /**
     * Nearly all pairs pass, so this finds each run of them in a loop that stores nothing, and moves the run in one
     * piece.
     */
    private int keepPairsOfPoints(int[] owners, int[] partners, int from, int end) {
        int kept = from;
        for (int start = from, failed; start < end; start = failed + 1) {
            failed = firstPairApart(owners, partners, start, end);
            if (kept < start) {
                System.arraycopy(owners, start, owners, kept, failed - start);
                System.arraycopy(partners, start, partners, kept, failed - start);
            }
            kept += failed - start;
        }
        return kept;
    }

    private int firstPairApart(int[] owners, int[] partners, int from, int end) {
        MemorySegment records = Segments.checked(world.records);
        double limit = distance * distance;
        boolean is3D = space.is3D;
        for (int i = from; i < end; i += step) {
            long at = recordOf(owners[i], is3D);
            double z = is3D ? getDouble(records, at + 2) : 0;
            if (squaredTo(records, is3D, partners[i], getDouble(records, at), getDouble(records, at + 1), z) > limit) {
                return i;
            }
        }
        return end;
    }

    private static long recordOf(int id, boolean is3D) {
        return is3D ? 3L * id : 2L * id;
    }

    private static double squaredTo(MemorySegment records, boolean is3D, int id, double x, double y, double z) {
        long at = recordOf(id, is3D);
        double dx = getDouble(records, at) - x;
        double dy = getDouble(records, at + 1) - y;
        if (!is3D) {
            return dx * dx + dy * dy;
        }
        double dz = getDouble(records, at + 2) - z;
        return dx * dx + dy * dy + dz * dz;
    }
}
