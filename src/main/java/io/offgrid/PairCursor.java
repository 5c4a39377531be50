package io.offgrid;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.search.Marks;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.sweep.Neighborhood;
import io.offgrid.internal.sweep.Subjects;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Gives each pair of entries within a distance exactly once, in batches. Distances are those of {@code queryRadius};
 * between bodies, they are between the closest points.
 *
 * {@snippet :
 * pairs.start(0);
 * for (int count; (count = pairs.next(first, second)) > 0; ) {
 *     for (int i = 0; i < count; i++) collide(first[i], second[i]);
 * }
 * }
 *
 * <p>A cursor is a reader of the grid and belongs to one thread at a time. After a write to the grid it must be started
 * again. No method allocates.
 */
public final class PairCursor {
    private final Store store;
    private final Entries entries;
    private final Neighborhood neighborhood;
    private final Subjects subjects;

    /** The current subject's partners that wait to be handed out, from {@link #readyStart} to {@link #readyEnd}. */
    private final int[] ready;
    /** Its partners from a search, of which there may be any number. They refill {@link #ready}. */
    private final MemorySegment spill;

    private final Sink spillSink = this::spill;
    private int readyStart;
    private int readyEnd;
    private int spilled;

    private int nextFirstMask = Entries.ALL_LAYERS;
    private int nextSecondMask = Entries.ALL_LAYERS;
    private int firstMask;
    private int secondMask;
    /** Whether a pair is reported from its lower slot, which lets a group skip half its cells, or its lower id. */
    private boolean ordersBySlot;

    PairCursor(Store store) {
        this.store = store;
        entries = store.entries;
        MemorySegment memory = store.memory.admitReader((long) store.capacity + Marks.lengthFor(store));
        spill = memory.asSlice(0, (long) store.capacity * Integer.BYTES);
        neighborhood = new Neighborhood(store, new Marks(memory.asSlice(spill.byteSize())));
        subjects = neighborhood.subjects;
        ready = neighborhood.hits;
    }

    /**
     * Limits the pairs to those with the first entry on some layers and the second on others, from the next {@link
     * #start} on. A pair that fits both ways around still comes once. Both default to -1, all. It is fastest to put the
     * rarer kind first.
     *
     * @param first the layers of the first entry
     * @param second the layers of the second entry
     */
    public void setLayerMasks(int first, int second) {
        nextFirstMask = first;
        nextSecondMask = second;
    }

    /**
     * Limits this cursor to the pairs found from one of several equal shares of the entries, from the next {@link
     * #start} on. The shares, in order, give exactly what one whole cursor gives.
     *
     * @param index from 0 to {@code count - 1}
     * @param count the number of shares; the default is 1
     */
    public void setPartition(int index, int count) {
        neighborhood.setPartition(index, count);
    }

    /**
     * Goes to before the first pair.
     *
     * @param maxDistance zero or more; 0 means touching
     */
    public void start(float maxDistance) {
        Checks.distance("maxDistance", maxDistance);
        store.memory.checkAccess();
        firstMask = nextFirstMask;
        secondMask = nextSecondMask;
        ordersBySlot =
                store.isPacked() && store.bodies.size() == 0 && entries.matchesEveryEntry(firstMask & secondMask);
        neighborhood.start(maxDistance, firstMask, secondMask, ordersBySlot);
        readyStart = 0;
        readyEnd = 0;
        spilled = 0;
    }

    /**
     * Writes as many more pairs as fit the shorter array. The next call resumes where this one stopped.
     *
     * @param first receives one id of each pair
     * @param second receives the other, at the same index
     * @return the number of pairs written; 0 when there are no more
     */
    @SuppressWarnings("ReferenceEquality") // one array for both would lose half of each pair
    public int next(int[] first, int[] second) {
        neighborhood.checkStarted();
        int room = Math.min(Checks.notNull("first", first).length, Checks.notNull("second", second).length);
        if (room == 0 || first == second) {
            throw new IllegalArgumentException("first and second are "
                    + (room == 0 ? "of length " + first.length + " and " + second.length : "the same array")
                    + "; pass two arrays with at least one slot each");
        }
        int count = 0;
        while (count < room && (readyStart < readyEnd || refill())) {
            int taken = Math.min(room - count, readyEnd - readyStart);
            Arrays.fill(first, count, count + taken, subjects.id());
            System.arraycopy(ready, readyStart, second, count, taken);
            readyStart += taken;
            count += taken;
        }
        return count;
    }

    /** Readies more partners, possibly none. Returns false after the last subject. */
    private boolean refill() {
        readyStart = 0;
        readyEnd = Math.min(spilled, Batches.MAX_CANDIDATES);
        if (readyEnd > 0) {
            spilled -= readyEnd;
            Segments.read(spill, spilled, ready, 0, readyEnd);
            return true;
        }
        if (!subjects.next()) {
            return false;
        }
        boolean hasBlock = neighborhood.prepareBlock();
        if (hasBlock) {
            int count = neighborhood.scanBlock(ready);
            readyEnd = neighborhood.blockHoldsLaterOnly() ? count : keepOwnPairs(ready, count);
        }
        if (!hasBlock || store.bodies.size() > 0) {
            neighborhood.searchRest(hasBlock, spillSink);
        }
        return true;
    }

    private boolean spill(int[] ids, int count) {
        int kept = keepOwnPairs(ids, count);
        Segments.write(spill, spilled, ids, kept);
        spilled += kept;
        return true;
    }

    /** Drops the partners that will report the pair themselves, or already have. */
    private int keepOwnPairs(int[] partners, int count) {
        int subject = subjects.id();
        int subjectSlot = entries.place(subject);
        int canBeSecond = entries.onLayers(subject, secondMask);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int partner = partners[i];
            partners[kept] = partner;
            if (ordersBySlot) {
                kept += Bits.oneIfNegative(subjectSlot - entries.place(partner));
            } else {
                kept += 1
                        - (canBeSecond & entries.onLayers(partner, firstMask) & Bits.oneIfNegative(partner - subject));
            }
        }
        return kept;
    }
}
