package io.offgrid.internal.kernel;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.store.SortedSlots;
import java.lang.foreign.MemorySegment;

/** The kernels without the Vector API. Those of the cursors are in {@link ScalarScans} and {@link ScalarBlockScan}. */
final class ScalarKernel implements Kernel {
    private final ScalarScans scans = new ScalarScans();
    private final int step = Loops.step();

    /**
     * Inside a whole query this loop would run out of registers in 3D, so C2 must not inline it. Reading the fields
     * into locals makes it long enough for that, which {@code InliningTest} checks.
     */
    @Override
    public int matchBall(SortedSlots sorted, boolean hasRadii, SlotRanges rows, Probe ball, int[] out, int count) {
        MemorySegment words = Segments.checked(sorted.slots);
        long xsAt = sorted.lowX;
        long ysAt = sorted.lowY;
        long zsAt = sorted.lowZ;
        long radiiAt = sorted.radii;
        long layersAt = sorted.layers;
        boolean is3D = sorted.is3D;
        float x = ball.lowX;
        float y = ball.lowY;
        float z = ball.lowZ;
        float radius = ball.radius;
        float distance = ball.distance;
        int layerMask = rows.layerMask;
        int[] ranges = rows.ranges;
        int limit = Bits.limit(distance + radius);
        int range = 0;
        do {
            int slot = ranges[range];
            int to = ranges[range + 1];
            do {
                int id = getInt(words, slot);
                float dx = getFloat(words, xsAt + slot) - x;
                float dy = getFloat(words, ysAt + slot) - y;
                float squared = dx * dx + dy * dy;
                if (is3D) {
                    float dz = getFloat(words, zsAt + slot) - z;
                    squared += dz * dz;
                }
                if (hasRadii) {
                    limit = Bits.limit(distance + (radius + getFloat(words, radiiAt + slot)));
                }
                int isHit = Bits.within(squared, limit);
                if (layerMask != 0) {
                    isHit &= Bits.sharesBit(getInt(words, layersAt + slot), layerMask);
                }
                out[count] = id;
                count += Bits.oneIfNegative(isHit & ~id);
                slot += step;
            } while (slot < to);
            range += 2 * step;
        } while (range < rows.length);
        return count;
    }

    @Override
    public int matchEdges(SortedSlots sorted, long toHighs, SlotRanges rows, Probe box, int[] out, int count) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = rows.ranges;
        int range = 0;
        do {
            int slot = ranges[range];
            int to = ranges[range + 1];
            do {
                int id = getInt(words, slot);
                long x = sorted.lowX + slot;
                long y = sorted.lowY + slot;
                int isHit = ~(Bits.apart(box.lowX, box.highX, getFloat(words, x), getFloat(words, x + toHighs))
                        | Bits.apart(box.lowY, box.highY, getFloat(words, y), getFloat(words, y + toHighs)));
                if (sorted.is3D) {
                    long z = sorted.lowZ + slot;
                    isHit &= ~Bits.apart(box.lowZ, box.highZ, getFloat(words, z), getFloat(words, z + toHighs));
                }
                if (rows.layerMask != 0) {
                    isHit &= Bits.sharesBit(getInt(words, sorted.layers + slot), rows.layerMask);
                }
                out[count] = id;
                count += Bits.oneIfNegative(isHit & ~id);
                slot += step;
            } while (slot < to);
            range += 2 * step;
        } while (range < rows.length);
        return count;
    }

    @Override
    public int matchGaps(
            SortedSlots sorted, long toHighs, boolean hasRadii, SlotRanges rows, Probe probe, int[] out, int count) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = rows.ranges;
        int range = 0;
        do {
            int slot = ranges[range];
            int to = ranges[range + 1];
            do {
                int id = getInt(words, slot);
                long x = sorted.lowX + slot;
                long y = sorted.lowY + slot;
                float dx = Bits.gap(probe.lowX, probe.highX, getFloat(words, x), getFloat(words, x + toHighs));
                float dy = Bits.gap(probe.lowY, probe.highY, getFloat(words, y), getFloat(words, y + toHighs));
                float squared = dx * dx + dy * dy;
                if (sorted.is3D) {
                    long z = sorted.lowZ + slot;
                    float dz = Bits.gap(probe.lowZ, probe.highZ, getFloat(words, z), getFloat(words, z + toHighs));
                    squared += dz * dz;
                }
                float radii = hasRadii ? probe.radius + getFloat(words, sorted.radii + slot) : probe.radius;
                int isHit = Bits.within(squared, Bits.limit(probe.distance + radii));
                if (rows.layerMask != 0) {
                    isHit &= Bits.sharesBit(getInt(words, sorted.layers + slot), rows.layerMask);
                }
                out[count] = id;
                count += Bits.oneIfNegative(isHit & ~id);
                slot += step;
            } while (slot < to);
            range += 2 * step;
        } while (range < rows.length);
        return count;
    }

    @Override
    public int scanBalls(SortedSlots sorted, SubjectRanges list) {
        return scans.scanBalls(sorted, list);
    }

    @Override
    public int scanEdges(SortedSlots sorted, SubjectRanges list) {
        return scans.scanEdges(sorted, list);
    }

    @Override
    public int scanGaps(SortedSlots sorted, SubjectRanges list) {
        return scans.scanGaps(sorted, list);
    }

    @Override
    public void scanNeighbors(CandidateBlock block, boolean is3D, int subject, Hits hits) {
        ScalarBlockScan.scanNeighbors(block, is3D, subject, hits);
    }

    @Override
    public int scanNeighborIds(CandidateBlock block, boolean is3D, int subject, int[] out, int count) {
        return ScalarBlockScan.scanNeighborIds(block, is3D, subject, out, count);
    }

    @Override
    public int scanPairs(CandidateBlock block, boolean is3D, int subject, int end, Hits hits) {
        return ScalarBlockScan.scanPairs(block, is3D, subject, end, hits);
    }
}
