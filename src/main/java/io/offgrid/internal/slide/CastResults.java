package io.offgrid.internal.slide;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Vectors;

/** The first hits of a cast, by fraction and then id. */
public final class CastResults extends ContactList {
    private final SweptContact line = new SweptContact();
    private final double[] motion = new double[3];
    private final float[] fractions;

    public CastResults(int capacity) {
        super(capacity);
        fractions = new float[capacity];
    }

    /** The shape to cast. Set it before {@link #find}. */
    public Mover mover() {
        return line.mover;
    }

    /** Replaces the hits, and returns their number. If a filter throws, there are none. */
    public int find(Cast cast, double dx, double dy, double dz) {
        cast.store.space.checkQueried("dx", dx);
        cast.store.space.checkQueried("dy", dy);
        cast.store.space.checkQueried("dz", dz);
        Vectors.set(motion, dx, dy, dz);
        cast.checkLength(motion, "a cast");
        size = 0;
        line.mover.prepare(cast.store.space, motion);
        line.setLine(Vectors.ORIGIN, motion, SweptContact.Purpose.CAST, null);
        int count = cast.run(line, ids, fractions);
        for (int index = 0; index < count; index++) {
            cast.select(ids[index]);
            setNormal(index, line.normal);
        }
        size = count;
        return count;
    }

    public float fraction(int index) {
        Checks.index("index", index, size);
        return fractions[index];
    }
}
