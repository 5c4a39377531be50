package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.GridReader2D;
import io.offgrid.GridReader3D;
import io.offgrid.Slide;
import io.offgrid.support.AnyGrid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;

/**
 * Boxes and balls around an origin, and one mover that a game would drive in float. Each step is checked in double, by
 * brute force. Positions are given and read relative to the origin, which is the same on every axis but maybe y.
 */
final class SlideWorld implements AutoCloseable {
    final AnyGrid any;
    final Slide slide = new Slide();
    final float[] center = new float[3];

    /** Each is a low corner, a high corner and a radius. */
    private final List<float[]> entries = new ArrayList<>();

    private final int dimensions;
    private final float[] origin;
    private final CastHits hit = new CastHits(1);
    private float[] half = new float[3];
    private float radius;

    SlideWorld(int dimensions, float origin, float originY) {
        this.dimensions = dimensions;
        this.origin = new float[] {origin, originY, dimensions == 3 ? origin : 0};
        any = new AnyGrid(AnyGrid.builder(dimensions, Axis.unbounded())
                .capacity(4096)
                .cellSize(2)
                .bodies()
                .build());
    }

    private float[] at(double... relative) {
        float[] position = new float[3];
        for (int axis = 0; axis < dimensions; axis++) {
            position[axis] = (float) (origin[axis] + (axis < relative.length ? relative[axis] : 0));
        }
        return position;
    }

    /** A box that, in 3D, reaches far along z. */
    int box(double minX, double minY, double maxX, double maxY) {
        return box(entries.size(), new double[] {minX, minY, -50}, new double[] {maxX, maxY, 50});
    }

    int box(double[] min, double[] max) {
        return box(entries.size(), min, max);
    }

    int box(int id, double[] min, double[] max) {
        any.insertBox(id, at(min), at(max));
        return put(id, at(min), at(max), 0);
    }

    int ball(double size, double... position) {
        any.insertBall(entries.size(), at(position), (float) size);
        return put(entries.size(), at(position), at(position), (float) size);
    }

    private int put(int id, float[] min, float[] max, float size) {
        if (id == entries.size()) {
            entries.add(null);
        }
        entries.set(id, new float[] {min[0], min[1], min[2], max[0], max[1], max[2], size});
        return id;
    }

    /** Places a ball, or a cube of the same width. */
    void place(boolean isBall, double halfWidth, double... position) {
        System.arraycopy(at(position), 0, center, 0, 3);
        radius = isBall ? (float) halfWidth : 0;
        half = new float[3];
        Arrays.fill(half, 0, dimensions, isBall ? 0 : (float) halfWidth);
    }

    double position(int axis) {
        return (double) center[axis] - origin[axis];
    }

    private float low(int axis) {
        return center[axis] - half[axis];
    }

    private float high(int axis) {
        return center[axis] + half[axis];
    }

    /** Slides without checking the depth, as through a one-way entry. */
    void slideUnchecked(double dx, double dy, double dz) {
        float x = (float) dx;
        float y = (float) dy;
        float z = (float) dz;
        int count;
        if (any.reader instanceof GridReader3D solid) {
            count = half[0] == 0
                    ? solid.slideSphere(center[0], center[1], center[2], radius, x, y, z, slide)
                    : solid.slideBox(low(0), low(1), low(2), high(0), high(1), high(2), x, y, z, slide);
        } else {
            var flat = (GridReader2D) any.reader;
            count = half[0] == 0
                    ? flat.slideCircle(center[0], center[1], radius, x, y, slide)
                    : flat.slideBox(low(0), low(1), high(0), high(1), x, y, slide);
        }
        center[0] += slide.dx();
        center[1] += slide.dy();
        center[2] += slide.dz();
        assertEquals(slide.size(), count);
        var ids = new HashSet<Integer>();
        for (int i = 0; i < count; i++) {
            assertTrue(ids.add(slide.id(i)), "an entry is listed once");
            assertEquals(1, Math.hypot(slide.normalX(i), Math.hypot(slide.normalY(i), slide.normalZ(i))), 1e-6);
        }
    }

    void slide(double dx, double dy, double dz) {
        float[] before = center.clone();
        slideUnchecked(dx, dy, dz);
        double depth = depthInTolerances();
        assertTrue(
                slide.squeezed() || depth <= 1,
                () -> depth + " tolerances deep, from " + Arrays.toString(before) + " by " + List.of(dx, dy, dz)
                        + " to " + Arrays.toString(center));
    }

    /** The loop of four casts that a game may write itself, in 2D. */
    void castFourTimes(float dx, float dy) {
        var flat = (GridReader2D) any.reader;
        for (int tries = 0; tries < 4; tries++) {
            int count = half[0] == 0
                    ? flat.castCircle(center[0], center[1], radius, dx, dy, hit)
                    : flat.castBox(low(0), low(1), high(0), high(1), dx, dy, hit);
            float fraction = count > 0 ? hit.fraction(0) : 1;
            center[0] += dx * fraction;
            center[1] += dy * fraction;
            if (count == 0) {
                return;
            }
            float into = dx * hit.normalX(0) + dy * hit.normalY(0);
            dx = (dx - into * hit.normalX(0)) * (1 - fraction);
            dy = (dy - into * hit.normalY(0)) * (1 - fraction);
        }
    }

    /** The deepest overlap with any entry, as a multiple of the tolerance along its normal. */
    double depthInTolerances() {
        double deepest = Double.NEGATIVE_INFINITY;
        for (float[] entry : entries) {
            double radii = (double) radius + entry[6];
            // On a curve, rounding along the surface also changes the depth, by the square of the step.
            double sideways = Math.max(Math.abs(center[0]), Math.abs(center[1])) * 0x1p-23;
            double bend = radii > 0 ? sideways * sideways / radii : 0;
            double squared = 0;
            double toleranceTimesDistance = 0;
            double behindFaces = Double.POSITIVE_INFINITY;
            for (int axis = 0; axis < dimensions; axis++) {
                double tolerance = (Math.max(-low(axis), high(axis)) + radius) * 0x1p-21;
                double gap = Math.max((double) entry[axis] - high(axis), (double) low(axis) - entry[3 + axis]);
                squared += gap > 0 ? gap * gap : 0;
                toleranceTimesDistance += Math.max(gap, 0) * tolerance;
                behindFaces = Math.min(behindFaces, (radii - gap) / tolerance);
            }
            double distance = Math.sqrt(squared);
            deepest = Math.max(
                    deepest, squared > 0 ? (radii - distance - bend) * distance / toleranceTimesDistance : behindFaces);
        }
        return deepest;
    }

    @Override
    public void close() {
        any.close();
    }
}
