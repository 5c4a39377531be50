package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.Columns;
import io.offgrid.ContactSet;
import io.offgrid.IdTable;
import io.offgrid.InterestSet;
import io.offgrid.NeighborSweep;
import io.offgrid.Occupancy;
import io.offgrid.PairCursor;
import io.offgrid.RayTest;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid;
import io.offgrid.TaskRunner;
import io.offgrid.WorkerPool;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Scale;
import io.offgrid.support.Slides;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Finds every public method by reflection, so that a new one is covered too, and gives it the worst arguments. */
class HostileArgumentsTest {
    private static final int CAPACITY = 40;
    private static final float MAX = Float.MAX_VALUE;
    private static final float INFINITY = Float.POSITIVE_INFINITY;
    private static final Set<Class<?>> REFUSALS = Set.of(
            IllegalArgumentException.class,
            IllegalStateException.class,
            IndexOutOfBoundsException.class,
            NullPointerException.class);
    private static final Set<String> TAKE_NULL = Set.of("equals", "setFilter", "setRayTest");

    private final SplittableRandom random = new SplittableRandom(Scale.SEED);

    /** A filled grid and one of everything that goes with it. */
    private static final class Scene implements AutoCloseable {
        final Arena arena = Arena.ofShared();
        final WorkerPool pool = new WorkerPool(1);
        final AnyGrid any;
        final PairCursor witness;
        final List<Object> receivers;
        /** By parameter type; the first value is a harmless one. */
        final Map<Class<?>, List<Object>> values;

        Scene(int dimensions, Axis axis, boolean packed) {
            var builder = AnyGrid.builder(dimensions, axis)
                    .capacity(CAPACITY)
                    .cellSize(2)
                    .bodies();
            if (dimensions == 3) {
                builder.separate(2);
            }
            any = new AnyGrid(builder.build(arena));
            for (int id = 0; id < CAPACITY / 2; id++) {
                any.insertBall(id, AnyGrid.at(id % 5, id % 7, id % 3), id % 2);
            }
            if (packed) {
                any.grid.pack();
            }
            witness = any.grid.newPairCursor();
            NeighborSweep sweep = any.grid.newNeighborSweep();
            sweep.start(3);
            sweep.next();
            PairCursor pairs = any.grid.newPairCursor();
            pairs.start(3);
            var set = new InterestSet(8);
            any.interest(set, AnyGrid.at(0, 0), 3, 3);
            Columns columns = Columns.points(new float[dimensions][CAPACITY]);
            var contacts = new ContactSet(8);
            witness.updateContacts(contacts, 3);
            Occupancy gauge = any.grid.newOccupancy();
            var slide = new Slide();
            Slides.ball(any, AnyGrid.at(1, -3, 1), 0.5f, AnyGrid.at(0, 3, 0), slide);
            var table = new IdTable<String>();
            table.add("first");
            table.add("second");
            receivers = List.of(
                    table,
                    slide,
                    new CastHits(4),
                    any.grid,
                    any.reader,
                    sweep,
                    pairs,
                    set,
                    contacts,
                    columns,
                    builder,
                    axis,
                    pool,
                    gauge);
            values = values(columns, set, contacts, builder.build(arena));
        }

        private Map<Class<?>, List<Object>> values(
                Columns columns, InterestSet set, ContactSet contacts, SpatialGrid twin) {
            MemorySegment segment = arena.allocate(4 * CAPACITY);
            float[][] hostile = {{Float.NaN, 1}, {INFINITY, MAX}, {-1, -MAX}};
            IntConsumer task = index -> Checks.between("index", index, 0, 99); // ends a round of two billion
            return Map.ofEntries(
                    choices(int.class, 1, 0, -1, 2, CAPACITY - 1, CAPACITY, Integer.MAX_VALUE, Integer.MIN_VALUE),
                    choices(float.class, 1f, 0f, -0f, -1f, 5f, Float.MIN_VALUE, 1e18f, -1e18f, 2e19f, MAX, -MAX),
                    choices(int[].class, new int[CAPACITY], new int[0], new int[] {-1}, new int[9]),
                    choices(float[].class, new float[CAPACITY], new float[0]),
                    choices(float[][].class, new float[4][1], new float[0][], new float[3][], hostile),
                    choices(MemorySegment.class, segment, MemorySegment.NULL, MemorySegment.ofArray(new byte[7])),
                    choices(MemorySegment[].class, new MemorySegment[] {segment, segment}, new MemorySegment[4]),
                    choices(Columns.class, columns, Columns.points(hostile), Columns.circles(hostile)),
                    choices(Axis.class, Axis.unbounded(), Axis.bounded(0, 0), Axis.wrapped(-1e18f, 1e18f)),
                    choices(SpatialGrid.class, twin, any.grid),
                    choices(InterestSet.class, set, new InterestSet(1), InterestSet.nearestFirst(8)),
                    choices(ContactSet.class, contacts, new ContactSet(1)),
                    choices(IntPredicate.class, (IntPredicate) id -> true),
                    choices(RayTest.class, (RayTest) (id, fraction) -> fraction),
                    choices(IntConsumer.class, task),
                    choices(TaskRunner.class, pool),
                    choices(Arena.class, arena),
                    choices(CastHits.class, new CastHits(4)),
                    choices(Slide.class, new Slide(), walking(0.5f), walking(1e18f)),
                    choices(Duration.class, Duration.ZERO, Duration.ofNanos(-1), Duration.ofSeconds(Long.MAX_VALUE)),
                    choices(Object.class, "text"));
        }

