package io.offgrid.internal.search;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.kernel.Kernel;
import io.offgrid.internal.kernel.Ranges;
import io.offgrid.internal.kernel.VectorSupport;
import io.offgrid.internal.store.Chains;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Runs;
import io.offgrid.internal.store.Store;

/**
 * Finds points, in runs and on chains. The scans know two regions, a ball and a box, neither across a seam. Any other
 * region is cut into such boxes, whose contents are then tested one by one.
 */
public final class PointScan {
    public static final int NOT_SIMPLE = -1;

    private final Store store;
    private final Space space;
    private final Entries entries;
    private final Runs runs;
    private final Chains chains;
    private final Filters filters;
    private final Cover cover;
    private final NodeScan nodes;
    private final Ranges chunk = new Ranges();
    private final Frontier frontier = new Frontier();
    private final int[] found = Batches.newBatch();

    /** What the scans test. */
    private final Shape region;

    private boolean regionIsBall;
    /** What the caller asked for, when the region is only a box around it. */
    private final Shape wanted;

    private boolean needsRetest;

    private final Shape bounds;
    private final Shape point;

    PointScan(Store store, Filters filters) {
        this.store = store;
        this.filters = filters;
        space = store.space;
        entries = store.entries;
        runs = store.runs;
        chains = store.chains;
        cover = new Cover(store);
        nodes = new NodeScan(store);
        region = new Shape(space);
        wanted = new Shape(space);
        bounds = new Shape(space);
        point = new Shape(space);
    }

    public boolean inBox(Shape box, Sink sink) {
        needsRetest = false;
        return scanPieces(box, sink);
    }

    public boolean within(Shape shape, float distance, Sink sink) {
        region.setGrown(shape, distance);
        if (region.hasEqualCorners() && !region.reachesSeam()) {
            regionIsBall = true;
            needsRetest = false;
            return scanRegion(space.reach(region.radius), sink);
        }
        wanted.setGrown(shape, distance);
        bounds.setAround(wanted);
        needsRetest = true;
        return scanPieces(bounds, sink);
    }

    /** Cuts a box at the seams. A bit of {@code piece} picks the part after the seam; no two pieces share a point. */
    private boolean scanPieces(Shape box, Sink sink) {
        regionIsBall = false;
        int cuts = (box.minX > box.maxX ? 1 : 0) | (box.minY > box.maxY ? 2 : 0) | (box.minZ > box.maxZ ? 4 : 0);
        for (int piece = 0; piece <= cuts; piece++) {
            if ((piece & ~cuts) != 0) {
                continue;
            }
            int beforeSeam = cuts & ~piece;
            region.set(
                    (piece & 1) != 0 ? space.x.min : box.minX,
                    (piece & 2) != 0 ? space.y.min : box.minY,
                    (piece & 4) != 0 ? space.z.min : box.minZ,
                    (beforeSeam & 1) != 0 ? space.x.max : box.maxX,
                    (beforeSeam & 2) != 0 ? space.y.max : box.maxY,
                    (beforeSeam & 4) != 0 ? space.z.max : box.maxZ,
                    0);
            if (!scanRegion(0, sink)) {
                return false;
            }
        }
        return true;
    }

    /**
     * The common radius query with none of the general machinery: in the runs alone, straight into an array that has
     * room for every candidate. Returns the count, or {@link #NOT_SIMPLE} for a query that is anything else.
     */
    public int simpleBall(Shape ball, int[] out) {
        if (chains.size() > 0
                || store.bodies.size() > 0
                || runs.size() == 0
                || ball.reachesSeam()
                || !cover.start(ball, space.reach(ball.radius))) {
            return NOT_SIMPLE;
        }
        cover.nextSlots(0);
        if (cover.hasMore() || cover.rows.total > Math.min(Batches.MAX_CANDIDATES, out.length - Batches.PADDING)) {
            return NOT_SIMPLE;
        }
        return filters.sift(out, VectorSupport.KERNEL.ball(runs, cover.rows, ball, out));
    }

    private boolean scanRegion(float margin, Sink sink) {
        if (store.pointCount() == 0) {
            return true;
        }
        if (!cover.start(region, margin)) {
            return scanEveryEntry(sink);
        }
        if (runs.size() > 0 && !scanRuns(sink)) {
            return false;
        }
        return chains.size() == 0 || scanChains(sink);
    }

    private boolean scanRuns(Sink sink) {
        Ranges slots = cover.rows;
        do {
            cover.nextSlots(0);
            if (!(slots.total <= Batches.SIZE ? scanSlots(slots, sink) : scanInChunks(slots, sink))) {
                return false;
            }
        } while (cover.hasMore());
        cover.rewind();
        return true;
    }

    private boolean scanInChunks(Ranges slots, Sink sink) {
        for (int i = 0; i < slots.length; i += 2) {
            if (!scanInChunks(slots.bounds[i], slots.bounds[i + 1], sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean scanInChunks(int start, int end, Sink sink) {
        for (int slot = start; slot < end; slot += Batches.SIZE) {
            chunk.setTo(slot, Math.min(slot + Batches.SIZE, end));
            if (!scanSlots(chunk, sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean scanSlots(Ranges ranges, Sink sink) {
        Kernel kernel = VectorSupport.KERNEL;
        return emit(
                regionIsBall ? kernel.ball(runs, ranges, region, found) : kernel.box(runs, ranges, region, found),
                sink);
    }

    private boolean scanChains(Sink sink) {
        Ranges rows = cover.rows;
        frontier.reset();
        do {
            cover.nextBuckets();
            for (int i = 0; i != rows.length; i += 2) {
                for (int bucket = rows.bounds[i]; bucket != rows.bounds[i + 1]; bucket++) {
                    frontier.offer(chains.head(bucket));
                    if (frontier.isFull() && !walkLists(sink)) {
                        return false;
                    }
                }
            }
        } while (cover.hasMore());
        return walkLists(sink);
    }

    private boolean walkLists(Sink sink) {
        while (!frontier.isEmpty()) {
            int count = nodes.keepInside(
                    region, regionIsBall, found, frontier.walk(entries.nodes, entries.nodeSize, found));
            frontier.checkProgress(store.capacity);
            if (!emit(count, sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean scanEveryEntry(Sink sink) {
        if (store.isPacked()) {
            return scanInChunks(0, runs.end(), sink);
        }
        for (int word = 0; word < entries.present.wordCount(); word += Batches.WORDS) {
            int count = entries.present.listBatch(word, found);
            if (!emit(nodes.keepInside(region, regionIsBall, found, count), sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean emit(int count, Sink sink) {
        if (store.bodies.size() > 0) {
            count = dropBodyCenters(count);
        }
        if (needsRetest) {
            count = keepWanted(count);
        }
        return sink.take(found, filters.sift(found, count));
    }

    private int dropBodyCenters(int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = found[i];
            found[kept] = id;
            kept += store.bodies.ids.contains(id) ? 0 : 1;
        }
        return kept;
    }

    private int keepWanted(int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = found[i];
            store.loadCenter(id, point);
            found[kept] = id;
            kept += wanted.isWithin(0, point) ? 1 : 0;
        }
        return kept;
    }
}
