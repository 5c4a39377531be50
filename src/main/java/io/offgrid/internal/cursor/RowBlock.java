package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellAxis;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.scan.CandidateBlock;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.RowCursor;
import io.offgrid.internal.scan.ShapeColumns;
import io.offgrid.internal.scan.VectorSupport;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * The candidates of one strip of subjects. The rows of cells around the strip are copied to the heap and merged along
 * x, by a counting sort into narrow <i>bins</i>. Each subject then has one range to scan, in place of one in every row.
 *
 * <p>Each table adds a <i>section</i> with bins of its own. Its entries across a seam form a second section, in which
 * they are moved by a period to lie beside the strip.
 */
final class RowBlock {

    private static final int MAX_CANDIDATES = 4096;

    /** With more candidates per subject than this, merging them costs more than a search for each subject. */
    private static final int MAX_CANDIDATES_PER_SUBJECT = 64;

    /** Narrower bins spare a subject few candidates, and each bin costs about half as much as one. */
    private static final int BINS_PER_CELL = 3;

    private static final int MAX_SECTIONS = 16;
    private static final int MAX_BINS = 1024;

    /** A subject's radius counts as this much longer, as it would within {@link Space#reach}. */
    private static final float RADIUS_ROUNDING = 1 + 0x1p-19f;

    final CandidateBlock block;

    /** How many candidates a block holds, and so the most that one range has. */
    final int capacity;

    /** By subject, the index of its first range in the block. Its ranges end where those of the next subject begin. */
    final int[] firstRanges;

    /** The {@link RangeTest} of each range. */
    final int[] tests;

    /** Whether there is at most one section, so that all ranges have the same test. */
    boolean hasOneSection;

    private final Space space;
    private final SortedSlots sorted;
    private final MatchCursor matches;
    private final RowCursor rows;

    /** Null for a sweep. */
    private final PairRoles roles;

    private final ShapeColumns subjects;
    private final ShapeColumns candidates;
    private final Probe strip;
    private final CellAxis bins = new CellAxis();

    /** The section being gathered, in the order of its rows. */
    private final ShapeColumns staged;

    /** For each staged entry, first its bin and then its index in the block. {@link #findBins} then reuses it. */
    private final int[] targets;

    private final int[] binStarts;

    // The ranges of one section after another, each with one per subject, until they are put in order.
    private final int[] sectionFroms;
    private final int[] sectionTos;
    private final int[] sectionTests;

    private final int step = Loops.step();
    private float distance;

    // The strip, and how many sections its ranges have room for.
    private int first;
    private int end;
    private int maxSections;

    private int sections;

    /** Where the next section starts in the block, after the padding of the one before it. */
    private int used;

    private int stagedCount;

    RowBlock(Store store, MatchCursor matches, ShapeColumns subjects, PairRoles roles) {
        this.matches = matches;
        this.subjects = subjects;
        this.roles = roles;
        space = store.space;
        sorted = store.sorted;
        rows = matches.rows;
        strip = new Probe(space);
        capacity = Batches.sizeFor(store.capacity, MAX_CANDIDATES) + Batches.PADDING;
        candidates = new ShapeColumns(store, capacity + Batches.PADDING);
        staged = new ShapeColumns(store, capacity);
        targets = new int[capacity];
        binStarts = new int[Math.min(MAX_BINS, capacity) + 2];
        firstRanges = new int[subjects.ids.length + 1];
        int maxRanges = (sorted.tables.length > 1 ? 4 : space.wraps ? 2 : 1) * subjects.ids.length;
        block = new CandidateBlock(subjects, candidates, maxRanges, roles != null);
        tests = new int[maxRanges];
        sectionFroms = new int[maxRanges];
        sectionTos = new int[maxRanges];
        sectionTests = new int[MAX_SECTIONS];
    }

    void start(float distance) {
        this.distance = distance;
    }

    /**
     * Gathers the candidates of the subjects between two indexes, whose anchors lie in a box. Returns false if they are
     * too many, or if the strip's reach goes all around a wrapped axis.
     */
    boolean fill(SortedTable own, Box anchors, int first, int end) {
        if (roles != null && !roles.allowsBlocks) {
            return false;
        }
        this.first = first;
        this.end = end;
        EntryBounds sizes = own.bounds;
        strip.setBox(
                anchors.lowX,
                anchors.lowY,
                anchors.lowZ,
                Math.nextUp(anchors.highX + sizes.sizeX),
                Math.nextUp(anchors.highY + sizes.sizeY),
                space.is3D ? Math.nextUp(anchors.highZ + sizes.sizeZ) : 0);
        strip.radius = sizes.radius;
        strip.within(distance);
        maxSections = Math.min(MAX_SECTIONS, tests.length / (end - first));
        sections = 0;
        used = 0;
        if (roles == null) {
            Arrays.fill(block.selves, first, end, capacity);
        }
        int firstSlot = subjects.ranks[first];
        for (int index = 0; index < sorted.tableCount; index++) {
            SortedTable table = sorted.tables[index];
            int from = roles == null ? 0 : roles.firstSlotToSearch(own, firstSlot, table);
            if (from < table.endSlot && !addTable(own, table, from)) {
                return false;
            }
        }
        orderRanges();
        if (roles != null) {
            roles.rankSubjects(own, subjects, first, end);
        }
        return true;
    }

