package io.offgrid;

import static io.offgrid.internal.base.Reachability.keepAlive;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.GridSpec;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.WorldEntries;
import io.offgrid.internal.write.GridWriter;
import io.offgrid.internal.write.SingleWrites;

/**
 * What all grids have in common, in 2D and 3D, in {@linkplain FloatGrid float} and in {@linkplain DoubleGrid double}.
 * Every operation is valid at any time, and the next query sees it.
 *
 * <p>One thread may write, or any number may read, each through its own reader or cursor. Only {@link #ensureCapacity}
 * and the methods named {@code new...} allocate. The {@linkplain io.offgrid package} lists the errors.
 */
public abstract sealed class SpatialGrid implements AutoCloseable permits FloatGrid, DoubleGrid {
    final Space space;

    // Growth replaces these three. Readers and cursors notice the new store at their next call.
    Store store;
    SingleWrites singleWrites;
    GridWriter writer;

    private final Axis axisX;
    private final Axis axisY;

    SpatialGrid(GridWriter writer) {
        bind(writer);
        space = store.space;
        axisX = new Axis(space.worldX);
        axisY = new Axis(space.worldY);
    }

    private void bind(GridWriter newWriter) {
        writer = newWriter;
        store = writer.store;
        singleWrites = writer.singleWrites;
    }

    /**
     * Makes room for the ids below a capacity, and does nothing if there is room. Otherwise the grid grows by at least
     * half, so calling this before each insert is cheap. Entries, layers, recycled ids and settings stay, and so do
     * readers, cursors and sets, with their own settings.
     *
     * <p>Growing is a write that sorts as {@link #pack} does. It allocates, and so does each reader or cursor at its
     * next use. A grid that owns its memory frees the old, which pauses every thread briefly. In the caller's arena the
     * old memory stays until that is closed, so all sizes together take up to three times the last. If this throws, the
     * grid stays as it was.
     *
     * @param capacity one more than the highest id wanted, from 0 to 2<sup>27</sup>
     * @throws IllegalArgumentException if the capacity is out of that range
     * @throws OutOfMemoryError if the system or the caller's arena has no room for the larger grid beside this one
     * @since 0.3.0
     */
    public final void ensureCapacity(int capacity) {
        store.memory.checkAccess();
        Checks.between("capacity", capacity, 0, GridSpec.MAX_CAPACITY);
        if (capacity > store.capacity) {
            bind(writer.grow(capacity));
        }
        keepAlive(this);
    }

    /**
     * Removes an entry. Present or not, the id's next owner counts as a new entity for an {@link InterestSet} or a
     * {@link ContactSet}.
     *
     * @param id the entry
     * @return whether it was present
     * @throws IndexOutOfBoundsException if the id is outside {@code [0, capacity)}
     */
    public final boolean remove(int id) {
        boolean wasPresent = singleWrites.remove(id);
        keepAlive(this);
        return wasPresent;
    }

    /** Removes every entry, in time that follows the entries and the highest id, not the cells. */
    public final void clear() {
        store.clear();
        keepAlive(this);
    }

    /**
     * Sorts the entries by cell, which makes queries faster. The order of results then depends on the
     * contents alone, not on how they came about. It skips the {@linkplain GridBuilder#separate separate} groups before
     * the first that was written since its last sort. {@link #unsortedCount} tells when to call it.
     */
    public final void pack() {
        writer.pack();
        keepAlive(this);
    }

    /**
     * Replaces the contents with rows of the caller's columns, sorted as by {@link #pack}. If a row is refused, the
     * grid stays as it was.
     *
     * @param columns the caller's pool
     * @param rows how many rows to read
     * @throws IllegalArgumentException if {@code rows} is negative or longer than a column, the columns have other
     *     dimensions than the grid, an id has two live rows, or a row's shape is invalid
     * @throws IndexOutOfBoundsException if a live row's id is outside the capacity
     * @throws IllegalStateException if the columns hold bodies and the grid was built without {@link
     *     GridBuilder#bodies}
     */
    public final void rebuild(Columns columns, int rows) {
        writer.rebuild(Checks.notNull("columns", columns).rows, rows);
        keepAlive(this);
    }

