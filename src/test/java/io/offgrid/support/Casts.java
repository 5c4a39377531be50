package io.offgrid.support;

import io.offgrid.CastHits;
import io.offgrid.GridReader2D;
import io.offgrid.GridReader3D;

/** The casts and the convex query with positions as arrays, like {@link AnyGrid}. None of these allocates. */
public final class Casts {
    private Casts() {}

    public static int box(AnyGrid any, float[] min, float[] max, float[] d, CastHits hits) {
        return any.reader instanceof GridReader3D solid
                ? solid.castBox(min[0], min[1], min[2], max[0], max[1], max[2], d[0], d[1], d[2], hits)
                : ((GridReader2D) any.reader).castBox(min[0], min[1], max[0], max[1], d[0], d[1], hits);
    }

    public static int ball(AnyGrid any, float[] p, float radius, float[] d, CastHits hits) {
        return any.reader instanceof GridReader3D solid
                ? solid.castSphere(p[0], p[1], p[2], radius, d[0], d[1], d[2], hits)
                : ((GridReader2D) any.reader).castCircle(p[0], p[1], radius, d[0], d[1], hits);
    }

    public static int convex(AnyGrid any, float[] planes, int count, int[] out) {
        return any.reader instanceof GridReader3D solid
                ? solid.queryConvex(planes, count, out)
                : ((GridReader2D) any.reader).queryConvex(planes, count, out);
    }

    public static float[] normal(CastHits hits, int index) {
        return new float[] {hits.normalX(index), hits.normalY(index), hits.normalZ(index)};
    }
}
