package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Extremes;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellAxis;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.kernel.CandidateBlock;
import io.offgrid.internal.kernel.Hits;
import io.offgrid.internal.kernel.Kernel;
import io.offgrid.internal.kernel.KernelChoice;
import io.offgrid.internal.kernel.ShapeColumns;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.RowCursor;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * Serves subjects that are points, because those of one row of cells all search the same rows. These rows are copied to
 * the heap and merged along x, by a counting sort into narrow <i>bins</i>. Each subject then has one range to scan, in
 * place of one in every row. Bodies reach different rows by their sizes, so a block would cost them more than it saves.
 *
 * <p>A block serves a <i>strip</i>: subjects that follow each other closely in one row. It holds only points of their
 * own table. Strips are cut from the start of a batch, so a subject is in the same strip whatever the cursor's share,
 * and its hits come in the same order.
 */
final class RowBlock {
    private static final int MAX_CANDIDATES = 4096;

    /** With more candidates per subject than this, merging them costs more than it saves. */
    private static final int MAX_CANDIDATES_PER_SUBJECT = 64;

    /** Fewer subjects than this are served faster without a block. */
    private static final int MIN_STRIP = 4;

    /** The widest mean gap between a strip's subjects, in cell heights. Farther apart, they share few candidates. */
    private static final int MAX_SPACING = 4;

    /** Narrower bins would spare a subject few candidates, and a bin costs about half as much as a candidate. */
    private static final int BINS_PER_CELL = 3;

    private static final int MAX_BINS = 1024;

    /** Where the current strip ends in the batch. */
    int stripEnd;

    /** Whether the block holds the candidates of the current strip. If not, its subjects take a search. */
    boolean isFilled;

    private final Space space;
    private final SortedSlots sorted;
    private final SubjectOrder order;
    private final MatchCursor matches;
    private final RowCursor rows;
    private final ShapeColumns subjects;
    private final ShapeColumns candidates;
    private final CandidateBlock block;
    private final int capacity;

    /** The box around the current strip. */
    private final Probe strip;

    private final Extremes extremes = new Extremes();
    private final CellAxis bins = new CellAxis();

    /** The candidates in the order of their rows, before they are merged. */
    private final ShapeColumns staged;

    /** By axis, the {@linkplain CandidateBlock#shifts shift} of each staged point. */
    private final float[][] stagedShifts;

    /** For each staged point, first its bin and then its index in the block. {@link #findRanges} reuses it last. */
    private final int[] places;

    private final int[] binStarts;

    // The row of each subject of the batch, and in 3D its cell along z, which goes into that row.
    private final int[] subjectRows;
    private final int[] subjectPlanes;

    private final int step = Loops.step();

    /** The kernels for which the block was filled. They serve the whole strip, even if the choice changes meanwhile. */
    private Kernel kernel = KernelChoice.SCALAR;

    /** How far apart two points may be, before the rounding of a grid in double is added. */
    private float distance;

    private final Projection projection;

    /** How far along one axis a neighbor can lie. */
    private float margin;

    /** Whether it serves pairs, and so holds only the slots from the strip's first on. */
    private boolean looksForward;

    /** For pairs, the subjects before this one are out of the candidates, because their own pairs were found. */
    private int firstUnscanned;

    /** How many candidates there are. */
    private int count;

    RowBlock(Store store, SubjectOrder order, MatchCursor matches) {
        this.order = order;
        this.matches = matches;
        space = store.space;
        sorted = store.sorted;
        projection = store.world.projection;
        subjects = order.subjects;
        rows = matches.rows;
        strip = new Probe(space);
        capacity = Batches.sizeFor(store.capacity, MAX_CANDIDATES);
        candidates = new ShapeColumns(store, capacity + Batches.PADDING, false);
        staged = new ShapeColumns(store, capacity, false);
        stagedShifts = new float[space.wraps ? space.dimensions : 0][capacity];
        block = new CandidateBlock(subjects, candidates, stagedShifts.length);
        places = new int[capacity];
        binStarts = new int[Math.min(MAX_BINS, capacity) + 2];
        subjectRows = new int[subjects.ids.length];
        subjectPlanes = new int[space.is3D ? subjectRows.length : 0];
    }

    /**
     * The array length at which empty hits can take the candidates of any subject, or whatever one step of a {@link
     * SubjectSearch} finds.
     */
    int roomForAnySubject() {
        return capacity + Batches.PADDING;
    }

    void start(float distance, boolean looksForward) {
        this.looksForward = looksForward;
        this.distance = distance;
        stripEnd = 0;
    }

    /**
     * Goes to before the first strip of a new batch. If the block may not serve it, or its subjects are not sorted
     * points, the whole batch is one strip without a block.
     */
    void startBatch(boolean mayServe) {
        isFilled = false;
        stripEnd = order.count;
        if (mayServe && order.table != null && order.table.kind == ShapeKind.POINTS) {
            stripEnd = 0;
            findRows(order.table.cellMap);
        }
    }