    /** Adds the sections of a table, leaving out the slots below one. Returns false if {@link #fill} has to fail. */
    private boolean addTable(SortedTable own, SortedTable table, int firstSlot) {
        int limit = Math.min(capacity, MAX_CANDIDATES_PER_SUBJECT * (end - first));
        Window window = rows.window;
        boolean isMoved = false;
        stagedCount = 0;
        for (boolean more = rows.first(table, strip); more; more = rows.next()) {
            if (window.isAtSeam && window.goesAround) {
                return false;
            }
            if (!isMoved && window.isShifted()) { // The pieces across a seam come after the one beside the strip.
                isMoved = true;
                if (!addSection(own, table, false)) {
                    return false;
                }
            }
            if (rows.dropBelow(firstSlot) && !stageRows(table, limit)) {
                return false;
            }
        }
        return addSection(own, table, isMoved);
    }

    /** Stages the current batch of rows. Returns false if the block would then hold more than a limit. */
    private boolean stageRows(SortedTable table, int limit) {
        int from = stagedCount;
        boolean takesAll = rows.layerMask == 0 && sorted.holes() == 0;
        int count = takesAll ? rows.slotCount : rows.listSlots(matches.scratch);
        if (used + from + count > limit) {
            return false;
        }
        stagedCount += count;
        if (takesAll) {
            for (int range = 0, at = from; range < rows.length; range += 2) {
                int length = rows.ranges[range + 1] - rows.ranges[range];
                staged.copy(table, rows.ranges[range], length, at);
                if (roles != null) {
                    staged.numberFrom(rows.ranges[range], length, at);
                }
                at += length;
            }
        } else {
            System.arraycopy(matches.scratch, 0, staged.ranks, from, count);
            staged.gather(table, from, stagedCount);
        }
        for (int axis = 0; rows.window.isShifted() && axis < space.dimensions; axis++) {
            move(staged.values[axis], from, rows.window.shift(axis));
            if (table.kind == ShapeKind.BOXES) {
                move(staged.values[space.dimensions + axis], from, rows.window.shift(axis));
            }
        }
        return true;
    }

    private void move(float[] coordinates, int from, float shift) {
        for (int i = from; shift != 0 && i < stagedCount; i++) {
            coordinates[i] += shift;
        }
    }

    /** Sorts the staged entries into the block, and gives each subject its range. Returns false if there is no room. */
    private boolean addSection(SortedTable own, SortedTable table, boolean isMoved) {
        if (stagedCount == 0) {
            return true;
        }
        if (sections == maxSections) {
            return false;
        }

        chooseBins(table);
        sortIntoBins();
        boolean holdsSubjects = roles == null && table.number == own.number && !isMoved;
        if (holdsSubjects && table.kind == ShapeKind.POINTS && !VectorSupport.isVectorized()) {
            findSelves();
        }
        for (int column = space.dimensions; column < table.kind.columns(space.dimensions); column++) {
            scatter(staged.values[column], candidates.values[column]);
        }
        if (roles != null) {
            roles.rankCandidates(own, table, staged.ranks, stagedCount);
            scatter(staged.ranks, candidates.ranks);
        }
        addRanges(table, RangeTest.of(table.kind, isMoved));
        // A kernel may read past a range, and these entries keep it from matching those of the next section.
        used += stagedCount;
        Arrays.fill(candidates.xs, used, used + Batches.PADDING, Float.NaN);
        used += Batches.PADDING;
        stagedCount = 0;
        sections++;
        return true;
    }

    /** The bins span the strip's reach along x. The outer ones take in whatever rounding has put beyond it. */
    private void chooseBins(SortedTable table) {
        double margin = space.reach(distance + (strip.radius + table.bounds.radius));
        double low = strip.lowX - margin - table.bounds.sizeX;
        double length = strip.unwrappedHigh(0) + margin - low;
        if (length > 0 && length < Float.MAX_VALUE) {
            double wanted = Math.min(length * BINS_PER_CELL / table.cellMap.x.width(), 2.0 * stagedCount);
            int count = (int) Math.clamp(wanted, 1, binStarts.length - 2);
            bins.setFinite(low, length / count, count);
        } else {
            bins.setFinite(0, 1, 1);
        }
    }

