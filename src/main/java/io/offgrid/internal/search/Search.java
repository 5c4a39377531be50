package io.offgrid.internal.search;

import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.store.Store;

/**
 * Finds the entries in a region, each once, and sends those that pass the layer mask and the excluded id to a sink.
 * Every query is built on it. Each method returns false if the sink stopped it.
 */
public final class Search {
    public final Filters filters;
    public final PointScan points;
    public final BodyScan bodies;

    public Search(Store store, Marks marks) {
        filters = new Filters(store);
        points = new PointScan(store, filters);
        bodies = new BodyScan(store, filters, marks);
    }

    public boolean overlapping(Shape box, Sink sink) {
        return points.inBox(box, sink) && bodies.overlapping(box, sink);
    }

    public boolean within(Shape shape, float distance, Sink sink) {
        return points.within(shape, distance, sink) && bodies.within(shape, distance, sink);
    }
}
