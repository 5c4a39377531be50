package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Samples;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Index;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * Finds the pairs of the entries in the latest changes of a grid's log, by one search around each, and marks their ids.
 * It borrows the match cursor of a walk, which has to be started again afterward.
 */
public final class ChangedPairs {
    /** What {@link #find} returns if the pairs do not fit. */
    static final int NO_ROOM = -1;

    /** A search around one entry costs about as much as this many subjects of a walk. */
    private static final int SUBJECTS_PER_SEARCH = 6;

    private static final int SAMPLES = 64;

    final Store store;

    private final Entries entries;
    private final MatchCursor matches;

    /** A bit for each id, which is set if the last {@link #find} met it in the log. */
    private final long[] marks;

    /** The words of the marks from this one on are 0. */
    private int endWord;

    public ChangedPairs(Store store, PairWalk walk) {
        this.store = store;
        entries = store.entries;
        matches = walk.matches();
        marks = new long[Math.ceilDiv(store.capacity, Long.SIZE)];
    }

    /** Whether searching around the latest few changes is likely to cost less than a walk with the same masks. */
    boolean beatsWalk(int changeCount, int firstMask, int secondMask) {
        int searchesLeft = Math.min(estimateSubjects(firstMask), estimateSubjects(secondMask)) / SUBJECTS_PER_SEARCH;
        for (int age = 0; searchesLeft >= 0 && changeCount - age > searchesLeft; age++) {
            searchesLeft -= partnerMask(store.changes.id(age), firstMask, secondMask) != 0 ? 1 : 0;
        }
        return searchesLeft >= 0;
    }

    /**
     * About how many entries are on a mask. A walk costs no more than those of its rarer mask, however much scenery the
     * grid holds. The indexes' bounds give the number, unless some index mixes such entries with others.
     */
    private int estimateSubjects(int mask) {
        int certain = 0;
        int possible = 0;
        for (int number = 0; number < store.indexCount(); number++) {
            Index index = store.index(number);
            if ((index.bounds.layers & mask) != 0) {
                possible += index.size();
                certain += index.bounds.isAllOn(mask) ? index.size() : 0;
            }
        }
        if (possible <= certain) {
            return certain;
        }
        int endId = entries.present.end();
        long hits = 1; // A walk has to read the layers of a mixed index, however rare its subjects are.
        for (int sample = Math.min(SAMPLES, store.size()); sample > 0; sample--) {
            hits += entries.onLayers(entries.present.next(Samples.position(sample, endId)), mask);
        }
        return Math.clamp(hits * store.size() / SAMPLES, certain, possible);
    }

    /** The layers of the entries that an id can pair with. */
    private int partnerMask(int id, int firstMask, int secondMask) {
        int layers = store.contains(id) ? entries.layers(id) : 0;
        return ((layers & firstMask) != 0 ? secondMask : 0) | ((layers & secondMask) != 0 ? firstMask : 0);
    }

    /** Writes the key of each pair with an entry among the latest few changes, once, and returns their number. */
    int find(int changeCount, double distance, int firstMask, int secondMask, long[] keys, int room) {
        Arrays.fill(marks, 0, endWord, 0);
        endWord = 0;
        int count = 0;
        for (int age = 0; age < changeCount && count != NO_ROOM; age++) {
            int id = store.changes.id(age);
            int partnerMask = mark(id) ? partnerMask(id, firstMask, secondMask) : 0;
            if (partnerMask != 0) {
                count = searchAround(id, distance, partnerMask, keys, count, room);
            }
        }
        return count;
    }

    /** Appends the pairs of one entry. A marked partner is the entry itself, or has already reported the pair. */
    private int searchAround(int id, double distance, int partnerMask, long[] keys, int from, int room) {
        int[] partners = matches.scratch;
        int count = from;
        matches.filters.layerMask = partnerMask;
        matches.target.aroundEntry(id, distance);
        for (matches.open(); matches.next(); ) {
            int found = matches.target.confirm(partners, 0, matches.write(partners));
            if (found > room - count) {
                return NO_ROOM;
            }
            for (int i = 0; i < found; i++) {
                keys[count] = PairList.keyOf(id, partners[i]);
                count += 1 - flag(partners[i]);
            }
        }
        return count;
    }

    /** Returns whether the id was unmarked. */
    private boolean mark(int id) {
        boolean isNew = flag(id) == 0;
        endWord = Math.max(endWord, id / Long.SIZE + 1);
        marks[id / Long.SIZE] |= 1L << id;
        return isNew;
    }

    /** 1 for a marked id, otherwise 0. */
    private int flag(int id) {
        return (int) (marks[id >>> 6] >>> id) & 1;
    }

    /** Whether the last {@link #find} met either id of a key in the log. */
    boolean hasChanged(long key) {
        return (flag(PairList.lower(key)) | flag(PairList.higher(key))) != 0;
    }
}
