package io.offgrid.internal.query;

import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.search.Descent;
import io.offgrid.internal.search.Region;
import io.offgrid.internal.search.Search;
import io.offgrid.internal.search.Sieve;
import io.offgrid.internal.store.BodyChains;
import io.offgrid.internal.store.Part;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.Table;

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
    private final Descent descent;
    private final Window window;
    private final CellBox root = new CellBox();
    private final CellBox filled = new CellBox();

    public RegionSearch(Store store, Search search, Descent descent) {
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
        for (int index = 0; index <= store.runs.tableCount; index++) {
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

    private boolean searchPart(Part part, Probe bounds, Region region, Sink inside, Sink unsure) {
        int mask = search.filters.layerMask;
        if ((part.envelope.layers & mask) == 0) {
            return true;
        }
        window.set(bounds, part.envelope);
        if (isSmall(part) || !coverWindow(part) || !(Descent.hasPyramid(part) || isWorthDescending(part, region))) {
            return search.findIn(part, bounds, null, unsure);
        }
        descent.start(part, root, mask, region);
        while (descent.next(region)) {
            boolean goesOn = (region instanceof Sieve sieve && part instanceof Table table && sieve.canSift(table))
                    ? search.tables.sift(table, descent.cells, sieve, inside)
                    : search.findIn(part, bounds, descent.cells, descent.isInside ? inside : unsure);
            if (!goesOn) {
                return false;
            }
        }
        return true;
    }

    private boolean isSmall(Part part) {
        float longest =
                Math.max(window.highX - window.lowX, Math.max(window.highY - window.lowY, window.highZ - window.lowZ));
        return longest <= SMALL_SPACINGS * part.spacing();
    }

    /** Sets {@link #root}, and returns whether it has any cells. */
    private boolean coverWindow(Part part) {
        part.lattice.cellsUnder(window.isAtSeam() ? part.envelope : window, root);
        part.lattice.cellsUnder(part.envelope, filled);
        return root.clip(filled);
    }

    /**
     * Without a pyramid, a descent visits empty cells too. This counts them first, gives up early, and narrows {@link
     * #root} to the cells that it met.
     */
    private boolean isWorthDescending(Part part, Region region) {
        double cellsPerVisit = 1;
        for (int axis = 0; axis < store.space.dimensions; axis++) {
            cellsPerVisit *=
                    Math.max(1, 2 * part.spacing() / part.lattice.along(axis).width());
        }
        double budget = part.scanLength() / 2.0;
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
