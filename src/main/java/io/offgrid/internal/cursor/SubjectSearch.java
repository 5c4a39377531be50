package io.offgrid.internal.cursor;

import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.kernel.Hits;
import io.offgrid.internal.kernel.SubjectRanges;
import io.offgrid.internal.scan.EpochMarks;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.RowCursor;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * Finds what lies within a distance of one subject after another, for both cursors. It lists the rows under the
 * subjects' windows, so that one call of a kernel can test those of many subjects where they lie:
 *
 * <pre>{@code
 * for (search.select(first, end, false); search.findMore(); ) search.addFound(hits);
 * }</pre>
 *
 * <p>The rows come from {@link OwnRows} where it serves, and otherwise from a {@link MatchCursor}. That cursor also
 * tests what cannot be listed: everything for an unsorted subject, and otherwise unsorted entries, boxes across a seam,
 * and windows that go all around an axis.
 */
final class SubjectSearch {
    final MatchCursor matches;

    /** Whether the subjects of the current batch may find anything outside their own table. */
    boolean searchesOtherIndexes;

    private final Store store;
    private final SubjectOrder order;
    private final RowCursor rows;
    private final OwnRows ownRows;
    private final SubjectRanges list;
    private final RangeScan scan;
    private final CenterOffsets offsets;

    /**
     * Whether a sorted subject takes only the earlier tables and the later slots of its own, which gives each pair
     * once.
     */
    private boolean looksForward;

    /**
     * Whether {@link #ownRows} has the windows of the current batch. They are found on first use, because a batch that
     * blocks serve never needs them.
     */
    private boolean knowsOwnWindows;

    /** Whether the listed slots may include some that do not count: holes, other layers, or the subject itself. */
    private boolean needsFilter;

    // The subjects that are left, as indexes into the batch.
    private int nextSubject;
    private int end;

    /** Whether a block has already given the selected subjects their hits in their own table. */
    private boolean skipsOwnTable;

    /** Whether {@link #matches} is open, for the subject before {@link #nextSubject}. */
    private boolean isMatching;

    /** Whether the current batch of {@link #matches} is still to be listed or tested. */
    private boolean hasCandidates;

    SubjectSearch(Store store, SubjectOrder order, CenterOffsets offsets) {
        this.store = store;
        this.order = order;
        this.offsets = offsets;
        matches = new MatchCursor(store, EpochMarks.forNewReader(store));
        rows = matches.rows;
        ownRows = new OwnRows(store, order.subjects);
        list = new SubjectRanges(store, order.subjects);
        scan = new RangeScan(store, list, offsets);
    }

    void start(float distance, int layerMask, boolean looksForward) {
        this.looksForward = looksForward;
        matches.filters.layerMask = layerMask;
        matches.probe.within(distance);
        select(0, 0, false);
    }

    /** Turns to the order's new batch. */
    void startBatch() {
        SortedTable own = order.table;
        knowsOwnWindows = own == null;
        int layers = looksForward || store.chained() == 0 ? 0 : store.points.bounds.layers | store.bodies.bounds.layers;
        for (int index = 0; own != null && index < (looksForward ? own.number : store.sorted.tableCount); index++) {
            layers |= index == own.number ? 0 : store.sorted.tables[index].bounds.layers;
        }
        searchesOtherIndexes = (layers & matches.filters.layerMask) != 0;
    }

    /** Turns to the subjects between two indexes of the batch. For hits without owners, that must be one subject. */
    void select(int first, int end, boolean skipsOwnTable) {
        nextSubject = first;
        this.end = end;
        this.skipsOwnTable = skipsOwnTable;
        isMatching = false;
        hasCandidates = false;
        list.clear();
        scan.noteCount = 0;
    }

    /** Searches on until there may be hits for {@link #addFound}. Returns false if the subjects have no more. */
    boolean findMore() {
        while (scan.noteCount == 0 && (!list.isEmpty() || fillList())) {
            scan.test(order.table.kind, matches.probe.distance);
            if (needsFilter) {
                scan.keepOthersOn(matches.filters.layerMask);
            }
        }
        return scan.noteCount > 0 || hasCandidates;
    }

    /**
     * Whether what was found can go straight into some hits. If not, {@link #addFound} needs empty hits of the length
     * {@link RowBlock#roomForAnySubject}. A batch of {@link #matches} always does, since it is not yet tested.
     */
    boolean fits(Hits hits) {
        return scan.noteCount > 0 && scan.noteCount <= hits.room - hits.count;
    }

