package io.offgrid;

import static io.offgrid.Axis.positivePart;
import static io.offgrid.Segments.getFloat;
import static io.offgrid.Segments.getInt;

import java.lang.foreign.MemorySegment;

/**
 * The scans without the Vector API. Tests are done on sign bits, because the JIT may turn a comparison into a branch
 * that half the candidates mispredict. A result counts as true when it is negative, and a hole's id clears it.
 */
final class ScalarKernel implements Kernel {
    /** What {@link #within} compares with: floats that are not negative order like their bits. */
    static int limit(float radius) {
        return Float.floatToRawIntBits(radius * radius) + 1;
    }

    /** Negative if the squared distance is at most the squared radius. */
    static int within(float distanceSquared, int limit) {
        return Float.floatToRawIntBits(distanceSquared) - limit;
    }

    /** Negative if {@code min <= value <= max}. Adding zero turns a difference of -0 into 0. */
    static int between(float value, float min, float max) {
        return ~(Float.floatToRawIntBits(value - min + 0f) | Float.floatToRawIntBits(max - value + 0f));
    }

    /** Negative if the ids differ. */
    static int differs(int id, int other) {
        return -(id ^ other);
    }

    @Override
    public int ball(Runs runs, Ranges slots, Shape ball, int[] out) {
        MemorySegment columns = runs.slots;
        long columnX = runs.columnX;
        long columnY = runs.columnY;
        long columnZ = runs.columnZ;
        boolean is3D = runs.is3D;
        float x = ball.minX;
        float y = ball.minY;
        float z = ball.minZ;
        int limit = limit(ball.radius);
        int count = 0;
        for (int range = 0; range < slots.count; range++) {
            for (int slot = slots.starts[range], end = slots.ends[range]; slot < end; slot++) {
                float dx = getFloat(columns, columnX + slot) - x;
                float dy = getFloat(columns, columnY + slot) - y;
                float squared = dx * dx + dy * dy;
                if (is3D) {
                    float dz = getFloat(columns, columnZ + slot) - z;
                    squared += dz * dz;
                }
                int id = getInt(columns, slot);
                out[count] = id;
                count += (within(squared, limit) & ~id) >>> 31;
            }
        }
        return count;
    }

    @Override
    public int box(Runs runs, Ranges slots, Shape box, int[] out) {
        MemorySegment columns = runs.slots;
        int count = 0;
        for (int range = 0; range < slots.count; range++) {
            for (int slot = slots.starts[range], end = slots.ends[range]; slot < end; slot++) {
                int inside = between(getFloat(columns, runs.columnX + slot), box.minX, box.maxX)
                        & between(getFloat(columns, runs.columnY + slot), box.minY, box.maxY);
                if (runs.is3D) {
                    inside &= between(getFloat(columns, runs.columnZ + slot), box.minZ, box.maxZ);
                }
                int id = getInt(columns, slot);
                out[count] = id;
                count += (inside & ~id) >>> 31;
            }
        }
        return count;
    }

    @Override
    public void gather(Runs runs, Ranges slots, Shape shape, Block block) {
        MemorySegment columns = runs.slots;
        int limit = limit(shape.radius);
        int count = block.count;
        for (int range = 0; range < slots.count; range++) {
            for (int slot = slots.starts[range], end = slots.ends[range]; slot < end; slot++) {
                float x = getFloat(columns, runs.columnX + slot);
                float y = getFloat(columns, runs.columnY + slot);
                float dx = positivePart(shape.minX - x) + positivePart(x - shape.maxX);
                float dy = positivePart(shape.minY - y) + positivePart(y - shape.maxY);
                float squared = dx * dx + dy * dy;
                if (runs.is3D) {
                    float z = getFloat(columns, runs.columnZ + slot);
                    float dz = positivePart(shape.minZ - z) + positivePart(z - shape.maxZ);
                    squared += dz * dz;
                    block.zs[count] = z;
                }
                int id = getInt(columns, slot);
                block.xs[count] = x;
                block.ys[count] = y;
                block.ids[count] = id;
                count += (within(squared, limit) & ~id) >>> 31;
            }
        }
        block.count = count;
    }

    @Override
    public int neighbors(Block block, int from, Subjects subjects, float radius, int[] out) {
        int[] ids = block.ids;
        float[] xs = block.xs;
        float[] ys = block.ys;
        float[] zs = block.zs;
        boolean is3D = block.is3D;
        int self = subjects.id();
        float x = subjects.x();
        float y = subjects.y();
        float z = subjects.z();
        int limit = limit(radius);
        int count = 0;
        for (int i = from, end = block.count; i < end; i++) {
            float dx = xs[i] - x;
            float dy = ys[i] - y;
            float squared = dx * dx + dy * dy;
            if (is3D) {
                float dz = zs[i] - z;
                squared += dz * dz;
            }
            int id = ids[i];
            out[count] = id;
            count += (within(squared, limit) & differs(id, self)) >>> 31;
        }
        return count;
    }
}
