package io.offgrid.forked;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.Columns;
import io.offgrid.ContactSet;
import io.offgrid.DoubleGrid;
import io.offgrid.DoubleGrid2D;
import io.offgrid.DoubleGrid3D;
import io.offgrid.DoubleReader2D;
import io.offgrid.DoubleReader3D;
import io.offgrid.FloatGrid;
import io.offgrid.GridBuilder;
import io.offgrid.GridReader;
import io.offgrid.GridReader2D;
import io.offgrid.GridReader3D;
import io.offgrid.IdTable;
import io.offgrid.InterestSet;
import io.offgrid.Kernels;
import io.offgrid.NeighborSweep;
import io.offgrid.Occupancy;
import io.offgrid.PairCursor;
import io.offgrid.RayTest;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.WorkerPool;
import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Casts;
import io.offgrid.support.Fork;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A program that uses every operation on every kind of grid, and prints the bytes that each frame allocates. */
final class EveryOperation {
    private static final int COUNT = 120;
    private static final int SIDE = 12;
    private static final int QUERIES = 3;

    /** Where the worlds in double lie, on every axis. */
    private static final double FAR = 30_000_000.1;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Keeps the control's allocation from being optimized away. */
    static volatile Object escaped;

    private final SpatialGrid grid;
    private final SpatialGrid copy;
    private final SpatialGrid larger;
    private final boolean bodies;
    private final GridReader reader;
    private final NeighborSweep sweep;
    private final PairCursor pairs;
    private final Occupancy occupancy;
    private final InterestSet interest = new InterestSet(80);
    private final InterestSet savedInterest = new InterestSet(80);
    private final InterestSet budget = InterestSet.nearestFirst(5);
    private final ContactSet contacts = new ContactSet(50);
    private final ContactSet savedContacts = new ContactSet(50);
    private final ContactSet restingContacts = new ContactSet(COUNT * COUNT / 2);
    private final float[][] offsets = new float[3][COUNT];
    private final int[] partners = new int[COUNT];
    private final float[][] pool = new float[6][COUNT];
    private final Columns[] columns;
    private final int[] ids = new int[COUNT + 20];
    private final int[] few = new int[3];
    private final float[] keys = new float[COUNT];
    private final float[] planes = {1, -1, 1, 1, 1, 2, 1, 1};
    private final double[] farPlanes = {1, -1, 1, -FAR, 1, 2, 1, -4 * FAR};
    private final double[] farBounds = new double[6];
    private final CastHits casts = new CastHits(3);
    private final Slide slide = new Slide();
    private final IdTable<Object> owners = new IdTable<>();
    private final RayTest rayTest = (id, fraction) -> fraction + 0.4f * (id % 4);

    /** Where the next query is made. It goes round the entries, so that later frames do not repeat the first. */
    private int spot;

    private EveryOperation(
            int dimensions, boolean isDouble, Axis axis, boolean bodies, boolean hasGroups, Arena arena) {
        this.bodies = bodies;
        var builder = builder(dimensions, isDouble, axis).capacity(COUNT).cellSize(bodies ? 0.25f : 2);
        if (hasGroups) {
            builder.separate(64).separate(6);
        }
        grid = (bodies ? builder.bodies() : builder).build(arena);
        copy = builder.build();
        larger = builder(dimensions, isDouble, Axis.wrapped(-1, 2 * SIDE))
                .capacity(2 * COUNT)
                .cellSize(3)
                .bodies()
                .build();
        reader = grid.newReader();
        sweep = grid.newNeighborSweep();
        pairs = grid.newPairCursor();
        occupancy = grid.newOccupancy();
        var random = new SplittableRandom(1);
        int[] reversed = new int[COUNT];
        MemorySegment[] segments = new MemorySegment[dimensions];
        float[][] boxes = new float[2 * dimensions][];
        for (int d = 0; d < dimensions; d++) {
            for (int id = 0; id < COUNT; id++) {
                pool[d][id] = random.nextFloat(-1, SIDE + 1);
                pool[3 + d][id] = pool[d][id] + (id == 0 ? SIDE - 1 : random.nextFloat());
                reversed[id] = COUNT - 1 - id;
            }
            segments[d] = d == 0
                    ? MemorySegment.ofArray(pool[d])
                    : Arena.global().allocateFrom(ValueLayout.JAVA_FLOAT, pool[d]);
            boxes[d] = pool[d];
            boxes[dimensions + d] = pool[3 + d];
        }
        Columns keyed = Columns.points(segments).withIds(reversed).withLayers(MemorySegment.ofArray(reversed));
        float[][] balls = Arrays.copyOf(pool, dimensions + 1);
        balls[dimensions] = new float[COUNT];
        Arrays.fill(balls[dimensions], 0.4f);
        Columns round = dimensions == 2 ? Columns.circles(balls) : Columns.spheres(balls);
        Columns points = Columns.points(Arrays.copyOf(pool, dimensions));
        columns = isDouble
                ? farColumns(boxes, balls, reversed)
                : new Columns[] {
                    keyed,
                    (bodies ? round : points).withLayers(reversed),
                    bodies ? Columns.boxes(boxes).withIds(reversed) : points
                };
    }

