package io.offgrid.internal.query;

import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.scan.PyramidWalk;
import io.offgrid.internal.scan.Region;
import io.offgrid.internal.scan.Search;
import io.offgrid.internal.scan.Sieve;
import io.offgrid.internal.store.BodyChains;
import io.offgrid.internal.store.Index;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/** Finds the candidates for a region that fills little of its bounding box, at a cost that follows the cells it meets. */
public final class RegionSearch {
    /** A box no wider than this many spacings of the entries is scanned whole. */
    private static final int SMALL_SPACINGS = 12;

    /**
     * A descent has a limited depth, so it leaves large boxes when a few entries lie far from the rest. If it narrows its
     * root this many times, another from there is cheap and may find smaller ones.
     */
    private static final int GREAT_GAIN = 1024;

    private final Store store;
    private final Search search;
    private final PyramidWalk descent;
    private final Window window;
    private final CellBox root = new CellBox();
    private final CellBox filled = new CellBox();

    public RegionSearch(Store store, Search search, PyramidWalk descent) {
        this.store = store;
        this.search = search;
        this.descent = descent;
        window = new Window(store.space);
    }

    /**
     * Sends on the matches of a probe, leaving out most of those outside the region. Those known to lie inside it go to
     * {@code inside}, and the rest to {@code unsure}.
     */
    void run(Probe bounds, Region region, Sink inside, Sink unsure) {
        for (int index = 0; index <= store.sorted.tableCount; index++) {
            if (!searchPart(store.part(index), bounds, region, inside, unsure)) {
                return;
            }
        }
        // A level at a time, so that a few large bodies do not blur the bounds of all.
        BodyChains bodies = store.bodies;
        for (int rest = bodies.levelsInUse(); rest != 0; rest &= rest - 1) {
            if (!searchPart(bodies.level(Integer.numberOfTrailingZeros(rest)), bounds, region, inside, unsure)) {
                return;
            }
        }
    }

    private boolean searchPart(Index part, Probe bounds, Region region, Sink inside, Sink unsure) {
        int mask = search.filters.layerMask;
        if ((part.bounds.layers & mask) == 0) {
            return true;
        }
        window.set(bounds, part.bounds);
        if (isSmall(part) || !coverWindow(part) || !(PyramidWalk.hasPyramid(part) || isWorthDescending(part, region))) {
            return search.findIn(part, bounds, null, unsure);
        }
        descent.start(part, root, mask, region);
        while (descent.next(region)) {
            boolean goesOn =
                    (region instanceof Sieve sieve && part instanceof SortedTable table && sieve.canSift(table))
                            ? search.tables.sift(table, descent.cells, sieve, inside)
                            : search.findIn(part, bounds, descent.cells, descent.isInside ? inside : unsure);
            if (!goesOn) {
                return false;
            }
        }
        return true;
    }

    private boolean isSmall(Index part) {
        float longest =
                Math.max(window.highX - window.lowX, Math.max(window.highY - window.lowY, window.highZ - window.lowZ));
        return longest <= SMALL_SPACINGS * part.spacing();
    }

    /** Sets {@link #root}, and returns whether it has any cells. */
    private boolean coverWindow(Index part) {
        part.cellMap.cellsUnder(window.isAtSeam() ? part.bounds : window, root);
        part.cellMap.cellsUnder(part.bounds, filled);
        return root.clip(filled);
    }

    /**
     * Without a pyramid, a descent visits empty cells too. This counts them first, gives up early, and narrows {@link
     * #root} to the cells that it met.
     */
    private boolean isWorthDescending(Index part, Region region) {
        double cellsPerVisit = 1;
        for (int axis = 0; axis < store.space.dimensions; axis++) {
            cellsPerVisit *=
                    Math.max(1, 2 * part.spacing() / part.cellMap.along(axis).width());
        }
        double budget = part.size() / 2.0;
        while (true) {
            double rootCells = root.cells();
            double cells = 0;
            int boxes = 0;
            descent.start(part, root, search.filters.layerMask, region);
            while (descent.next(region)) {
                cells += descent.cells.cells();
                double boxCost = ++boxes * (double) SMALL_SPACINGS;
                if (boxCost + (cells * GREAT_GAIN > rootCells ? cells / cellsPerVisit : 0) >= budget) {
                    return false;
                }
                narrowTo(descent.cells, boxes == 1);
            }
            if (boxes == 0 || root.cells() * GREAT_GAIN > rootCells) {
                return boxes * (double) SMALL_SPACINGS + cells / cellsPerVisit < budget;
            }
        }
    }

    /** A descent reads its root only when it starts. */
    private void narrowTo(CellBox met, boolean isFirst) {
        for (int axis = 0; axis < store.space.dimensions; axis++) {
            root.setSide(
                    axis,
                    isFirst ? met.first(axis) : Math.min(root.first(axis), met.first(axis)),
                    isFirst ? met.last(axis) : Math.max(root.last(axis), met.last(axis)));
        }
    }
}