    /** Finds the row of each subject, in loops that the JIT vectorizes. */
    private void findRows(CellMap cellMap) {
        cellMap.y.cells(subjects.ys, subjectRows, order.count);
        if (space.is3D) {
            cellMap.z.cells(subjects.zs, subjectPlanes, order.count);
            for (int i = 0; i < order.count; i++) {
                subjectRows[i] = cellMap.row(subjectRows[i], subjectPlanes[i]);
            }
        }
    }

    /**
     * Goes to the strip of a subject. It cuts the strips before that one too, because each starts where the last ends.
     */
    void advanceTo(int subject) {
        while (subject >= stripEnd) {
            nextStrip();
        }
    }

    /**
     * Goes to the next strip of the batch. One that is too sparse or too crowded is halved. If no length works, the
     * rest of the row in this batch goes without a block.
     */
    private void nextStrip() {
        int first = stripEnd;
        // Comparing the rows with themselves one place on finds the last subject before the row changes.
        int last = Arrays.mismatch(subjectRows, first, order.count - 1, subjectRows, first + 1, order.count);
        stripEnd = last < 0 ? order.count : first + last + 1;
        isFilled = false;
        for (int length = stripEnd - first; length >= MIN_STRIP && !isFilled; length /= 2) {
            isFilled = fill(first, first + length);
            stripEnd = isFilled ? first + length : stripEnd;
        }
    }

    /** Fills the block for the subjects between two indexes, or returns false if they cannot share one. */
    private boolean fill(int first, int end) {
        for (int axis = 0; axis < space.dimensions; axis++) {
            extremes.of(subjects.values[axis], first, end);
            strip.setSide(axis, extremes.min, extremes.max);
        }
        block.distance = distance + projection.error(strip);
        margin = space.reach(block.distance);
        strip.within(block.distance);
        SortedTable table = order.table;
        if (strip.highX - strip.lowX > MAX_SPACING * (end - first) * table.cellMap.y.width()
                || !stage(table, first, Math.min(capacity, MAX_CANDIDATES_PER_SUBJECT * (end - first)))) {
            return false;
        }
        chooseBins(table);
        findBinsOfStaged();
        sortIntoBins();
        for (int axis = 0; block.hasShifts && axis < space.dimensions; axis++) {
            scatter(stagedShifts[axis], block.shifts[axis]);
        }
        Arrays.fill(candidates.xs, count, count + Batches.PADDING, Float.NaN);
        kernel = KernelChoice.of(sorted);
        if (looksForward || !KernelChoice.isVector(kernel)) {
            findSelves(first, end);
        }
        findRanges(first, end);
        firstUnscanned = first;
        return true;
    }

    /** Copies the rows around the strip. Returns false if they hold more than a limit, or go all around an axis. */
    private boolean stage(SortedTable table, int firstSubject, int limit) {
        Window window = rows.window;
        count = 0;
        block.hasShifts = false;
        for (boolean more = rows.first(table, strip); more; more = rows.next()) {
            int first = count;
            if (window.isAtSeam && window.goesAround) {
                return false;
            }
            if ((!looksForward || rows.dropBelow(subjects.slots[firstSubject])) && !stageRows(table, limit)) {
                return false;
            }
            block.hasShifts |= count > first && window.isShifted();
            for (int axis = 0; window.isAtSeam && axis < space.dimensions; axis++) {
                Arrays.fill(stagedShifts[axis], first, count, window.shift(axis));
            }
        }
        return true;
    }

    /** Stages the current batch of rows. Returns false if the block would then hold more than a limit. */
    private boolean stageRows(SortedTable table, int limit) {
        boolean takesAll = rows.layerMask == 0 && sorted.holes() == 0;
        int added = takesAll ? rows.slotCount : rows.listSlots(matches.scratch);
        if (count + added > limit) {
            return false;
        }
        if (takesAll) {
            for (int range = 0, at = count; range < rows.length; range += 2) {
                int length = rows.ranges[range + 1] - rows.ranges[range];
                staged.copy(table, rows.ranges[range], length, at);
                at += length;
            }
        } else {
            staged.gather(table, matches.scratch, added, count);
        }
        count += added;
        return true;
    }

    /** The bins span the strip's reach along x. The outer ones take in whatever rounding has put beyond it. */
    private void chooseBins(SortedTable table) {
        double low = (double) strip.lowX - margin;
        double length = (double) strip.highX + margin - low;
        if (length > 0 && length < Float.MAX_VALUE) {
            double wanted = Math.min(length * BINS_PER_CELL / table.cellMap.x.width(), 2.0 * count);
            int binCount = (int) Math.clamp(wanted, 1, binStarts.length - 2);
            bins.setFinite(low, length / binCount, binCount);
        } else {
            bins.setFinite(0, 1, 1);
        }
    }

