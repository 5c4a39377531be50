package io.offgrid.internal.query;

import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.search.Search;
import io.offgrid.internal.store.Store;

/**
 * Walks a ray in stretches of a few cells, searching the box around each. A stretch keeps only the entries first
 * touched on it, so none comes twice, and the walk can end with the stretch that brings the k-th.
 */
public final class RaySearch implements Sink {
    private static final int CELLS_PER_STRETCH = 2;
    /** Searching a stretch costs about as much as testing this many entries. */
    private static final int ENTRIES_PER_STRETCH = 4;

    public final Ray ray;

    private final Store store;
    private final Search search;
    private final Ranking ranking = new Ranking();
    private final Shape box;
    private final Shape entry;
    // The stretch holds the fractions in (after, upTo].
    private double after;
    private double upTo;

    public RaySearch(Store store, Search search) {
        this.store = store;
        this.search = search;
        ray = new Ray(store.space);
        box = new Shape(store.space);
        entry = new Shape(store.space);
    }

    public int run(int[] out, float[] fractions, int k) {
        ranking.start(out, "fractions", fractions, k);
        double length =
                Math.max(Math.abs(ray.direction[0]), Math.max(Math.abs(ray.direction[1]), Math.abs(ray.direction[2])));
        double stretchLength = CELLS_PER_STRETCH * (double) Math.max(store.space.cellSize, ray.radius);
        double stretches = Math.ceil(length / stretchLength);
        // When the walk has cost as much as testing every entry, the rest of the ray becomes one stretch.
        int affordable = store.size() / (ENTRIES_PER_STRETCH + store.oversizedBodies()) + 1;
        upTo = -1;
        for (int stretch = 1; upTo < 1 && !ranking.isFull(); stretch++) {
            after = upTo;
            upTo = stretch >= stretches || stretch > affordable ? 1 : stretch / stretches;
            box.setBox(edge(0, -1), edge(1, -1), edge(2, -1), edge(0, 1), edge(1, 1), edge(2, 1));
            search.points.inBox(box, this);
            search.bodies.around(box, 0, this);
        }
        return ranking.finish();
    }

    /** One side of the box around the stretch, with room for the rounding of fractions to float. */
    private float edge(int dimension, int side) {
        double step = ray.direction[dimension];
        double fraction = step * side > 0 ? upTo : Math.max(after, 0);
        double margin = store.space.reach(ray.radius) + Math.abs(step) * upTo * 0x1p-22;
        float edge = (float) (ray.origin[dimension] + step * fraction + side * margin);
        return side < 0 ? Math.nextDown(edge) : Math.nextUp(edge);
    }

    @Override
    public boolean take(int[] ids, int count) {
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            store.loadShape(id, entry);
            float fraction = (float) ray.firstTouch(entry);
            if (fraction > after && fraction <= upTo && ranking.wants(fraction, id) && search.filters.approves(id)) {
                ranking.add(fraction, id);
            }
        }
        return true;
    }
}
