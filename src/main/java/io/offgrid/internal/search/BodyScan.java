package io.offgrid.internal.search;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Bodies;
import io.offgrid.internal.store.BodyLinks;
import io.offgrid.internal.store.Store;

/** Finds bodies: it walks the lists of every level in use under the region, skips marked bodies and tests the rest. */
public final class BodyScan {
    private enum Test {
        OVERLAP,
        DISTANCE,
        NONE
    }

    private final Marks marks;
    private final Space space;
    private final Bodies bodies;
    private final BodyLinks links;
    private final Filters filters;
    private final long linkCount;
    private final Frontier frontier = new Frontier();
    private final int[] found = Batches.newBatch();
    private final int[] flags = Batches.newBatch();
    private final Shape wanted;
    private final Shape bounds;
    private final Shape body;

    private Test test = Test.NONE;
    private float distance;

    BodyScan(Store store, Filters filters, Marks marks) {
        this.filters = filters;
        this.marks = marks;
        space = store.space;
        bodies = store.bodies;
        links = bodies.links;
        linkCount = (long) store.capacity << links.linkBits;
        wanted = new Shape(space);
        bounds = new Shape(space);
        body = new Shape(space);
    }

    public boolean overlapping(Shape box, Sink sink) {
        return bodies.size() == 0 || scan(Test.OVERLAP, box, 0, sink);
    }

    public boolean within(Shape shape, float distance, Sink sink) {
        return bodies.size() == 0 || scan(Test.DISTANCE, shape, distance, sink);
    }

    /** Reports the bodies within the distance and some more, for a sink that has its own exact test. */
    public boolean around(Shape shape, float distance, Sink sink) {
        return bodies.size() == 0 || scan(Test.NONE, shape, distance, sink);
    }

    private boolean scan(Test test, Shape shape, float distance, Sink sink) {
        this.test = test;
        this.distance = distance;
        wanted.setGrown(shape, 0);
        bounds.setGrown(shape, distance);
        bounds.setAround(bounds);
        if (Cover.exceedsEntries(cellsToWalk(), bodies.ids)) {
            return scanEveryBody(sink);
        }
        marks.forgetAll();
        frontier.reset();
        frontier.offer(links.oversizedHead());
        for (int level = 0; level < BodyLinks.LEVELS; level++) {
            if (links.countAt(level) > 0 && !scanLevel(level, sink)) {
                return false;
            }
        }
        return walkLists(sink);
    }

    /** An upper estimate: each level has at most as many cells under the region as the finest in use. */
    private double cellsToWalk() {
        int level = 0;
        while (level < BodyLinks.LEVELS && links.countAt(level) == 0) {
            level++;
        }
        return bounds.cellCount(level);
    }

    private boolean scanLevel(int level, Sink sink) {
        int cellsX = space.cellsX.countUnder(bounds.minX, bounds.maxX, level);
        int cellsY = space.cellsY.countUnder(bounds.minY, bounds.maxY, level);
        int cellsZ = space.cellsZ.countUnder(bounds.minZ, bounds.maxZ, level);
        int firstX = space.cellsX.cell(bounds.minX, level);
        int firstY = space.cellsY.cell(bounds.minY, level);
        int firstZ = space.cellsZ.cell(bounds.minZ, level);
        for (int k = 0, z = firstZ; k < cellsZ; k++, z = space.cellsZ.next(z, level)) {
            for (int j = 0, y = firstY; j < cellsY; j++, y = space.cellsY.next(y, level)) {
                for (int i = 0, x = firstX; i < cellsX; i++, x = space.cellsX.next(x, level)) {
                    frontier.offer(links.head(level, x, y, z));
                    if (frontier.isFull() && !walkLists(sink)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private boolean walkLists(Sink sink) {
        while (!frontier.isEmpty()) {
            int count = keepNear(walkLinks());
            frontier.checkProgress(linkCount);
            if (!emit(marks.keepUnmarked(found, count), sink)) {
                return false;
            }
        }
        return true;
    }

    private int walkLinks() {
        int count = frontier.walk(links.next, 1, found);
        for (int i = 0; i < count; i++) {
            found[i] >>= links.linkBits;
        }
        return count;
    }

    private boolean scanEveryBody(Sink sink) {
        for (int word = 0; word < bodies.ids.wordCount(); word += Batches.WORDS) {
            if (!emit(keepNear(bodies.ids.listBatch(word, found)), sink)) {
                return false;
            }
        }
        return true;
    }

    /** A rough test without branches, which leaves the marks and the exact test little to do. It knows no seams. */
    private int keepNear(int count) {
        if (space.wraps) {
            return count;
        }
        bodies.flagNear(bounds, found, count, flags);
        return Batches.keepFlagged(found, flags, count);
    }

    private boolean emit(int count, Sink sink) {
        count = filters.sift(found, count);
        return sink.take(found, test == Test.NONE ? count : keepWanted(count));
    }

    private int keepWanted(int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = found[i];
            bodies.load(id, body);
            found[kept] = id;
            kept += (test == Test.OVERLAP ? wanted.overlaps(body) : wanted.isWithin(distance, body)) ? 1 : 0;
        }
        return kept;
    }
}
