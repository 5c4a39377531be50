package io.offgrid.internal.kernel;

import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.NE;

import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.store.Runs;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/**
 * The scans on the Vector API. A hole's NaN fails every comparison, and a range's last load reads past its end, into
 * lanes that are masked off.
 *
 * <p>No vector is passed to a helper method: if the compiler declined to inline it, the vector would be allocated.
 */
final class VectorKernel implements Kernel {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final int LANES = INTS.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final int[] LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

    /** Integer vectors this wide mean AVX2 or AVX-512, on which every operation below is an instruction or two. */
    static boolean isWideEnough() {
        return LANES == 8 || LANES == 16;
    }

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public int ball(Runs runs, Ranges slots, Shape ball, int[] out) {
        MemorySegment columns = runs.slots;
        IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
        float limit = ball.radius * ball.radius;
        int count = 0;
        int[] bounds = slots.bounds;
        for (int i = 0, slot = bounds[0]; i != slots.length; ) {
            int end = bounds[i + 1];
            IntVector ids = IntVector.fromMemorySegment(INTS, columns, (long) slot << 2, ORDER);
            FloatVector dx = FloatVector.fromMemorySegment(FLOATS, columns, (runs.columnX + slot) << 2, ORDER)
                    .sub(ball.minX);
            FloatVector dy = FloatVector.fromMemorySegment(FLOATS, columns, (runs.columnY + slot) << 2, ORDER)
                    .sub(ball.minY);
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            if (runs.is3D) {
                FloatVector dz = FloatVector.fromMemorySegment(FLOATS, columns, (runs.columnZ + slot) << 2, ORDER)
                        .sub(ball.minZ);
                squared = squared.add(dz.mul(dz));
            }
            VectorMask<Integer> hits = squared.compare(LE, limit).cast(INTS).and(lanes.compare(LT, end - slot));
            int found = hits.trueCount();
            ids.compress(hits).intoArray(out, count);
            count += found;
            slot += LANES;
            if (slot >= end) {
                i += 2;
                slot = bounds[i];
            }
        }
        return count;
    }

    @Override
    public int box(Runs runs, Ranges slots, Shape box, int[] out) {
        MemorySegment columns = runs.slots;
        IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
        // In 2D, testing y twice is cheaper than a branch that merges masks.
        long columnZ = runs.is3D ? runs.columnZ : runs.columnY;
        float minZ = runs.is3D ? box.minZ : box.minY;
        float maxZ = runs.is3D ? box.maxZ : box.maxY;
        int count = 0;
        int[] bounds = slots.bounds;
        for (int i = 0, slot = bounds[0]; i != slots.length; ) {
            int end = bounds[i + 1];
            IntVector ids = IntVector.fromMemorySegment(INTS, columns, (long) slot << 2, ORDER);
            FloatVector x = FloatVector.fromMemorySegment(FLOATS, columns, (runs.columnX + slot) << 2, ORDER);
            FloatVector y = FloatVector.fromMemorySegment(FLOATS, columns, (runs.columnY + slot) << 2, ORDER);
            FloatVector z = FloatVector.fromMemorySegment(FLOATS, columns, (columnZ + slot) << 2, ORDER);
            VectorMask<Integer> hits = x.compare(GE, box.minX)
                    .and(x.compare(LE, box.maxX))
                    .and(y.compare(GE, box.minY))
                    .and(y.compare(LE, box.maxY))
                    .and(z.compare(GE, minZ))
                    .and(z.compare(LE, maxZ))
                    .cast(INTS)
                    .and(lanes.compare(LT, end - slot));
            int found = hits.trueCount();
            ids.compress(hits).intoArray(out, count);
            count += found;
            slot += LANES;
            if (slot >= end) {
                i += 2;
                slot = bounds[i];
            }
        }
        return count;
    }

