package io.offgrid.internal.search;

import static io.offgrid.internal.base.Bits.between;
import static io.offgrid.internal.base.Segments.getFloat;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/** The scans that reach positions by id. Like the kernels, they branch on no candidate. */
final class NodeScan {
    private final Entries entries;
    private final boolean is3D;
    private final int[] flags = Batches.newBatch();

    NodeScan(Store store) {
        entries = store.entries;
        is3D = store.space.is3D;
    }

    /** Keeps the ids within a ball or a box, and returns their number. */
    int keepInside(Shape region, boolean isBall, int[] ids, int count) {
        if (!isBall) {
            flagInBox(region, ids, count);
        } else if (is3D) {
            flagInBall3D(region, ids, count);
        } else {
            flagInBall2D(region, ids, count);
        }
        return Batches.keepFlagged(ids, flags, count);
    }

    private void flagInBall2D(Shape ball, int[] ids, int count) {
        MemorySegment nodes = entries.nodes;
        int limit = Bits.limit(ball.radius);
        for (int i = 0; i < count; i++) {
            long node = entries.node(ids[i]);
            float dx = getFloat(nodes, node + Entries.X) - ball.minX;
            float dy = getFloat(nodes, node + Entries.Y) - ball.minY;
            flags[i] = Bits.oneIfNegative(Bits.within(dx * dx + dy * dy, limit));
        }
    }

    private void flagInBall3D(Shape ball, int[] ids, int count) {
        MemorySegment nodes = entries.nodes;
        int limit = Bits.limit(ball.radius);
        for (int i = 0; i < count; i++) {
            long node = entries.node(ids[i]);
            float dx = getFloat(nodes, node + Entries.X) - ball.minX;
            float dy = getFloat(nodes, node + Entries.Y) - ball.minY;
            float dz = getFloat(nodes, node + Entries.Z) - ball.minZ;
            flags[i] = Bits.oneIfNegative(Bits.within(dx * dx + dy * dy + dz * dz, limit));
        }
    }

    private void flagInBox(Shape box, int[] ids, int count) {
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            flags[i] = Bits.oneIfNegative(between(entries.x(id), box.minX, box.maxX)
                    & between(entries.y(id), box.minY, box.maxY)
                    & between(entries.z(id), box.minZ, box.maxZ));
        }
    }
}
