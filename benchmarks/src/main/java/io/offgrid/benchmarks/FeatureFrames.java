package io.offgrid.benchmarks;

import io.offgrid.CastHits;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid3D;
import io.offgrid.benchmarks.rivals.FrustumScan;
import io.offgrid.benchmarks.rivals.SlabCast;

/** Frames of casts, slides, and frustums. */
final class FeatureFrames {
    /** A cast covers this many frames of a mover's drift. */
    private static final float LOOK_AHEAD = 8;

    private static final float GRAVITY = -0.1f;
    private static final int CAMERAS = 8;
    private static final double NEAR = 1;
    private static final double FAR = 400;
    private static final double HALF_HEIGHT = Math.tan(Math.toRadians(30));
    private static final double HALF_WIDTH = HALF_HEIGHT * 16 / 9;

    private FeatureFrames() {}

    static Frame casts(World world) {
        var reader = new Level(world).grid.newReader();
        float[] minX = world.x, minY = world.y, maxX = world.columns[2], maxY = world.columns[3];
        var hit = new CastHits(1);
        return () -> {
            double sum = 0;
            for (int id = 0; id < world.count; id++) {
                if (reader.castBox(minX[id], minY[id], maxX[id], maxY[id], dx(world, id), dy(world, id), hit) > 0) {
                    sum += use(hit.id(0), hit.fraction(0), hit.normalX(0), hit.normalY(0));
                }
            }
            return sum;
        };
    }

    static Frame slabCasts(World world) {
        var level = new Level(world);
        var slabs = new SlabCast(level, level.grid.newReader());
        float[] minX = world.x, minY = world.y, maxX = world.columns[2], maxY = world.columns[3];
        return () -> {
            double sum = 0;
            for (int id = 0; id < world.count; id++) {
                int tile = slabs.cast(minX[id], minY[id], maxX[id], maxY[id], dx(world, id), dy(world, id));
                if (tile >= 0) sum += use(tile, slabs.fraction, slabs.normalX, slabs.normalY);
            }
            return sum;
        };
    }

    static Frame slides(World world) {
        var reader = new Level(world).grid.newReader();
        float[] minX = world.x, minY = world.y, maxX = world.columns[2], maxY = world.columns[3];
        var slide = new Slide();
        return () -> {
            double sum = 0;
            for (int id = 0; id < world.count; id++) {
                reader.slideBox(minX[id], minY[id], maxX[id], maxY[id], dx(world, id), dy(world, id), slide);
                sum += useMotion(slide.dx(), slide.dy());
            }
            return sum;
        };
    }

    /** The loop that a game would write on casts: go to the hit, drop the motion into it, and cast again. */
    static Frame fourCasts(World world) {
        var reader = new Level(world).grid.newReader();
        float[] minX = world.x, minY = world.y, maxX = world.columns[2], maxY = world.columns[3];
        var hit = new CastHits(1);
        return () -> {
            double sum = 0;
            for (int id = 0; id < world.count; id++) {
                float x = 0, y = 0, dx = dx(world, id), dy = dy(world, id);
                for (int tries = 0; tries < 4; tries++) {
                    boolean blocked =
                            reader.castBox(minX[id] + x, minY[id] + y, maxX[id] + x, maxY[id] + y, dx, dy, hit) > 0;
                    float fraction = blocked ? hit.fraction(0) : 1;
                    x += dx * fraction;
                    y += dy * fraction;
                    if (!blocked) break;
                    float into = dx * hit.normalX(0) + dy * hit.normalY(0);
                    dx = (dx - into * hit.normalX(0)) * (1 - fraction);
                    dy = (dy - into * hit.normalY(0)) * (1 - fraction);
                }
                sum += useMotion(x, y);
            }
            return sum;
        };
    }

    private static double useMotion(float dx, float dy) {
        return Math.abs(dx) + 2 * Math.abs(dy);
    }

    private static float dx(World world, int id) {
        return LOOK_AHEAD * world.velocity(0, id);
    }

    /** Of the movers on a floor, half press into it and half slide along it. */
    private static float dy(World world, int id) {
        return id % 4 == 0 ? GRAVITY : LOOK_AHEAD * world.velocity(1, id);
    }

    /** Kept small, so that a single wrong tile or normal can exceed the tolerance of a rounded race. */
    private static double use(int tile, float fraction, float normalX, float normalY) {
        return (1 - fraction) * (3 + tile % 3 + normalX + 2 * normalY);
    }

    static Frame frustums(World world) {
        var grid = (SpatialGrid3D) world.gridBuilder().build();
        var reader = grid.newReader();
        Frame views = views(world, (planes, out) -> reader.queryConvex(planes, 6, out));
        return () -> {
            grid.rebuild(world.bound, world.count);
            return views.run();
        };
    }

    static Frame scansWithEarlyExit(World world) {
        return views(world, new FrustumScan(world)::withEarlyExit);
    }

    static Frame scansWithoutBranches(World world) {
        return views(world, new FrustumScan(world)::withoutBranches);
    }

    private interface Culler {
        int cull(float[] planes, int[] out);
    }

    private static Frame views(World world, Culler culler) {
        float[] planes = new float[6 * 4];
        int[] seen = new int[world.count];
        return () -> {
            long sum = 0;
            for (int camera = 0; camera < CAMERAS; camera++) {
                aim(world, camera, planes);
                sum += world.use(seen, culler.cull(planes, seen));
            }
            return (double) sum;
        };
    }

    /** A camera rides on the entity of its number, upright along z, and looks at the middle of the world. */
    private static void aim(World world, int id, float[] planes) {
        double x = world.x[id], y = world.y[id], z = world.columns[2][id];
        double aheadX = world.extent[0] / 2 - x, aheadY = world.extent[1] / 2 - y, aheadZ = world.extent[2] / 2 - z;
        double length = Math.sqrt(aheadX * aheadX + aheadY * aheadY + aheadZ * aheadZ);
        aheadX /= length;
        aheadY /= length;
        aheadZ /= length;
        double level = Math.sqrt(aheadX * aheadX + aheadY * aheadY), rightX = aheadY / level, rightY = -aheadX / level;
        double upX = rightY * aheadZ, upY = -rightX * aheadZ, upZ = level;
        for (int plane = 0; plane < 6; plane++) { // far, near, and then the four sides
            double sign = plane % 2 == 0 ? -1 : 1;
            double ahead = plane < 2 ? sign : plane < 4 ? HALF_WIDTH : HALF_HEIGHT;
            double right = plane / 2 == 1 ? sign : 0, up = plane / 2 == 2 ? sign : 0;
            double a = ahead * aheadX + right * rightX + up * upX;
            double b = ahead * aheadY + right * rightY + up * upY;
            double c = ahead * aheadZ + up * upZ;
            planes[4 * plane] = (float) a;
            planes[4 * plane + 1] = (float) b;
            planes[4 * plane + 2] = (float) c;
            planes[4 * plane + 3] = (float) ((plane == 0 ? FAR : plane == 1 ? -NEAR : 0) - a * x - b * y - c * z);
        }
    }
}
