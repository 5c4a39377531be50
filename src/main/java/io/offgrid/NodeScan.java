package io.offgrid;

import static io.offgrid.ScalarKernel.between;
import static io.offgrid.Segments.getFloat;

import java.lang.foreign.MemorySegment;

/** The scans that reach positions by id. Like the kernels, they branch on no candidate. */
final class NodeScan {
    private final Entries entries;
    private final boolean is3D;
    private final int[] flags = Search.newBatch();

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
        return Search.keepFlagged(ids, flags, count);
    }

    private void flagInBall2D(Shape ball, int[] ids, int count) {
        MemorySegment nodes = entries.nodes;
        int limit = ScalarKernel.limit(ball.radius);
        for (int i = 0; i < count; i++) {
            long node = entries.node(ids[i]);
            float dx = getFloat(nodes, node + Entries.X) - ball.minX;
            float dy = getFloat(nodes, node + Entries.Y) - ball.minY;
            flags[i] = ScalarKernel.within(dx * dx + dy * dy, limit) >>> 31;
        }
    }

    private void flagInBall3D(Shape ball, int[] ids, int count) {
        MemorySegment nodes = entries.nodes;
        int limit = ScalarKernel.limit(ball.radius);
        for (int i = 0; i < count; i++) {
            long node = entries.node(ids[i]);
            float dx = getFloat(nodes, node + Entries.X) - ball.minX;
            float dy = getFloat(nodes, node + Entries.Y) - ball.minY;
            float dz = getFloat(nodes, node + Entries.Z) - ball.minZ;
            flags[i] = ScalarKernel.within(dx * dx + dy * dy + dz * dz, limit) >>> 31;
        }
    }

    private void flagInBox(Shape box, int[] ids, int count) {
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            flags[i] = (between(entries.x(id), box.minX, box.maxX)
                            & between(entries.y(id), box.minY, box.maxY)
                            & between(entries.z(id), box.minZ, box.maxZ))
                    >>> 31;
        }
    }
}
