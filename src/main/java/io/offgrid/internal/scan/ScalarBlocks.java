package io.offgrid.internal.scan;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.store.SortedSlots;
import java.util.Arrays;

/** The scalar scans of a block. Each measures in one loop, which the JIT vectorizes by itself, and selects in another. */
final class ScalarBlocks {
    private ScalarBlocks() {}

    static void gather(SortedSlots sorted, Ranges ranges, Probe group, int layerMask, Block block) {
        while (!ranges.isEmpty() && !block.isOverfull()) {
            keepNear(block, group, copyCandidates(sorted, ranges, layerMask, block));
        }
    }

    /** Copies as many as fit past the block's count, and returns where they end. */
    private static int copyCandidates(SortedSlots sorted, Ranges ranges, int layerMask, Block block) {
        int end = block.count;
        while (!ranges.isEmpty() && end < block.ids.length) {
            int slot = ranges.items[ranges.head + Ranges.START];
            int left = ranges.items[ranges.head + Ranges.END] - slot;
            int size = Math.min(left, block.ids.length - end);
            copySlots(sorted, slot, size, block, end);
            for (int i = 0; layerMask != 0 && i < size; i++) {
                block.ids[end + i] |= Bits.oneUnlessZero(sorted.layersAt(slot + i) & layerMask) - 1;
            }
            end += size;
            ranges.stopAt(ranges.head, slot + size);
            ranges.head += size == left ? Ranges.STRIDE : 0;
        }
        return end;
    }

    private static void keepNear(Block block, Probe group, int end) {
        int from = block.count;
        float[] squares = block.squares;
        Arrays.fill(squares, from, end, 0);
        addSquaredGaps(block.xs, group.lowX, group.highX, squares, from, end);
        addSquaredGaps(block.ys, group.lowY, group.highY, squares, from, end);
        if (block.is3D) {
            addSquaredGaps(block.zs, group.lowZ, group.highZ, squares, from, end);
        }
        compact(block, Bits.limit(group.distance), end);
    }

    private static void copySlots(SortedSlots sorted, int slot, int size, Block block, int at) {
        Segments.read(sorted.slots, slot, block.ids, at, size);
        Segments.read(sorted.slots, sorted.lowX + slot, block.xs, at, size);
        Segments.read(sorted.slots, sorted.lowY + slot, block.ys, at, size);
        if (block.is3D) {
            Segments.read(sorted.slots, sorted.lowZ + slot, block.zs, at, size);
        }
    }

    /** An axis at a time: the JIT vectorizes only small loops. */
    private static void addSquaredGaps(float[] values, float min, float max, float[] squares, int from, int to) {
        for (int i = from; i < to; i++) {
            // v + |v| is exactly twice the positive part of v, and cheaper than Math.max.
            float below = min - values[i];
            float above = values[i] - max;
            float gap = ((below + Math.abs(below)) + (above + Math.abs(above))) * 0.5f;
            squares[i] += gap * gap;
        }
    }

    /** Holes and masked points have a negative id. */
    private static void compact(Block block, int limit, int end) {
        int count = block.count;
        for (int i = count; i < end; i++) {
            int isNear = Bits.within(block.squares[i], limit) & ~block.ids[i];
            block.ids[count] = block.ids[i];
            block.xs[count] = block.xs[i];
            block.ys[count] = block.ys[i];
            block.zs[count] = block.zs[i];
            count += Bits.oneIfNegative(isNear);
        }
        block.count = count;
    }

    static int neighbors(Block block, float x, float y, float z, float radius, int self, int[] out) {
        measure(block, x, y, z);
        hide(block, self);
        return selectIds(block, Bits.limit(radius), 0, block.count, out, 0);
    }

    static void neighborsWithOffsets(Block block, float x, float y, float z, float radius, int self, Hits hits) {
        measure(block, x, y, z);
        hide(block, self);
        hits.count = selectIndexes(block, Bits.limit(radius), 0, block.count, hits.ids, 0);
        fetch(block, x, y, z, hits, 0);
    }

    static void pairs(Block block, int member, int from, int to, float distance, Hits hits) {
        float x = block.xs[member];
        float y = block.ys[member];
        float z = block.zs[member];
        int before = hits.count;
        if (from == member + 1) { // the whole block is faster to measure than a part, and serves the later ranges too
            measure(block, x, y, z);
        }
        if (hits.hasOffsets) {
            hits.count = selectIndexes(block, Bits.limit(distance), from, to, hits.ids, before);
            fetch(block, x, y, z, hits, before);
        } else {
            hits.count = selectIds(block, Bits.limit(distance), from, to, hits.ids, before);
        }
        for (int hit = before; hit < hits.count; hit += block.step) {
            hits.owners[hit] = block.ids[member];
        }
    }

    private static void measure(Block block, float x, float y, float z) {
        if (block.is3D) {
            measure3D(block, x, y, z);
        } else {
            measure2D(block, x, y);
        }
    }

    private static void measure2D(Block block, float x, float y) {
        for (int i = 0; i < block.count; i++) {
            float dx = block.xs[i] - x;
            float dy = block.ys[i] - y;
            block.squares[i] = dx * dx + dy * dy;
        }
    }

    private static void measure3D(Block block, float x, float y, float z) {
        for (int i = 0; i < block.count; i++) {
            float dx = block.xs[i] - x;
            float dy = block.ys[i] - y;
            float dz = block.zs[i] - z;
            block.squares[i] = dx * dx + dy * dy + dz * dz;
        }
    }

    /** Finding the subject once is cheaper than comparing every id with it. */
    private static void hide(Block block, int self) {
        int at = block.lastSelf;
        for (int tries = block.count; tries != 0; tries--) {
            at = at + 1 == block.count ? 0 : at + 1;
            if (block.ids[at] == self) {
                block.squares[at] = Float.NaN; // its bits are above those of any limit
                block.lastSelf = at;
                return;
            }
        }
    }

    private static int selectIds(Block block, int limit, int from, int to, int[] out, int count) {
        for (int i = from; i < to; i++) {
            out[count] = block.ids[i];
            count += Bits.oneIfNegative(Bits.within(block.squares[i], limit));
        }
        return count;
    }

    private static int selectIndexes(Block block, int limit, int from, int to, int[] out, int count) {
        for (int i = from; i < to; i++) {
            out[count] = i;
            count += Bits.oneIfNegative(Bits.within(block.squares[i], limit));
        }
        return count;
    }

    /** Turns the indexes in the hits, from one on, into ids and offsets. */
    private static void fetch(Block block, float x, float y, float z, Hits hits, int from) {
        for (int hit = from; hit < hits.count; hit++) {
            int i = hits.ids[hit];
            hits.ids[hit] = block.ids[i];
            hits.offsetsX[hit] = block.xs[i] - x;
            hits.offsetsY[hit] = block.ys[i] - y;
            if (block.is3D) {
                hits.offsetsZ[hit] = block.zs[i] - z;
            }
        }
    }
}
