package io.offgrid.benchmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The usual first attempt, done with care: keys are mixed so that they hash well, and lists are reused. */
final class HashMapGrid implements Contestant {
    private final Points points;
    private final Map<Long, List<Integer>> cells = new HashMap<>();
    private final int[] hits = new int[Points.MAX_HITS];

    HashMapGrid(Points points) {
        this.points = points;
    }

    private int cell(float value) {
        return (int) Math.floor(value / points.reach());
    }

    private static long key(long x, long y, long z) {
        return ((z << 42) + (y << 21) + x) * 0x9E3779B97F4A7C15L;
    }

    @Override
    public long frame() {
        cells.values().forEach(List::clear);
        for (int id = 0; id < points.count; id++) {
            long key = key(cell(points.xs[id]), cell(points.ys[id]), cell(points.zs[id]));
            List<Integer> members = cells.get(key);
            if (members == null) {
                members = new ArrayList<>();
                cells.put(key, members);
            }
            members.add(id);
        }
        long total = 0;
        for (int id = 0; id < points.count; id++) {
            total += neighbors(id);
        }
        return total;
    }

    private int neighbors(int id) {
        int cellX = cell(points.xs[id]);
        int cellY = cell(points.ys[id]);
        int cellZ = cell(points.zs[id]);
        int depth = points.is3D ? 1 : 0;
        int count = 0;
        for (int z = cellZ - depth; z <= cellZ + depth; z++) {
            for (int y = cellY - 1; y <= cellY + 1; y++) {
                for (int x = cellX - 1; x <= cellX + 1; x++) {
                    List<Integer> members = cells.get(key(x, y, z));
                    for (int i = 0; members != null && i < members.size(); i++) {
                        int other = members.get(i);
                        if (points.areNeighbors(id, other)) {
                            hits[count++] = other;
                        }
                    }
                }
            }
        }
        return count;
    }
}
