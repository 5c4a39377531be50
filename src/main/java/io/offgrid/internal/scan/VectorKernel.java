package io.offgrid.internal.scan;

import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.NE;

import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The scans on the Vector API. A step tests a vector of candidates, turns the result into a bit per lane, and looks up
 * the permutation that moves the hits to the front. A hole's NaN fails every comparison, and a range's last load reads
 * past its end, into lanes whose bits are cleared.
 *
 * <p>The loops call no helper. The Vector API uses up the compiler's budget for inlining, so it would be a real call, and
 * any vector passed to it would be allocated.
 */
final class VectorKernel implements Kernel {
    /** Rows of cells are short, so wider vectors would mostly test lanes past their ends. */
    static final int MAX_BITS = 256;

    private static final VectorShape SHAPE =
            VectorShape.forBitSize(Math.min(IntVector.SPECIES_PREFERRED.vectorBitSize(), MAX_BITS));
    private static final VectorSpecies<Float> FLOATS = VectorSpecies.of(float.class, SHAPE);
    private static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, SHAPE);
    private static final int LANES = INTS.length();
    private static final int ALL_LANES = (1 << LANES) - 1;

    /** A shift by this gives all ones for a negative int, and otherwise 0. */
    private static final int SIGN = Integer.SIZE - 1;

    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    /** For each set of lanes, a row with their numbers first. */
    private static final int[] FRONTS = new int[(ALL_LANES + 1) * LANES];

    static {
        for (int lanes = 0; lanes < 1 << LANES; lanes++) {
            for (int rest = lanes, at = lanes * LANES; rest != 0; rest &= rest - 1) {
                FRONTS[at++] = Integer.numberOfTrailingZeros(rest);
            }
        }
    }

    private static final IntVector LANE_NUMBERS = IntVector.fromArray(INTS, FRONTS, ALL_LANES * LANES);

    // No constants, for the reason that Loops gives. A block is long enough to repay a constant step.
    private final int step = LANES * Loops.step();

    private final int pairStep = 2 * Loops.step();
    private final int rangeStep = Ranges.STRIDE * Loops.step();

    @Override
    public int matchBall(SortedSlots sorted, boolean hasRadii, SlotRanges rows, Probe ball, int[] out, int count) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = rows.ranges;
        int range = 0;
        do {
            int slot = ranges[range];
            int to = ranges[range + 1];
            do {
                IntVector ids = IntVector.fromMemorySegment(INTS, words, (long) slot << 2, ORDER);
                FloatVector dx = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowX + slot) << 2, ORDER)
                        .sub(ball.lowX);
                FloatVector dy = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowY + slot) << 2, ORDER)
                        .sub(ball.lowY);
                FloatVector squared = dx.mul(dx).add(dy.mul(dy));
                if (sorted.is3D) {
                    FloatVector dz = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowZ + slot) << 2, ORDER)
                            .sub(ball.lowZ);
                    squared = squared.add(dz.mul(dz));
                }
                FloatVector reach = FloatVector.broadcast(FLOATS, ball.radius);
                if (hasRadii) {
                    reach = reach.add(FloatVector.fromMemorySegment(FLOATS, words, (sorted.radii + slot) << 2, ORDER));
                }
                reach = reach.add(ball.distance);
                int lanes = (int) squared.compare(LE, reach.mul(reach))
                        .cast(INTS)
                        .and(LANE_NUMBERS.compare(LT, to - slot))
                        .toLong();
                if (rows.layerMask != 0) {
                    lanes &= (int) IntVector.fromMemorySegment(INTS, words, (sorted.layers + slot) << 2, ORDER)
                            .and(rows.layerMask)
                            .compare(NE, 0)
                            .toLong();
                }
                IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                        .selectFrom(ids)
                        .intoArray(out, count);
                count += Integer.bitCount(lanes);
                slot += step;
            } while (slot < to);
            range += pairStep;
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
                IntVector ids = IntVector.fromMemorySegment(INTS, words, (long) slot << 2, ORDER);
                FloatVector lowX = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowX + slot) << 2, ORDER);
                FloatVector highX =
                        FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowX + toHighs + slot) << 2, ORDER);
                FloatVector lowY = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowY + slot) << 2, ORDER);
                FloatVector highY =
                        FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowY + toHighs + slot) << 2, ORDER);
                int lanes = (int) lowX.compare(LE, box.highX)
                        .and(highX.compare(GE, box.lowX))
                        .and(lowY.compare(LE, box.highY))
                        .and(highY.compare(GE, box.lowY))
                        .cast(INTS)
                        .and(LANE_NUMBERS.compare(LT, to - slot))
                        .toLong();
                if (sorted.is3D) {
                    FloatVector lowZ = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowZ + slot) << 2, ORDER);
                    FloatVector highZ =
                            FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowZ + toHighs + slot) << 2, ORDER);
                    lanes &= (int) lowZ.compare(LE, box.highZ)
                            .and(highZ.compare(GE, box.lowZ))
                            .toLong();
                }
                if (rows.layerMask != 0) {
                    lanes &= (int) IntVector.fromMemorySegment(INTS, words, (sorted.layers + slot) << 2, ORDER)
                            .and(rows.layerMask)
                            .compare(NE, 0)
                            .toLong();
                }
                IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                        .selectFrom(ids)
                        .intoArray(out, count);
                count += Integer.bitCount(lanes);
                slot += step;
            } while (slot < to);
            range += pairStep;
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
                IntVector ids = IntVector.fromMemorySegment(INTS, words, (long) slot << 2, ORDER);
                // A gap is how far an entry lies ahead of the probe, if at all, or behind it. Blends beat min and max.
                FloatVector aheadX = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowX + slot) << 2, ORDER)
                        .sub(probe.highX);
                FloatVector behindX = FloatVector.fromMemorySegment(
                                FLOATS, words, (sorted.lowX + toHighs + slot) << 2, ORDER)
                        .sub(probe.lowX);
                FloatVector dx = aheadX.blend(0, aheadX.compare(LT, 0)).add(behindX.blend(0, behindX.compare(GE, 0)));
                FloatVector aheadY = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowY + slot) << 2, ORDER)
                        .sub(probe.highY);
                FloatVector behindY = FloatVector.fromMemorySegment(
                                FLOATS, words, (sorted.lowY + toHighs + slot) << 2, ORDER)
                        .sub(probe.lowY);
                FloatVector dy = aheadY.blend(0, aheadY.compare(LT, 0)).add(behindY.blend(0, behindY.compare(GE, 0)));
                FloatVector squared = dx.mul(dx).add(dy.mul(dy));
                if (sorted.is3D) {
                    FloatVector aheadZ = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowZ + slot) << 2, ORDER)
                            .sub(probe.highZ);
                    FloatVector behindZ = FloatVector.fromMemorySegment(
                                    FLOATS, words, (sorted.lowZ + toHighs + slot) << 2, ORDER)
                            .sub(probe.lowZ);
                    FloatVector dz =
                            aheadZ.blend(0, aheadZ.compare(LT, 0)).add(behindZ.blend(0, behindZ.compare(GE, 0)));
                    squared = squared.add(dz.mul(dz));
                }
                FloatVector reach = FloatVector.broadcast(FLOATS, probe.radius);
                if (hasRadii) {
                    reach = reach.add(FloatVector.fromMemorySegment(FLOATS, words, (sorted.radii + slot) << 2, ORDER));
                }
                reach = reach.add(probe.distance);
                int lanes = (int) squared.compare(LE, reach.mul(reach))
                        .cast(INTS)
                        .and(LANE_NUMBERS.compare(LT, to - slot))
                        .toLong();
                if (rows.layerMask != 0) {
                    lanes &= (int) IntVector.fromMemorySegment(INTS, words, (sorted.layers + slot) << 2, ORDER)
                            .and(rows.layerMask)
                            .compare(NE, 0)
                            .toLong();
                }
                IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                        .selectFrom(ids)
                        .intoArray(out, count);
                count += Integer.bitCount(lanes);
                slot += step;
            } while (slot < to);
            range += pairStep;
        } while (range < rows.length);
        return count;
    }

    @Override
    public int points2D(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room) {
        MemorySegment slots = Segments.checked(sorted.slots);
        int[] items = ranges.items;
        float[] values = probes.values;
        int range = ranges.head;
        int slot = items[range + Ranges.START];
        do {
            int nextStart = items[range + Ranges.STRIDE + Ranges.START];
            int left = items[range + Ranges.END] - slot;
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            float limit = probes.distance + values[Probes.RADIUS + probe];
            float x = values[Probes.LOW_X + probe];
            float y = values[Probes.LOW_Y + probe];
            FloatVector dx = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowX + slot) << 2, ORDER)
                    .sub(x)
                    .add(probes.shiftX);
            FloatVector dy = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowY + slot) << 2, ORDER)
                    .sub(y)
                    .add(probes.shiftY);
            int lanes = (int) dx.mul(dx)
                    .add(dy.mul(dy))
                    .compare(LE, limit * limit)
                    .cast(INTS)
                    .and(LANE_NUMBERS.compare(LT, left))
                    .toLong();
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .add(probe << Notes.SLOT_BITS | slot)
                    .intoArray(notes, count);
            count += Integer.bitCount(lanes);
            int isLast = (left - LANES - 1) >> SIGN;
            range += Ranges.STRIDE & isLast;
            slot = (nextStart & isLast) | ((slot + LANES) & ~isLast);
        } while (range != ranges.tail && count <= room - LANES);
        ranges.stopAt(range, slot);
        return count;
    }

    @Override
    public int points3D(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room) {
        MemorySegment slots = Segments.checked(sorted.slots);
        int[] items = ranges.items;
        float[] values = probes.values;
        // Rows are longer in 3D, so here a loop per range pays for its mispredicted end.
        for (int range = ranges.head, tail = ranges.tail; range != tail; range += rangeStep) {
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            int slot = items[range + Ranges.START];
            int end = items[range + Ranges.END];
            float limit = probes.distance + values[Probes.RADIUS + probe];
            float x = values[Probes.LOW_X + probe];
            float y = values[Probes.LOW_Y + probe];
            float z = values[Probes.LOW_Z + probe];
            do {
                if (count > room - LANES) {
                    ranges.stopAt(range, slot);
                    return count;
                }
                FloatVector dx = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowX + slot) << 2, ORDER)
                        .sub(x)
                        .add(probes.shiftX);
                FloatVector dy = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowY + slot) << 2, ORDER)
                        .sub(y)
                        .add(probes.shiftY);
                FloatVector dz = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowZ + slot) << 2, ORDER)
                        .sub(z)
                        .add(probes.shiftZ);
                int lanes = (int) dx.mul(dx)
                        .add(dy.mul(dy))
                        .add(dz.mul(dz))
                        .compare(LE, limit * limit)
                        .cast(INTS)
                        .and(LANE_NUMBERS.compare(LT, end - slot))
                        .toLong();
                IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                        .add(probe << Notes.SLOT_BITS | slot)
                        .intoArray(notes, count);
                count += Integer.bitCount(lanes);
                slot += step;
            } while (slot < end);
        }
        ranges.head = ranges.tail;
        return count;
    }

    @Override
    public void pairs(SortedSlots sorted, Ranges ranges, Probes probes, Hits hits) {
        MemorySegment slots = Segments.checked(sorted.slots);
        int[] items = ranges.items;
        float[] values = probes.values;
        int count = hits.count;
        int range = ranges.head;
        int slot = items[range + Ranges.START];
        do {
            int nextStart = items[range + Ranges.STRIDE + Ranges.START];
            int left = items[range + Ranges.END] - slot;
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            float limit = probes.distance + values[Probes.RADIUS + probe];
            float x = values[Probes.LOW_X + probe];
            float y = values[Probes.LOW_Y + probe];
            float z = values[Probes.LOW_Z + probe];
            IntVector ids = IntVector.fromMemorySegment(INTS, slots, (long) slot << 2, ORDER);
            FloatVector dx = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowX + slot) << 2, ORDER)
                    .sub(x)
                    .add(probes.shiftX);
            FloatVector dy = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowY + slot) << 2, ORDER)
                    .sub(y)
                    .add(probes.shiftY);
            FloatVector dz = dy;
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (sorted.is3D) {
                dz = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowZ + slot) << 2, ORDER)
                        .sub(z)
                        .add(probes.shiftZ);
                squared = squared.add(dz.mul(dz));
            }
            int lanes = (int) squared.compare(LE, limit * limit)
                    .cast(INTS)
                    .and(LANE_NUMBERS.compare(LT, left))
                    .toLong();
            IntVector front = IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES);
            front.selectFrom(ids).intoArray(hits.ids, count);
            IntVector.broadcast(INTS, probes.ids[probe]).intoArray(hits.owners, count);
            front.selectFrom(dx.reinterpretAsInts()).reinterpretAsFloats().intoArray(hits.offsetsX, count);
            front.selectFrom(dy.reinterpretAsInts()).reinterpretAsFloats().intoArray(hits.offsetsY, count);
            if (sorted.is3D) {
                front.selectFrom(dz.reinterpretAsInts()).reinterpretAsFloats().intoArray(hits.offsetsZ, count);
            }
            count += Integer.bitCount(lanes);
            int isLast = (left - LANES - 1) >> SIGN;
            range += Ranges.STRIDE & isLast;
            slot = (nextStart & isLast) | ((slot + LANES) & ~isLast);
        } while (range != ranges.tail && count <= hits.room - LANES);
        ranges.stopAt(range, slot);
        hits.count = count;
    }

    @Override
    public int balls(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room) {
        MemorySegment slots = Segments.checked(sorted.slots);
        int[] items = ranges.items;
        float[] values = probes.values;
        int range = ranges.head;
        int slot = items[range + Ranges.START];
        do {
            int nextStart = items[range + Ranges.STRIDE + Ranges.START];
            int left = items[range + Ranges.END] - slot;
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            float radius = values[Probes.RADIUS + probe];
            float x = values[Probes.LOW_X + probe];
            float y = values[Probes.LOW_Y + probe];
            float z = values[Probes.LOW_Z + probe];
            FloatVector dx = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowX + slot) << 2, ORDER)
                    .sub(x)
                    .add(probes.shiftX);
            FloatVector dy = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowY + slot) << 2, ORDER)
                    .sub(y)
                    .add(probes.shiftY);
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (sorted.is3D) {
                FloatVector dz = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowZ + slot) << 2, ORDER)
                        .sub(z)
                        .add(probes.shiftZ);
                squared = squared.add(dz.mul(dz));
            }
            FloatVector limit = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.radii + slot) << 2, ORDER)
                    .add(radius)
                    .add(probes.distance);
            int lanes = (int) squared.compare(LE, limit.mul(limit))
                    .cast(INTS)
                    .and(LANE_NUMBERS.compare(LT, left))
                    .toLong();
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .add(probe << Notes.SLOT_BITS | slot)
                    .intoArray(notes, count);
            count += Integer.bitCount(lanes);
            int isLast = (left - LANES - 1) >> SIGN;
            range += Ranges.STRIDE & isLast;
            slot = (nextStart & isLast) | ((slot + LANES) & ~isLast);
        } while (range != ranges.tail && count <= room - LANES);
        ranges.stopAt(range, slot);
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
        int range = ranges.head;
        int slot = items[range + Ranges.START];
        do {
            int nextStart = items[range + Ranges.STRIDE + Ranges.START];
            int left = items[range + Ranges.END] - slot;
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            float highZ = values[Probes.HIGH_Z + probe];
            float lowX = values[Probes.LOW_X + probe];
            float lowY = values[Probes.LOW_Y + probe];
            float lowZ = values[Probes.LOW_Z + probe];
            float highX = values[Probes.HIGH_X + probe];
            float highY = values[Probes.HIGH_Y + probe];
            FloatVector aheadX = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowX + slot) << 2, ORDER)
                    .sub(highX);
            FloatVector behindX = FloatVector.fromMemorySegment(
                            FLOATS, slots, (sorted.lowX + toHighs + slot) << 2, ORDER)
                    .sub(lowX);
            FloatVector aheadY = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowY + slot) << 2, ORDER)
                    .sub(highY);
            FloatVector behindY = FloatVector.fromMemorySegment(
                            FLOATS, slots, (sorted.lowY + toHighs + slot) << 2, ORDER)
                    .sub(lowY);
            int lanes = (int) aheadX.compare(LE, tolerance)
                    .and(aheadY.compare(LE, tolerance))
                    .and(behindX.compare(GE, -tolerance))
                    .and(behindY.compare(GE, -tolerance))
                    .cast(INTS)
                    .and(LANE_NUMBERS.compare(LT, left))
                    .toLong();
            if (sorted.is3D) {
                FloatVector aheadZ = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowZ + slot) << 2, ORDER)
                        .sub(highZ);
                FloatVector behindZ = FloatVector.fromMemorySegment(
                                FLOATS, slots, (sorted.lowZ + toHighs + slot) << 2, ORDER)
                        .sub(lowZ);
                lanes &= (int) aheadZ.compare(LE, tolerance)
                        .and(behindZ.compare(GE, -tolerance))
                        .toLong();
            }
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .add(probe << Notes.SLOT_BITS | slot)
                    .intoArray(notes, count);
            count += Integer.bitCount(lanes);
            int isLast = (left - LANES - 1) >> SIGN;
            range += Ranges.STRIDE & isLast;
            slot = (nextStart & isLast) | ((slot + LANES) & ~isLast);
        } while (range != ranges.tail && count <= room - LANES);
        ranges.stopAt(range, slot);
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
        int range = ranges.head;
        int slot = items[range + Ranges.START];
        do {
            int nextStart = items[range + Ranges.STRIDE + Ranges.START];
            int left = items[range + Ranges.END] - slot;
            int probe = items[range + Ranges.PROBE] & (Probes.MAX - 1);
            float highZ = values[Probes.HIGH_Z + probe];
            float lowX = values[Probes.LOW_X + probe];
            float lowY = values[Probes.LOW_Y + probe];
            float lowZ = values[Probes.LOW_Z + probe];
            float highX = values[Probes.HIGH_X + probe];
            float highY = values[Probes.HIGH_Y + probe];
            FloatVector limit = FloatVector.broadcast(FLOATS, values[Probes.RADIUS + probe]);
            // A gap is how far an entry lies ahead of the probe, if at all, or behind it. Blends beat min and max.
            FloatVector aheadX = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowX + slot) << 2, ORDER)
                    .sub(highX);
            FloatVector behindX = FloatVector.fromMemorySegment(
                            FLOATS, slots, (sorted.lowX + toHighs + slot) << 2, ORDER)
                    .sub(lowX);
            FloatVector dx = aheadX.blend(0, aheadX.compare(LT, 0)).add(behindX.blend(0, behindX.compare(GE, 0)));
            FloatVector aheadY = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowY + slot) << 2, ORDER)
                    .sub(highY);
            FloatVector behindY = FloatVector.fromMemorySegment(
                            FLOATS, slots, (sorted.lowY + toHighs + slot) << 2, ORDER)
                    .sub(lowY);
            FloatVector dy = aheadY.blend(0, aheadY.compare(LT, 0)).add(behindY.blend(0, behindY.compare(GE, 0)));
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (sorted.is3D) {
                FloatVector aheadZ = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowZ + slot) << 2, ORDER)
                        .sub(highZ);
                FloatVector behindZ = FloatVector.fromMemorySegment(
                                FLOATS, slots, (sorted.lowZ + toHighs + slot) << 2, ORDER)
                        .sub(lowZ);
                FloatVector dz = aheadZ.blend(0, aheadZ.compare(LT, 0)).add(behindZ.blend(0, behindZ.compare(GE, 0)));
                squared = squared.add(dz.mul(dz));
            }
            if (hasRadii) {
                limit = limit.add(FloatVector.fromMemorySegment(FLOATS, slots, (sorted.radii + slot) << 2, ORDER));
            }
            limit = limit.add(probes.distance);
            int lanes = (int) squared.compare(LE, limit.mul(limit))
                    .cast(INTS)
                    .and(LANE_NUMBERS.compare(LT, left))
                    .toLong();
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .add(probe << Notes.SLOT_BITS | slot)
                    .intoArray(notes, count);
            count += Integer.bitCount(lanes);
            int isLast = (left - LANES - 1) >> SIGN;
            range += Ranges.STRIDE & isLast;
            slot = (nextStart & isLast) | ((slot + LANES) & ~isLast);
        } while (range != ranges.tail && count <= room - LANES);
        ranges.stopAt(range, slot);
        return count;
    }

    @Override
    public void gather(SortedSlots sorted, Ranges ranges, Probe group, int layerMask, Block block) {
        MemorySegment slots = Segments.checked(sorted.slots);
        int[] items = ranges.items;
        boolean is3D = sorted.is3D;
        FloatVector limit = FloatVector.broadcast(FLOATS, group.distance * group.distance);
        FloatVector lowX = FloatVector.broadcast(FLOATS, group.lowX);
        FloatVector lowY = FloatVector.broadcast(FLOATS, group.lowY);
        FloatVector lowZ = FloatVector.broadcast(FLOATS, group.lowZ);
        FloatVector highX = FloatVector.broadcast(FLOATS, group.highX);
        FloatVector highY = FloatVector.broadcast(FLOATS, group.highY);
        FloatVector highZ = FloatVector.broadcast(FLOATS, group.highZ);
        int lastCount = block.capacity;
        int count = block.count;
        int step = this.step;
        for (int range = ranges.head, tail = ranges.tail; range != tail && count <= lastCount; range += rangeStep) {
            int end = items[range + Ranges.END];
            int slot = items[range + Ranges.START];
            do {
                long at = (long) slot << 2;
                IntVector ids = IntVector.fromMemorySegment(INTS, slots, at, ORDER);
                // Each offset is from the closest point of the box.
                FloatVector x = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowX << 2) + at, ORDER);
                FloatVector y = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowY << 2) + at, ORDER);
                FloatVector z = y;
                FloatVector dx = x.sub(x.blend(lowX, x.compare(LE, lowX)).blend(highX, x.compare(GE, highX)));
                FloatVector dy = y.sub(y.blend(lowY, y.compare(LE, lowY)).blend(highY, y.compare(GE, highY)));
                FloatVector squared = dx.mul(dx).add(dy.mul(dy));
                if (is3D) {
                    z = FloatVector.fromMemorySegment(FLOATS, slots, (sorted.lowZ << 2) + at, ORDER);
                    FloatVector dz = z.sub(z.blend(lowZ, z.compare(LE, lowZ)).blend(highZ, z.compare(GE, highZ)));
                    squared = squared.add(dz.mul(dz));
                }
                int lanes = (int) squared.compare(LE, limit)
                        .cast(INTS)
                        .and(LANE_NUMBERS.compare(LT, end - slot))
                        .toLong();
                if (layerMask != 0) {
                    lanes &= (int) IntVector.fromMemorySegment(INTS, slots, (sorted.layers << 2) + at, ORDER)
                            .and(layerMask)
                            .compare(NE, 0)
                            .toLong();
                }
                IntVector front = IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES);
                front.selectFrom(ids).intoArray(block.ids, count);
                front.selectFrom(x.reinterpretAsInts()).reinterpretAsFloats().intoArray(block.xs, count);
                front.selectFrom(y.reinterpretAsInts()).reinterpretAsFloats().intoArray(block.ys, count);
                if (is3D) {
                    front.selectFrom(z.reinterpretAsInts())
                            .reinterpretAsFloats()
                            .intoArray(block.zs, count);
                }
                count += Integer.bitCount(lanes);
                slot += step;
            } while (slot < end && count <= lastCount);
        }
        block.count = count;
    }

    @Override
    public int neighbors2D(Block block, float x, float y, float radius, int self, int[] out) {
        float limit = radius * radius;
        int count = 0;
        for (int i = 0, end = block.count; i < end; i += LANES) {
            IntVector ids = IntVector.fromArray(INTS, block.ids, i);
            FloatVector dx = FloatVector.fromArray(FLOATS, block.xs, i).sub(x);
            FloatVector dy = FloatVector.fromArray(FLOATS, block.ys, i).sub(y);
            int lanes = (int) dx.mul(dx).add(dy.mul(dy)).compare(LE, limit).toLong()
                    & ~(int) ids.compare(EQ, self).toLong();
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .selectFrom(ids)
                    .intoArray(out, count);
            count += Integer.bitCount(lanes);
        }
        return count;
    }

    @Override
    public int neighbors3D(Block block, float x, float y, float z, float radius, int self, int[] out) {
        float limit = radius * radius;
        int count = 0;
        for (int i = 0, end = block.count; i < end; i += LANES) {
            IntVector ids = IntVector.fromArray(INTS, block.ids, i);
            FloatVector dx = FloatVector.fromArray(FLOATS, block.xs, i).sub(x);
            FloatVector dy = FloatVector.fromArray(FLOATS, block.ys, i).sub(y);
            FloatVector dz = FloatVector.fromArray(FLOATS, block.zs, i).sub(z);
            int lanes = (int) dx.mul(dx)
                            .add(dy.mul(dy))
                            .add(dz.mul(dz))
                            .compare(LE, limit)
                            .toLong()
                    & ~(int) ids.compare(EQ, self).toLong();
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .selectFrom(ids)
                    .intoArray(out, count);
            count += Integer.bitCount(lanes);
        }
        return count;
    }

    @Override
    public void neighborsWithOffsets(Block block, float x, float y, float z, float radius, int self, Hits hits) {
        float limit = radius * radius;
        int count = 0;
        for (int i = 0, end = block.count; i < end; i += LANES) {
            IntVector ids = IntVector.fromArray(INTS, block.ids, i);
            FloatVector dx = FloatVector.fromArray(FLOATS, block.xs, i).sub(x);
            FloatVector dy = FloatVector.fromArray(FLOATS, block.ys, i).sub(y);
            FloatVector dz = dy;
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (block.is3D) {
                dz = FloatVector.fromArray(FLOATS, block.zs, i).sub(z);
                squared = squared.add(dz.mul(dz));
            }
            int lanes = (int) squared.compare(LE, limit).toLong()
                    & ~(int) ids.compare(EQ, self).toLong();
            IntVector front = IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES);
            front.selectFrom(ids).intoArray(hits.ids, count);
            front.selectFrom(dx.reinterpretAsInts()).reinterpretAsFloats().intoArray(hits.offsetsX, count);
            front.selectFrom(dy.reinterpretAsInts()).reinterpretAsFloats().intoArray(hits.offsetsY, count);
            if (block.is3D) {
                front.selectFrom(dz.reinterpretAsInts()).reinterpretAsFloats().intoArray(hits.offsetsZ, count);
            }
            count += Integer.bitCount(lanes);
        }
        hits.count = count;
    }

    @Override
    public void pairsInBlock(Block block, int member, int from, int to, float distance, Hits hits) {
        float limit = distance * distance;
        float x = block.xs[member];
        float y = block.ys[member];
        float z = block.zs[member];
        IntVector owner = IntVector.broadcast(INTS, block.ids[member]);
        int count = hits.count;
        for (int i = from; i < to; i += LANES) {
            IntVector ids = IntVector.fromArray(INTS, block.ids, i);
            FloatVector dx = FloatVector.fromArray(FLOATS, block.xs, i).sub(x);
            FloatVector dy = FloatVector.fromArray(FLOATS, block.ys, i).sub(y);
            FloatVector dz = dy;
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (block.is3D) {
                dz = FloatVector.fromArray(FLOATS, block.zs, i).sub(z);
                squared = squared.add(dz.mul(dz));
            }
            int lanes = (int) squared.compare(LE, limit).toLong();
            IntVector front = IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES);
            front.selectFrom(ids).intoArray(hits.ids, count);
            owner.intoArray(hits.owners, count);
            if (hits.hasOffsets) {
                front.selectFrom(dx.reinterpretAsInts()).reinterpretAsFloats().intoArray(hits.offsetsX, count);
                front.selectFrom(dy.reinterpretAsInts()).reinterpretAsFloats().intoArray(hits.offsetsY, count);
                if (block.is3D) {
                    front.selectFrom(dz.reinterpretAsInts())
                            .reinterpretAsFloats()
                            .intoArray(hits.offsetsZ, count);
                }
            }
            count += Integer.bitCount(lanes);
        }
        hits.count = count;
    }
}