    /**
     * Like {@link #rebuild}, but the entries that no row names stay, so that walls or other kinds of shape can share
     * the grid. With no layers column, a present id keeps its layers. A row with layers 0 takes its id out, unless
     * another row gives that id an entry or the id is out of range; since a row that was never filled has id 0, entry 0
     * goes only if {@linkplain Columns the same columns} wrote it. Like a rebuild, it marks no id as {@linkplain
     * #remove recycled}, and it sorts every entry, apart from those of the {@linkplain GridBuilder#separate separate}
     * groups before the first that its rows touch.
     *
     * @param columns the caller's pool
     * @param rows how many rows to read
     * @throws IllegalArgumentException if {@code rows} is negative or longer than a column, the columns have other
     *     dimensions than the grid, an id has two live rows, or a row's shape is invalid
     * @throws IndexOutOfBoundsException if a live row's id is outside the capacity
     * @throws IllegalStateException if the columns hold bodies and the grid was built without {@link
     *     GridBuilder#bodies}
     */
    public final void update(Columns columns, int rows) {
        writer.update(Checks.notNull("columns", columns).rows, rows);
        keepAlive(this);
    }

    /**
     * Replaces the contents with the entries of a grid that may have another capacity, other axes or another cell size,
     * sorted as by {@link #pack}. Shapes, layers and which ids were {@linkplain #remove recycled} carry over, so an
     * {@link InterestSet} or a {@link ContactSet} goes on without false events. A body across a seam of the source lies
     * where its bounds say. If an entry does not fit, the grid stays as it was.
     *
     * @param source a grid with the same number of axes, and in float if this one is; it is only read
     * @throws IllegalArgumentException if the source has other dimensions, is in double while this grid is not, or a
     *     body that does not fit these axes
     * @throws IndexOutOfBoundsException if the source holds an id outside this capacity
     * @throws IllegalStateException if the source holds a body and this grid was built without {@link
     *     GridBuilder#bodies}
     */
    public final void copyEntriesFrom(SpatialGrid source) {
        writer.copyEntriesFrom(Checks.notNull("source", source).store);
        keepAlive(this);
        keepAlive(source);
    }

    /**
     * Makes this grid an exact copy of another, with the same order of results if the capacities are equal. The time
     * follows the ids in use, not the capacity. A source of smaller capacity, such as a snapshot from before this grid
     * grew, is sorted as by {@link #pack} on the way.
     *
     * @param source a grid with the same axes, cell size, bodies setting and separate groups, and at most this
     *     capacity; it is only read
     * @throws IllegalArgumentException if the source has other settings or a larger capacity; {@link #copyEntriesFrom}
     *     allows that
     */
    public final void copyFrom(SpatialGrid source) {
        writer.copyFrom(Checks.notNull("source", source).store);
        keepAlive(this);
        keepAlive(source);
    }

    /**
     * Tells whether an id is in the grid.
     *
     * @param id an id below the capacity
     * @return whether it is present
     * @throws IndexOutOfBoundsException if the id is outside {@code [0, capacity)}
     */
    public final boolean contains(int id) {
        store.checkId(id);
        boolean isPresent = store.contains(id);
        keepAlive(this);
        return isPresent;
    }

    /** An entry's center, in the precision of the grid. */
    final double center(int id, int axis) {
        store.checkPresent(id);
        double center = store.world.center(id, axis);
        keepAlive(this);
        return center;
    }

    final double storedRadius(int id) {
        store.checkPresent(id);
        double radius = store.world.radius(id);
        keepAlive(this);
        return radius;
    }

    /** One value of an entry's bounds: the low edges come first, and then the high edges. The entry must be present. */
    final double bound(int id, int index) {
        WorldEntries world = store.world;
        double bound = index < space.dimensions
                ? world.unwrappedLow(id, index) - world.radius(id)
                : world.unwrappedHigh(id, index - space.dimensions) + world.radius(id);
        keepAlive(this);
        return bound;
    }

