package io.offgrid.internal.kernel;

import static io.offgrid.internal.base.Bits.between;
import static io.offgrid.internal.base.Bits.limit;
import static io.offgrid.internal.base.Bits.within;
import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.store.Runs;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The scans without the Vector API.
 *
 * <p>Each scan tests in one loop and compacts in another. In one loop, loads would wait for the addresses of earlier
 * stores, which depend on earlier tests, and cache misses could not overlap.
 */
final class ScalarKernel implements Kernel {
    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public int ball(Runs runs, Ranges slots, Shape ball, int[] out) {
        int[] steps = slots.jumps();
        if (runs.is3D) {
            ball3D(runs, steps, slots.total, ball);
        } else {
            ball2D(runs, steps, slots.total, ball);
        }
        return takeHits(steps, slots.total, out);
    }

    private static void ball2D(Runs runs, int[] steps, int total, Shape ball) {
        MemorySegment columns = runs.slots;
        long columnX = runs.columnX;
        long columnY = runs.columnY;
        float x = ball.minX;
        float y = ball.minY;
        int limit = limit(ball.radius);
        for (int i = 0, slot = 0; i < total; i++, slot++) {
            slot += steps[i];
            float dx = getFloat(columns, columnX + slot) - x;
            float dy = getFloat(columns, columnY + slot) - y;
            steps[i] = Bits.idOrMiss(getInt(columns, slot), within(dx * dx + dy * dy, limit));
        }
    }

    private static void ball3D(Runs runs, int[] steps, int total, Shape ball) {
        MemorySegment columns = runs.slots;
        long columnX = runs.columnX;
        long columnY = runs.columnY;
        long columnZ = runs.columnZ;
        float x = ball.minX;
        float y = ball.minY;
        float z = ball.minZ;
        int limit = limit(ball.radius);
        for (int i = 0, slot = 0; i < total; i++, slot++) {
            slot += steps[i];
            float dx = getFloat(columns, columnX + slot) - x;
            float dy = getFloat(columns, columnY + slot) - y;
            float dz = getFloat(columns, columnZ + slot) - z;
            steps[i] = Bits.idOrMiss(getInt(columns, slot), within(dx * dx + dy * dy + dz * dz, limit));
        }
    }

    @Override
    public int box(Runs runs, Ranges slots, Shape box, int[] out) {
        MemorySegment columns = runs.slots;
        int[] steps = slots.jumps();
        for (int i = 0, slot = 0; i < slots.total; i++, slot++) {
            slot += steps[i];
            int inside = between(getFloat(columns, runs.columnX + slot), box.minX, box.maxX)
                    & between(getFloat(columns, runs.columnY + slot), box.minY, box.maxY);
            if (runs.is3D) {
                inside &= between(getFloat(columns, runs.columnZ + slot), box.minZ, box.maxZ);
            }
            steps[i] = Bits.idOrMiss(getInt(columns, slot), inside);
        }
        return takeHits(steps, slots.total, out);
    }

    /** Moves out the ids that a scan left in its steps, where a miss or a hole is -1. */
    private static int takeHits(int[] steps, int total, int[] out) {
        int count = 0;
        for (int i = 0; i < total; i++) {
            int id = steps[i];
            out[count] = id;
            count += Bits.oneUnlessNegative(id);
        }
        return count;
    }

    @Override
    public void gather(Runs runs, Ranges slots, Shape shape, Block block) {
        int from = block.count;
        for (int i = 0; i != slots.length; i += 2) {
            block.append(runs, slots.bounds[i], slots.bounds[i + 1] - slots.bounds[i]);
        }
        measureGaps(block, from, shape);
        int limit = limit(shape.radius);
        int count = from;
        for (int i = from, end = block.count; i < end; i++) {
            int isNear = within(block.squares[i], limit) & ~block.ids[i];
            block.copy(i, count);
            count += Bits.oneIfNegative(isNear);
        }
        block.count = count;
    }

    /** Sums the squared gaps to the box, an axis at a time: the JIT vectorizes only small loops. */
    private static void measureGaps(Block block, int from, Shape box) {
        float[] squares = block.squares;
        Arrays.fill(squares, from, block.count, 0);
        addSquaredGaps(block.xs, box.minX, box.maxX, squares, from, block.count);
        addSquaredGaps(block.ys, box.minY, box.maxY, squares, from, block.count);
        if (block.is3D) {
            addSquaredGaps(block.zs, box.minZ, box.maxZ, squares, from, block.count);
        }
    }

    private static void addSquaredGaps(float[] values, float min, float max, float[] squares, int from, int to) {
        for (int i = from; i < to; i++) {
            // v + |v| is exactly twice the positive part of v, and cheaper than Math.max.
            float below = min - values[i];
            float above = values[i] - max;
            float gap = ((below + Math.abs(below)) + (above + Math.abs(above))) * 0.5f;
            squares[i] += gap * gap;
        }
    }

    @Override
    public void seal(Block block) {
        // A scan of one lane never reads past the end.
    }

    /** In two passes, because the JIT turns the first into vector instructions by itself. */
    @Override
    public int neighbors(Block block, int from, int self, float x, float y, float z, float radius, int[] out) {
        if (block.is3D) {
            measure3D(block, from, x, y, z);
        } else {
            measure2D(block, from, x, y);
        }
        return block.select(from, self, radius, out);
    }

    private static void measure2D(Block block, int from, float x, float y) {
        for (int i = from; i < block.count; i++) {
            float dx = block.xs[i] - x;
            float dy = block.ys[i] - y;
            block.squares[i] = dx * dx + dy * dy;
        }
    }

    private static void measure3D(Block block, int from, float x, float y, float z) {
        for (int i = from; i < block.count; i++) {
            float dx = block.xs[i] - x;
            float dy = block.ys[i] - y;
            float dz = block.zs[i] - z;
            block.squares[i] = dx * dx + dy * dy + dz * dz;
        }
    }
}
