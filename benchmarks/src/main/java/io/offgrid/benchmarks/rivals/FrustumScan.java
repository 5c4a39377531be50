package io.offgrid.benchmarks.rivals;

import io.offgrid.benchmarks.World;
import java.util.Arrays;

/**
 * Culls every sphere of a world against six planes, with no index. It computes in double, to give OffGrid's answers.
 */
public final class FrustumScan {
    private static final int PLANES = 6;
    private static final int BLOCK = 1024;

    private final float[] x, y, z, radius;
    private final double[] unit = new double[4 * PLANES];

    /** For each sphere of a block, the sign bit is set once it is outside a plane. */
    private final long[] signs = new long[BLOCK];

    public FrustumScan(World world) {
        x = world.x;
        y = world.y;
        z = world.columns[2];
        radius = world.columns[3];
    }

    /** Leaves a sphere at the first plane that it is outside. */
    public int withEarlyExit(float[] planes, int[] out) {
        normalize(planes);
        int found = 0;
        for (int id = 0; id < x.length; id++) {
            if (isInside(x[id], y[id], z[id], radius[id])) out[found++] = id;
        }
        return found;
    }

    private boolean isInside(double x, double y, double z, double radius) {
        for (int at = 0; at < 4 * PLANES; at += 4) {
            if (unit[at] * x + unit[at + 1] * y + unit[at + 2] * z + unit[at + 3] < -radius) return false;
        }
        return true;
    }

    /** Tests a block of spheres against one plane at a time, in a loop that the JIT can vectorize. */
    public int withoutBranches(float[] planes, int[] out) {
        normalize(planes);
        int found = 0;
        for (int start = 0; start < x.length; start += BLOCK) {
            int length = Math.min(BLOCK, x.length - start);
            Arrays.fill(signs, 0);
            for (int at = 0; at < 4 * PLANES; at += 4) mark(start, length, at);
            for (int i = 0; i < length; i++) {
                out[found] = start + i;
                found += (int) (~signs[i] >>> 63);
            }
        }
        return found;
    }

    private void mark(int start, int length, int at) {
        double a = unit[at], b = unit[at + 1], c = unit[at + 2], d = unit[at + 3];
        for (int i = 0; i < length; i++) {
            int id = start + i;
            signs[i] |= Double.doubleToRawLongBits(a * x[id] + b * y[id] + c * z[id] + d + radius[id]);
        }
    }

    private void normalize(float[] planes) {
        for (int at = 0; at < 4 * PLANES; at += 4) {
            double a = planes[at], b = planes[at + 1], c = planes[at + 2], length = Math.sqrt(a * a + b * b + c * c);
            for (int i = at; i < at + 4; i++) unit[i] = planes[i] / length;
        }
    }
}
