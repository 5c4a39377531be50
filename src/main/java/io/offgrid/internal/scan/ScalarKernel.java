package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import java.lang.foreign.MemorySegment;

/** The scans without the Vector API. */
final class ScalarKernel implements Kernel {
    private final int step = Loops.step();

    @Override
    public int matchBall(SortedSlots sorted, boolean hasRadii, SlotRanges rows, Probe ball, int[] out, int count) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = rows.ranges;
        int limit = Bits.limit(ball.distance + ball.radius);
        int range = 0;
        do {
            int slot = ranges[range];
            int to = ranges[range + 1];
            do {
                int id = getInt(words, slot);
                float dx = getFloat(words, sorted.lowX + slot) - ball.lowX;
                float dy = getFloat(words, sorted.lowY + slot) - ball.lowY;
                float squared = dx * dx + dy * dy;
                if (sorted.is3D) {
                    float dz = getFloat(words, sorted.lowZ + slot) - ball.lowZ;
                    squared += dz * dz;
                }
                if (hasRadii) {
                    limit = Bits.limit(ball.distance + (ball.radius + getFloat(words, sorted.radii + slot)));
                }
                int isHit = Bits.within(squared, limit);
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
    public int points2D(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room) {
        return points(sorted, ranges, probes, notes, count, room);
    }

    @Override
    public int points3D(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room) {
        return points(sorted, ranges, probes, notes, count, room);
    }

    /**
     * Like the other tests of ranges, this is too long for C2 to inline. Inside a caller it could use up the compiler's
     * budget of nodes, and the helpers in its loop would become real calls.
     */
    private int points(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room) {
        assert !ranges.isEmpty() && count < room;
        MemorySegment slots = Segments.checked(sorted.slots);
        int[] items = ranges.items;
        float[] values = probes.values;
        for (int range = ranges.head, tail = ranges.tail; range != tail; range += Ranges.STRIDE * step) {
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            int slot = items[range + Ranges.START];
            int end = items[range + Ranges.END];
            int stop = Math.min(end, slot + (room - count));
            int limit = Bits.limit(probes.distance + values[Probes.RADIUS + probe]);
            float x = values[Probes.LOW_X + probe];
            float y = values[Probes.LOW_Y + probe];
            float z = values[Probes.LOW_Z + probe];
            for (; slot < stop; slot += step) {
                float dx = getFloat(slots, sorted.lowX + slot) - x + probes.shiftX;
                float dy = getFloat(slots, sorted.lowY + slot) - y + probes.shiftY;
                float squared = dx * dx + dy * dy;
                if (sorted.is3D) {
                    float dz = getFloat(slots, sorted.lowZ + slot) - z + probes.shiftZ;
                    squared += dz * dz;
                }
                notes[count] = probe << Notes.SLOT_BITS | slot;
                count += Bits.oneIfNegative(Bits.within(squared, limit));
            }
            if (stop < end) {
                ranges.stopAt(range, stop);
                return count;
            }
        }
        ranges.head = ranges.tail;
        return count;
    }

    @Override
    public void pairs(SortedSlots sorted, Ranges ranges, Probes probes, Hits hits) {
        int end = points(sorted, ranges, probes, hits.ids, hits.count, hits.room);
        Notes.fetch(sorted, probes, hits, end, hits.hasOffsets, true);
    }

    @Override
    public int balls(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room) {
        MemorySegment slots = Segments.checked(sorted.slots);
        int[] items = ranges.items;
        float[] values = probes.values;
        for (int range = ranges.head, tail = ranges.tail; range != tail; range += Ranges.STRIDE * step) {
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            int slot = items[range + Ranges.START];
            int end = items[range + Ranges.END];
            int stop = Math.min(end, slot + (room - count));
            float radius = values[Probes.RADIUS + probe];
            float x = values[Probes.LOW_X + probe];
            float y = values[Probes.LOW_Y + probe];
            float z = values[Probes.LOW_Z + probe];
            for (; slot < stop; slot += step) {
                float dx = getFloat(slots, sorted.lowX + slot) - x + probes.shiftX;
                float dy = getFloat(slots, sorted.lowY + slot) - y + probes.shiftY;
                float squared = dx * dx + dy * dy;
                if (sorted.is3D) {
                    float dz = getFloat(slots, sorted.lowZ + slot) - z + probes.shiftZ;
                    squared += dz * dz;
                }
                int limit = Bits.limit(probes.distance + (radius + getFloat(slots, sorted.radii + slot)));
                notes[count] = probe << Notes.SLOT_BITS | slot;
                count += Bits.oneIfNegative(Bits.within(squared, limit));
            }
            if (stop < end) {
                ranges.stopAt(range, stop);
                return count;
            }
        }
        ranges.head = ranges.tail;
        return count;
    }

    @Override
    public int overlaps(
            SortedSlots sorted, SortedTable table, Ranges ranges, Probes probes, int[] notes, int count, int room) {
        MemorySegment slots = Segments.checked(sorted.slots);
        int[] items = ranges.items;
        float[] values = probes.values;
        long toHighs = sorted.toHighs(table);
        float tolerance = probes.distance;
        for (int range = ranges.head, tail = ranges.tail; range != tail; range += Ranges.STRIDE * step) {
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            int slot = items[range + Ranges.START];
            int end = items[range + Ranges.END];
            int stop = Math.min(end, slot + (room - count));
            float highZ = values[Probes.HIGH_Z + probe];
            float lowX = values[Probes.LOW_X + probe];
            float lowY = values[Probes.LOW_Y + probe];
            float lowZ = values[Probes.LOW_Z + probe];
            float highX = values[Probes.HIGH_X + probe];
            float highY = values[Probes.HIGH_Y + probe];
            for (; slot < stop; slot += step) {
                int apart = Bits.exceedsBy(getFloat(slots, sorted.lowX + slot), highX, tolerance)
                        | Bits.exceedsBy(lowX, getFloat(slots, sorted.lowX + slot + toHighs), tolerance)
                        | Bits.exceedsBy(getFloat(slots, sorted.lowY + slot), highY, tolerance)
                        | Bits.exceedsBy(lowY, getFloat(slots, sorted.lowY + slot + toHighs), tolerance);
                if (sorted.is3D) {
                    apart |= Bits.exceedsBy(getFloat(slots, sorted.lowZ + slot), highZ, tolerance)
                            | Bits.exceedsBy(lowZ, getFloat(slots, sorted.lowZ + slot + toHighs), tolerance);
                }
                notes[count] = probe << Notes.SLOT_BITS | slot;
                count += Bits.oneUnlessNegative(apart);
            }
            if (stop < end) {
                ranges.stopAt(range, stop);
                return count;
            }
        }
        ranges.head = ranges.tail;
        return count;
    }

    @Override
    public int gaps(
            SortedSlots sorted, SortedTable table, Ranges ranges, Probes probes, int[] notes, int count, int room) {
        MemorySegment slots = Segments.checked(sorted.slots);
        int[] items = ranges.items;
        float[] values = probes.values;
        long toHighs = sorted.toHighs(table);
        boolean hasRadii = table.kind == ShapeKind.BALLS;
        for (int range = ranges.head, tail = ranges.tail; range != tail; range += Ranges.STRIDE * step) {
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            int slot = items[range + Ranges.START];
            int end = items[range + Ranges.END];
            int stop = Math.min(end, slot + (room - count));
            float highZ = values[Probes.HIGH_Z + probe];
            float lowX = values[Probes.LOW_X + probe];
            float lowY = values[Probes.LOW_Y + probe];
            float lowZ = values[Probes.LOW_Z + probe];
            float highX = values[Probes.HIGH_X + probe];
            float highY = values[Probes.HIGH_Y + probe];
            float radius = values[Probes.RADIUS + probe];
            for (; slot < stop; slot += step) {
                long x = sorted.lowX + slot;
                long y = sorted.lowY + slot;
                float dx = Bits.gap(lowX, highX, getFloat(slots, x), getFloat(slots, x + toHighs));
                float dy = Bits.gap(lowY, highY, getFloat(slots, y), getFloat(slots, y + toHighs));
                float squared = dx * dx + dy * dy;
                if (sorted.is3D) {
                    long z = sorted.lowZ + slot;
                    float dz = Bits.gap(lowZ, highZ, getFloat(slots, z), getFloat(slots, z + toHighs));
                    squared += dz * dz;
                }
                float radii = hasRadii ? radius + getFloat(slots, sorted.radii + slot) : radius;
                notes[count] = probe << Notes.SLOT_BITS | slot;
                count += Bits.oneIfNegative(Bits.within(squared, Bits.limit(probes.distance + radii)));
            }
            if (stop < end) {
                ranges.stopAt(range, stop);
                return count;
            }
        }
        ranges.head = ranges.tail;
        return count;
    }

    @Override
    public void gather(SortedSlots sorted, Ranges ranges, Probe group, int layerMask, Block block) {
        ScalarBlocks.gather(sorted, ranges, group, layerMask, block);
    }

    @Override
    public int neighbors2D(Block block, float x, float y, float radius, int self, int[] out) {
        return ScalarBlocks.neighbors(block, x, y, 0, radius, self, out);
    }

    @Override
    public int neighbors3D(Block block, float x, float y, float z, float radius, int self, int[] out) {
        return ScalarBlocks.neighbors(block, x, y, z, radius, self, out);
    }

    @Override
    public void neighborsWithOffsets(Block block, float x, float y, float z, float radius, int self, Hits hits) {
        ScalarBlocks.neighborsWithOffsets(block, x, y, z, radius, self, hits);
    }

    @Override
    public void pairsInBlock(Block block, int member, int from, int to, float distance, Hits hits) {
        ScalarBlocks.pairs(block, member, from, to, distance, hits);
    }
}
