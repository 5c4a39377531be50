package io.offgrid.internal.kernel;

import static io.offgrid.internal.kernel.SubjectRanges.STRIDE;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.NE;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.SortedSlots;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. A step tests a vector of candidates, turns the result into a bit per lane, and looks
 * up the permutation that moves the hits to the front. A hole's NaN fails every comparison. A range's last load reads
 * past its end: among slots the bits of those lanes are cleared, and in a {@link CandidateBlock} they match nothing.
 *
 * <p>The loops call no helper. The Vector API uses up the compiler's budget for inlining, so a helper would be a real
 * call, and any vector passed to it would be allocated.
 *
 * <p>The scans of a list have one loop over all ranges, which steps within a range or on to the next without a branch.
 * A loop for each range would often mispredict its end. The one loop goes on while ranges are left and the notes have
 * room, which is while both differences in its condition are negative.
 *
 * <p>Where a scan has no use for an output, another array stands in for it and is never written. C2 may move an array's
 * checks out of the branch that uses it, and a null or short array would then trap back to the interpreter.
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

    /** Shifting an int right by this many bits fills it with its sign. */
    private static final int SIGN = Integer.SIZE - 1;

    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    /** For each set of lanes, the permutation that moves them to the front. */
    private static final int[] FRONTS = new int[(ALL_LANES + 1) * LANES];

    static {
        for (int lanes = 0; lanes < 1 << LANES; lanes++) {
            for (int rest = lanes, at = lanes * LANES; rest != 0; rest &= rest - 1) {
                FRONTS[at++] = Integer.numberOfTrailingZeros(rest);
            }
        }
    }

    private static final IntVector LANE_NUMBERS = IntVector.fromArray(INTS, FRONTS, ALL_LANES * LANES);

    // The loops step by fields, for the reason that Loops gives.
    private final int step = LANES * Loops.step();

    private final int subjectStep = Loops.step();
    private final int slotRangeStep = 2 * Loops.step();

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
            range += slotRangeStep;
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
            range += slotRangeStep;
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
                // A gap is how far an entry lies ahead of the probe, if at all, or behind it. Blends are faster
                // than min and max.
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
            range += slotRangeStep;
        } while (range < rows.length);
        return count;
    }

    @Override
    public int scanBalls(SortedSlots sorted, SubjectRanges list) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = list.ranges;
        ShapeColumns subjects = list.subjects;
        // Without radii, any column times 0 stands in for them, which spares the loop a branch.
        long radii = list.kind == ShapeKind.BALLS ? sorted.radii : sorted.lowX;
        float radiusFactor = list.kind == ShapeKind.BALLS ? 1 : 0;
        int range = list.head;
        int slot = ranges[range + 1];
        int count = 0;
        do {
            int nextSlot = ranges[range + STRIDE + 1];
            int subject = ranges[range];
            int left = ranges[range + 2] - slot;
            FloatVector dx = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowX + slot) << 2, ORDER)
                    .sub(subjects.xs[subject])
                    .add(list.shifts[range]);
            FloatVector dy = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowY + slot) << 2, ORDER)
                    .sub(subjects.ys[subject])
                    .add(list.shifts[range + 1]);
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (sorted.is3D) {
                FloatVector dz = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowZ + slot) << 2, ORDER)
                        .sub(subjects.zs[subject])
                        .add(list.shifts[range + 2]);
                squared = squared.add(dz.mul(dz));
            }
            FloatVector reach = FloatVector.fromMemorySegment(FLOATS, words, (radii + slot) << 2, ORDER)
                    .mul(radiusFactor)
                    .add(subjects.radii[subject])
                    .add(list.distance);
            int lanes = (int) squared.compare(LE, reach.mul(reach))
                    .cast(INTS)
                    .and(LANE_NUMBERS.compare(LT, left))
                    .toLong();
            IntVector.broadcast(INTS, subject).intoArray(list.noteSubjects, count);
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .add(slot)
                    .intoArray(list.noteSlots, count);
            count += Integer.bitCount(lanes);
            int onesIfLast = (left - LANES - 1) >> SIGN;
            range += STRIDE & onesIfLast;
            slot = (nextSlot & onesIfLast) | ((slot + LANES) & ~onesIfLast);
        } while (((range - list.tail) & (count - list.enoughNotes)) < 0);
        list.stopAt(range, slot);
        return count;
    }

    @Override
    public int scanEdges(SortedSlots sorted, SubjectRanges list) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = list.ranges;
        ShapeColumns subjects = list.subjects;
        long toHighs = sorted.toHighs(list.kind);
        float tolerance = list.distance;
        int range = list.head;
        int slot = ranges[range + 1];
        int count = 0;
        do {
            int nextSlot = ranges[range + STRIDE + 1];
            int subject = ranges[range];
            int left = ranges[range + 2] - slot;
            FloatVector aheadX = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowX + slot) << 2, ORDER)
                    .sub(subjects.highXs[subject]);
            FloatVector behindX = FloatVector.fromMemorySegment(
                            FLOATS, words, (sorted.lowX + toHighs + slot) << 2, ORDER)
                    .sub(subjects.xs[subject]);
            FloatVector aheadY = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowY + slot) << 2, ORDER)
                    .sub(subjects.highYs[subject]);
            FloatVector behindY = FloatVector.fromMemorySegment(
                            FLOATS, words, (sorted.lowY + toHighs + slot) << 2, ORDER)
                    .sub(subjects.ys[subject]);
            int lanes = (int) aheadX.compare(LE, tolerance)
                    .and(aheadY.compare(LE, tolerance))
                    .and(behindX.compare(GE, -tolerance))
                    .and(behindY.compare(GE, -tolerance))
                    .cast(INTS)
                    .and(LANE_NUMBERS.compare(LT, left))
                    .toLong();
            if (sorted.is3D) {
                FloatVector aheadZ = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowZ + slot) << 2, ORDER)
                        .sub(subjects.highZs[subject]);
                FloatVector behindZ = FloatVector.fromMemorySegment(
                                FLOATS, words, (sorted.lowZ + toHighs + slot) << 2, ORDER)
                        .sub(subjects.zs[subject]);
                lanes &= (int) aheadZ.compare(LE, tolerance)
                        .and(behindZ.compare(GE, -tolerance))
                        .toLong();
            }
            IntVector.broadcast(INTS, subject).intoArray(list.noteSubjects, count);
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .add(slot)
                    .intoArray(list.noteSlots, count);
            count += Integer.bitCount(lanes);
            int onesIfLast = (left - LANES - 1) >> SIGN;
            range += STRIDE & onesIfLast;
            slot = (nextSlot & onesIfLast) | ((slot + LANES) & ~onesIfLast);
        } while (((range - list.tail) & (count - list.enoughNotes)) < 0);
        list.stopAt(range, slot);
        return count;
    }

    @Override
    public int scanGaps(SortedSlots sorted, SubjectRanges list) {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = list.ranges;
        ShapeColumns subjects = list.subjects;
        long toHighs = sorted.toHighs(list.kind);
        // Without radii, any column times 0 stands in for them, which spares the loop a branch.
        long radii = list.kind == ShapeKind.BALLS ? sorted.radii : sorted.lowX;
        float radiusFactor = list.kind == ShapeKind.BALLS ? 1 : 0;
        int range = list.head;
        int slot = ranges[range + 1];
        int count = 0;
        do {
            int nextSlot = ranges[range + STRIDE + 1];
            int subject = ranges[range];
            int left = ranges[range + 2] - slot;
            FloatVector aheadX = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowX + slot) << 2, ORDER)
                    .sub(subjects.highXs[subject]);
            FloatVector behindX = FloatVector.fromMemorySegment(
                            FLOATS, words, (sorted.lowX + toHighs + slot) << 2, ORDER)
                    .sub(subjects.xs[subject]);
            FloatVector dx = aheadX.blend(0, aheadX.compare(LT, 0)).add(behindX.blend(0, behindX.compare(GE, 0)));
            FloatVector aheadY = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowY + slot) << 2, ORDER)
                    .sub(subjects.highYs[subject]);
            FloatVector behindY = FloatVector.fromMemorySegment(
                            FLOATS, words, (sorted.lowY + toHighs + slot) << 2, ORDER)
                    .sub(subjects.ys[subject]);
            FloatVector dy = aheadY.blend(0, aheadY.compare(LT, 0)).add(behindY.blend(0, behindY.compare(GE, 0)));
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (sorted.is3D) {
                FloatVector aheadZ = FloatVector.fromMemorySegment(FLOATS, words, (sorted.lowZ + slot) << 2, ORDER)
                        .sub(subjects.highZs[subject]);
                FloatVector behindZ = FloatVector.fromMemorySegment(
                                FLOATS, words, (sorted.lowZ + toHighs + slot) << 2, ORDER)
                        .sub(subjects.zs[subject]);
                FloatVector dz = aheadZ.blend(0, aheadZ.compare(LT, 0)).add(behindZ.blend(0, behindZ.compare(GE, 0)));
                squared = squared.add(dz.mul(dz));
            }
            FloatVector reach = FloatVector.fromMemorySegment(FLOATS, words, (radii + slot) << 2, ORDER)
                    .mul(radiusFactor)
                    .add(subjects.radii[subject])
                    .add(list.distance);
            int lanes = (int) squared.compare(LE, reach.mul(reach))
                    .cast(INTS)
                    .and(LANE_NUMBERS.compare(LT, left))
                    .toLong();
            IntVector.broadcast(INTS, subject).intoArray(list.noteSubjects, count);
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .add(slot)
                    .intoArray(list.noteSlots, count);
            count += Integer.bitCount(lanes);
            int onesIfLast = (left - LANES - 1) >> SIGN;
            range += STRIDE & onesIfLast;
            slot = (nextSlot & onesIfLast) | ((slot + LANES) & ~onesIfLast);
        } while (((range - list.tail) & (count - list.enoughNotes)) < 0);
        list.stopAt(range, slot);
        return count;
    }

    @Override
    public void scanNeighbors(CandidateBlock block, boolean is3D, int subject, Hits hits) {
        ShapeColumns candidates = block.candidates;
        float[] xs = candidates.xs;
        float[] ys = candidates.ys;
        float[] zs = candidates.zs;
        float[] shiftsX = block.shifts[0];
        float[] shiftsY = block.shifts[1];
        float[] shiftsZ = block.shifts[2];
        boolean hasShifts = block.hasShifts;
        int[] candidateIds = candidates.ids;
        int[] outIds = hits.ids;
        float[] outX = hits.hasOffsets ? hits.offsetsX : xs;
        float[] outY = hits.hasOffsets ? hits.offsetsY : xs;
        float[] outZ = hits.hasOffsets ? hits.offsetsZ : xs;
        boolean hasOffsets = hits.hasOffsets;
        float x = block.subjects.xs[subject];
        float y = block.subjects.ys[subject];
        float z = block.subjects.zs[subject];
        int self = block.subjects.ids[subject];
        float limit = block.distance * block.distance;
        int count = hits.count;
        for (int i = block.froms[subject], to = block.tos[subject]; i < to; i += LANES) {
            IntVector ids = IntVector.fromArray(INTS, candidateIds, i);
            FloatVector dx = FloatVector.fromArray(FLOATS, xs, i).sub(x);
            FloatVector dy = FloatVector.fromArray(FLOATS, ys, i).sub(y);
            if (hasShifts) {
                dx = dx.add(FloatVector.fromArray(FLOATS, shiftsX, i));
                dy = dy.add(FloatVector.fromArray(FLOATS, shiftsY, i));
            }
            FloatVector dz = dy;
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (is3D) {
                dz = FloatVector.fromArray(FLOATS, zs, i).sub(z);
                if (hasShifts) {
                    dz = dz.add(FloatVector.fromArray(FLOATS, shiftsZ, i));
                }
                squared = squared.add(dz.mul(dz));
            }
            int lanes = (int) squared.compare(LE, limit)
                    .cast(INTS)
                    .and(ids.compare(NE, self))
                    .toLong();
            IntVector front = IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES);
            front.selectFrom(ids).intoArray(outIds, count);
            if (hasOffsets) {
                front.selectFrom(dx.reinterpretAsInts()).reinterpretAsFloats().intoArray(outX, count);
                front.selectFrom(dy.reinterpretAsInts()).reinterpretAsFloats().intoArray(outY, count);
                if (is3D) {
                    front.selectFrom(dz.reinterpretAsInts())
                            .reinterpretAsFloats()
                            .intoArray(outZ, count);
                }
            }
            count += Integer.bitCount(lanes);
        }
        hits.count = count;
    }

    @Override
    public int scanNeighborIds(CandidateBlock block, boolean is3D, int subject, int[] out, int count) {
        ShapeColumns candidates = block.candidates;
        float[] xs = candidates.xs;
        float[] ys = candidates.ys;
        float[] zs = candidates.zs;
        int[] candidateIds = candidates.ids;
        float x = block.subjects.xs[subject];
        float y = block.subjects.ys[subject];
        float z = block.subjects.zs[subject];
        int self = block.subjects.ids[subject];
        float limit = block.distance * block.distance;
        for (int i = block.froms[subject], to = block.tos[subject]; i < to; i += LANES) {
            IntVector ids = IntVector.fromArray(INTS, candidateIds, i);
            FloatVector dx = FloatVector.fromArray(FLOATS, xs, i).sub(x);
            FloatVector dy = FloatVector.fromArray(FLOATS, ys, i).sub(y);
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (is3D) {
                FloatVector dz = FloatVector.fromArray(FLOATS, zs, i).sub(z);
                squared = squared.add(dz.mul(dz));
            }
            int lanes = (int) squared.compare(LE, limit)
                    .cast(INTS)
                    .and(ids.compare(NE, self))
                    .toLong();
            IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES)
                    .selectFrom(ids)
                    .intoArray(out, count);
            count += Integer.bitCount(lanes);
        }
        return count;
    }

    @Override
    public int scanPairs(CandidateBlock block, boolean is3D, int subject, int end, Hits hits) {
        ShapeColumns subjects = block.subjects;
        float[] xs = block.candidates.xs;
        float[] ys = block.candidates.ys;
        float[] zs = block.candidates.zs;
        float[] shiftsX = block.shifts[0];
        float[] shiftsY = block.shifts[1];
        float[] shiftsZ = block.shifts[2];
        boolean hasShifts = block.hasShifts;
        int[] candidateIds = block.candidates.ids;
        int[] ids = hits.ids;
        int[] owners = hits.owners;
        boolean hasOffsets = hits.hasOffsets;
        float[] outX = hasOffsets ? hits.offsetsX : xs;
        float[] outY = hasOffsets ? hits.offsetsY : xs;
        float[] outZ = hasOffsets ? hits.offsetsZ : xs;
        float limit = block.distance * block.distance;
        int room = hits.room - Batches.PADDING;
        int count = hits.count;
        do {
            int i = block.froms[subject];
            int to = block.tos[subject];
            if (to - i > room - count) {
                break;
            }
            xs[block.selves[subject]] = Float.NaN;
            IntVector owner = IntVector.broadcast(INTS, subjects.ids[subject]);
            FloatVector x = FloatVector.broadcast(FLOATS, subjects.xs[subject]);
            FloatVector y = FloatVector.broadcast(FLOATS, subjects.ys[subject]);
            FloatVector z = FloatVector.broadcast(FLOATS, subjects.zs[subject]);
            do {
                FloatVector dx = FloatVector.fromArray(FLOATS, xs, i).sub(x);
                FloatVector dy = FloatVector.fromArray(FLOATS, ys, i).sub(y);
                if (hasShifts) {
                    dx = dx.add(FloatVector.fromArray(FLOATS, shiftsX, i));
                    dy = dy.add(FloatVector.fromArray(FLOATS, shiftsY, i));
                }
                FloatVector dz = dy;
                FloatVector squared = dx.mul(dx).add(dy.mul(dy));
                if (is3D) {
                    dz = FloatVector.fromArray(FLOATS, zs, i).sub(z);
                    if (hasShifts) {
                        dz = dz.add(FloatVector.fromArray(FLOATS, shiftsZ, i));
                    }
                    squared = squared.add(dz.mul(dz));
                }
                int lanes = (int) squared.compare(LE, limit).toLong();
                IntVector front = IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES);
                owner.intoArray(owners, count);
                front.selectFrom(IntVector.fromArray(INTS, candidateIds, i)).intoArray(ids, count);
                if (hasOffsets) {
                    front.selectFrom(dx.reinterpretAsInts())
                            .reinterpretAsFloats()
                            .intoArray(outX, count);
                    front.selectFrom(dy.reinterpretAsInts())
                            .reinterpretAsFloats()
                            .intoArray(outY, count);
                    if (is3D) {
                        front.selectFrom(dz.reinterpretAsInts())
                                .reinterpretAsFloats()
                                .intoArray(outZ, count);
                    }
                }
                count += Integer.bitCount(lanes);
                i += step;
            } while (i < to);
            subject += subjectStep;
        } while (subject < end);
        hits.count = count;
        return subject;
    }
}
