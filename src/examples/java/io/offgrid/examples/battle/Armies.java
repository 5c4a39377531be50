package io.offgrid.examples.battle;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.GridReader2D;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid2D;
import java.util.SplittableRandom;

/** Battle's simulation, a method per phase. Units and walls share one grid, and no phase allocates. */
final class Armies implements AutoCloseable {
    static final int WIDTH = 1600;
    static final int HEIGHT = 900;

    // Layers. A dead unit is on none, so the next update takes it out of the grid.
    static final int DEAD = 0;
    static final int RED = 1;
    static final int BLUE = 2;
    static final int WALL = 4;

    static final int WALLS = 14;
    static final int BLASTS = 5;
    static final float BLAST_RADIUS = 22;
    static final int FRAMES_PER_AIM = 16;

    private static final float SPEED = 0.9f;
    private static final float MAX_STEP = 1.5f;
    private static final float ELBOW_ROOM = 2.5f;
    private static final int HEALTH = 30;
    private static final int FRAMES_PER_BLAST = 6;
    private static final int FRAMES_PER_MUSTER = 400;
    private static final float BULLET_RADIUS = 0.5f;
    /** More than a wall is thick, so a test of the bullet's position alone would miss. */
    private static final float BULLET_SPEED = 14;

    private static final int BULLET_FRAMES = 12;

    /** Units are the first ids, and the walls follow. */
    final int units;

    final SpatialGrid2D grid;
    final float[] x;
    final float[] y;
    final float[] radius;
    final int[] layers;
    final int[] target;
    final Bullet[] bullets;
    /** The latest blasts, as x and y. */
    final float[][] blasts = new float[BLASTS][2];

    int frame;
    int deaths;

    static final class Bullet {
        float x;
        float y;
        float dx;
        float dy;
        int enemies;
        int framesLeft;
    }

    private final int[] health;
    private final float[] headingX;
    private final float[] headingY;
    private final float[] pushX;
    private final float[] pushY;
    private final boolean[] isNearWall;
    private final Columns columns;
    private final GridReader2D reader;
    private final PairCursor pairs;
    private final int[] first = new int[1024];
    private final int[] second = new int[1024];
    private final float[][] offsets = new float[2][1024];
    private final int[] hits;
    private final float[] keys = new float[1];
    private final SplittableRandom random = new SplittableRandom(1);

    Armies(int units, int bulletCount) {
        this.units = units;
        grid = SpatialGrid2D.builder(Axis.bounded(0, WIDTH), Axis.bounded(0, HEIGHT))
                .capacity(units + WALLS)
                .cellSize(8)
                .bodies()
                .separate(WALL)
                .build();
        reader = grid.newReader();
        pairs = grid.newPairCursor();
        x = new float[units];
        y = new float[units];
        radius = new float[units];
        layers = new int[units];
        target = new int[units];
        health = new int[units];
        headingX = new float[units];
        headingY = new float[units];
        pushX = new float[units];
        pushY = new float[units];
        isNearWall = new boolean[units];
        hits = new int[units];
        columns = Columns.circles(x, y, radius).withLayers(layers);
        for (int wall = 0; wall < WALLS; wall++) {
            float left = wall % 2 == 0 ? 640 : 950;
            float top = 15 + 62f * wall;
            grid.insertBox(units + wall, left, top, left + 10, top + 60);
            grid.setLayers(units + wall, WALL);
        }
        grid.pack(); // the only sort of the walls
        for (int id = 0; id < units; id++) {
            muster(id, 560);
        }
        bullets = new Bullet[bulletCount];
        for (int i = 0; i < bulletCount; i++) {
            bullets[i] = new Bullet();
        }
        update();
    }

    private void muster(int id, float depth) {
        layers[id] = id % 2 == 0 ? RED : BLUE;
        x[id] = layers[id] == RED ? random.nextFloat(depth) : WIDTH - random.nextFloat(depth);
        y[id] = random.nextFloat(HEIGHT);
        radius[id] = random.nextFloat(1.2f, 2.2f);
        health[id] = HEALTH;
        headingX[id] = layers[id] == RED ? 1 : -1;
        headingY[id] = 0;
    }

    private int enemiesOf(int id) {
        return layers[id] ^ (RED | BLUE);
    }

    private static float length(float dx, float dy) {
        return (float) Math.sqrt(dx * dx + dy * dy) + 1e-6f;
    }

    /** Only the column changes, so a unit may die in the middle of a cursor's pass. */
    private void wound(int id, int damage) {
        health[id] -= damage;
        if (health[id] <= 0 && layers[id] != DEAD) {
            layers[id] = DEAD;
            deaths++;
        }
    }

