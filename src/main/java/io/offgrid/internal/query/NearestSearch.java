package io.offgrid.internal.query;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.scan.PyramidWalk;
import io.offgrid.internal.scan.Region;
import io.offgrid.internal.scan.Search;
import io.offgrid.internal.store.BodyLevels;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Index;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Finds the nearest entries, one part of the grid at a time. It tries growing balls while they are cheap, which is all
 * that a crowd needs. Then it descends the part's pyramid, nearer boxes first, or without one scans the part once. The
 * k-th best distance so far prunes all three.
 */
public final class NearestSearch implements Sink, Region {
    private static final float OUT_OF_RANGE = -1;

    /** A ball may cover a cell for every so many entries, so that all balls together cost less than one scan. */
    private static final int ENTRIES_PER_CELL = 32;

    private static final int CROWDED = 8;

    private final Store store;
    private final Space space;
    private final Entries entries;
    private final Search search;
    private final PyramidWalk descent;
    private final TopK best;
    private final Probe probe;
    private final Shape entry;
    private final Window window;
    private final CellBox cells = new CellBox();
    private final CellBox filled = new CellBox();
    private final int step = Loops.step();
    private float maxDistance;

    /** The largest radius in the part being searched. */
    private float partRadius;

    // A round takes the distances in (after, upTo], so that no entry comes twice.
    private float after;
    private float upTo;

    public NearestSearch(Store store, Search search, PyramidWalk descent) {
        this.store = store;
        this.search = search;
        this.descent = descent;
        space = store.space;
        entries = store.entries;
        probe = new Probe(space);
        entry = new Shape(space);
        window = new Window(space);
        best = new TopK(search);
    }

    public int run(float x, float y, float z, float maxDistance, int[] out, float[] distances, int k) {
        best.start(out, "distances", distances, k);
        if (k == 0) {
            return 0;
        }
        this.maxDistance = maxDistance;
        probe.setBall(x, y, z, 0);
        // The radius, in spacings, of a ball that most likely holds k entries.
        double wanted = k + 2 * Math.sqrt(k) + 2;
        float spacings = (float)
                (space.is3D ? Math.sqrt(Math.sqrt(wanted * Math.sqrt(wanted))) * 0.6 : Math.sqrt(wanted / Math.PI));
        // Once most entries have left the runs, the chains give the bound that spares a search of the holes.
        boolean chainsFirst = store.chained() > store.size() / 2;
        for (int index = 0; index < store.partCount(); index++) {
            Index part = store.part(chainsFirst ? store.partCount() - 1 - index : index);
            if ((part.bounds.layers & search.filters.layerMask) != 0) {
                searchPart(part, spacings);
            }
        }
        return best.finish();
    }

    private void searchPart(Index part, float spacings) {
        partRadius = part.bounds.radius;
        after = OUT_OF_RANGE;
        if (PyramidWalk.hasPyramid(part)) {
            searchTable((SortedTable) part, spacings);
            return;
        }
        float start = gapTo(part.bounds);
        for (float radius = Math.max(spacings * part.spacing(), Math.ulp(start)); ; radius *= 2) {
            narrowTo(start + radius);
            if (!isCheap(part)) {
                narrowTo(Float.POSITIVE_INFINITY);
            }
            if (searchBall(part)) {
                return;
            }
        }
    }

    private void searchTable(SortedTable table, float spacings) {
        CellMap cellMap = table.cellMap;
        int cellX = cellMap.x.cell(probe.lowX);
        int cellY = cellMap.y.cell(probe.lowY);
        int cellZ = cellMap.z.cell(probe.lowZ);
        if ((table.pyramid.layersAt(0, cellX, cellY, cellZ) & search.filters.layerMask) != 0
                && table.bounds.holds(probe.lowX, probe.lowY, probe.lowZ)) {
            float radius = spacings * spacingAt(table, cellMap.bucket(cellX, cellMap.row(cellY, cellZ)));
            // The pyramid takes over once a ball has failed twice and is wider than a leaf.
            for (double last = Math.max(2 * radius, table.pyramid.side(0, 1));
                    radius <= last && radius > 0;
                    radius *= 2) {
                narrowTo(radius);
                if (searchBall(table)) {
                    return;
                }
            }
        }
        narrowTo(Float.POSITIVE_INFINITY);
        cellMap.cellsUnder(table.bounds, cells);
        descent.start(table, cells, search.filters.layerMask, this);
        while (descent.next(this)) {
            search.tables.scanAroundPoint(table, probe, descent.cells, this);
        }
    }