        private static Slide walking(float stepHeight) {
            var slide = new Slide();
            slide.setWalking(1, 2, 0, stepHeight, 0);
            return slide;
        }

        private static Map.Entry<Class<?>, List<Object>> choices(Class<?> type, Object... values) {
            List<Object> all = new ArrayList<>(Arrays.asList(values));
            if (type == float.class) {
                all.addAll(List.of(Float.NaN, INFINITY, -INFINITY));
            } else if (type != int.class) {
                all.add(null);
            }
            return Map.entry(type, all);
        }

        List<Object> contents() {
            witness.start(1);
            List<Object> contents = new ArrayList<>(AnyGrid.drain(witness, 100));
            IntStream.range(0, CAPACITY)
                    .filter(any.grid::contains)
                    .forEach(id -> contents.add(id + Arrays.toString(any.position(id)) + any.grid.layers(id)));
            return contents;
        }

        @Override
        public void close() {
            pool.close();
            arena.close();
        }
    }

    private static List<Executable> publicMembers() throws IOException, ClassNotFoundException {
        List<Executable> members = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/main/java/io/offgrid"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file).contains("\npublic ")) {
                    Class<?> type = Class.forName(
                            "io.offgrid." + file.getFileName().toString().replace(".java", ""));
                    members.addAll(List.of(type.getDeclaredMethods()));
                    members.addAll(List.of(type.getConstructors()));
                }
            }
        }
        members.removeIf(member -> !Modifier.isPublic(member.getModifiers()) || member.getParameterCount() == 0);
        members.removeIf(member -> member.getDeclaringClass() == RayTest.class); // only callers implement it
        members.sort(Comparator.comparing(Executable::toString));
        return members;
    }

    @Test
    @Timeout(value = 1800, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // only an endless loop takes this long
    void everyPublicMethodAnswersOrRefusesClearlyAndLosesNothing() throws Exception {
        List<Executable> members = publicMembers();
        Set<Executable> called = new HashSet<>();
        Axis[] axes = {Axis.bounded(0, 8), Axis.wrapped(0, 8), Axis.unbounded()};
        for (Executable member : members) {
            for (int kind = 0; kind < 6; kind++) {
                int trials = member.getParameterCount() * Scale.size(25, 1000);
                for (int trial = 0; trial < trials; trial += 25) {
                    try (var scene = new Scene(2 + kind % 2, axes[kind % 3], random.nextBoolean())) {
                        if (callManyWays(member, scene, trial / 25 % member.getParameterCount())) {
                            called.add(member);
                        }
                    }
                }
            }
        }
        assertEquals(Set.copyOf(members), called);
        assertTrue(members.size() > 80, "reflection found the API");
    }

    /** Gives one parameter every value among harmless ones, and then all of them random values. */
    private boolean callManyWays(Executable member, Scene scene, int parameter) throws Exception {
        Object receiver = scene.receivers.stream()
                .filter(member.getDeclaringClass()::isInstance)
                .findFirst()
                .orElse(null);
        if (receiver == null && member instanceof Method && !Modifier.isStatic(member.getModifiers())) {
            return false;
        }
        List<List<Object>> choices =
                Stream.of(member.getParameterTypes()).map(scene.values::get).toList();
        for (Object value : choices.get(parameter)) {
            Object[] arguments = choices.stream().map(List::getFirst).toArray();
            arguments[parameter] = value;
            check(member, receiver, arguments, scene);
        }
        for (int call = 0; call < 25; call++) {
            Object[] arguments = choices.stream()
                    .map(values -> values.get(random.nextInt(values.size())))
                    .toArray();
            check(member, receiver, arguments, scene);
        }
        return true;
    }

    private static void check(Executable member, Object receiver, Object[] arguments, Scene scene) throws Exception {
        String call = member + " with " + Arrays.deepToString(arguments);
        List<Object> before = scene.contents();
        try {
            Object result = member instanceof Constructor<?> constructor
                    ? constructor.newInstance(arguments)
                    : ((Method) member).invoke(receiver, arguments);
            if (result instanceof AutoCloseable made) {
                made.close();
            }

            assertFalse(Arrays.asList(arguments).contains(Float.NaN), "NaN passed " + call);
            assertTrue(!Arrays.asList(arguments).contains(null) || TAKE_NULL.contains(member.getName()), call);
            assertFalse(result instanceof Float number && number.isNaN(), "NaN came from " + call);
        } catch (InvocationTargetException e) {
            Throwable refusal = e.getCause();
            assertTrue(REFUSALS.contains(refusal.getClass()), refusal + " from " + call);
            assertTrue(String.valueOf(refusal.getMessage()).contains("; "), "no fix in " + refusal + " from " + call);
            assertEquals(before, scene.contents(), call);
        }
        Invariants.check(scene.any.grid);
    }
}