    /**
     * Adds what {@link #findMore} found. Hits with owners may pair a subject with itself, which {@link PairRoles}
     * drops.
     */
    void addFound(Hits hits) {
        if (scan.noteCount > 0) {
            scan.fetch(hits);
            return;
        }
        int subject = order.subjects.ids[nextSubject - 1];
        hasCandidates = false;
        hits.count = matches.write(hits.ids);
        if (hits.owners == null) {
            matches.filters.excluded = subject;
            hits.count = matches.filters.dropExcluded(hits.ids, 0, hits.count);
        } else {
            Arrays.fill(hits.owners, 0, hits.count, subject);
        }
        offsets.write(subject, hits, 0);
    }

    /** Lists rows until the list is full or the next candidates cannot join it, and returns whether it has any. */
    private boolean fillList() {
        list.clear();
        needsFilter = !looksForward || store.sorted.holes() > 0;
        for (boolean goesOn = true; goesOn && (isMatching || nextSubject < end); ) {
            goesOn = isMatching ? listMatches() : listSubjects();
        }
        return !list.isEmpty();
    }

    /**
     * Lists the own rows of some subjects, or opens {@link #matches} for one. Returns false if the list takes no more.
     */
    private boolean listSubjects() {
        SortedTable own = order.table;
        if (!knowsOwnWindows) {
            knowsOwnWindows = true;
            if (store.space.isDouble) {
                order.subjects.padRadii(store.world.projection, order.count);
            }
            ownRows.findWindows(own, order.count, matches, looksForward);
        }
        if (own == null || skipsOwnTable || !ownRows.serves(nextSubject, list.maxRanges)) {
            openMatches(nextSubject++, skipsOwnTable);
            return true;
        }
        int first = nextSubject;
        if (admit(own)) {
            nextSubject = ownRows.list(first, searchesOtherIndexes ? first + 1 : end, list);
        }
        if (searchesOtherIndexes && nextSubject > first) {
            openMatches(first, true);
        }
        return nextSubject > first || !ownRows.serves(first, list.maxRanges);
    }

    /** Readies the list for the slots of a table, or returns false if it holds those of another kind. */
    private boolean admit(SortedTable table) {
        if (list.kind != table.kind) {
            if (!list.isEmpty()) {
                return false;
            }
            list.kind = table.kind;
        }
        needsFilter |= !table.bounds.isAllOn(matches.filters.layerMask);
        return true;
    }

    /** Opens {@link #matches} on the part of the grid that a subject has to search. */
    private void openMatches(int subject, boolean skipsOwn) {
        SortedTable own = order.table;
        isMatching = true;
        if (own == null) {
            store.entries.loadShape(order.subjects.ids[subject], matches.probe);
            matches.probe.radius += store.world.projection.error(matches.probe);
            matches.open();
            return;
        }
        int slot = order.subjects.slots[subject];
        store.sorted.loadShape(own, slot, matches.probe);
        matches.probe.radius = order.subjects.radii[subject];
        int skipped = skipsOwn ? own.number : MatchCursor.NO_TABLE;
        if (looksForward) {
            matches.open(own.number + 1, skipped, slot + 1, false);
        } else {
            matches.open(store.sorted.tableCount, skipped, 0, true);
        }
    }

    /** Lists the next rows of {@link #matches}. Returns false if they have to wait, or cannot be listed. */
    private boolean listMatches() {
        if (!hasCandidates && !matches.next()) {
            isMatching = false;
            return true;
        }
        hasCandidates = !canListMatches() || rows.length / 2 > list.room() || !admit(matches.table());
        if (hasCandidates) {
            return false;
        }
        int first = list.tail;
        for (int range = 0; range < rows.length; range += 2) {
            list.add(nextSubject - 1, rows.ranges[range], rows.ranges[range + 1]);
        }
        if (rows.window.isShifted()) {
            shiftFrom(first, rows.window);
        }
        return true;
    }

    /**
     * Whether a kernel can test the current batch of {@link #matches}. Across a seam it can only shift round shapes,
     * and only if one shift serves the whole batch.
     */
    private boolean canListMatches() {
        if (order.table == null || matches.isInChains()) {
            return false;
        }
        boolean areRound = order.table.kind != ShapeKind.BOXES && matches.table().kind != ShapeKind.BOXES;
        return !rows.window.isAcrossSeam || (areRound && !rows.window.goesAround);
    }

    /** Gives the ranges from an index on the shift of the window's current piece. */
    private void shiftFrom(int first, Window window) {
        list.hasShifts = true;
        for (int axis = 0; axis < store.space.dimensions; axis++) {
            for (int range = first; range < list.tail; range += SubjectRanges.STRIDE) {
                list.shifts[range + axis] = window.shift(axis);
            }
        }
    }
}
