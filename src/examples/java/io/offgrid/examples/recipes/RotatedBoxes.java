package io.offgrid.examples.recipes;

import io.offgrid.GridReader2D;
import io.offgrid.RayTest;
import io.offgrid.SpatialGrid2D;

/** Rays of radius 0 against rotated boxes, on axes that do not wrap. The grid holds a circle around each box. */
public final class RotatedBoxes implements RayTest {
    private final SpatialGrid2D grid;
    private final GridReader2D reader;
    private final float halfWidth;
    private final float halfHeight;
    private final float[] angles;
    private double fromX, fromY, dx, dy, enter, exit;

    public RotatedBoxes(SpatialGrid2D grid, float halfWidth, float halfHeight) {
        this.grid = grid;
        this.halfWidth = halfWidth;
        this.halfHeight = halfHeight;
        angles = new float[grid.capacity()];
        reader = grid.newReader();
        reader.setRayTest(this);
    }

    public void put(int id, float x, float y, float angle) {
        grid.insertCircle(id, x, y, (float) Math.hypot(halfWidth, halfHeight));
        angles[id] = angle;
    }

    /** Writes the first boxes on a segment, as many as fit, and returns their number. */
    public int shoot(float x0, float y0, float x1, float y1, int[] hits, float[] fractions) {
        fromX = x0;
        fromY = y0;
        dx = x1 - fromX;
        dy = y1 - fromY;
        return reader.queryRay(x0, y0, x1, y1, 0, hits, fractions, hits.length);
    }

    /** Turns the ray into the box's own frame, and clips it to both slabs. */
    @Override
    public float fraction(int id, float boundsFraction) {
        double cos = Math.cos(angles[id]), sin = Math.sin(angles[id]);
        double atX = fromX - grid.x(id), atY = fromY - grid.y(id);
        enter = boundsFraction; // so that rounding cannot give a lower result
        exit = 1;
        clip(atX * cos + atY * sin, dx * cos + dy * sin, halfWidth);
        clip(atY * cos - atX * sin, dy * cos - dx * sin, halfHeight);
        return enter <= exit ? (float) enter : 2;
    }

    private void clip(double start, double speed, double half) {
        if (speed != 0) {
            enter = Math.max(enter, -start / speed - half / Math.abs(speed));
            exit = Math.min(exit, -start / speed + half / Math.abs(speed));
        } else if (Math.abs(start) > half) {
            exit = -1;
        }
    }
}
