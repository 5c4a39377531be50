package io.offgrid.internal.query;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.scan.ChainWalker;
import io.offgrid.internal.scan.Filters;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.Region;
import io.offgrid.internal.scan.RowCursor;
import io.offgrid.internal.scan.Target;
import io.offgrid.internal.scan.TopK;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Finds the nearest entries, in one table after another and in the chains. Each index is searched in <i>rounds</i>,
 * with a ball that doubles in radius until it holds the k nearest. Among many entries the first ball is usually enough.
 * If a few do not settle it, one last round has no radius. A round that covers much of a table walks its pyramid,
 * nearer boxes first. The k-th best distance so far limits every round.
 */
public final class NearestSearch implements Region {
    private static final float ENDLESS = Float.POSITIVE_INFINITY;

    /** In a table with a pyramid, the balls tried before the last round. */
    private static final int BALLS_BEFORE_PYRAMID = 3;

    /** Without a pyramid, balls are tried until they have cost one part in this many of a scan. */
    private static final int PARTS_OF_A_SCAN = 16;

    /** A bucket with more entries than this tells more about their spacing than the table's average does. */
    private static final int CROWDED = 8;

    private final Store store;
    private final Space space;
    private final SortedSlots sorted;
    private final RowCursor rows;
    private final ChainWalker chains;
    private final Filters filters;
    private final TopK best;
    private final NearestWindow window;
    private final Target inRange;
    private final Shape center;
    private final Shape entry;
    private final Box anchors = new Box();
    private final EntryBounds chainBounds = new EntryBounds();
    private final int step = Loops.step();

    // The hits of one batch.
    private final int[] ids;
    private final float[] distances;

    private float maxDistance;

    /** The radius, in spacings of the entries, of a ball that most likely holds k of them. */
    private float spacings;

    /** The largest radius of an entry in the index being searched. */
    private float entryRadius;

    // A round takes the distances in (after, upTo], so that no entry comes twice.
    private float after;
    private float upTo;

    public NearestSearch(Store store, MatchCursor matches, TopK best, float[] scratch) {
        this.store = store;
        this.best = best;
        space = store.space;
        sorted = store.sorted;
        rows = matches.rows;
        chains = matches.chains;
        filters = matches.filters;
        ids = matches.scratch;
        distances = scratch;
        inRange = matches.target;
        center = inRange.probe;
        entry = new Shape(space);
        window = new NearestWindow(space, center);
    }

    public int run(double x, double y, double z, double maxDistance, int[] out, float[] outDistances, int k) {
        best.start(out, "distances", outDistances, k, inRange.exact);
        if (k == 0) {
            return 0;
        }
        this.maxDistance = (float) maxDistance;
        inRange.ballAround(x, y, z, maxDistance);
        // Asking for two standard deviations more than k makes a second ball rare.
        double wanted = k + 2 * Math.sqrt(k) + 2;
        spacings = (float) (space.is3D ? 0.6 * roughCubeRoot(wanted) : Math.sqrt(wanted * (1 / Math.PI)));

        // Once most entries have left their slots, the chains give the bound that spares a search of the holes.
        boolean chainsFirst = store.chained() > store.size() / 2;
        if (chainsFirst) {
            searchChains();
        }
        for (int index = 0; index < sorted.tableCount; index++) {
            if ((sorted.tables[index].bounds.layers & filters.layerMask) != 0) {
                searchTable(sorted.tables[index]);
            }
        }
        if (!chainsFirst && store.chained() > 0) {
            searchChains();
        }
        return best.finish();
    }

    /** Returns the power 3/8, which is near the cube root and which square roots give cheaply. */
    private static double roughCubeRoot(double value) {
        return Math.sqrt(Math.sqrt(value * Math.sqrt(value)));
    }

    private void searchTable(SortedTable table) {
        sorted.findAnchorsOn(table, filters.layerMask, anchors);
        startIndex(anchors, table.bounds);
        CellMap cellMap = table.cellMap;
        int cellX = cellMap.x.cell(center.lowX);
        int cellY = cellMap.y.cell(center.lowY);
        int cellZ = space.is3D ? cellMap.z.cell(center.lowZ) : 0;
        float radius = spacings * spacingAt(table, cellMap.bucket(cellX, cellMap.row(cellY, cellZ)));
        boolean hasPyramid = table.pyramid.top() > 0;
        for (int ball = 0; ; ball++, radius *= 2) {
            boolean isLast = hasPyramid
                    ? ball == BALLS_BEFORE_PYRAMID
                    : hasCostTooMuch((long) best.k() << (ball * space.dimensions), table.size());
            Probe probe = startRound(isLast ? ENDLESS : window.radiusFor(radius));
            for (boolean more = rows.first(table, probe, this); more; more = rows.next()) {
                best.offer(ids, distances, table.kind == ShapeKind.POINTS ? measurePoints() : measureBodies(table));
            }
            if (endRound()) {
                return;
            }
        }
    }

    private static boolean hasCostTooMuch(long work, int entries) {
        return work > entries / PARTS_OF_A_SCAN;
    }

    /** The table's spacing, or that within a bucket that is much fuller than most. */
    private float spacingAt(SortedTable table, int bucket) {
        int load = sorted.start(table.firstBucket + bucket + 1) - sorted.start(table.firstBucket + bucket);
        if (load <= CROWDED) {
            return table.spacing;
        }
        double root = Math.sqrt((double) CROWDED / 4 / load);
        return table.spacing * (float) (space.is3D ? Math.sqrt(root) : root);
    }

