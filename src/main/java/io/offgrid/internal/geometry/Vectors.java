package io.offgrid.internal.geometry;

import io.offgrid.internal.base.Checks;

/** Arithmetic on arrays of x, y and z. In 2D the z is 0. */
public final class Vectors {
    /** Never written. */
    @SuppressWarnings("MutablePublicArray") // the package is not exported
    public static final double[] ORIGIN = new double[3];

    private Vectors() {}

    public static double dot(double[] one, double[] other) {
        return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
    }

    public static double length(double[] vector) {
        return Math.sqrt(dot(vector, vector));
    }

    public static void set(double[] vector, double x, double y, double z) {
        vector[0] = x;
        vector[1] = y;
        vector[2] = z;
    }

    public static void copy(double[] vector, double[] into) {
        set(into, vector[0], vector[1], vector[2]);
    }

    public static void scale(double[] vector, double scale, double[] into) {
        set(into, vector[0] * scale, vector[1] * scale, vector[2] * scale);
    }

    /**
     * Sets a vector to a finite direction, scaled by a power of two so that its square neither overflows nor vanishes.
     */
    public static void setDirection(double[] vector, double x, double y, double z) {
        double scale =
                Math.scalb(1.0, -Math.max(Math.getExponent(x), Math.max(Math.getExponent(y), Math.getExponent(z))));
        set(vector, x * scale, y * scale, z * scale);
    }

    /** Sets a vector to a caller's up direction, with length 1. A refusal leaves the vector as it was. */
    public static void setUp(double[] vector, double upX, double upY, double upZ) {
        Checks.finite("upX", upX);
        Checks.finite("upY", upY);
        Checks.finite("upZ", upZ);
        if (upX == 0 && upY == 0 && upZ == 0) {
            throw Checks.invalid(
                    "the length of the up direction", 0, "point it away from the ground, as (0, 1) does if y is up");
        }
        setDirection(vector, upX, upY, upZ);
        double length = length(vector);
        set(vector, vector[0] / length, vector[1] / length, vector[2] / length);
    }

    /** Points a vector along an axis, with a sign of 1 or -1. */
    public static void setAxis(double[] vector, int axis, int sign) {
        set(vector, 0, 0, 0);
        vector[axis] = sign;
    }

    /** Writes {@code start + direction * scale} into a vector, which may be the start. */
    public static void addScaled(double[] start, double[] direction, double scale, double[] into) {
        set(into, start[0] + direction[0] * scale, start[1] + direction[1] * scale, start[2] + direction[2] * scale);
    }
}
