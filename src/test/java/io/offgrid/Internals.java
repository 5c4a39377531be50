package io.offgrid;

import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.kernel.VectorSupport;
import io.offgrid.internal.kernel.WarmUp;
import io.offgrid.internal.slide.Cast;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.write.GridWriter;
import java.lang.foreign.Arena;
import java.util.List;

/** The package-private members of the library, for the tests that sit in other packages. */
public final class Internals {
    private Internals() {}

    public static Store store(SpatialGrid grid) {
        return grid.store;
    }

    /** It tests any one entry against the mover and the motion of the reader's last cast. */
    public static Cast lastCast(GridReader reader) {
        return reader.cast;
    }

    public static AxisMetric metric(Axis axis) {
        return axis.metric;
    }

    public static SpatialGrid grid(int dimensions, GridWriter writer) {
        return dimensions == 2 ? new SpatialGrid2D(writer) : new SpatialGrid3D(writer);
    }

    public static List<Runnable> warmUpLoops(Arena shared, Arena confined) {
        return WarmUp.loops(VectorSupport.finding().kernel().orElseThrow(), shared, confined);
    }
}