    /** The table's spacing, or that within a bucket that is much fuller than most. */
    private float spacingAt(SortedTable table, int bucket) {
        int load = store.sorted.start(table.firstBucket + bucket + 1) - store.sorted.start(table.firstBucket + bucket);
        if (load <= CROWDED) {
            return table.spacing;
        }
        double root = Math.sqrt((double) CROWDED / 4 / load);
        return table.spacing * (float) (space.is3D ? Math.sqrt(root) : root);
    }

    /** Searches up to {@link #upTo}, and returns whether nothing farther out can matter. */
    private boolean searchBall(Index part) {
        if (part instanceof SortedTable table) {
            search.tables.scanAroundPoint(table, probe, null, this);
        } else {
            search.findIn(part, probe, null, this);
        }
        after = upTo;
        return upTo == Float.POSITIVE_INFINITY || (best.isFull() && best.worstKey() <= upTo);
    }

    /** No distance beyond this can enter the ranking, rounding aside. */
    private float bound() {
        return best.isFull() && best.worstKey() < maxDistance ? best.worstKey() : maxDistance;
    }

    private void narrowTo(float distance) {
        float bound = bound();
        upTo = distance < bound ? distance : Float.POSITIVE_INFINITY;
        probe.within(space.reachBeyond(distance < bound ? distance : bound, partRadius));
    }

    /** About the distance to the box around the anchors. It only steers the search. */
    private float gapTo(EntryBounds bounds) {
        entry.setEdges(bounds);
        float largest = bounds.radius + bounds.sizeX + bounds.sizeY + bounds.sizeZ;
        return Bits.positivePart(Math.min((float) Math.sqrt(probe.gapSquared(entry)), Float.MAX_VALUE) - largest);
    }

    private boolean isCheap(Index part) {
        window.set(probe, part.bounds);
        part.cellMap.cellsUnder(window, cells);
        part.cellMap.cellsUnder(part.bounds, filled);
        double all = filled.cells();
        double covered = cells.clip(filled) ? cells.cells() : 0;
        if (part instanceof BodyLevels) { // they are listed in every cell they span, so their size widens no walk
            window.setAround(probe, probe.distance, 0, 0, 0);
            part.cellMap.cellsUnder(window, cells);
            covered = Math.min(covered, cells.cells());
        }
        return covered <= Math.min(all / 2, ENTRIES_PER_CELL + (double) part.size() / ENTRIES_PER_CELL);
    }

    /** The squared distance to a box. */
    @Override
    public double rank(double[] low, double[] high) {
        double dx = gap(space.x, probe.lowX, low[0], high[0]);
        double dy = gap(space.y, probe.lowY, low[1], high[1]);
        double dz = space.is3D ? gap(space.z, probe.lowZ, low[2], high[2]) : 0;
        return dx * dx + dy * dy + dz * dz;
    }

    private static double gap(AxisMetric metric, double position, double low, double high) {
        double below = low - position;
        double above = position - high;
        // v + |v| is twice the positive part of v.
        double direct = ((below + Math.abs(below)) + (above + Math.abs(above))) / 2;
        return metric.wraps ? Math.max(0, Math.min(direct, metric.period - (high - low) - direct)) : direct;
    }

    @Override
    public double limit() {
        double distance = probe.distance;
        return distance < Float.POSITIVE_INFINITY ? distance * distance : Double.MAX_VALUE;
    }

    @Override
    public int batchLimit() {
        return 6 * Batches.PADDING;
    }

    @Override
    public boolean take(int[] ids, int count) {
        // Measuring first lets the cache misses overlap, which the ranking's branches would prevent.
        float[] distances = best.offered;
        for (int i = 0; i < count; i += step) {
            entries.loadShape(ids[i], entry);
            float squared = probe.gapSquared(entry);
            float limit = maxDistance + entry.radius;
            distances[i] = squared <= limit * limit ? entry.distanceAt(squared) : OUT_OF_RANGE;
        }
        best.offer(ids, count, after, upTo);
        float bound = bound();
        probe.within(space.reachBeyond(upTo < bound ? upTo : bound, partRadius));
        return true;
    }
}