    /** A stable counting sort of the ids and anchors. It leaves the new index of each entry, and the start of each bin. */
    private void sortIntoBins() {
        int[] starts = binStarts;
        int[] targets = this.targets;
        int count = stagedCount;
        bins.cells(staged.xs, targets, count);
        // Bin b is counted in starts[b + 2], so the running sum leaves its start in starts[b + 1]. Placing its entries
        // advances that to the start of bin b + 1, and in the end starts[b] is the start of bin b.
        Arrays.fill(starts, 0, bins.count() + 2, 0);
        for (int i = 0; i < count; i++) {
            starts[targets[i] + 2]++;
        }
        for (int place = 0, sum = used, last = bins.count(); place <= last; place++) {
            sum += starts[place];
            starts[place] = sum;
        }
        for (int i = 0; i < count; i++) {
            int target = starts[targets[i] + 1]++;
            targets[i] = target;
            candidates.ids[target] = staged.ids[i];
            candidates.xs[target] = staged.xs[i];
            candidates.ys[target] = staged.ys[i];
            if (space.is3D) {
                candidates.zs[target] = staged.zs[i];
            }
        }
    }

    /**
     * Fills {@link CandidateBlock#selves}. The subjects are mostly staged in their own order, so each is sought from
     * where the one before it was.
     */
    private void findSelves() {
        for (int subject = first, at = stagedCount - 1; subject < end; subject++) {
            boolean isStaged = (sorted.layersAt(subjects.ranks[subject]) & matches.filters.layerMask) != 0;
            for (int left = isStaged ? stagedCount : 0; left > 0; left -= step) {
                at = at + 1 == stagedCount ? 0 : at + 1;
                if (staged.ids[at] == subjects.ids[subject]) {
                    block.selves[subject] = targets[at];
                    break;
                }
            }
        }
    }

    private void scatter(int[] from, int[] to) {
        for (int i = 0; i < stagedCount; i++) {
            to[targets[i]] = from[i];
        }
    }

    private void scatter(float[] from, float[] to) {
        for (int i = 0; i < stagedCount; i++) {
            to[targets[i]] = from[i];
        }
    }

    /** Finds each subject's range in the new section. */
    private void addRanges(SortedTable table, int test) {
        sectionTests[sections] = test;
        int at = sections * (end - first);
        float margin = space.reach(distance + table.bounds.radius);
        findBins(subjects.xs, -1, margin + table.bounds.sizeX);
        for (int i = 0; i < end - first; i++) {
            sectionFroms[at + i] = binStarts[targets[i]];
        }
        findBins(subjects.highXs, 1, margin);
        for (int i = 0; i < end - first; i++) {
            sectionTos[at + i] = binStarts[targets[i] + 1];
        }
    }

    /**
     * Leaves in {@link #targets} the farthest bin that each subject reaches. The side is -1 with the subjects' low edges
     * along x, and 1 with their high ones.
     */
    private void findBins(float[] edges, int side, float margin) {
        int count = end - first;
        float[] reached = staged.xs; // The staged entries are in the block by now.
        float[] radii = staged.ys;
        System.arraycopy(edges, first, reached, 0, count);
        System.arraycopy(subjects.radii, first, radii, 0, count);
        float perRadius = subjects.hasRadii ? side * RADIUS_ROUNDING : 0;
        float beyond = side * margin;
        for (int i = 0; i < count; i++) {
            reached[i] += beyond + radii[i] * perRadius;
        }
        bins.cells(reached, targets, count);
    }

    /** Where the candidates of the last section end. */
    int endOfCandidates() {
        return used - Batches.PADDING;
    }

    /** Puts the ranges in the order of their subjects. With several sections, it also drops the empty ones. */
    private void orderRanges() {
        int count = end - first;
        hasOneSection = sections <= 1;
        if (hasOneSection) {
            for (int subject = first; subject <= end; subject++) {
                firstRanges[subject] = (subject - first) * sections;
            }
            for (int range = 0; range < count; range++) {
                block.owners[range] = first + range;
            }
            System.arraycopy(sectionFroms, 0, block.froms, 0, count);
            System.arraycopy(sectionTos, 0, block.tos, 0, count);
            Arrays.fill(tests, 0, count, sectionTests[0]);
            return;
        }
        int range = 0;
        for (int subject = first; subject < end; subject++) {
            firstRanges[subject] = range;
            for (int section = 0, at = subject - first; section < sections; section += step, at += count) {
                tests[range] = sectionTests[section];
                block.owners[range] = subject;
                block.froms[range] = sectionFroms[at];
                block.tos[range] = sectionTos[at];
                range += Bits.oneIfNegative(sectionFroms[at] - sectionTos[at]);
            }
        }
        firstRanges[end] = range;
    }
}
