package io.offgrid.examples.recipes;

import io.offgrid.GridReader2D;
import io.offgrid.RayTest;
import io.offgrid.SpatialGrid2D;

/**
 * Shots against circles that move during the same frame, on axes that do not wrap. The grid holds a circle around each
 * target's whole motion, and a shot's fraction is also the time within the frame.
 */
public final class MovingTargets implements RayTest {
    private final SpatialGrid2D grid;
    private final GridReader2D reader;
    private final float radius;
    private final float[] motionX;
    private final float[] motionY;
    private double fromX, fromY, dx, dy;

    public MovingTargets(SpatialGrid2D grid, float radius) {
        this.grid = grid;
        this.radius = radius;
        motionX = new float[grid.capacity()];
        motionY = new float[grid.capacity()];
        reader = grid.newReader();
        reader.setRayTest(this);
    }

    /** Stores where a target starts the frame, and how far it moves in it. */
    public void put(int id, float x, float y, float byX, float byY) {
        grid.insertCircle(id, x + byX / 2, y + byY / 2, radius + (float) Math.hypot(byX, byY) / 2);
        motionX[id] = byX;
        motionY[id] = byY;
    }

    /** Writes the first targets that a bullet meets in this frame, as many as fit, and returns their number. */
    public int shoot(float x0, float y0, float x1, float y1, int[] hits, float[] fractions) {
        fromX = x0;
        fromY = y0;
        dx = x1 - fromX;
        dy = y1 - fromY;
        return reader.queryRay(x0, y0, x1, y1, 0, hits, fractions, hits.length);
    }

    /** Subtracts the target's motion from the bullet's, which leaves a ray against a circle that stands still. */
    @Override
    public float fraction(int id, float boundsFraction) {
        double atX = fromX - grid.x(id) + motionX[id] / 2, atY = fromY - grid.y(id) + motionY[id] / 2;
        double speedX = dx - motionX[id], speedY = dy - motionY[id];
        double outside = atX * atX + atY * atY - (double) radius * radius;
        if (outside <= 0) {
            return boundsFraction;
        }
        double approach = -(atX * speedX + atY * speedY);
        double discriminant = approach * approach - (speedX * speedX + speedY * speedY) * outside;
        if (approach <= 0 || discriminant < 0) {
            return 2;
        }
        return (float) Math.max(boundsFraction, outside / (approach + Math.sqrt(discriminant)));
    }
}
