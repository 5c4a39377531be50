package io.offgrid.internal.scan;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.kernel.Kernel;
import io.offgrid.internal.kernel.KernelChoice;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Gives the ids that match a probe and the layer mask, in batches: table by table, and then the unsorted entries.
 *
 * <pre>{@code
 * for (matches.open(); matches.next(); ) use(ids, matches.write(ids));
 * }</pre>
 *
 * <p>It also holds what all queries of one reader share. A query with a test of its own, such as a ray, takes {@link
 * #rows} and {@link #chains} from here and drives them itself.
 */
public final class MatchCursor {
    /** The number of no table. */
    public static final int NO_TABLE = -1;

    /** What to look for. Set it, or just its probe, before {@link #open}. The cursor gives the matches of the probe. */
    public final Target target;

    public final Probe probe;

    public final Filters filters;
    public final RowCursor rows;
    public final ChainWalker chains;
    public final IdTests idTests;

    /** Scratch that is long enough for any batch. */
    public final int[] scratch;

    /** Scratch for the shape of one entry. */
    public final Shape entry;

    private final Space space;
    private final SortedSlots sorted;
    private final int step = Loops.step();

    /** The table being read. After the last come the chains. */
    private int tableIndex;

    private boolean isInChains;

    // The part of the grid to read.
    private int tableCount;
    private int skippedTable;
    private int firstSlotOfLast;
    private boolean readsChains;

    public MatchCursor(Store store, EpochMarks marks) {
        space = store.space;
        sorted = store.sorted;
        target = new Target(store);
        probe = target.probe;
        entry = new Shape(space);
        filters = new Filters(store);
        idTests = new IdTests(store);
        rows = new RowCursor(store, filters);
        chains = new ChainWalker(store, filters, idTests, marks, rows.maxSlots);
        scratch = new int[rows.maxSlots + Batches.PADDING];
    }

    /** Goes to before the first batch. */
    public void open() {
        open(sorted.tableCount, NO_TABLE, 0, true);
    }

    /**
     * Like {@link #open()}, but reads only a part of the grid: the first few tables but one, the last of them from a
     * slot on, and perhaps the chains.
     */
    public void open(int tableCount, int skippedTable, int firstSlotOfLast, boolean readsChains) {
        this.tableCount = tableCount;
        this.skippedTable = skippedTable;
        this.firstSlotOfLast = firstSlotOfLast;
        this.readsChains = readsChains;
        tableIndex = -1;
        isInChains = false;
    }

    /** Goes to the next batch of candidates, or returns false if there is none. */
    public boolean next() {
        while (!isInChains) {
            boolean hasRows = tableIndex >= 0 && rows.next();
            while (!hasRows && tableIndex + 1 < tableCount) {
                hasRows = ++tableIndex != skippedTable && rows.first(sorted.tables[tableIndex], probe);
            }
            if (!hasRows) {
                isInChains = true;
                if (readsChains) {
                    chains.open(probe);
                }
            } else if (firstSlotOfLast == 0 || tableIndex + 1 < tableCount || rows.dropBelow(firstSlotOfLast)) {
                return true;
            }
        }
        return readsChains && chains.next(probe);
    }

    public boolean isInChains() {
        return isInChains;
    }

    /** The table of the current batch, which must not be in the chains. */
    public SortedTable table() {
        return sorted.tables[tableIndex];
    }

    /** Writes the matches of the current batch into an array as long as {@link #scratch}, and returns their number. */
    public int write(int[] out) {
        return isInChains ? chains.match(probe, out, 0, out.length) : matchRows(sorted.tables[tableIndex], out, 0);
    }

    /** Writes the matches in the current batch of {@link #rows}, by the cheapest test that agrees with the probe's. */
    public int matchRows(SortedTable table, int[] out, int from) {
        boolean areBothRound = table.kind != ShapeKind.BOXES && probe.isBall();
        if (rows.window.isAcrossSeam) {
            return matchAcrossSeam(table, areBothRound, out, from);
        }
        Kernel kernel = KernelChoice.of(sorted);
        if (areBothRound) {
            return kernel.matchBall(sorted, table.kind == ShapeKind.BALLS, rows, probe, out, from);
        }
        return probe.comparesEdges && table.kind != ShapeKind.BALLS
                ? kernel.matchEdges(sorted, sorted.toHighs(table.kind), rows, probe, out, from)
                : kernel.matchGaps(
                        sorted, sorted.toHighs(table.kind), table.kind == ShapeKind.BALLS, rows, probe, out, from);
    }

    /** Few rows lie across a seam, so they have no kernels of their own. */
    private int matchAcrossSeam(SortedTable table, boolean areBothRound, int[] out, int from) {
        int end = from;
        for (int i = 0, count = rows.listSlots(scratch); i < count; i += step) {
            int slot = scratch[i]; // If this array is also the output, the writes stay behind the reads.
            sorted.loadShape(table, slot, entry);
            out[end] = sorted.id(slot);
            end += areBothRound ? oneIfBallsMatch() : probe.matches(entry) ? 1 : 0;
        }
        return end;
    }

    private int oneIfBallsMatch() {
        float squared =
                space.distanceSquared(entry.lowX - probe.lowX, entry.lowY - probe.lowY, entry.lowZ - probe.lowZ);
        return Bits.oneIfNegative(Bits.within(squared, Bits.limit(probe.distance + (probe.radius + entry.radius))));
    }
}
