package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Samples;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.kernel.Hits;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Decides which entry of a pair reports it. Of the two masks, the rarer picks the subjects and the other their
 * partners.
 *
 * <p>Two entries that are each on both masks find each other, and only one may report the pair. In one table that is
 * the one in the lower slot. Otherwise it is the one in the later table, or on a chain, so that the few look among the
 * many. Of two on chains it is the one with the lower id.
 */
final class PairRoles {
    private static final int SAMPLES = 128;

    int subjectMask;
    int partnerMask;

    /** Whether the indexes' bounds prove that both masks pick the same entries. */
    boolean isSymmetric;

    /** Whether the subject is the second of its pairs. */
    boolean isSwapped;

    private final Store store;
    private final Entries entries;

    PairRoles(Store store) {
        this.store = store;
        entries = store.entries;
    }

    void choose(int firstMask, int secondMask) {
        isSymmetric = true;
        for (int index = 0; index < store.indexCount(); index++) {
            EntryBounds bounds = store.index(index).bounds;
            isSymmetric &= implies(bounds, firstMask, secondMask) && implies(bounds, secondMask, firstMask);
        }
        isSwapped = !isSymmetric && isRarer(secondMask, firstMask);
        subjectMask = isSwapped ? secondMask : firstMask;
        partnerMask = isSwapped ? firstMask : secondMask;
    }

    /** Whether every entry within some bounds that is on one mask is known to be on the other. */
    private static boolean implies(EntryBounds bounds, int mask, int other) {
        return (bounds.layers & mask & ~other) == 0 || bounds.isAllOn(other);
    }

    /**
     * Whether fewer entries are on one mask than on another, in a sample of the ids. The sample depends on the contents
     * alone, so the cursors of all shares agree.
     */
    private boolean isRarer(int mask, int otherMask) {
        int endId = entries.present.end();
        int lead = 0;
        for (int sample = Math.min(SAMPLES, store.size()); sample > 0; sample--) {
            int id = entries.present.next(Samples.position(sample, endId));
            lead += entries.onLayers(id, otherMask) - entries.onLayers(id, mask);
        }
        return lead > 0;
    }

    /**
     * Of the pairs from an index on, keeps those that their subjects have to report. The table is that of the subjects.
     */
    void keepOwnPairs(SortedTable own, Hits pairs, int from) {
        int kept = from;
        for (int i = from; i < pairs.count; i++) {
            int subject = pairs.owners[i];
            int other = pairs.ids[i];
            pairs.movePair(i, kept);
            if (isSymmetric) { // Sorted subjects then look forward, so only unsorted pairs get here.
                kept += Bits.oneIfNegative(subject - other);
            } else {
                boolean findEachOther =
                        entries.onLayers(subject, partnerMask) != 0 && entries.onLayers(other, subjectMask) != 0;
                kept += !findEachOther || reports(subject, own, other) ? 1 : 0;
            }
        }
        pairs.count = kept;
    }

    /** The rule for two entries that find each other. The subject's table is null if it is unsorted. */
    private boolean reports(int subject, SortedTable own, int other) {
        int slot = entries.location(other);
        if (own == null) {
            return Entries.isSlot(slot) || subject < other;
        }
        return Entries.isSlot(slot)
                && (slot < own.firstSlot || (slot > entries.location(subject) && slot < own.endSlot));
    }
}
