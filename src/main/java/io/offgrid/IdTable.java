package io.offgrid;

import io.offgrid.internal.base.Checks;
import java.util.Arrays;

/**
 * Gives objects the small, dense ids that a grid needs, and finds the object of an id. A removed id still names its
 * owner, and is not given out again, until {@link #recycle}. So the events of a tick can name an entity that is gone.
 *
 * {@snippet :
 * var entities = new IdTable<String>();
 * int id = entities.add("wolf");
 * grid.ensureCapacity(id + 1);
 * grid.insert(id, 10, 20);
 * // When it despawns:
 * grid.remove(id);
 * entities.remove(id);
 * // At the end of each tick, after its events:
 * entities.recycle();
 * }
 *
 * <p>One thread may write, or any number may read. It allocates only when it grows.
 *
 * @param <E> the type of the objects
 * @since 0.3.0
 */
public final class IdTable<E> {
    private static final int FIRST_CAPACITY = 16;

    // By id. The owner of a recycled id is null.
    private Object[] owners = new Object[FIRST_CAPACITY];
    private boolean[] isRemoved = new boolean[FIRST_CAPACITY];

    /** The ids without a live owner: first those that are free, and then those that wait for {@link #recycle}. */
    private int[] idle = new int[FIRST_CAPACITY];

    private int freeCount;
    private int idleCount;

    /** The ids from this one on have never been given out. */
    private int endId;

    /** Makes an empty table. */
    public IdTable() {}

    /**
     * Gives an object an id. Keep the id in the object, since the table does not search for it.
     *
     * @param owner the object
     * @return a recycled id, or else the lowest that was never used
     */
    public int add(E owner) {
        Checks.notNull("owner", owner);
        int id = freeCount > 0 ? takeFreeId() : takeNewId();
        owners[id] = owner;
        isRemoved[id] = false;
        return id;
    }

    private int takeFreeId() {
        int id = idle[--freeCount];
        idle[freeCount] = idle[--idleCount];
        return id;
    }

    private int takeNewId() {
        if (endId == owners.length) {
            // The owners come last, so that a copy which runs out of memory is tried again by the next call.
            idle = Arrays.copyOf(idle, 2 * endId);
            isRemoved = Arrays.copyOf(isRemoved, 2 * endId);
            owners = Arrays.copyOf(owners, 2 * endId);
        }
        return endId++;
    }

    /**
     * Returns the owner of an id, even if it was removed since the last {@link #recycle}.
     *
     * @param id an id from {@link #add}
     * @return the object
     * @throws IndexOutOfBoundsException if this table never gave out the id
     * @throws IllegalStateException if the id was recycled, and has no new owner
     */
    @SuppressWarnings("unchecked") // add stores nothing but an E
    public E get(int id) {
        checkGiven(id);
        if (owners[id] == null) {
            throw new IllegalStateException("id " + id
                    + " was removed and recycled; call recycle only after the events that name it are handled");
        }
        return (E) owners[id];
    }

    private void checkGiven(int id) {
        if (id < 0 || id >= endId) {
            throw new IndexOutOfBoundsException(
                    "id is " + id + ", which this table never gave out; use an id from add");
        }
    }

    /**
     * Ends an owner's use of its id. Remove the id from the grid as well.
     *
     * @param id an id from {@link #add}
     * @throws IndexOutOfBoundsException if this table never gave out the id
     * @throws IllegalStateException if the id was already removed
     */
    public void remove(int id) {
        checkGiven(id);
        if (isRemoved[id]) {
            throw new IllegalStateException("id " + id + " was already removed; remove each owner once");
        }

        isRemoved[id] = true;
        idle[idleCount++] = id;
    }

    /** Forgets the owners of the removed ids, and lets {@link #add} give those ids out again. */
    public void recycle() {
        for (; freeCount < idleCount; freeCount++) {
            owners[idle[freeCount]] = null;
        }
    }

    /**
     * Returns the number of owners.
     *
     * @return those added and not yet removed
     */
    public int size() {
        return endId - idleCount;
    }
}
