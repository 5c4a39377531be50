package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.search.Collector;
import io.offgrid.internal.search.Search;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/** Narrows a radius search to the centers in a field of view. */
public final class ConeSearch implements Sink {
    private final Space space;
    private final Entries entries;
    private final Search search;
    private final Collector collector;
    private final Shape apex;

    private double dirX;
    private double dirY;
    private double dirZ;
    private double dirSquared;
    private float cosHalfAngle;
    private float range;

    public ConeSearch(Store store, Search search, Collector collector) {
        this.search = search;
        this.collector = collector;
        space = store.space;
        entries = store.entries;
        apex = new Shape(space);
    }

    public void aim(float dirX, float dirY, float dirZ, float cosHalfAngle) {
        Checks.finite("dirX", dirX);
        Checks.finite("dirY", dirY);
        Checks.finite("dirZ", dirZ);
        this.dirX = dirX;
        this.dirY = dirY;
        this.dirZ = dirZ;
        dirSquared = this.dirX * dirX + this.dirY * dirY + this.dirZ * dirZ;
        if (dirSquared == 0) {
            throw Checks.invalid("the length of the direction", 0, "point it somewhere, or use queryRadius");
        }
        if (!(Math.abs(cosHalfAngle) <= 1)) {
            throw Checks.invalid(
                    "cosHalfAngle", cosHalfAngle, "use the cosine of half the field of view, from -1 to 1");
        }
        this.cosHalfAngle = cosHalfAngle;
    }

    public void run(float x, float y, float z, float range) {
        this.range = range;
        apex.setPoint(x, y, z);
        if (search.points.within(apex, range, this)) {
            search.bodies.around(apex, range, this);
        }
    }

    @Override
    public boolean take(int[] ids, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            ids[kept] = id;
            kept += isInView(id) ? 1 : 0;
        }
        return collector.take(ids, kept);
    }

    private boolean isInView(int id) {
        float dx = space.x.offset(apex.minX, entries.x(id));
        float dy = space.y.offset(apex.minY, entries.y(id));
        float dz = space.z.offset(apex.minZ, entries.z(id));
        if (dx * dx + dy * dy + dz * dz > range * range) {
            return false;
        }
        double squared = (double) dx * dx + (double) dy * dy + (double) dz * dz;
        return cosHalfAngle == -1
                || dx * dirX + dy * dirY + dz * dirZ >= cosHalfAngle * Math.sqrt(squared * dirSquared);
    }
}
