package io.offgrid.internal.kernel;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.kernel.SubjectRanges.STRIDE;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.SortedSlots;
import java.lang.foreign.MemorySegment;

/**
 * The kernels for a list of ranges, without the Vector API. Each stops before a range whose hits might not fit the
 * notes.
 */
final class ScalarScans {
    private final int step = Loops.step();
    private final int rangeStep = STRIDE * Loops.step();

    int scanBalls(SortedSlots sorted, SubjectRanges list) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = list.ranges;
        ShapeColumns subjects = list.subjects;
        boolean hasRadii = list.kind == ShapeKind.BALLS;
        int[] noteSubjects = list.noteSubjects;
        int[] noteSlots = list.noteSlots;
        int count = 0;
        for (int range = list.head; range < list.tail; range += rangeStep) {
            int subject = ranges[range];
            int slot = ranges[range + 1];
            int to = ranges[range + 2];
            if (to - slot > list.enoughNotes - count) {
                list.head = range;
                return count;
            }
            float radius = subjects.radii[subject];
            float x = subjects.xs[subject];
            float y = subjects.ys[subject];
            float z = subjects.zs[subject];
            int limit = Bits.limit(list.distance + radius);
            do {
                float dx = getFloat(words, sorted.lowX + slot) - x;
                float dy = getFloat(words, sorted.lowY + slot) - y;
                if (list.hasShifts) {
                    dx += list.shifts[range];
                    dy += list.shifts[range + 1];
                }
                float squared = dx * dx + dy * dy;
                if (sorted.is3D) {
                    float dz = getFloat(words, sorted.lowZ + slot) - z;
                    dz = list.hasShifts ? dz + list.shifts[range + 2] : dz;
                    squared += dz * dz;
                }
                if (hasRadii) {
                    limit = Bits.limit(list.distance + (radius + getFloat(words, sorted.radii + slot)));
                }
                int isHit = Bits.within(squared, limit);
                noteSubjects[count] = subject;
                noteSlots[count] = slot;
                count += Bits.oneIfNegative(isHit);
                slot += step;
            } while (slot < to);
        }
        list.head = list.tail;
        return count;
    }

    int scanEdges(SortedSlots sorted, SubjectRanges list) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = list.ranges;
        ShapeColumns subjects = list.subjects;
        long toHighs = sorted.toHighs(list.kind);
        float tolerance = list.distance;
        int[] noteSubjects = list.noteSubjects;
        int[] noteSlots = list.noteSlots;
        int count = 0;
        for (int range = list.head; range < list.tail; range += rangeStep) {
            int subject = ranges[range];
            int slot = ranges[range + 1];
            int to = ranges[range + 2];
            if (to - slot > list.enoughNotes - count) {
                list.head = range;
                return count;
            }
            float lowX = subjects.xs[subject];
            float highX = subjects.highXs[subject];
            float lowY = subjects.ys[subject];
            float highY = subjects.highYs[subject];
            float lowZ = subjects.zs[subject];
            float highZ = subjects.highZs[subject];
            do {
                long x = sorted.lowX + slot;
                long y = sorted.lowY + slot;
                int isHit = ~(Bits.exceedsBy(getFloat(words, x), highX, tolerance)
                        | Bits.exceedsBy(lowX, getFloat(words, x + toHighs), tolerance)
                        | Bits.exceedsBy(getFloat(words, y), highY, tolerance)
                        | Bits.exceedsBy(lowY, getFloat(words, y + toHighs), tolerance));
                if (sorted.is3D) {
                    long z = sorted.lowZ + slot;
                    isHit &= ~(Bits.exceedsBy(getFloat(words, z), highZ, tolerance)
                            | Bits.exceedsBy(lowZ, getFloat(words, z + toHighs), tolerance));
                }
                noteSubjects[count] = subject;
                noteSlots[count] = slot;
                count += Bits.oneIfNegative(isHit);
                slot += step;
            } while (slot < to);
        }
        list.head = list.tail;
        return count;
    }

    int scanGaps(SortedSlots sorted, SubjectRanges list) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = list.ranges;
        ShapeColumns subjects = list.subjects;
        long toHighs = sorted.toHighs(list.kind);
        boolean hasRadii = list.kind == ShapeKind.BALLS;
        int[] noteSubjects = list.noteSubjects;
        int[] noteSlots = list.noteSlots;
        int count = 0;
        for (int range = list.head; range < list.tail; range += rangeStep) {
            int subject = ranges[range];
            int slot = ranges[range + 1];
            int to = ranges[range + 2];
            if (to - slot > list.enoughNotes - count) {
                list.head = range;
                return count;
            }
            float radius = subjects.radii[subject];
            float lowX = subjects.xs[subject];
            float highX = subjects.highXs[subject];
            float lowY = subjects.ys[subject];
            float highY = subjects.highYs[subject];
            float lowZ = subjects.zs[subject];
            float highZ = subjects.highZs[subject];
            do {
                long x = sorted.lowX + slot;
                long y = sorted.lowY + slot;
                float dx = Bits.gap(lowX, highX, getFloat(words, x), getFloat(words, x + toHighs));
                float dy = Bits.gap(lowY, highY, getFloat(words, y), getFloat(words, y + toHighs));
                float squared = dx * dx + dy * dy;
                if (sorted.is3D) {
                    long z = sorted.lowZ + slot;
                    float dz = Bits.gap(lowZ, highZ, getFloat(words, z), getFloat(words, z + toHighs));
                    squared += dz * dz;
                }
                float radii = hasRadii ? radius + getFloat(words, sorted.radii + slot) : radius;
                int isHit = Bits.within(squared, Bits.limit(list.distance + radii));
                noteSubjects[count] = subject;
                noteSlots[count] = slot;
                count += Bits.oneIfNegative(isHit);
                slot += step;
            } while (slot < to);
        }
        list.head = list.tail;
        return count;
    }
}