    @Override
    public void gather(Runs runs, Ranges slots, Shape shape, Block block) {
        MemorySegment columns = runs.slots;
        IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
        float limit = shape.radius * shape.radius;
        int count = block.count;
        int[] bounds = slots.bounds;
        for (int i = 0, slot = bounds[0]; i != slots.length; ) {
            int end = bounds[i + 1];
            IntVector ids = IntVector.fromMemorySegment(INTS, columns, (long) slot << 2, ORDER);
            // Each offset is from the closest point of the box. Blends clamp faster than min and max.
            FloatVector x = FloatVector.fromMemorySegment(FLOATS, columns, (runs.columnX + slot) << 2, ORDER);
            FloatVector y = FloatVector.fromMemorySegment(FLOATS, columns, (runs.columnY + slot) << 2, ORDER);
            FloatVector dx =
                    x.sub(x.blend(shape.minX, x.compare(LE, shape.minX)).blend(shape.maxX, x.compare(GE, shape.maxX)));
            FloatVector dy =
                    y.sub(y.blend(shape.minY, y.compare(LE, shape.minY)).blend(shape.maxY, y.compare(GE, shape.maxY)));
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            FloatVector z = y;
            if (runs.is3D) {
                z = FloatVector.fromMemorySegment(FLOATS, columns, (runs.columnZ + slot) << 2, ORDER);
                FloatVector dz = z.sub(
                        z.blend(shape.minZ, z.compare(LE, shape.minZ)).blend(shape.maxZ, z.compare(GE, shape.maxZ)));
                squared = squared.add(dz.mul(dz));
            }
            VectorMask<Integer> hits = squared.compare(LE, limit).cast(INTS).and(lanes.compare(LT, end - slot));
            VectorMask<Float> floatHits = hits.cast(FLOATS);
            int found = hits.trueCount();
            ids = ids.compress(hits);
            x = x.compress(floatHits);
            y = y.compress(floatHits);
            z = z.compress(floatHits);
            ids.intoArray(block.ids, count);
            x.intoArray(block.xs, count);
            y.intoArray(block.ys, count);
            if (runs.is3D) {
                z.intoArray(block.zs, count);
            }
            count += found;
            slot += LANES;
            if (slot >= end) {
                i += 2;
                slot = bounds[i];
            }
        }
        block.count = count;
    }

    @Override
    public void seal(Block block) {
        FloatVector.broadcast(FLOATS, Float.NaN).intoArray(block.xs, block.count);
    }

    @Override
    public int neighbors(Block block, int from, int self, float x, float y, float z, float radius, int[] out) {
        return block.is3D
                ? neighbors3D(block, from, self, x, y, z, radius * radius, out)
                : neighbors2D(block, from, self, x, y, radius * radius, out);
    }

    private static int neighbors2D(Block block, int from, int self, float x, float y, float limit, int[] out) {
        int count = 0;
        int i = from;
        do {
            IntVector ids = IntVector.fromArray(INTS, block.ids, i);
            FloatVector dx = FloatVector.fromArray(FLOATS, block.xs, i).sub(x);
            FloatVector dy = FloatVector.fromArray(FLOATS, block.ys, i).sub(y);
            VectorMask<Integer> hits =
                    dx.mul(dx).add(dy.mul(dy)).compare(LE, limit).cast(INTS).and(ids.compare(NE, self));
            int found = hits.trueCount();
            ids.compress(hits).intoArray(out, count);
            count += found;
            i += block.lanes;
        } while (i < block.count);
        return count;
    }

    private static int neighbors3D(Block block, int from, int self, float x, float y, float z, float limit, int[] out) {
        int count = 0;
        int i = from;
        do {
            IntVector ids = IntVector.fromArray(INTS, block.ids, i);
            FloatVector dx = FloatVector.fromArray(FLOATS, block.xs, i).sub(x);
            FloatVector dy = FloatVector.fromArray(FLOATS, block.ys, i).sub(y);
            FloatVector dz = FloatVector.fromArray(FLOATS, block.zs, i).sub(z);
            FloatVector squared = dx.mul(dx).add(dy.mul(dy)).add(dz.mul(dz));
            VectorMask<Integer> hits = squared.compare(LE, limit).cast(INTS).and(ids.compare(NE, self));
            int found = hits.trueCount();
            ids.compress(hits).intoArray(out, count);
            count += found;
            i += block.lanes;
        } while (i < block.count);
        return count;
    }
}
