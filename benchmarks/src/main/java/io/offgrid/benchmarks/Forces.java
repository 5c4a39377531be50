package io.offgrid.benchmarks;

import java.util.Arrays;

/** The game's side of a force frame, the same code for every contestant: points within 1 push each other apart. */
public final class Forces {
    public final float[] x, y, z;

    private final float[][] axes;
    private final boolean is3D;

    Forces(World world) {
        is3D = world.is3D;
        axes = new float[is3D ? 3 : 2][world.count];
        x = axes[0];
        y = axes[1];
        z = is3D ? axes[2] : null;
    }

    public static float weight(float squaredDistance) {
        float distance = (float) Math.sqrt(squaredDistance);
        return (1 - distance) / (distance + 0.01f);
    }

    public void clear() {
        for (float[] axis : axes) Arrays.fill(axis, 0);
    }

    /** Two loops, since the JIT vectorizes the first by itself. */
    public void addPairs(Pairs pairs, int count) {
        weigh(pairs.dx, pairs.dy, pairs.dz, count);
        for (int i = 0; i < count; i++) {
            int a = pairs.first[i], b = pairs.second[i];
            float pushX = pairs.dx[i], pushY = pairs.dy[i];
            x[a] -= pushX;
            y[a] -= pushY;
            x[b] += pushX;
            y[b] += pushY;
            if (is3D) {
                z[a] -= pairs.dz[i];
                z[b] += pairs.dz[i];
            }
        }
    }

    private void weigh(float[] dx, float[] dy, float[] dz, int count) {
        if (is3D) {
            for (int i = 0; i < count; i++) {
                float a = dx[i], b = dy[i], c = dz[i], weight = weight(a * a + b * b + c * c);
                dx[i] = a * weight;
                dy[i] = b * weight;
                dz[i] = c * weight;
            }
        } else {
            for (int i = 0; i < count; i++) {
                float a = dx[i], b = dy[i], weight = weight(a * a + b * b);
                dx[i] = a * weight;
                dy[i] = b * weight;
            }
        }
    }

    /** Sets one entity's force from the offsets to its neighbors. */
    void set(int id, Pairs neighbors, int count) {
        float sumX = 0, sumY = 0, sumZ = 0;
        for (int i = 0; i < count; i++) {
            float dx = neighbors.dx[i], dy = neighbors.dy[i], dz = is3D ? neighbors.dz[i] : 0;
            float weight = weight(is3D ? dx * dx + dy * dy + dz * dz : dx * dx + dy * dy);
            sumX -= dx * weight;
            sumY -= dy * weight;
            if (is3D) sumZ -= dz * weight;
        }
        x[id] = sumX;
        y[id] = sumY;
        if (is3D) z[id] = sumZ;
    }

    public void scatter(int[] ids, Forces byId) {
        for (int axis = 0; axis < axes.length; axis++) {
            float[] from = axes[axis], to = byId.axes[axis];
            for (int slot = 0; slot < ids.length; slot++) to[ids[slot]] = from[slot];
        }
    }

    /** Samples about a thousand forces, so that the check adds little to a frame. The shift makes signs count. */
    double checksum() {
        double sum = 0;
        for (float[] axis : axes) {
            for (int id = 0; id < axis.length; id += 1 + axis.length / 1000) sum += Math.abs(axis[id] + 0.5 + id % 2);
        }
        return sum;
    }
}