    private static GridBuilder<? extends SpatialGrid> builder(int dimensions, boolean isDouble, Axis axis) {
        if (!isDouble) {
            return AnyGrid.builder(dimensions, axis);
        }
        return dimensions == 2 ? DoubleGrid2D.builder(axis, axis) : DoubleGrid3D.builder(axis, axis, axis);
    }

    /** The first columns are floats near 0, so that the origin of the index moves. The others are doubles. */
    private Columns[] farColumns(float[][] boxes, float[][] balls, int[] reversed) {
        int dimensions = boxes.length / 2;
        double[][] edges = new double[boxes.length][COUNT];
        for (int i = 0; i < edges.length * COUNT; i++) {
            edges[i / COUNT][i % COUNT] = FAR + boxes[i / COUNT][i % COUNT];
        }
        double[][] round = Arrays.copyOf(edges, dimensions + 1);
        round[dimensions] = new double[COUNT];
        Arrays.fill(round[dimensions], 0.4);
        var doubles =
                ValueLayout.JAVA_DOUBLE.withOrder(dimensions == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        MemorySegment[] segments = new MemorySegment[dimensions];
        Arrays.setAll(segments, d -> Arena.global().allocateFrom(doubles, edges[d]));
        Columns points = Columns.points(doubles, segments);
        return new Columns[] {
            Columns.points(Arrays.copyOf(balls, dimensions)).withIds(reversed),
            (!bodies ? points : dimensions == 2 ? Columns.circles(round) : Columns.spheres(round)).withLayers(reversed),
            bodies ? Columns.boxes(edges).withIds(reversed) : points
        };
    }

    @SuppressWarnings("MustBeClosedChecker") // the worlds last as long as the program
    static EveryOperation[] worlds() {
        Axis[] axes = {Axis.bounded(0, SIDE), Axis.wrapped(0, SIDE), Axis.unbounded()};
        EveryOperation[] worlds = new EveryOperation[12];
        Arena[] arenas = {Arena.ofShared(), Arena.ofConfined(), Arena.ofAuto(), Arena.global()};
        Axis[] farAxes = {Axis.bounded(FAR, FAR + SIDE), Axis.wrapped(FAR, FAR + SIDE), Axis.unbounded()};
        for (int i = 0; i < worlds.length; i++) {
            // Each precision gets points and bodies in 2D and 3D, and every kind of axis.
            boolean isDouble = i == 1 || i == 2 || i == 9 || i == 10;
            worlds[i] = new EveryOperation(
                    2 + i % 2, isDouble, (isDouble ? farAxes : axes)[i % 3], i >= 6, i % 5 < 2, arenas[i / 2 % 4]);
        }
        return worlds;
    }

    void run() {
        for (Columns each : columns) {
            grid.update(each, COUNT);
            grid.rebuild(each, COUNT);
            queries();
            walk();
        }
        read();
        followChanges();
        // From here on the tables have holes, and unsorted entries of every shape lie beside them.
        grid.update(columns[1], COUNT / 2);
        for (int id = 0; id < COUNT; id += 3) {
            write(id, pool[0][id + 1], pool[1][id], pool[2][id]);
            readBack(id);
            grid.remove(id + 1);
        }
        reader.setFilter(id -> id % 2 == 0);
        reader.setExcluded(4);
        reader.setRayTest(rayTest);
        few[0] = grid.unsortedCount();
        reader.setLayerMask(3);
        if (reader instanceof GridReader3D solid) {
            solid.setOneWay(4, 1, 0, 0);
            solid.setOneWay(2, 0, 1, 0);
        } else if (reader instanceof GridReader2D flat) {
            flat.setOneWay(4, 1, 0);
            flat.setOneWay(2, 0, 1);
        } else if (reader instanceof DoubleReader3D solid) {
            solid.setOneWay(6, 0, 1, 0);
        } else if (reader instanceof DoubleReader2D flat) {
            flat.setOneWay(6, 0, 1);
        }
        pairs.setLayerMasks(1, 3);
        sweep.setLayerMasks(3, 1);
        sweep.setPartition(1, 2);
        read();
        grid.pack();
        queries();
        walk();
        reader.resetFilters();
        pairs.setLayerMasks(-1, -1);
        sweep.setLayerMasks(-1, -1);
        sweep.setPartition(0, 1);
        // With groups, these sorts leave the first group alone, and take the moved entry out of the chains.
        write(1, 1, 2, 3);
        grid.setLayers(1, 1);
        grid.pack();
        grid.setLayers(1, 2);
        grid.update(columns[1], 0);
        grid.remove(2);
        queries();
        copy.copyFrom(grid);
        larger.copyEntriesFrom(grid);
        savedInterest.copyFrom(interest);
        savedContacts.copyFrom(contacts);
        savedContacts.clear();
        grid.ensureCapacity(COUNT);
        interest.ensureCapacity(1);
        contacts.ensureCapacity(1);
        int id = owners.add(slide);
        owners.remove(id);
        escaped = owners.get(id);
        owners.recycle();
        spot += owners.size();
        grid.clear();
    }

    private void readBack(int id) {
        if (grid instanceof FloatGrid near) {
            grid.setLayers(id, grid.layers(id) + near.cellX(near.x(id)) + near.cellY(near.y(id)));
            near.bounds(id, keys);
            keys[0] = grid.axisX().delta(near.radius(id), grid.axisY().wrap(keys[1]));
        } else if (grid instanceof DoubleGrid far) {
            grid.setLayers(id, grid.layers(id) + far.cellX(far.x(id)) + far.cellY(far.y(id)));
            far.bounds(id, farBounds);
            farBounds[0] = grid.axisX().delta(far.radius(id), grid.axisY().wrap(farBounds[1]));
        }
    }

    /** Few entries change between these updates, so that all but the first take the short path. */
    private void followChanges() {
        pairs.updateContacts(restingContacts, 1);
        pairs.updateContacts(restingContacts, 1);
        write(5, pool[0][6], pool[1][6], pool[2][6]);
        grid.remove(7);
        grid.setLayers(8, 3);
        pairs.updateContacts(restingContacts, 1);
        grid.update(columns[2], COUNT);
        pairs.updateContacts(restingContacts, 1);
        grid.update(columns[1], 4);
        pairs.updateContacts(restingContacts, 1);
        grid.rebuild(columns[2], COUNT);
    }

    private void write(int id, float x, float y, float z) {
        if (grid instanceof SpatialGrid3D solid) {
            solid.insert(id, x, y, z);
            if (bodies) {
                solid.moveBox(id, x, y, z, x + 1, y + 1, z + 1);
                solid.moveSphere(id, x, y, solid.z(id), 0.5f);
            }
            solid.move(id, y, x, z);
        } else if (grid instanceof SpatialGrid2D flat) {
            flat.insert(id, x, y);
            if (bodies) {
                flat.moveBox(id, x, y, x + 1, y + 1);
                flat.moveCircle(id, x, y, 0.5f);
            }
            flat.move(id, y, x);
        } else {
            writeFar(id, FAR + x, FAR + y, FAR + z);
        }
    }

    /** Five sizes and two buffers take turns, so that each layout meets every combination of them. */
    private void queries() {
        for (int i = 0; i < QUERIES; i++) {
            spot = (spot + 1) % COUNT;
            float radius = spot % 5 == 0 ? 50 : 0.5f * (spot % 5);
            query(pool[0][spot], pool[1][spot], pool[2][spot], radius, spot % 2 == 0 ? ids : few);
            slide(pool[0][spot], pool[1][spot], pool[2][spot], spot % 5);
        }
    }

    private void read() {
        queries();
        for (sweep.start(1); sweep.next(); ) {
            sweep.neighbors(sweep.id() % 2 == 0 ? ids : few);
        }
        pairs.start(1);
        while (pairs.next(ids, few) > 0) {
            grid.contains(few[0]);
        }
        walk();
        reader.idsInCellOrder(ids);
        occupancy.measure();
    }

    private void walk() {
        for (sweep.start(1); sweep.next(); ) {
            sweep.neighbors(sweep.id() % 2 == 0 ? ids : few, offsets);
            if (sweep.id() % 4 < 2) {
                sweep.appendNeighbors(sweep.id() % 2 == 0 ? ids : few, 2);
            } else {
                sweep.nearest(ids, keys, sweep.id() % 2 == 0 ? 3 : 20);
            }
        }
        pairs.start(1);
        while (pairs.next(ids, partners, offsets) > 0) {
            grid.contains(partners[0]);
        }
        pairs.start(0);
        while (pairs.next(ids, partners) > 0) {
            grid.contains(partners[0]);
        }
        pairs.updateContacts(contacts, 1);
        for (int i = 0; i < contacts.beganCount(); i++) {
            few[0] = contacts.beganFirst(i) + contacts.beganSecond(i);
        }
        for (int i = 0; i < contacts.size(); i++) {
            few[0] = contacts.contains(contacts.second(i), contacts.first(i) + i % 2) ? 1 : 0;
        }
        for (int i = 0; i < contacts.endedCount(); i++) {
            few[0] = contacts.endedFirst(i) + contacts.endedSecond(i);
        }
    }

    /** The movers start on an entry, so most are pushed out first, and some are squeezed. */
    private void slide(float x, float y, float z, float dx) {
        if (spot % 7 < 4) {
            slide.setWalking(0, 1, 0, 0.6f, 0.7f);
        } else {
            slide.clearWalking();
        }
        if (reader instanceof GridReader3D solid) {
            if (spot % 2 == 0) {
                solid.slideBox(x - 0.3f, y - 0.5f, z - 0.4f, x + 0.6f, y + 0.5f, z + 0.4f, dx, -2, 1, slide);
            } else {
                solid.slideSphere(x + 0.1f, y, z, 0.5f * (spot % 3), -dx, -2, 1, slide);
            }
        } else if (reader instanceof GridReader2D flat) {
            if (spot % 2 == 0) {
                flat.slideBox(x - 0.3f, y - 0.5f, x + 0.6f, y + 0.5f, dx, -2, slide);
            } else {
                flat.slideCircle(x + 0.1f, y, 0.5f * (spot % 3), -dx, -2, slide);
            }
        } else {
            slideFar(FAR + x, FAR + y, FAR + z, dx);
        }
        keys[0] = slide.squeezed() ? 0 : slide.dx() + slide.dy() + slide.dz();
        few[0] = slide.groundId();
        for (int leg = 0; leg < slide.legs(); leg++) {
            keys[0] = slide.legDx(leg) + slide.legDy(leg) + slide.legDz(leg);
        }
        for (int i = 0; i < slide.size(); i++) {
            keys[0] = slide.id(i) + slide.normalX(i) + slide.normalY(i) + slide.normalZ(i);
        }
    }

    private void query(float x, float y, float z, float r, int[] out) {
        if (reader instanceof GridReader3D solid) {
            solid.queryRadius(x, y, z, r, out);
            solid.queryBox(x - r, y - r, z - r, x + r, y + r, z + r, out);
            solid.anyInRadius(x, y, z, r);
            solid.anyInBox(x - r, y - r, z - r, x + r, y + r, z + r);
            solid.queryCell(x, y, z, out);
            solid.queryCone(x, y, z, 1, 1, 0, 0.5f, r, out);
            solid.queryNearest(x, y, z, Float.POSITIVE_INFINITY, out, keys, 3);
            solid.queryRay(x, y, z, y, z, x, 0.3f, out, keys, 3);
            solid.cellsUnderBox(x, y, z, x + r, y + r, z + r, out);
            solid.cellsUnderSphere(x, y, z, r, out);
            solid.updateInterest(interest, x, y, z, r, 2 * r);
            solid.updateInterest(budget, x, y, z, 8, 8 + r);
            solid.queryConvex(planes, spot % 3, out);
            solid.castBox(x, y, z, x + 1, y + 1, z + 1, r, -1, 0, casts);
            solid.castSphere(x, y, z, 0.5f * (spot % 3), -r, 2, 1, casts);
        } else if (reader instanceof GridReader2D flat) {
            flat.queryRadius(x, y, r, out);
            flat.queryBox(x - r, y - r, x + r, y + r, out);
            flat.anyInRadius(x, y, r);
            flat.anyInBox(x - r, y - r, x + r, y + r);
            flat.queryCell(x, y, out);
            flat.queryCone(x, y, 1, 1, 0.5f, r, out);
            flat.queryNearest(x, y, Float.POSITIVE_INFINITY, out, keys, 3);
            flat.queryRay(x, y, y, x, 0.3f, out, keys, 3);
            flat.cellsUnderBox(x, y, x + r, y + r, out);
            flat.cellsUnderCircle(x, y, r, out);
            flat.updateInterest(interest, x, y, r, 2 * r);
            flat.updateInterest(budget, x, y, 8, 8 + r);
            flat.queryConvex(planes, spot % 3, out);
            flat.castBox(x, y, x + 1, y + 1, r, -1, casts);
            flat.castCircle(x, y, 0.5f * (spot % 3), -r, 2, casts);
        } else {
            queryFar(FAR + x, FAR + y, FAR + z, r, out);
        }
        for (int i = 0; i < casts.size(); i++) {
            keys[0] = casts.id(i) + casts.fraction(i) + casts.normalX(i) + casts.normalY(i) + casts.normalZ(i);
        }
    }

    private void writeFar(int id, double x, double y, double z) {
        if (grid instanceof DoubleGrid3D solid) {
            solid.insert(id, x, y, z);
            if (bodies) {
                solid.moveBox(id, x, y, z, x + 1, y + 1, z + 1);
                solid.moveSphere(id, x, y, solid.z(id), 0.5);
            }
            solid.move(id, y, x, z);
        } else if (grid instanceof DoubleGrid2D flat) {
            flat.insert(id, x, y);
            if (bodies) {
                flat.moveBox(id, x, y, x + 1, y + 1);
                flat.moveCircle(id, x, y, 0.5);
            }
            flat.move(id, y, x);
        }
    }

    private void slideFar(double x, double y, double z, double dx) {
        if (reader instanceof DoubleReader3D solid) {
            if (spot % 2 == 0) {
                solid.slideBox(x - 0.3, y - 0.5, z - 0.4, x + 0.6, y + 0.5, z + 0.4, dx, -2, 1, slide);
            } else {
                solid.slideSphere(x + 0.1, y, z, 0.5 * (spot % 3), -dx, -2, 1, slide);
            }
        } else if (reader instanceof DoubleReader2D flat) {
            if (spot % 2 == 0) {
                flat.slideBox(x - 0.3, y - 0.5, x + 0.6, y + 0.5, dx, -2, slide);
            } else {
                flat.slideCircle(x + 0.1, y, 0.5 * (spot % 3), -dx, -2, slide);
            }
        }
    }

    private void queryFar(double x, double y, double z, double r, int[] out) {
        if (reader instanceof DoubleReader3D solid) {
            solid.queryRadius(x, y, z, r, out);
            solid.queryBox(x - r, y - r, z - r, x + r, y + r, z + r, out);
            solid.anyInRadius(x, y, z, r);
            solid.anyInBox(x - r, y - r, z - r, x + r, y + r, z + r);
            solid.queryCell(x, y, z, out);
            solid.queryCone(x, y, z, 1, 1, 0, 0.5, r, out);
            solid.queryNearest(x, y, z, Double.POSITIVE_INFINITY, out, keys, 3);
            solid.queryRay(x, y, z, y, z, x, 0.3, out, keys, 3);
            solid.cellsUnderBox(x, y, z, x + r, y + r, z + r, out);
            solid.cellsUnderSphere(x, y, z, r, out);
            solid.updateInterest(interest, x, y, z, r, 2 * r);
            solid.updateInterest(budget, x, y, z, 8, 8 + r);
            solid.queryConvex(farPlanes, spot % 3, out);
            solid.castBox(x, y, z, x + 1, y + 1, z + 1, r, -1, 0, casts);
            solid.castSphere(x, y, z, 0.5 * (spot % 3), -r, 2, 1, casts);
        } else if (reader instanceof DoubleReader2D flat) {
            flat.queryRadius(x, y, r, out);
            flat.queryBox(x - r, y - r, x + r, y + r, out);
            flat.anyInRadius(x, y, r);
            flat.anyInBox(x - r, y - r, x + r, y + r);
            flat.queryCell(x, y, out);
            flat.queryCone(x, y, 1, 1, 0.5, r, out);
            flat.queryNearest(x, y, Double.POSITIVE_INFINITY, out, keys, 3);
            flat.queryRay(x, y, y, x, 0.3, out, keys, 3);
            flat.cellsUnderBox(x, y, x + r, y + r, out);
            flat.cellsUnderCircle(x, y, r, out);
            flat.updateInterest(interest, x, y, r, 2 * r);
            flat.updateInterest(budget, x, y, 8, 8 + r);
            flat.queryConvex(farPlanes, spot % 3, out);
            flat.castBox(x, y, x + 1, y + 1, r, -1, casts);
            flat.castCircle(x, y, 0.5 * (spot % 3), -r, 2, casts);
        }
    }

    private static Runnable parallelFrame() {
        int count = 2 * ParallelPasses.MIN_ITEMS_PER_TASK;
        var workers = new WorkerPool(2);
        var grid = SpatialGrid2D.builder(Axis.bounded(0, 64), Axis.bounded(0, 64))
                .capacity(count)
                .cellSize(1)
                .workers(workers)
                .build();
        var random = new SplittableRandom(2);
        float[][] pool = new float[2][count];
        for (int i = 0; i < 2 * count; i++) {
            pool[i % 2][i / 2] = random.nextFloat(64);
        }
        Columns columns = Columns.points(pool);
        NeighborSweep[] sweeps = {grid.newNeighborSweep(), grid.newNeighborSweep()};
        int[][] hits = new int[2][128];
        IntConsumer share = index -> {
            sweeps[index].setPartition(index, 32);
            for (sweeps[index].start(1); sweeps[index].next(); ) {
                sweeps[index].neighbors(hits[index]);
            }
        };
        return () -> {
            grid.rebuild(columns, count);
            grid.update(columns, 100);
            grid.pack();
            workers.run(2, share);
        };
    }

    /** So dense that the points share their candidates. */
    private static Runnable crowd(int dimensions) {
        int count = 256;
        var grid = AnyGrid.builder(dimensions, Axis.unbounded())
                .capacity(count)
                .cellSize(1)
                .build();
        var random = new SplittableRandom(3);
        float[][] pool = new float[dimensions][count];
        for (int i = 0; i < dimensions * count; i++) {
            pool[i % dimensions][i / dimensions] = random.nextFloat(3);
        }
        grid.rebuild(Columns.points(pool), count);
        PairCursor pairs = grid.newPairCursor();
        NeighborSweep sweep = grid.newNeighborSweep();
        AnyGrid any = new AnyGrid(grid);
        float[] center = {1, 1, 1};
        int[] first = new int[500];
        int[] second = new int[500];
        float[][] offsets = new float[dimensions][500];
        return () -> {
            pairs.start(1);
            while (pairs.next(first, second) > 0) {
                pairs.next(first, second, offsets);
            }
            for (sweep.start(1); sweep.next(); ) {
                if (sweep.id() % 2 == 0) {
                    sweep.appendNeighbors(first, sweep.neighbors(first));
                } else {
                    sweep.neighbors(first, offsets);
                    sweep.nearest(first, offsets[0], 5);
                }
            }
            for (int i = 0; i < 32; i++) {
                any.radius(center, i / 32f, first);
            }
        };
    }

    /** Thousands of boxes on two far islands, so that a search has empty space to cross. */
    private static Runnable islands(int dimensions) {
        int count = 2000;
        var any = new AnyGrid(AnyGrid.builder(dimensions, Axis.unbounded())
                .capacity(count)
                .cellSize(2)
                .bodies()
                .build());
        var random = new SplittableRandom(4);
        float[][] edges = new float[2 * dimensions][count];
        for (int d = 0; d < dimensions; d++) {
            for (int id = 0; id < count; id++) {
                edges[d][id] = random.nextFloat(dimensions == 2 ? 60 : 20) + id % 2 * 10_000;
                edges[dimensions + d][id] = edges[d][id] + 1;
            }
        }
        Columns boxes = Columns.boxes(edges);
        PairCursor pairs = any.grid.newPairCursor();
        int[] first = new int[500];
        int[] second = new int[500];
        float[] keys = new float[3];
        float[] from = {5000, 5000, 5000};
        float[] to = {0, 0, 0};
        float[] planes = {1, -1, 1, 1, 1, 2, 1, 1};
        CastHits casts = new CastHits(3);
        return () -> {
            any.grid.rebuild(boxes, count);
            pairs.start(0);
            while (pairs.next(first, second) > 0) {
                any.grid.contains(first[0]);
            }
            any.nearest(from, Float.POSITIVE_INFINITY, first, keys, 3);
            any.ray(from, to, 1, first, keys, 3);
            Casts.ball(any, to, 1, from, casts);
            Casts.convex(any, planes, 2, first);
        };
    }

    /** Builds the worlds, and returns the part of a frame that needs no other thread. */
    static Runnable serialFrame() {
        EveryOperation[] worlds = worlds();
        Runnable[] scenes = {crowd(2), crowd(3), islands(2), islands(3)};
        return () -> {
            for (EveryOperation world : worlds) {
                world.run();
            }
            for (Runnable scene : scenes) {
                scene.run();
            }
        };
    }

    private static long bytesOf(Runnable pass, long[] threadIds) {
        long bytes = 0;
        for (long id : threadIds) {
            bytes -= THREADS.getThreadAllocatedBytes(id);
        }
        pass.run();
        for (long id : threadIds) {
            bytes += THREADS.getThreadAllocatedBytes(id);
        }
        return bytes;
    }

    /** Returns the bytes of each frame of a fresh JVM, from the first after {@link Kernels#warmUp}. */
    static long[] bytesPerFrame(String flags, boolean isVectorized, int frames)
            throws IOException, InterruptedException {
        return bytesPerFrame(EveryOperation.class, flags, isVectorized, frames);
    }

    /** The same through a program that ends by calling {@link #main}. */
    static long[] bytesPerFrame(Class<?> program, String flags, boolean isVectorized, int frames)
            throws IOException, InterruptedException {
        String printed = Fork.run(flags, program, String.valueOf(frames), String.valueOf(isVectorized));
        long[] bytes =
                Arrays.stream(printed.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        assertEquals(frames, bytes.length);
        return bytes;
    }

    /** The arguments are the number of frames, and whether vector kernels must serve. */
    public static void main(String[] args) {
        assertTrue(Kernels.warmUp(Duration.ofMinutes(20)), "the warm-up settles");
        assertEquals(Boolean.parseBoolean(args[1]), Kernels.vectorized(), Kernels.describe());
        Runnable serial = serialFrame();
        Runnable parallel = parallelFrame();
        Runnable frame = () -> {
            serial.run();
            parallel.run();
        };
        long[] threadIds = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("main|offgrid-worker.*"))
                .mapToLong(Thread::threadId)
                .toArray();
        long control = bytesOf(() -> escaped = new int[1], threadIds);
        long[] bytes = new long[Integer.parseInt(args[0])];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = bytesOf(frame, threadIds);
        }
        assertEquals(2, threadIds.length, "the main thread and one worker");
        assertTrue(control > 0, "the counter works");
        System.out.println(LongStream.of(bytes).mapToObj(Long::toString).collect(Collectors.joining(" ")));
    }
}
