package io.offgrid.benchmarks;

import java.util.Arrays;

/**
 * The baseline: heads and next pointers in int arrays, refilled each frame. A border of empty cells spares the walk all
 * clamping.
 */
final class PlainGrid implements Contestant {
    private final Points points;
    private final boolean branchFree;
    private final float minX;
    private final float minY;
    private final float minZ;
    private final double cellsPerUnit;
    private final int row;
    private final int layer;
    private final int[] head;
    private final int[] next;
    private final int[] hits = new int[Points.MAX_HITS];

    PlainGrid(Points points, boolean branchFree) {
        this.points = points;
        this.branchFree = branchFree;
        cellsPerUnit = 1 / points.reach();
        minX = points.min(0);
        minY = points.min(1);
        minZ = points.is3D ? points.min(2) : 0;
        row = cellAlong(points.max(0), minX) + 2;
        layer = row * (cellAlong(points.max(1), minY) + 2);
        head = new int[layer * (points.is3D ? cellAlong(points.max(2), minZ) + 2 : 1)];
        next = new int[points.count];
    }

    private int cellAlong(float value, double min) {
        return (int) ((value - min) * cellsPerUnit) + 1;
    }

    private int cell(int id) {
        int inLayer = cellAlong(points.ys[id], minY) * row + cellAlong(points.xs[id], minX);
        return points.is3D ? cellAlong(points.zs[id], minZ) * layer + inLayer : inLayer;
    }

    @Override
    public long frame() {
        Arrays.fill(head, -1);
        for (int id = 0; id < next.length; id++) {
            int cell = cell(id);
            next[id] = head[cell];
            head[cell] = id;
        }
        long total = 0;
        for (int id = 0; id < next.length; id++) {
            total += neighbors(id);
        }
        return total;
    }

    private int neighbors(int id) {
        int[] head = this.head;
        int[] next = this.next;
        int[] hits = this.hits;
        float[] xs = points.xs;
        float[] ys = points.ys;
        float[] zs = points.zs;
        boolean is3D = points.is3D;
        float x = xs[id];
        float y = ys[id];
        float z = is3D ? zs[id] : 0;
        float limit = points.radius * points.radius;
        int center = cell(id);
        int depth = is3D ? layer : 0;
        int count = 0;
        for (int slice = center - depth; slice <= center + depth; slice += layer) {
            for (int middle = slice - row; middle <= slice + row; middle += row) {
                for (int cell = middle - 1; cell <= middle + 1; cell++) {
                    for (int other = head[cell]; other >= 0; other = next[other]) {
                        float dx = xs[other] - x;
                        float dy = ys[other] - y;
                        float squared = dx * dx + dy * dy;
                        if (is3D) {
                            squared += (zs[other] - z) * (zs[other] - z);
                        }
                        if (branchFree) {
                            hits[count] = other;
                            count += ~Float.floatToRawIntBits(limit - squared) >>> 31;
                        } else if (squared <= limit) {
                            hits[count++] = other;
                        }
                    }
                }
            }
        }
        return count;
    }
}