    final void checkBounds(int id, int length) {
        store.checkPresent(id);
        if (length < 2 * space.dimensions) {
            throw new IllegalArgumentException(
                    "out has length " + length + "; give it at least " + 2 * space.dimensions + " slots");
        }
    }

    final int cell(int axis, String name, double coordinate) {
        Checks.finite(name, coordinate);
        return space.publicCells(axis).at(coordinate);
    }

    /**
     * Returns the layers that an entry is on.
     *
     * @param id a present entry
     * @return one bit per layer; 1 for a new entry
     * @throws IllegalStateException if the id is absent
     */
    public final int layers(int id) {
        store.checkPresent(id);
        int layers = store.entries.layers(id);
        keepAlive(this);
        return layers;
    }

    /**
     * Sets the layers that an entry is on. A query finds it when they share a bit with the query's mask.
     *
     * @param id a present entry
     * @param layers one bit per layer; 0 hides the entry from every query and cursor
     * @throws IllegalStateException if the id is absent
     */
    public final void setLayers(int id, int layers) {
        singleWrites.setLayers(id, layers);
        keepAlive(this);
    }

    /**
     * Returns the number of entries.
     *
     * @return points and bodies together
     */
    public final int size() {
        store.memory.checkOpen();
        return store.size();
    }

    /**
     * Returns how many entries single writes have left unsorted. While there are any, queries are slower. However few
     * they are, a {@link #pack} pays if about as many queries follow before the next writes as there are entries, and
     * not if a tenth of that do. Removals do not count.
     *
     * @return from 0, as after {@link #pack} or {@link #rebuild}, to {@link #size}
     * @since 0.2.0
     */
    public final int unsortedCount() {
        store.memory.checkOpen();
        return store.chained();
    }

    /**
     * Returns the number of ids.
     *
     * @return one more than the highest id allowed
     */
    public final int capacity() {
        return store.capacity;
    }

    /**
     * Returns the x axis.
     *
     * @return an axis equal to the one that the grid was built with
     */
    public final Axis axisX() {
        return axisX;
    }

    /**
     * Returns the y axis.
     *
     * @return an axis equal to the one that the grid was built with
     */
    public final Axis axisY() {
        return axisY;
    }

    /**
     * Returns the native memory taken.
     *
     * @return the bytes of the grid and of its readers and cursors, including those kept from dropped ones for reuse
     */
    public final long byteSize() {
        return store.memory.byteSize();
    }

    /**
     * Makes a reader. Any number of readers and cursors can be made and dropped, and none needs closing. Making one
     * allocates, so a frame without garbage reuses them.
     *
     * @return a reader with no filters
     */
    public abstract GridReader newReader();

    /**
     * Makes a cursor over every entry's neighbors. It is a kind of {@linkplain #newReader reader}.
     *
     * @return a sweep that is not yet started
     */
    public final NeighborSweep newNeighborSweep() {
        return new NeighborSweep(this);
    }

    /**
     * Makes a cursor over close pairs. It is a kind of {@linkplain #newReader reader}.
     *
     * @return a cursor that is not yet started
     */
    public final PairCursor newPairCursor() {
        return new PairCursor(this);
    }

    /**
     * Makes a gauge of how entries spread over cells. It is a kind of {@linkplain #newReader reader}.
     *
     * @return a gauge that has measured the present contents
     */
    public final Occupancy newOccupancy() {
        return new Occupancy(this).measure();
    }

    /**
     * Ends the grid with its readers and cursors, and frees its memory unless the arena is the caller's. Freeing pauses
     * every thread briefly, so do not close a grid inside a frame. Closing twice is harmless.
     *
     * <p>A grid that is never closed is freed by a garbage collection, once it and its readers and cursors are all
     * unreachable.
     *
     * @throws WrongThreadException if the grid's arena is confined to another thread; the grid stays open
     */
    @Override
    public final void close() {
        store.close();
    }
}