    /** Units take turns to face their nearest enemy, however far. */
    void aim() {
        for (int id = frame % FRAMES_PER_AIM; id < units; id += FRAMES_PER_AIM) {
            reader.setLayerMask(enemiesOf(id));
            if (layers[id] != DEAD && reader.queryNearest(x[id], y[id], Float.POSITIVE_INFINITY, hits, keys, 1) == 1) {
                target[id] = hits[0];
                float dx = x[hits[0]] - x[id];
                float dy = y[hits[0]] - y[id];
                headingX[id] = dx / length(dx, dy);
                headingY[id] = dy / length(dx, dy);
            }
        }
    }

    /** Neighbors push each other apart, and enemies also trade blows. */
    void separate() {
        pairs.setLayerMasks(RED | BLUE, RED | BLUE);
        pairs.start(ELBOW_ROOM);
        for (int count; (count = pairs.next(first, second, offsets)) > 0; ) {
            for (int i = 0; i < count; i++) {
                if (layers[first[i]] != DEAD && layers[second[i]] != DEAD) {
                    meet(first[i], second[i], offsets[0][i], offsets[1][i]);
                }
            }
        }
    }

    private void meet(int one, int other, float dx, float dy) {
        float push = 0.7f * ((radius[one] + radius[other] + ELBOW_ROOM) / length(dx, dy) - 1);
        pushX[one] -= dx * push;
        pushY[one] -= dy * push;
        pushX[other] += dx * push;
        pushY[other] += dy * push;
        if (layers[one] != layers[other]) {
            wound(one, 1);
            wound(other, 1);
        }
    }

    /** Each bullet stops at the first wall or enemy on its way, and a spent one is fired again. */
    void shoot() {
        for (Bullet bullet : bullets) {
            if (bullet.framesLeft-- <= 0) {
                fire(bullet, random.nextInt(units));
                continue;
            }
            float toX = bullet.x + bullet.dx;
            float toY = bullet.y + bullet.dy;
            reader.setLayerMask(bullet.enemies | WALL);
            if (reader.queryRay(bullet.x, bullet.y, toX, toY, BULLET_RADIUS, hits, keys, 1) == 0) {
                bullet.x = toX;
                bullet.y = toY;
            } else {
                bullet.framesLeft = 0;
                if (hits[0] < units) {
                    wound(hits[0], 1);
                }
            }
        }
    }

    private void fire(Bullet bullet, int shooter) {
        if (layers[shooter] != DEAD) {
            bullet.x = x[shooter];
            bullet.y = y[shooter];
            bullet.dx = BULLET_SPEED * headingX[shooter];
            bullet.dy = BULLET_SPEED * headingY[shooter];
            bullet.enemies = enemiesOf(shooter);
            bullet.framesLeft = random.nextInt(BULLET_FRAMES / 2, BULLET_FRAMES);
        }
    }

    /** A shell lands near some unit's target, and spares neither side. */
    void blast() {
        if (frame % FRAMES_PER_BLAST == 0) {
            float[] at = blasts[frame / FRAMES_PER_BLAST % BLASTS];
            int aimedAt = target[random.nextInt(units)];
            at[0] = x[aimedAt] + random.nextFloat(-60, 60);
            at[1] = y[aimedAt] + random.nextFloat(-60, 60);
            reader.setLayerMask(RED | BLUE);
            for (int i = reader.queryRadius(at[0], at[1], BLAST_RADIUS, hits) - 1; i >= 0; i--) {
                wound(hits[i], HEALTH);
            }
        }
    }

    /** The living take a step, and now and then the dead are replaced at the rear. */
    void march() {
        pairs.setLayerMasks(RED | BLUE, WALL);
        pairs.start(2 * MAX_STEP);
        for (int count; (count = pairs.next(first, second)) > 0; ) {
            for (int i = 0; i < count; i++) {
                isNearWall[first[i]] = true;
            }
        }
        reader.setLayerMask(WALL);
        for (int id = 0; id < units; id++) {
            if (layers[id] != DEAD) {
                step(id, SPEED * headingX[id] + pushX[id], SPEED * headingY[id] + pushY[id]);
            } else if ((id + frame) % FRAMES_PER_MUSTER == 0) {
                muster(id, 20);
            }
            pushX[id] = 0;
            pushY[id] = 0;
            isNearWall[id] = false;
        }
    }

    /** One axis at a time, so that a unit slides along a wall. It never touches one, so it can always leave. */
    private void step(int id, float dx, float dy) {
        float scale = Math.min(1, MAX_STEP / length(dx, dy));
        float toX = x[id] + scale * dx;
        float toY = y[id] + scale * dy;
        if (isClear(id, toX, y[id])) {
            x[id] = toX;
        }
        if (isClear(id, x[id], toY)) {
            y[id] = toY;
        }
    }

    private boolean isClear(int id, float toX, float toY) {
        return !isNearWall[id] || reader.queryRay(x[id], y[id], toX, toY, radius[id], hits, keys, 1) == 0;
    }

    /** No row names a wall, so the walls stay. Their layer is separate, so they are not sorted again. */
    void update() {
        grid.update(columns, units);
        frame++;
    }

    @Override
    public void close() {
        grid.close();
    }
}
