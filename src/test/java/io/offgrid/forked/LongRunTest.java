package io.offgrid.forked;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.InterestSet;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.WorkerPool;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Fork;
import io.offgrid.support.Scale;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a server needs of memory: no garbage, no leak, and a refusal instead of a crash. Each runs in its own JVM. */
@Tag("once")
class LongRunTest {
    /** Tracks native memory to the byte, and makes malloc refuse arenas more than 64 MB. */
    private static final String CAPPED = "-Xmx64m -XX:NativeMemoryTracking=summary -XX:+UnlockDiagnosticVMOptions"
            + " -XX:MallocLimit=other:64m:oom -Xlog:disable";

    /** The JVM dies when the heap is full, since Epsilon never collects. */
    static final class Frames {
        public static void main(String[] args) {
            EveryOperation[] worlds = EveryOperation.worlds();
            int frames = Integer.parseInt(args[0]);
            long freeAtHalfTime = 0;
            for (int frame = 0; frame < frames; frame++) {
                worlds[frame % worlds.length].run();
                freeAtHalfTime = frame == frames / 2 ? Runtime.getRuntime().freeMemory() : freeAtHalfTime;
            }
            System.out.println(freeAtHalfTime - Runtime.getRuntime().freeMemory());
        }
    }

    @Test
    void framesRunOnInAHeapThatIsNeverCollected() throws Exception {
        int frames = Scale.size(4_800, 100_000);
        String flags = "-XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC -Xms32m -Xmx32m -XX:-UseTLAB -Xlog:disable";
        long secondHalf = Long.parseLong(Fork.run(flags, Frames.class, String.valueOf(frames)));
        // The JIT's own requests allocate a little; the smallest object in every frame would be 16 bytes.
        assertTrue(secondHalf < 8L * frames / 2, secondHalf + " bytes");
    }

    static final class Cycles {
        public static void main(String[] args) throws JMException {
            cycle(0);
            long start = nativeBytes();
            try (var control = new SpatialGrid2D(10, 10, 1, 1000)) {
                assertTrue(nativeBytes() >= start + control.byteSize(), "the count sees a grid");
            }
            for (int cycle = 0; cycle < Integer.parseInt(args[0]); cycle++) {
                cycle(cycle);
            }
            System.out.println(nativeBytes() - start);
        }

        private static void cycle(int number) {
            var builder = AnyGrid.builder(2 + number % 2, Axis.unbounded())
                    .capacity(1000)
                    .cellSize(1)
                    .bodies();
            try (var arena = Arena.ofConfined();
                    var any = new AnyGrid(number % 3 == 0 ? builder.build(arena) : builder.build())) {
                any.insertBall(0, AnyGrid.at(0, 0), 1);
                assertEquals(0, any.pairs(1).size());
                assertEquals(1, any.grid.newOccupancy().maxLoad());
            }
            assertThrows(IllegalArgumentException.class, () -> new SpatialGrid2D(1e9f, 1e9f, 1, 1000));
            assertThrows(OutOfMemoryError.class, builder.capacity(10_000_000)::build);
        }

        private static long nativeBytes() throws JMException {
            Object summary = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmNativeMemory",
                            new Object[] {new String[] {"summary", "scale=b"}},
                            new String[] {String[].class.getName()});
            Matcher other = Pattern.compile("Other \\(reserved=(\\d+)").matcher(summary.toString());
            return other.find() ? Long.parseLong(other.group(1)) : 0;
        }
    }

    @Test
    void closedGridsAndFailedBuildsGiveBackEveryByte() throws Exception {
        assertEquals("0", Fork.run(CAPPED, Cycles.class, String.valueOf(Scale.size(500, 10_000))));
    }

    static final class AbsurdSizes {
        public static void main(String[] args) {
            assertThrows(IllegalArgumentException.class, () -> new SpatialGrid2D(1, 1, 1, Integer.MAX_VALUE));
            assertThrows(
                    IllegalArgumentException.class, () -> new SpatialGrid3D(1e18f, 1e18f, 1e18f, Float.MIN_VALUE, 1));
            assertThrows(IllegalArgumentException.class, () -> new InterestSet(Integer.MAX_VALUE));
            assertThrows(IllegalArgumentException.class, () -> new WorkerPool(Integer.MAX_VALUE));
            new SpatialGrid3D(1000, 1000, 1000, 1, 1000).close(); // a billion cells, hashed
            var largest = AnyGrid.builder(3, Axis.unbounded())
                    .capacity(1 << 27)
                    .cellSize(1)
                    .bodies();
            String message =
                    assertThrows(OutOfMemoryError.class, largest::build).getMessage();
            System.out.println(message.replace(String.valueOf(largest.requiredBytes()), "N"));
        }
    }

    @Test
    void absurdSizesAreRefusedWithinAMemoryCap() throws Exception {
        assertEquals(
                "cannot allocate N bytes of native memory; lower the grid's capacity, or give the process more memory",
                Fork.run(CAPPED, AbsurdSizes.class));
    }
}
