package io.offgrid;

import static io.offgrid.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Casts and convex queries in JVMs without C2, whose escape analysis could hide an allocation. */
@Tag("once")
class MoverAllocationTest {
    @ParameterizedTest
    @ValueSource(strings = {"-Xint", "-XX:TieredStopAtLevel=1"})
    void nothingAllocatesAfterOnePrimingPass(String flags) throws Exception {
        assertEquals("0", Fork.run(flags, World.class));
    }

    /** A program that prints the bytes of a pass over every kind of grid. */
    static final class World {
        private static final int COUNT = 600;
        private static final int SIDE = 40;

        private final AnyGrid any;
        private final float[][] points = new float[COUNT][];
        private final float[][] corners = new float[COUNT][];
        private final float[][] motions = {at(30, 20, 10), at(0, -1, 0), at(-9, 0.5f, 0)};
        private final float[] planes = {1, -1, 1, 1, 1, 2, 1, 1};
        private final int[] out = new int[COUNT / 2];
        private final CastHits hits = new CastHits(3);
        private float sum;

        private World(int kind) {
            Axis[] axes = {Axis.bounded(0, SIDE), Axis.wrapped(0, SIDE), Axis.unbounded()};
            var builder = AnyGrid.builder(2 + kind % 2, axes[kind % 3]);
            any = new AnyGrid(builder.capacity(COUNT).cellSize(4).bodies().build());
            var random = new SplittableRandom(kind);
            for (int id = 0; id < COUNT; id++) {
                points[id] = at(random.nextFloat(SIDE), random.nextFloat(SIDE), random.nextFloat(SIDE));
                corners[id] = at(points[id][0] + 2, points[id][1] + 2, points[id][2] + 2);
                if (id % 3 == 0) {
                    any.insertBox(id, points[id], corners[id]);
                } else {
                    any.insertBall(id, points[id], id % 3 - 1f);
                }
            }
            if (kind >= 6) {
                any.grid.pack();
            }
        }

        private void run() {
            for (int id = 0; id < 12; id++) {
                any.reader.setFilter(id % 2 == 0 ? null : other -> other % 5 != 0);
                Casts.box(any, points[id], corners[id], motions[id % 3], hits);
                for (int i = Casts.ball(any, corners[id], id % 4, motions[id % 3], hits) - 1; i >= 0; i--) {
                    sum += hits.id(i) + hits.fraction(i) + hits.normalX(i) + hits.normalY(i) + hits.normalZ(i);
                }
                sum += id < 3 ? (float) Casts.convex(any, planes, id, out) : 0;
            }
        }

        public static void main(String[] args) {
            var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            World[] worlds = new World[12];
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int kind = 0; kind < worlds.length; kind++) {
                worlds[kind] = new World(kind);
                worlds[kind].run();
            }
            long primed = threads.getCurrentThreadAllocatedBytes();
            for (World world : worlds) {
                world.run();
            }
            long bytes = threads.getCurrentThreadAllocatedBytes() - primed;
            assertTrue(primed > before && worlds[0].sum > 0, "the counter works, and the calls find something");
            System.out.println(bytes);
        }
    }
}
