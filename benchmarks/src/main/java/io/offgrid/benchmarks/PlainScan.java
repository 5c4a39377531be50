package io.offgrid.benchmarks;

/** No index at all: each query tests every 2D point. */
final class PlainScan implements Contestant {
    private final Points points;
    private final int queries;
    private final int[] hits = new int[Points.MAX_HITS];

    PlainScan(Points points, int queries) {
        this.queries = queries;
        this.points = points;
    }

    @Override
    public long frame() {
        long total = 0;
        for (int id = 0; id < queries; id++) {
            total += neighbors(points.xs[id], points.ys[id]);
        }
        return total;
    }

    private int neighbors(float x, float y) {
        float[] xs = points.xs;
        float[] ys = points.ys;
        float limit = points.radius * points.radius;
        int count = 0;
        for (int other = 0; other < xs.length; other++) {
            float dx = xs[other] - x;
            float dy = ys[other] - y;
            if (dx * dx + dy * dy <= limit) {
                hits[count++] = other;
            }
        }
        return count;
    }
}