    /**
     * A point across a seam goes into the bin of its position beside the strip. The margin covers that sum's rounding.
     */
    private void findBinsOfStaged() {
        float[] positions = block.hasShifts ? candidates.xs : staged.xs; // The candidates are still to be filled.
        for (int i = 0; block.hasShifts && i < count; i++) {
            positions[i] = staged.xs[i] + stagedShifts[0][i];
        }
        bins.cells(positions, places, count);
    }

    /** A stable counting sort. It leaves the new index of each point, and the start of each bin. */
    private void sortIntoBins() {
        int[] starts = binStarts;
        int[] places = this.places;
        int count = this.count;
        // Bin b is counted in starts[b + 2], so the running sum leaves its start in starts[b + 1]. Placing its points
        // advances that to the start of bin b + 1, and in the end starts[b] is the start of bin b.
        Arrays.fill(starts, 0, bins.count() + 2, 0);
        for (int i = 0; i < count; i++) {
            starts[places[i] + 2]++;
        }
        for (int i = 0, sum = 0, last = bins.count(); i <= last; i++) {
            sum += starts[i];
            starts[i] = sum;
        }
        for (int i = 0; i < count; i++) {
            places[i] = starts[places[i] + 1]++;
        }
        for (int i = 0; i < count; i++) {
            int place = places[i];
            candidates.ids[place] = staged.ids[i];
            candidates.xs[place] = staged.xs[i];
            candidates.ys[place] = staged.ys[i];
            if (space.is3D) {
                candidates.zs[place] = staged.zs[i];
            }
        }
    }

    /**
     * Fills {@link CandidateBlock#selves}. The subjects are mostly staged in their own order, so each is sought from
     * where the one before it was.
     */
    private void findSelves(int first, int end) {
        Arrays.fill(block.selves, first, end, capacity);
        for (int subject = first, at = count - 1; subject < end; subject++) {
            boolean isStaged = (sorted.layersAt(subjects.slots[subject]) & matches.filters.layerMask) != 0;
            for (int left = isStaged ? count : 0; left > 0; left -= step) {
                at = at + 1 == count ? 0 : at + 1;
                if (staged.ids[at] == subjects.ids[subject]) {
                    block.selves[subject] = places[at];
                    break;
                }
            }
        }
    }

    /** Copies a value of each staged point to that point's index in the block. */
    private void scatter(float[] from, float[] to) {
        for (int i = 0; i < count; i++) {
            to[places[i]] = from[i];
        }
    }

    /** Gives each subject the candidates of the bins within its reach. */
    private void findRanges(int first, int end) {
        findBinsAtOffset(first, end, -margin);
        for (int i = first; i < end; i++) {
            block.froms[i] = binStarts[places[i - first]];
        }
        findBinsAtOffset(first, end, margin);
        for (int i = first; i < end; i++) {
            block.tos[i] = binStarts[places[i - first] + 1];
        }
    }

    /** Leaves in {@link #places} the bin at an offset from each subject. */
    private void findBinsAtOffset(int first, int end, float offset) {
        float[] reached = staged.xs; // The staged points are in the block by now.
        System.arraycopy(subjects.xs, first, reached, 0, end - first);
        for (int i = 0; i < end - first; i++) {
            reached[i] += offset;
        }
        bins.cells(reached, places, end - first);
    }

    /** Whether some hits have room for all candidates of a subject. */
    boolean fits(int subject, Hits hits) {
        return block.tos[subject] - block.froms[subject] <= hits.freeForKernel();
    }

    /** Adds the neighbors of a subject, which must {@linkplain #fits fit}. */
    void scanNeighbors(int subject, Hits hits) {
        assert countSteps(subject, subject + 1);
        if (hits.hasOffsets || block.hasShifts) {
            kernel.scanNeighbors(block, space.is3D, subject, hits);
        } else {
            hits.count = kernel.scanNeighborIds(block, space.is3D, subject, hits.ids, hits.count);
        }
    }

    /**
     * Adds the pairs of the subjects between two indexes, the first of which must {@linkplain #fits fit}. Returns the
     * first subject that was not scanned.
     */
    int scanPairs(int first, int end, Hits hits) {
        for (; firstUnscanned < first; firstUnscanned++) { // These belong to another share.
            candidates.xs[block.selves[firstUnscanned]] = Float.NaN;
        }
        firstUnscanned = kernel.scanPairs(block, space.is3D, first, end, hits);
        assert countSteps(first, firstUnscanned);
        return firstUnscanned;
    }

    /** Always returns true, so that it can stand in an assertion and cost nothing outside tests. */
    private boolean countSteps(int first, int end) {
        for (int subject = first; subject < end; subject++) {
            StepCounter.add(block.tos[subject] - block.froms[subject]);
        }
        return true;
    }
}
