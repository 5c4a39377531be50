package io.offgrid.internal.cursor;

import static io.offgrid.internal.scan.CandidateBlock.HIGHEST_RANK;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Samples;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.scan.ShapeColumns;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * Decides which entry of a pair reports it. Of the two masks, the rarer picks the subjects and the other their partners.
 *
 * <p>Two entries that are each on both masks find each other, and only one may report the pair. In one table that is
 * the one in the lower slot. Otherwise it is the one in the later table, or on a chain, so that the few look among the
 * many. Of two on chains it is the one with the lower id.
 */
final class PairRoles {
    private static final int SAMPLES = 128;

    /** The rank of a candidate in a later table that is a subject too, and so reports the pair if it finds it. */
    private static final int LATER_RANK = -1;

    /** The rank of a subject that is nobody's partner, and so has to report all of its pairs. */
    private static final int LOWEST_RANK = -2;

    int subjectMask;
    int partnerMask;

    /** Whether both masks pick the same entries. */
    boolean isSymmetric;

    /** Whether the subject is the second of its pairs. */
    boolean isSwapped;

    /** False if a sorted subject may have to report a pair with an unsorted entry, which no block holds. */
    boolean allowsBlocks;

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
        allowsBlocks = implies(store.points.bounds, partnerMask, subjectMask)
                && implies(store.bodies.bounds, partnerMask, subjectMask)
                && (!hasUnsortedPartners() || areAllSubjectsPartners());
    }

    /** Whether every entry within some bounds that is on one mask is known to be on the other. */
    private static boolean implies(EntryBounds bounds, int mask, int other) {
        return (bounds.layers & mask & ~other) == 0 || bounds.isAllOn(other);
    }

    private boolean hasUnsortedPartners() {
        return ((store.points.bounds.layers | store.bodies.bounds.layers) & partnerMask) != 0;
    }

    private boolean areAllSubjectsPartners() {
        for (int index = 0; index < store.sorted.tableCount; index++) {
            if (!implies(store.sorted.tables[index].bounds, subjectMask, partnerMask)) {
                return false;
            }
        }
        return true;
    }

    /** Goes by a sample of the ids, which depends on the contents alone. */
    private boolean isRarer(int mask, int otherMask) {
        int endId = entries.present.end();
        int lead = 0;
        for (int sample = Math.min(SAMPLES, store.size()); sample > 0; sample--) {
            int id = entries.present.next(Samples.position(sample, endId));
            lead += entries.onLayers(id, otherMask) - entries.onLayers(id, mask);
        }
        return lead > 0;
    }

    /** The slot from which a strip has to search a table. The strip lies in {@code own}, from a slot on. */
    int firstSlotToSearch(SortedTable own, int firstSubjectSlot, SortedTable table) {
        boolean findEachOther =
                implies(own.bounds, subjectMask, partnerMask) && implies(table.bounds, partnerMask, subjectMask);
        return !findEachOther || table.number < own.number
                ? 0
                : table.number == own.number ? firstSubjectSlot : table.endSlot;
    }

    /** Turns the slots of some candidates into ranks. A subject reports the candidates that rank above it. */
    void rankCandidates(SortedTable own, SortedTable table, int[] slots, int count) {
        if (table.number < own.number || (table.bounds.layers & subjectMask) == 0) {
            Arrays.fill(slots, 0, count, HIGHEST_RANK);
        } else if (table.number > own.number || !implies(table.bounds, partnerMask, subjectMask)) {
            for (int i = 0; i < count; i++) {
                int asSubject = table.number > own.number ? LATER_RANK : slots[i];
                slots[i] = (store.sorted.layersAt(slots[i]) & subjectMask) == 0 ? HIGHEST_RANK : asSubject;
            }
        }
    }

    /** Turns the slots of some subjects into ranks. */
    void rankSubjects(SortedTable own, ShapeColumns subjects, int first, int end) {
        for (int i = first; !implies(own.bounds, subjectMask, partnerMask) && i < end; i++) {
            subjects.ranks[i] =
                    (store.sorted.layersAt(subjects.ranks[i]) & partnerMask) == 0 ? LOWEST_RANK : subjects.ranks[i];
        }
    }

    /** Of some ids that a subject found, keeps those that it has to report, and returns their number. */
    int keepOwnPairs(int subject, SortedTable own, int[] ids, int count) {
        if (entries.onLayers(subject, partnerMask) == 0) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            ids[kept] = id;
            kept += isSymmetric
                    ? Bits.oneIfNegative(subject - id)
                    : entries.onLayers(id, subjectMask) == 0 || reports(subject, own, id) ? 1 : 0;
        }
        return kept;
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
