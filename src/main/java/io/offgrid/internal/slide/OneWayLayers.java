package io.offgrid.internal.slide;

import io.offgrid.internal.geometry.Vectors;

/** The layers whose entries block only from one side, and the up direction of each. */
public final class OneWayLayers {
    private final double[] up = new double[3];
    private final float[] ups = new float[3 * Integer.SIZE];
    int layers;

    public void clear() {
        layers = 0;
    }

    public void add(int added, double upX, double upY, double upZ) {
        Vectors.setUp(up, upX, upY, upZ);
        layers |= added;
        for (int rest = added; rest != 0; rest &= rest - 1) {
            for (int axis = 0; axis < 3; axis++) {
                ups[3 * Integer.numberOfTrailingZeros(rest) + axis] = (float) up[axis];
            }
        }
    }

    /** Whether a surface of a one-way obstacle faces up. The obstacle's lowest one-way layer gives the direction. */
    boolean facesUp(Obstacle obstacle, double[] normal) {
        int at = 3 * Integer.numberOfTrailingZeros(obstacle.oneWayLayers);
        return ups[at] * normal[0] + ups[at + 1] * normal[1] + ups[at + 2] * normal[2] > 0;
    }
}