    private void searchChains() {
        EntryBounds bounds = chainBounds;
        store.findChainBounds(bounds);
        if ((bounds.layers & filters.layerMask) == 0) {
            return;
        }
        startIndex(bounds, bounds);
        long workBefore = chains.work;
        float radius = spacings * store.points.spacing();
        for (int ball = 0; ; ball++, radius *= 2) {
            boolean isLast = hasCostTooMuch(chains.work - workBefore + ball, store.chained());
            Probe probe = startRound(isLast ? ENDLESS : window.radiusFor(radius));
            for (chains.open(probe); chains.next(probe); ) {
                best.offer(ids, distances, measureByIds(chains.match(probe, ids, 0, ids.length)));
                window.narrowTo(reach());
            }
            if (endRound()) {
                return;
            }
        }
    }

    private void startIndex(Box anchors, EntryBounds bounds) {
        entryRadius = bounds.radius;
        after = -1;
        window.lookAt(anchors, bounds);
    }

    /** Returns the probe for a ball. If the ball would reach the bound, the round takes all that is left. */
    private Probe startRound(float radius) {
        upTo = radius < bound() ? radius : ENDLESS;
        return window.around(reach());
    }

    /** Returns whether nothing farther out can matter. */
    private boolean endRound() {
        after = upTo;
        return upTo == ENDLESS || (best.isFull() && best.worstKey() <= upTo);
    }

    /** No distance beyond this can be among the best, rounding aside. */
    private float bound() {
        return best.isFull() && best.worstKey() < maxDistance ? best.worstKey() : maxDistance;
    }

    /** Every entry that this round may still take lies within this distance, despite rounding. */
    private float reach() {
        float bound = bound();
        return space.reachBeyond(upTo < bound ? upTo : bound, entryRadius) + inRange.error;
    }

    /** Lists the points of the current rows that this round takes, with their distances, and returns their number. */
    private int measurePoints() {
        MemorySegment words = Segments.checked(sorted.slots);
        int[] ranges = rows.ranges;
        int limit = Math.min(Bits.limit(reach()), Bits.limit(inRange.probe.distance));
        int count = 0;
        for (int range = 0; range < rows.length; range += 2 * step) {
            for (int slot = ranges[range], to = ranges[range + 1]; slot < to; slot += step) {
                int id = getInt(words, slot);
                float dx = getFloat(words, sorted.lowX + slot) - center.lowX;
                float dy = getFloat(words, sorted.lowY + slot) - center.lowY;
                float dz = space.is3D ? getFloat(words, sorted.lowZ + slot) - center.lowZ : 0;
                float squared = space.distanceSquared(dx, dy, dz);
                int isHit = Bits.within(squared, limit) & ~id;
                if (rows.layerMask != 0) {
                    isHit &= Bits.sharesBit(getInt(words, sorted.layers + slot), rows.layerMask);
                }
                ids[count] = id;
                distances[count] = squared;
                count += Bits.oneIfNegative(isHit);
            }
        }
        if (space.isDouble) {
            return measureInDouble(count);
        }
        int kept = 0;
        for (int i = 0; i < count; i += step) {
            kept = keepIfInRound(kept, ids[i], (float) Math.sqrt(distances[i]), Bits.TRUE);
        }
        return kept;
    }

    private int measureBodies(SortedTable table) {
        if (space.isDouble) {
            int count = rows.listSlots(ids);
            Segments.gather(sorted.slots, ids, ids, count);
            return measureInDouble(count);
        }
        int kept = 0;
        for (int i = 0, count = rows.listSlots(ids); i < count; i += step) {
            sorted.loadShape(table, ids[i], entry);
            kept = measureEntry(kept, sorted.id(ids[i]));
        }
        return kept;
    }

    private int measureInDouble(int count) {
        int kept = 0;
        for (int i = 0, end = inRange.confirm(ids, 0, count); i < end; i += step) {
            kept = keepIfInRound(kept, ids[i], (float) inRange.distanceTo(ids[i]), Bits.TRUE);
        }
        return kept;
    }

    private int measureByIds(int count) {
        if (space.isDouble) {
            return measureInDouble(count);
        }
        int kept = 0;
        for (int i = 0; i < count; i += step) {
            store.entries.loadShape(ids[i], entry);
            kept = measureEntry(kept, ids[i]);
        }
        return kept;
    }

    private int measureEntry(int kept, int id) {
        float squared = center.gapSquared(entry);
        int isInRange = Bits.within(squared, Bits.limit(maxDistance + entry.radius));
        return keepIfInRound(kept, id, entry.distanceAt(squared), isInRange);
    }

    /** Writes a hit after those kept so far, and returns their new number. */
    private int keepIfInRound(int kept, int id, float distance, int isInRange) {
        ids[kept] = id;
        distances[kept] = distance;
        return kept + Bits.oneIfNegative(isInRange & Bits.isAfterAndUpTo(distance, after, upTo));
    }

    /** The squared distance to a box. */
    @Override
    public double rank(double[] low, double[] high) {
        double dx = NearestWindow.gap(space.x, center.lowX, low[0], high[0]);
        double dy = NearestWindow.gap(space.y, center.lowY, low[1], high[1]);
        double dz = space.is3D ? NearestWindow.gap(space.z, center.lowZ, low[2], high[2]) : 0;
        return dx * dx + dy * dy + dz * dz;
    }

    @Override
    public double limit() {
        double distance = reach();
        return distance < ENDLESS ? distance * distance : Double.MAX_VALUE;
    }
}
