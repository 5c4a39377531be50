package io.offgrid;

/** The casts and the convex query with positions as arrays, like {@link AnyGrid}. None of these allocates. */
final class Casts {
    private Casts() {}

    static int box(AnyGrid any, float[] min, float[] max, float[] d, CastHits hits) {
        return any.reader instanceof GridReader3D solid
                ? solid.castBox(min[0], min[1], min[2], max[0], max[1], max[2], d[0], d[1], d[2], hits)
                : ((GridReader2D) any.reader).castBox(min[0], min[1], max[0], max[1], d[0], d[1], hits);
    }

    static int ball(AnyGrid any, float[] p, float radius, float[] d, CastHits hits) {
        return any.reader instanceof GridReader3D solid
                ? solid.castSphere(p[0], p[1], p[2], radius, d[0], d[1], d[2], hits)
                : ((GridReader2D) any.reader).castCircle(p[0], p[1], radius, d[0], d[1], hits);
    }

    static int convex(AnyGrid any, float[] planes, int count, int[] out) {
        return any.reader instanceof GridReader3D solid
                ? solid.queryConvex(planes, count, out)
                : ((GridReader2D) any.reader).queryConvex(planes, count, out);
    }

    static float[] normal(CastHits hits, int index) {
        return new float[] {hits.normalX(index), hits.normalY(index), hits.normalZ(index)};
    }
}
