package io.offgrid;

import static io.offgrid.internal.base.Reachability.keepAlive;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.cursor.ChangedPairs;
import io.offgrid.internal.cursor.CursorShare;
import io.offgrid.internal.cursor.PairWalk;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/**
 * Gives each pair of entries within a distance exactly once, in batches. It is the fastest way through a world.
 * Distances are those of {@code queryRadius}; between bodies, they are between the closest points.
 *
 * {@snippet :
 * pairs.start(0);
 * for (int count; (count = pairs.next(first, second)) > 0; ) {
 *     for (int i = 0; i < count; i++) collide(first[i], second[i]);
 * }
 * }
 *
 * <p>A cursor is a reader of the grid and belongs to one thread at a time. After a write to the grid it must be started
 * again. No method allocates, except once after the grid has {@linkplain SpatialGrid#ensureCapacity grown}.
 */
public final class PairCursor {
    private final SpatialGrid grid;

    // These serve one store, and are made again when the grid has grown.
    private Store store;
    private PairWalk walk;
    private CursorShare share;
    private ChangedPairs changed;

    private int firstMask = Entries.ALL_LAYERS;
    private int secondMask = Entries.ALL_LAYERS;
    private int partition;
    private int partitions = 1;

    PairCursor(SpatialGrid grid) {
        this.grid = grid;
        bind();
    }

    private void bind() {
        walk = new PairWalk(grid.store);
        share = walk.share;
        changed = new ChangedPairs(grid.store, walk);
        store = grid.store;
    }

    private void followGrowth() {
        if (store.isReplaced()) {
            bind();
        }
    }

    /**
     * Limits the pairs to those with the first entry on some layers and the second on others, from the next {@link
     * #start} on. A pair that fits both ways around still comes once. Both default to -1, all.
     *
     * @param first the layers of the first entry
     * @param second the layers of the second entry
     */
    public void setLayerMasks(int first, int second) {
        firstMask = first;
        secondMask = second;
    }

    /**
     * Limits this cursor to the pairs found from one of several equal shares of the entries, from the next {@link
     * #start} on. The shares, in order, give exactly what one whole cursor gives.
     *
     * @param index from 0 to {@code count - 1}
     * @param count the number of shares; the default is 1
     * @throws IllegalArgumentException unless {@code 0 <= index < count}
     */
    public void setPartition(int index, int count) {
        share.setPartition(index, count);
        partition = index;
        partitions = count;
    }

    /**
     * Goes to before the first pair.
     *
     * @param maxDistance zero or more; 0 means touching
     */
    public void start(float maxDistance) {
        start((double) maxDistance);
    }

    /**
     * Like {@link #start(float)}. A grid in float rounds the distance.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public void start(double maxDistance) {
        Checks.distance("maxDistance", maxDistance);
        followGrowth();
        share.setPartition(partition, partitions);
        walk.start(maxDistance, firstMask, secondMask);
        keepAlive(this);
    }

    /**
     * Brings a set up to date with the pairs that fit this cursor's masks, and records in it which began and which
     * ended. A contact ends when its entries part, or when one is removed or no longer fits the masks.
     *
     * <p>If few entries have changed since the set's last update, and the grid, masks and distance are the same, this
     * searches only around those. Otherwise it is a whole pass. The result is the same either way.
     *
     * <p>It ends any pass that is under way. It ignores the {@linkplain #setPartition
     * partition}, because a pair moves from share to share.
     *
     * @param set the set
     * @param maxDistance zero or more; 0 means touching
     */
    public void updateContacts(ContactSet set, float maxDistance) {
        updateContacts(set, (double) maxDistance);
    }

    /**
     * Like {@link #updateContacts(ContactSet, float)}. A grid in float rounds the distance.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public void updateContacts(ContactSet set, double maxDistance) {
        followGrowth();
        store.memory.checkAccess();
        Checks.notNull("set", set);
        Checks.distance("maxDistance", maxDistance);
        share.setPartition(0, 1);
        set.contacts.update(walk, changed, maxDistance, firstMask, secondMask);
        keepAlive(this);
    }

    /**
     * Writes as many more pairs as fit the shorter array. The next call resumes where this one stopped. Arrays of about
     * 1,000 slots are fastest, and slots past the count may be overwritten.
     *
     * @param first receives one id of each pair
     * @param second receives the other, at the same index
     * @return the number of pairs written; 0 when there are no more
     * @throws IllegalStateException if {@link #start} was not called
     * @throws java.util.ConcurrentModificationException if the grid was written to since {@link #start}
     * @throws IllegalArgumentException if an array is empty, or both are the same array
     */
    public int next(int[] first, int[] second) {
        share.checkStarted();
        int count = walk.next(first, second, null, roomIn(first, second));
        keepAlive(this);
        return count;
    }

    /**
     * Like {@link #next(int[], int[])}, and also writes the offset within each pair. The shortest array sets the room.
     *
     * @param first receives one id of each pair
     * @param second receives the other, at the same index
     * @param offsets an array per axis; {@code offsets[axis][i]} receives, as a float, exactly the {@link Axis#delta}
     *     from the center of {@code first[i]} to that of {@code second[i]}
     * @return the number of pairs written; 0 when there are no more
     * @throws IllegalStateException if {@link #start} was not called
     * @throws java.util.ConcurrentModificationException if the grid was written to since {@link #start}
     * @throws IllegalArgumentException if an array is empty or given twice, or {@code offsets} does not hold a separate
     *     array for each axis
     */
    public int next(int[] first, int[] second, float[][] offsets) {
        share.checkStarted();
        int room = Math.min(roomIn(first, second), share.roomIn(offsets));
        if (room == 0) {
            throw new IllegalArgumentException("offsets has an array of length 0; give each at least one slot");
        }
        int count = walk.next(first, second, offsets, room);
        keepAlive(this);
        return count;
    }

    @SuppressWarnings("ReferenceEquality") // one array for both would lose half of each pair
    private static int roomIn(int[] first, int[] second) {
        int room = Math.min(Checks.notNull("first", first).length, Checks.notNull("second", second).length);
        if (room == 0 || first == second) {
            throw new IllegalArgumentException("first and second are "
                    + (room == 0 ? "of length " + first.length + " and " + second.length : "the same array")
                    + "; pass two arrays with at least one slot each");
        }
        return room;
    }
}
