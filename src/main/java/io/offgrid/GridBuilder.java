package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.GridMemory;
import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.WorldAxis;
import io.offgrid.internal.store.GridSpec;
import io.offgrid.internal.store.LayerGroups;
import io.offgrid.internal.write.GridWriter;
import java.lang.foreign.Arena;
import java.util.function.Function;

/**
 * Configures a grid. {@link #capacity} and {@link #cellSize} are required. One builder can build many grids.
 *
 * <p>Not thread-safe.
 *
 * @param <G> the type of grid
 */
public final class GridBuilder<G extends SpatialGrid> {

    private static final double MAX_CELLS = 1e9;

    private final int dimensions;
    private final boolean isDouble;
    private final Axis x;
    private final Axis y;
    private final Axis z;
    private final Function<GridWriter, G> facade;

    private int capacity;
    private double cellSize;
    private boolean bodies;
    private LayerGroups groups = LayerGroups.NONE;
    private TaskRunner workers;

    GridBuilder(int dimensions, boolean isDouble, Axis x, Axis y, Axis z, Function<GridWriter, G> facade) {
        this.dimensions = dimensions;
        this.isDouble = isDouble;
        this.x = checked("x", x);
        this.y = checked("y", y);
        this.z = checked("z", z);
        this.facade = facade;
    }

    private Axis checked(String name, Axis axis) {
        if (Checks.notNull(name, axis).metric == null && !isDouble) {
            throw new IllegalArgumentException(
                    name + " is " + axis + ", which a grid in float would round; use a DoubleGrid" + dimensions
                            + "D, or ends that are floats");
        }
        return axis;
    }

    /** A bounded axis from the origin, for the grids' short constructors. */
    static Axis fromOrigin(String name, double length) {
        Checks.distance(name, length);
        Checks.storable(name, length);
        return Axis.bounded(0, length);
    }

    /**
     * Sets how many ids there are. Memory for all of them is allocated at once, and grows only by
     * {@link SpatialGrid#ensureCapacity}.
     *
     * @param capacity from 1 to 2<sup>27</sup>; ids run from 0 to {@code capacity - 1}
     * @return this builder
     */
    public GridBuilder<G> capacity(int capacity) {
        Checks.between("capacity", capacity, 1, GridSpec.MAX_CAPACITY);
        this.capacity = capacity;
        return this;
    }

    /**
     * Sets the width of a cell. The usual query radius is a good choice. Only queries that name cells depend on it.
     *
     * @param cellSize above 0 and at most 1e18, and such that the wrapped axes, and in a grid in float the bounded
     *     ones, span at most 1e9 cells
     * @return this builder
     * @throws IllegalArgumentException if the size is out of range, or makes too many cells
     */
    public GridBuilder<G> cellSize(float cellSize) {
        return cellSize((double) cellSize);
    }

    /**
     * Like {@link #cellSize(float)}. A grid in float rounds the size.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public GridBuilder<G> cellSize(double cellSize) {
        if (!((float) cellSize > 0 && Checks.isStorable(cellSize))) {
            throw Checks.invalid("cellSize", cellSize, "use a number above 0 and at most 1e18");
        }
        double cells = finiteCells(x, cellSize) * finiteCells(y, cellSize) * finiteCells(z, cellSize);
        if (cells > MAX_CELLS) {
            throw Checks.invalid(
                    "cellSize",
                    cellSize,
                    "that makes " + cells + " cells, and the limit is 1e9; use larger cells or Axis.unbounded()");
        }
        this.cellSize = isDouble ? cellSize : (float) cellSize;
        return this;
    }

    /** A grid in double has no table of the cells along a bounded axis. */
    private double finiteCells(Axis axis, double cellSize) {
        WorldAxis world = axis.world;
        return world.isUnbounded() || (isDouble && !world.wraps)
                ? 1
                : Math.max(1, Math.ceil((world.max - world.min) / cellSize));
    }

    /**
     * Allows boxes and circles or spheres beside points. Grids without this pay nothing for them.
     *
     * @return this builder
     */
    public GridBuilder<G> bodies() {
        bodies = true;
        return this;
    }

