package io.offgrid.internal.scan;

import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.NE;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.store.SortedSlots;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. A step tests a vector of candidates, turns the result into a bit per lane, and looks up
 * the permutation that moves the hits to the front. A hole's NaN fails every comparison. A range's last load reads past
 * its end: the match methods clear the bits of those lanes, and in a {@link CandidateBlock} they match nothing.
 *
 * <p>The loops call no helper. The Vector API uses up the compiler's budget for inlining, so it would be a real call, and
 * any vector passed to it would be allocated.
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

    private final int slotRangeStep = 2 * Loops.step();
    private final int blockRangeStep = Loops.step();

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
            range += slotRangeStep;
        } while (range < rows.length);
        return count;
    }

    @Override
    public int scanBalls(CandidateBlock block, boolean is3D, int range, int end, Hits hits) {
        ShapeColumns subjects = block.subjects;
        ShapeColumns candidates = block.candidates;
        float[] xs = candidates.xs;
        float[] ys = candidates.ys;
        float[] zs = candidates.zs;
        float[] candidateRadii = candidates.radii;
        int[] candidateIds = candidates.ids;
        int[] ranks = candidates.ranks;
        int[] outIds = hits.ids;
        int[] outOwners = block.isForPairs ? hits.owners : outIds;
        float[] outX = hits.hasOffsets ? hits.offsetsX : xs;
        float[] outY = hits.hasOffsets ? hits.offsetsY : xs;
        float[] outZ = hits.hasOffsets ? hits.offsetsZ : xs;
        float distance = block.distance;
        boolean isForPairs = block.isForPairs;
        boolean hasRadii = candidates.hasRadii;
        boolean hasOffsets = hits.hasOffsets;
        int count = hits.count;
        do {
            int subject = block.owners[range];
            int from = block.froms[range];
            int to = block.tos[range];
            if (to - from > hits.room - Batches.PADDING - count) {
                break;
            }
            IntVector owner = IntVector.broadcast(INTS, subjects.ids[subject]);
            IntVector rank = IntVector.broadcast(INTS, subjects.ranks[subject]);
            float x = subjects.xs[subject];
            float y = subjects.ys[subject];
            float z = subjects.zs[subject];
            float radius = subjects.hasRadii ? subjects.radii[subject] : 0;
            for (int i = from; i < to; i += LANES) {
                IntVector ids = IntVector.fromArray(INTS, candidateIds, i);
                FloatVector dx = FloatVector.fromArray(FLOATS, xs, i).sub(x);
                FloatVector dy = FloatVector.fromArray(FLOATS, ys, i).sub(y);
                FloatVector dz = dy;
                FloatVector squared = dx.mul(dx).add(dy.mul(dy));
                if (is3D) {
                    dz = FloatVector.fromArray(FLOATS, zs, i).sub(z);
                    squared = squared.add(dz.mul(dz));
                }
                FloatVector reach = FloatVector.broadcast(FLOATS, radius);
                if (hasRadii) {
                    reach = reach.add(FloatVector.fromArray(FLOATS, candidateRadii, i));
                }
                reach = reach.add(distance);
                int lanes = (int) squared.compare(LE, reach.mul(reach)).toLong();
                if (isForPairs) {
                    lanes &= (int) IntVector.fromArray(INTS, ranks, i)
                            .compare(GT, rank)
                            .toLong();
                    owner.intoArray(outOwners, count);
                } else {
                    lanes &= (int) ids.compare(NE, owner).toLong();
                }
                IntVector front = IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES);
                front.selectFrom(ids).intoArray(outIds, count);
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
            }
            range += blockRangeStep;
        } while (range < end);
        hits.count = count;
        return range;
    }

    @Override
    public int scanEdges(CandidateBlock block, boolean is3D, int range, int end, Hits hits) {
        ShapeColumns subjects = block.subjects;
        ShapeColumns candidates = block.candidates;
        float[] xs = candidates.xs;
        float[] ys = candidates.ys;
        float[] zs = candidates.zs;
        float[] highXs = candidates.highXs;
        float[] highYs = candidates.highYs;
        float[] highZs = candidates.highZs;
        int[] candidateIds = candidates.ids;
        int[] ranks = candidates.ranks;
        int[] outIds = hits.ids;
        int[] outOwners = block.isForPairs ? hits.owners : outIds;
        float distance = block.distance;
        boolean isForPairs = block.isForPairs;
        int count = hits.count;
        do {
            int subject = block.owners[range];
            int from = block.froms[range];
            int to = block.tos[range];
            if (to - from > hits.room - Batches.PADDING - count) {
                break;
            }
            IntVector owner = IntVector.broadcast(INTS, subjects.ids[subject]);
            IntVector rank = IntVector.broadcast(INTS, subjects.ranks[subject]);
            float lowX = subjects.xs[subject];
            float highX = subjects.highXs[subject];
            float lowY = subjects.ys[subject];
            float highY = subjects.highYs[subject];
            float lowZ = subjects.zs[subject];
            float highZ = subjects.highZs[subject];
            float tolerance = distance;
            for (int i = from; i < to; i += LANES) {
                IntVector ids = IntVector.fromArray(INTS, candidateIds, i);
                FloatVector aheadX = FloatVector.fromArray(FLOATS, xs, i).sub(highX);
                FloatVector behindX = FloatVector.fromArray(FLOATS, highXs, i).sub(lowX);
                FloatVector aheadY = FloatVector.fromArray(FLOATS, ys, i).sub(highY);
                FloatVector behindY = FloatVector.fromArray(FLOATS, highYs, i).sub(lowY);
                int lanes = (int) aheadX.compare(LE, tolerance)
                        .and(aheadY.compare(LE, tolerance))
                        .and(behindX.compare(GE, -tolerance))
                        .and(behindY.compare(GE, -tolerance))
                        .toLong();
                if (is3D) {
                    FloatVector aheadZ = FloatVector.fromArray(FLOATS, zs, i).sub(highZ);
                    FloatVector behindZ =
                            FloatVector.fromArray(FLOATS, highZs, i).sub(lowZ);
                    lanes &= (int) aheadZ.compare(LE, tolerance)
                            .and(behindZ.compare(GE, -tolerance))
                            .toLong();
                }
                if (isForPairs) {
                    lanes &= (int) IntVector.fromArray(INTS, ranks, i)
                            .compare(GT, rank)
                            .toLong();
                    owner.intoArray(outOwners, count);
                } else {
                    lanes &= (int) ids.compare(NE, owner).toLong();
                }
                IntVector front = IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES);
                front.selectFrom(ids).intoArray(outIds, count);
                count += Integer.bitCount(lanes);
            }
            range += blockRangeStep;
        } while (range < end);
        hits.count = count;
        return range;
    }

    @Override
    public int scanGaps(CandidateBlock block, boolean is3D, int range, int end, Hits hits) {
        ShapeColumns subjects = block.subjects;
        ShapeColumns candidates = block.candidates;
        float[] xs = candidates.xs;
        float[] ys = candidates.ys;
        float[] zs = candidates.zs;
        float[] highXs = candidates.highXs;
        float[] highYs = candidates.highYs;
        float[] highZs = candidates.highZs;
        float[] candidateRadii = candidates.radii;
        int[] candidateIds = candidates.ids;
        int[] ranks = candidates.ranks;
        int[] outIds = hits.ids;
        int[] outOwners = block.isForPairs ? hits.owners : outIds;
        float distance = block.distance;
        boolean isForPairs = block.isForPairs;
        boolean hasRadii = candidates.hasRadii;
        int count = hits.count;
        do {
            int subject = block.owners[range];
            int from = block.froms[range];
            int to = block.tos[range];
            if (to - from > hits.room - Batches.PADDING - count) {
                break;
            }
            IntVector owner = IntVector.broadcast(INTS, subjects.ids[subject]);
            IntVector rank = IntVector.broadcast(INTS, subjects.ranks[subject]);
            float lowX = subjects.xs[subject];
            float highX = subjects.highXs[subject];
            float lowY = subjects.ys[subject];
            float highY = subjects.highYs[subject];
            float lowZ = subjects.zs[subject];
            float highZ = subjects.highZs[subject];
            float radius = subjects.hasRadii ? subjects.radii[subject] : 0;
            for (int i = from; i < to; i += LANES) {
                IntVector ids = IntVector.fromArray(INTS, candidateIds, i);
                FloatVector aheadX = FloatVector.fromArray(FLOATS, xs, i).sub(highX);
                FloatVector behindX = FloatVector.fromArray(FLOATS, highXs, i).sub(lowX);
                FloatVector dx = aheadX.blend(0, aheadX.compare(LT, 0)).add(behindX.blend(0, behindX.compare(GE, 0)));
                FloatVector aheadY = FloatVector.fromArray(FLOATS, ys, i).sub(highY);
                FloatVector behindY = FloatVector.fromArray(FLOATS, highYs, i).sub(lowY);
                FloatVector dy = aheadY.blend(0, aheadY.compare(LT, 0)).add(behindY.blend(0, behindY.compare(GE, 0)));
                FloatVector squared = dx.mul(dx).add(dy.mul(dy));
                if (is3D) {
                    FloatVector aheadZ = FloatVector.fromArray(FLOATS, zs, i).sub(highZ);
                    FloatVector behindZ =
                            FloatVector.fromArray(FLOATS, highZs, i).sub(lowZ);
                    FloatVector dz =
                            aheadZ.blend(0, aheadZ.compare(LT, 0)).add(behindZ.blend(0, behindZ.compare(GE, 0)));
                    squared = squared.add(dz.mul(dz));
                }
                FloatVector reach = FloatVector.broadcast(FLOATS, radius);
                if (hasRadii) {
                    reach = reach.add(FloatVector.fromArray(FLOATS, candidateRadii, i));
                }
                reach = reach.add(distance);
                int lanes = (int) squared.compare(LE, reach.mul(reach)).toLong();
                if (isForPairs) {
                    lanes &= (int) IntVector.fromArray(INTS, ranks, i)
                            .compare(GT, rank)
                            .toLong();
                    owner.intoArray(outOwners, count);
                } else {
                    lanes &= (int) ids.compare(NE, owner).toLong();
                }
                IntVector front = IntVector.fromArray(INTS, FRONTS, (lanes & ALL_LANES) * LANES);
                front.selectFrom(ids).intoArray(outIds, count);
                count += Integer.bitCount(lanes);
            }
            range += blockRangeStep;
        } while (range < end);
        hits.count = count;
        return range;
    }

    @Override
    public void scanNeighbors(CandidateBlock block, boolean is3D, int subject, int from, int to, Hits hits) {
        ShapeColumns candidates = block.candidates;
        float[] xs = candidates.xs;
        float[] ys = candidates.ys;
        float[] zs = candidates.zs;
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
        for (int i = from; i < to; i += LANES) {
            IntVector ids = IntVector.fromArray(INTS, candidateIds, i);
            FloatVector dx = FloatVector.fromArray(FLOATS, xs, i).sub(x);
            FloatVector dy = FloatVector.fromArray(FLOATS, ys, i).sub(y);
            FloatVector dz = dy;
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (is3D) {
                dz = FloatVector.fromArray(FLOATS, zs, i).sub(z);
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
}
