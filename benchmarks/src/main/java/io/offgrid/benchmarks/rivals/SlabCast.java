package io.offgrid.benchmarks.rivals;

import io.offgrid.GridReader2D;
import io.offgrid.benchmarks.Level;

/**
 * A slab test of each tile under a swept box. As in {@code castBox}, a tile does not block a box that slides along it
 * or leaves it, and a face comes before a corner. The box must not start deep in a tile.
 */
public final class SlabCast {
    /** The overlap, as a share of the coordinates, from which a tile blocks a cast of OffGrid. */
    private static final float TOLERANCE = 0x1p-21f * 5 / 8;

    /** After a cast that was blocked, where and how. */
    public float fraction, normalX, normalY;

    private final Level level;
    private final GridReader2D reader;
    private final int[] tiles = new int[64];

    public SlabCast(Level level, GridReader2D reader) {
        this.level = level;
        this.reader = reader;
    }

    /** Returns the first tile that blocks, or -1. */
    public int cast(float minX, float minY, float maxX, float maxY, float dx, float dy) {
        int found = reader.queryBox(
                dx < 0 ? minX + dx : minX,
                dy < 0 ? minY + dy : minY,
                dx > 0 ? maxX + dx : maxX,
                dy > 0 ? maxY + dy : maxY,
                tiles);
        float toleranceX = TOLERANCE * maxX, toleranceY = TOLERANCE * maxY;
        float perX = 1 / Math.abs(dx), perY = 1 / Math.abs(dy); // infinite without motion, which leaves that slab open
        int first = -1;
        fraction = Float.POSITIVE_INFINITY;
        for (int i = 0; i < found; i++) {
            int tile = tiles[i];
            float nearY = dy > 0 ? level.minY[tile] - maxY : minY - level.maxY[tile];
            float farY = dy > 0 ? level.maxY[tile] - minY : maxY - level.minY[tile];
            if (farY <= toleranceY || (dy == 0 && nearY > -toleranceY)) continue;
            float nearX = dx > 0 ? level.minX[tile] - maxX : minX - level.maxX[tile];
            float farX = dx > 0 ? level.maxX[tile] - minX : maxX - level.minX[tile];
            if (farX <= toleranceX || (dx == 0 && nearX > -toleranceX)) continue;
            float touch = Math.max(0, Math.max(nearX * perX, nearY * perY));
            if (touch > 1 || touch > farX * perX || touch > farY * perY) continue;
            float shallowX = (nearX + toleranceX) * perX, shallowY = (nearY + toleranceY) * perY;
            if (shallowX >= touch && shallowY >= touch) touch = Math.nextUp(touch);
            if (touch < fraction || (touch == fraction && tile < first)) {
                first = tile;
                fraction = touch;
                normalX = shallowY > shallowX ? 0 : -Math.signum(dx);
                normalY = shallowY > shallowX ? -Math.signum(dy) : 0;
            }
        }
        return first;
    }
}
