package io.offgrid.forked;

import static io.offgrid.internal.base.Reachability.keepAlive;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.Columns;
import io.offgrid.ContactSet;
import io.offgrid.GridReader2D;
import io.offgrid.InterestSet;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.TaskRunner;
import io.offgrid.WorkerPool;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Fork;
import io.offgrid.support.PluginLoader;
import io.offgrid.support.Scale;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

    /** The one thread that stays is the cleaner of the host's own copy of the library. */
    private static final String NOTHING_LEFT = "0 bytes, 1 cleaner, 0 loaders";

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
        int frames = Scale.size(2_400, 100_000);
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

    /** Keeps a grid and a pool in static fields, and closes neither. */
    public static final class Plugin implements Runnable {
        private static final InheritableThreadLocal<Plugin> CURRENT = new InheritableThreadLocal<>();
        private static WorkerPool pool;
        private static SpatialGrid2D grid;

        private static void enable() {
            pool = new WorkerPool(3);
            grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                    .capacity(10_000)
                    .cellSize(1)
                    .bodies()
                    .workers(pool)
                    .build();
            grid.rebuild(Columns.points(new float[2][10_000]), 10_000);
            pool.run(3, task -> grid.newReader().queryRadius(0, 0, 1, new int[1]));
        }

        @Override
        public void run() {
            CURRENT.set(this);
            enable();
            CURRENT.remove();
        }
    }

    static final class Dropped {
        public static void main(String[] args) throws Exception {
            long start = Cycles.nativeBytes();
            int threads = Thread.getAllStackTraces().size();
            for (int i = 0; i < 100; i++) {
                new SpatialGrid2D(100, 100, 1, 10_000).newOccupancy();
                new WorkerPool(3).run(3, task -> {});
            }
            List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                loaders.add(loadAndDrop());
            }
            // The results of a query must not hold its grid.
            var slide = new Slide();
            var hits = new CastHits(1);
            var interest = new InterestSet(1);
            var contacts = new ContactSet(1);
            fill(slide, hits, interest, contacts);
            String left = "";
            for (int attempt = 0; attempt < 500 && !left.equals(NOTHING_LEFT); attempt++) {
                System.gc();
                Thread.sleep(10);
                left = (Cycles.nativeBytes() - start) + " bytes, "
                        + (Thread.getAllStackTraces().size() - threads) + " cleaner, "
                        + loaders.stream()
                                .filter(loader -> !loader.refersTo(null))
                                .count() + " loaders";
            }
            keepAlive(List.of(slide, hits, interest, contacts));
            System.out.println(left);
        }

        private static void fill(Slide slide, CastHits hits, InterestSet interest, ContactSet contacts) {
            SpatialGrid2D grid = circles();
            GridReader2D reader = grid.newReader();
            reader.slideCircle(-5, 0, 1, 10, 0, slide);
            reader.castCircle(-5, 0, 1, 10, 0, hits);
            reader.updateInterest(interest, 0, 0, 1, 1);
            grid.newPairCursor().updateContacts(contacts, 0);
        }

        private static WeakReference<ClassLoader> loadAndDrop() throws Exception {
            Thread host = Thread.currentThread();
            ClassLoader before = host.getContextClassLoader();
            try (var loader = new PluginLoader(Plugin.class)) {
                host.setContextClassLoader(loader);
                ((Runnable) loader.loadClass(Plugin.class.getName())
                                .getConstructor()
                                .newInstance())
                        .run();
                return new WeakReference<>(loader);
            } finally {
                host.setContextClassLoader(before);
            }
        }
    }

    @Test
    void droppedGridsPoolsAndPluginsLeaveNothing() throws Exception {
        assertEquals(NOTHING_LEFT, Fork.run("-XX:NativeMemoryTracking=summary", Dropped.class));
    }

    /** Fifty unsorted circles, each in several cells around the origin. */
    private static SpatialGrid2D circles() {
        SpatialGrid2D grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                .capacity(50)
                .cellSize(1)
                .bodies()
                .build();
        IntStream.range(0, 50).forEach(id -> grid.insertCircle(id, 0, 0, 1));
        return grid;
    }

    static final class CollectedMeanwhile {
        public static void main(String[] args) {
            int[] out = new int[100];
            assertEquals(50, collectingReader().queryRadius(0, 0, 1, out));

            SpatialGrid2D grid = circles();
            GridReader2D kept = grid.newReader();
            long withTwoReaders = grid.byteSize() + 4 * 50 + 64;
            for (int i = 0; i < 5; i++) {
                assertEquals(50, grid.newReader().queryRadius(0, 0, 1, out), "reused marks are blank");
                assertEquals(50, kept.queryRadius(0, 0, 1, out));
                System.gc();
            }
            assertEquals(withTwoReaders, grid.byteSize());

            var pool = new WorkerPool(2);
            collect();
            var bothThere = new Phaser(2);
            pool.run(2, task -> bothThere.arriveAndAwaitAdvance());

            // A runner is the one way to collect in the middle of a write.
            TaskRunner collecting = new TaskRunner() {
                @Override
                public int threads() {
                    return 2;
                }

                @Override
                public void run(int count, IntConsumer task) {
                    collect();
                    IntStream.range(0, count).forEach(task);
                }
            };
            SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                    .capacity(10_000)
                    .cellSize(1)
                    .workers(collecting)
                    .build()
                    .rebuild(Columns.points(new float[2][10_000]), 10_000);
            System.out.println("done");
        }

        private static GridReader2D collectingReader() {
            GridReader2D reader = circles().newReader();
            reader.setFilter(id -> id % 25 != 0 || collect());
            return reader;
        }

        private static boolean collect() {
            System.gc();
            LockSupport.parkNanos(5_000_000); // gives the cleaner time to do harm
            return true;
        }
    }

    @Test
    void aCollectionTakesNothingThatIsInUseAndDroppedReadersMemoryIsReused() throws Exception {
        assertEquals("done", Fork.run("-Xmx64m", CollectedMeanwhile.class));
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
