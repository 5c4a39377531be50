package io.offgrid.benchmarks;

/** One index doing one job on one workload. */
interface Contestant extends AutoCloseable {
    /** Runs a frame. The first must return the same count for every contestant on the workload. */
    long frame();

    /** Native memory, which JOL cannot see. */
    default long nativeBytes() {
        return 0;
    }

    @Override
    default void close() {}

    static Contestant create(String workload, String name) {
        if (workload.startsWith("boxes")) {
            var boxes = new MovingBoxes(Points.size(workload));
            return switch (name) {
                case "dyn4j" -> new BoxIndexes.Dyn4j(boxes);
                case "JBox2D" -> new BoxIndexes.JBox2D(boxes);
                case "OffGrid" -> new BoxIndexes.OffGrid(boxes);
                default -> throw new IllegalArgumentException("no box contestant is named " + name);
            };
        }
        return create(Points.named(workload), name);
    }

    static Contestant create(Points points, String name) {
        boolean nearest = name.endsWith(" 8-nearest");
        return switch (name.replace(" 8-nearest", "")) {
            case "plain grid" -> new PlainGrid(points, false);
            case "plain grid, branch-free" -> new PlainGrid(points, true);
            case "plain scan" -> new PlainScan(points, points.count);
            case "plain scan, one query" -> new PlainScan(points, 1);
            case "HashMap grid" -> new HashMapGrid(points);
            case "JTS STRtree" -> new TreeIndexes.Jts(points, false);
            case "JTS HPRtree" -> new TreeIndexes.Jts(points, true);
            case "TinSpin kd-tree" -> new TreeIndexes.TinSpin(points, false, nearest);
            case "TinSpin quadtree" -> new TreeIndexes.TinSpin(points, true, nearest);
            case "PH-tree" -> new TreeIndexes.PhTree(points, nearest);
            default -> OffGridFrame.named(points, name);
        };
    }
}
