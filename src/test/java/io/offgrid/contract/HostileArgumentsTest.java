package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.Columns;
import io.offgrid.ContactSet;
import io.offgrid.DoubleGrid;
import io.offgrid.DoubleGrid2D;
import io.offgrid.DoubleGrid3D;
import io.offgrid.DoubleReader2D;
import io.offgrid.DoubleReader3D;
import io.offgrid.GridBuilder;
import io.offgrid.GridReader;
import io.offgrid.IdTable;
import io.offgrid.InterestSet;
import io.offgrid.NeighborSweep;
import io.offgrid.Occupancy;
import io.offgrid.PairCursor;
import io.offgrid.RayTest;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.TaskRunner;
import io.offgrid.WorkerPool;
import io.offgrid.contract.FarScene.Body;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Scale;
import io.offgrid.support.Slides;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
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
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Finds every public method by reflection, so that a new one is covered too, and gives it the worst arguments. */
@Tag("any-kernel")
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
        final Arena arena = Arena.ofConfined();
        final WorkerPool pool = new WorkerPool(1);
        final SpatialGrid grid;
        final PairCursor witness;
        /** The contents after the last call if it was refused, and otherwise null. */
        List<Object> unchanged;

        final List<Object> receivers;
        /** By parameter type; the first value is a harmless one. */
        final Map<Class<?>, List<Object>> values;

        Scene(int dimensions, boolean isDouble, Axis axis, boolean packed) {
            GridBuilder<?> builder = isDouble ? FarScene.builder(dimensions, axis) : AnyGrid.builder(dimensions, axis);
            builder.capacity(CAPACITY).cellSize(2).bodies();
            if (dimensions == 3) {
                builder.separate(2);
            }
            grid = builder.build(arena);
            var set = new InterestSet(8);
            var slide = new Slide();
            GridReader reader =
                    isDouble ? fill(new FarScene((DoubleGrid) grid), set, slide) : fill(new AnyGrid(grid), set, slide);
            if (packed) {
                grid.pack();
            }
            witness = grid.newPairCursor();
            NeighborSweep sweep = grid.newNeighborSweep();
            sweep.start(3);
            sweep.next();
            PairCursor pairs = grid.newPairCursor();
            pairs.start(3);
            Columns columns = Columns.points(new float[dimensions][CAPACITY]);
            var contacts = new ContactSet(8);
            witness.updateContacts(contacts, 3);
            Occupancy gauge = grid.newOccupancy();
            var table = new IdTable<String>();
            table.add("first");
            table.add("second");
            receivers = List.of(
                    table,
                    slide,
                    new CastHits(4),
                    grid,
                    reader,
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

        private static GridReader fill(AnyGrid any, InterestSet set, Slide slide) {
            for (int id = 0; id < CAPACITY / 2; id++) {
                any.insertBall(id, AnyGrid.at(id % 5, id % 7, id % 3), id % 2);
            }
            any.interest(set, AnyGrid.at(0, 0), 3, 3);
            Slides.ball(any, AnyGrid.at(1, -3, 1), 0.5f, AnyGrid.at(0, 3, 0), slide);
            return any.reader;
        }

        private static GridReader fill(FarScene far, InterestSet set, Slide slide) {
            for (int id = 0; id < CAPACITY / 2; id++) {
                far.insert(id, Body.around(new double[] {id % 5, id % 7, id % 3}, id % 2, true));
            }
            if (far.reader instanceof DoubleReader3D solid) {
                solid.updateInterest(set, 0, 0, 0, 3, 3);
            } else {
                ((DoubleReader2D) far.reader).updateInterest(set, 0, 0, 3, 3);
            }
            far.slide(Body.around(new double[] {1, -3, 1}, 0.5, true), new double[] {0, 3, 0}, slide);
            return far.reader;
        }

        private Map<Class<?>, List<Object>> values(
                Columns columns, InterestSet set, ContactSet contacts, SpatialGrid twin) {
            MemorySegment segment = arena.allocate(4 * CAPACITY);
            float[][] hostile = {{Float.NaN, 1}, {INFINITY, MAX}, {-1, -MAX}};
            double[][] hostileDoubles = {{Double.NaN, 1}, {1e300, 2e18}, {-1, -1e18}};
            IntConsumer task = index -> Checks.between("index", index, 0, 99); // ends a round of two billion
            return Map.ofEntries(
                    choices(int.class, 1, 0, -1, 2, CAPACITY - 1, CAPACITY, Integer.MAX_VALUE, Integer.MIN_VALUE),
                    choices(float.class, 1f, 0f, -0f, -1f, 5f, Float.MIN_VALUE, 1e18f, -1e18f, 2e19f, MAX, -MAX),
                    choices(long.class, 1L, 0L, -1L, 16_777_217L, Long.MAX_VALUE, Long.MIN_VALUE),
                    choices(
                            double.class,
                            1.0,
                            0.0,
                            -0.0,
                            -1.0,
                            5.0,
                            Double.MIN_VALUE,
                            1e-100,
                            3e7,
                            1e18,
                            -1e18,
                            1e39,
                            Double.MAX_VALUE,
                            -Double.MAX_VALUE),
                    choices(double[].class, new double[CAPACITY], new double[0], new double[] {
                        1e-44, 3e38, -3e38, 1e-300
                    }),
                    choices(double[][].class, new double[4][1], new double[0][], new double[3][], hostileDoubles),
                    choices(ValueLayout.class, ValueLayout.JAVA_DOUBLE, ValueLayout.JAVA_FLOAT, ValueLayout.ADDRESS),
                    choices(int[].class, new int[CAPACITY], new int[0], new int[] {-1}, new int[9]),
                    choices(float[].class, new float[CAPACITY], new float[0]),
                    choices(float[][].class, new float[4][1], new float[0][], new float[3][], hostile),
                    choices(MemorySegment.class, segment, MemorySegment.NULL, MemorySegment.ofArray(new byte[7])),
                    choices(MemorySegment[].class, new MemorySegment[] {segment, segment}, new MemorySegment[4]),
                    choices(
                            Columns.class,
                            columns,
                            Columns.points(hostile),
                            Columns.circles(hostile),
                            Columns.circles(hostileDoubles)),
                    choices(
                            Axis.class,
                            Axis.unbounded(),
                            Axis.bounded(0, 0),
                            Axis.wrapped(-1e18f, 1e18f),
                            Axis.wrapped(0, 1e-300)),
                    choices(SpatialGrid.class, twin, grid),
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
            } else if (type == double.class) {
                all.addAll(List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY));
            } else if (!type.isPrimitive()) {
                all.add(null);
            }
            return Map.entry(type, all);
        }

        private List<Number> position(int id) {
            return switch (grid) {
                case SpatialGrid2D flat -> List.of(flat.x(id), flat.y(id));
                case SpatialGrid3D solid -> List.of(solid.x(id), solid.y(id), solid.z(id));
                case DoubleGrid2D flat -> List.of(flat.x(id), flat.y(id));
                case DoubleGrid3D solid -> List.of(solid.x(id), solid.y(id), solid.z(id));
            };
        }

        List<Object> contents() {
            witness.start(1);
            List<Object> contents = new ArrayList<>(AnyGrid.drain(witness, 100));
            IntStream.range(0, CAPACITY)
                    .filter(grid::contains)
                    .forEach(id -> contents.add(List.of(id, position(id), grid.layers(id))));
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
            String owner = member.getDeclaringClass().getSimpleName();
            boolean isInFloat = owner.matches("FloatGrid|(SpatialGrid|GridReader).D");
            for (int kind = 0; kind < 6; kind++) {
                if (owner.endsWith(kind % 2 == 0 ? "3D" : "2D")) {
                    continue;
                }
                int trials = member.getParameterCount() * Scale.size(25, 1000);
                for (int trial = 0; trial < trials; trial += 25) {
                    boolean isDouble = owner.startsWith("Double") || (!isInFloat && random.nextBoolean());
                    try (var scene = new Scene(2 + kind % 2, isDouble, axes[kind % 3], random.nextBoolean())) {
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
        Supplier<String> call = () -> member + " with " + Arrays.deepToString(arguments);
        List<Object> before = scene.unchanged != null ? scene.unchanged : scene.contents();
        scene.unchanged = null;
        try {
            Object result = member instanceof Constructor<?> constructor
                    ? constructor.newInstance(arguments)
                    : ((Method) member).invoke(receiver, arguments);
            if (result instanceof AutoCloseable made) {
                made.close();
            }

            assertFalse(
                    Arrays.asList(arguments).contains(Float.NaN)
                            || Arrays.asList(arguments).contains(Double.NaN),
                    () -> "NaN passed " + call.get());
            assertTrue(!Arrays.asList(arguments).contains(null) || TAKE_NULL.contains(member.getName()), call);
            assertFalse(
                    result instanceof Number number && Double.isNaN(number.doubleValue()),
                    () -> "NaN came from " + call.get());
        } catch (InvocationTargetException e) {
            Throwable refusal = e.getCause();
            assertTrue(REFUSALS.contains(refusal.getClass()), () -> refusal + " from " + call.get());
            assertTrue(
                    String.valueOf(refusal.getMessage()).contains("; "),
                    () -> "no fix in " + refusal + " from " + call.get());
            assertEquals(before, scene.contents(), call);
            scene.unchanged = before;
        }
        Invariants.check(scene.grid);
    }
}