    /**
     * Gives the entries on some layers an index of their own, fitted to them. Use it for scenery, so that a frame sorts
     * only what moves, and for a rare kind that many look for. No answer changes, only costs and unspecified orders.
     *
     * <p>Each call makes a <i>group</i>. An entry is in the first group whose layers it shares, and otherwise with the
     * rest. A query skips a group that its mask misses, sorted or not. {@link SpatialGrid#update} sorts the groups that
     * its rows touch, and {@link SpatialGrid#pack} those written since their last sort. Both also sort every later
     * group and the rest, so separate the stillest layers first.
     *
     * <p>An update of the movers never sorts the scenery, so call {@code pack} after inserting it.
     *
     * @param layers one bit per layer
     * @return this builder
     * @throws IllegalArgumentException if {@code layers} is 0 or has a layer of an earlier call, or at an eighth call
     * @since 0.2.0
     */
    public GridBuilder<G> separate(int layers) {
        groups = groups.with(layers);
        return this;
    }

    /**
     * Runs large rebuilds and packs in parallel, with results identical to one thread's. Each thread past the first, up
     * to 16, costs under 6 bytes per id. The grid does not close the runner.
     *
     * @param workers the runner
     * @return this builder
     */
    public GridBuilder<G> workers(TaskRunner workers) {
        this.workers = Checks.notNull("workers", workers);
        return this;
    }

    /**
     * Returns how much native memory {@link #build()} would allocate, without allocating it. {@link #build(Arena)}
     * takes as much, with room to align itself, so a slicing arena of this size is enough wherever it starts. Readers
     * and cursors may take more.
     *
     * @return the {@link SpatialGrid#byteSize} of the new grid
     * @throws IllegalStateException if the capacity or the cell size is not set
     */
    public long requiredBytes() {
        return GridMemory.footprint(GridWriter.slabBytes(spec()));
    }

    /**
     * Builds a grid that owns its memory, and frees it when closed, or else after it and its readers and cursors have
     * all become unreachable. Any thread may use the grid.
     *
     * @return an empty grid
     * @throws IllegalStateException if the capacity or the cell size is not set
     * @throws OutOfMemoryError if the system refuses {@link #requiredBytes} of native memory
     */
    public G build() {
        return facade.apply(openOwned());
    }

    /**
     * Builds a grid in the caller's arena. Closing the grid frees nothing; closing the arena ends the grid. A grid in
     * an arena over a mapped file always uses the scalar {@linkplain Kernels kernels}.
     *
     * @param arena supplies the native memory of the grid and its readers; a confined arena cannot be used with {@link
     *     #workers}
     * @return an empty grid
     * @throws IllegalStateException if the capacity or the cell size is not set
     * @throws IllegalArgumentException if the arena is backed by the heap, or is confined while the workers have more
     *     than one thread
     */
    public G build(Arena arena) {
        Checks.notNull("arena", arena);
        GridSpec spec = spec();
        if (spec.tasks() > 1 && !GridMemory.isShared(arena.allocate(0))) {
            throw new IllegalArgumentException("arena is confined to one thread; use Arena.ofShared() with workers");
        }
        return facade.apply(GridWriter.open(spec, GridMemory.borrowed(arena, GridWriter.slabBytes(spec))));
    }

    GridWriter openOwned() {
        GridSpec spec = spec();
        return GridWriter.open(spec, GridMemory.owned(GridWriter.slabBytes(spec)));
    }

    private GridSpec spec() {
        if (capacity == 0 || cellSize == 0) {
            String missing = capacity == 0 ? "capacity" : "cellSize";
            throw new IllegalStateException(missing + " is not set; call " + missing + "(...) before building");
        }
        int threads = workers == null ? 1 : workers.threads();
        Checks.between("workers.threads()", threads, 1, Integer.MAX_VALUE);
        Space space = isDouble
                ? Space.inDouble(dimensions, x.world, y.world, z.world, cellSize)
                : new Space(dimensions, x.metric, y.metric, z.metric, (float) cellSize);
        int tasks = Math.min(threads, ParallelPasses.MAX_TASKS);
        ParallelPasses.Runner runner = workers == null ? null : workers::run;
        return GridSpec.of(space, capacity, bodies, groups, runner, tasks);
    }
}
