package io.offgrid.examples;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.GridReader2D;
import io.offgrid.SpatialGrid2D;

/** A hero runs and jumps over tiles, and picks up coins. The grid holds every shape, and casts do all the geometry. */
public final class Platformer implements AutoCloseable {
    static final String[] LEVEL = {
        "#                              #",
        "#                      o       #",
        "#                    #####     #",
        "#           o     ########     #",
        "#     o   #####   ########   o #",
        "################################",
    };
    static final float TILE = 0.7f;
    static final float HALF_WIDTH = 0.25f;
    static final float HALF_HEIGHT = 0.3f;
    static final float RUN_SPEED = 4;
    static final float SECONDS_PER_FRAME = 1 / 60f;

    private static final float JUMP_SPEED = 9;
    private static final float GRAVITY = 25;
    private static final int SOLID = 1;
    private static final int COINS = 2;

    float x = 2 * TILE;
    float y = 4 * TILE;
    boolean isOnGround;
    boolean isAtWall;
    int coins;

    private final SpatialGrid2D grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
            .capacity(256)
            .cellSize(2 * TILE)
            .bodies()
            .build();
    private final GridReader2D solids = grid.newReader();
    private final GridReader2D triggers = grid.newReader();
    private final CastHits hit = new CastHits(1);
    private final int[] touched = new int[4];
    private float speedY;

    Platformer() {
        for (int row = 0; row < LEVEL.length; row++) {
            for (int column = 0; column < LEVEL[row].length(); column++) {
                place(LEVEL[row].charAt(column), column * TILE, (LEVEL.length - 1 - row) * TILE);
            }
        }
        grid.pack();
        solids.setLayerMask(SOLID);
        triggers.setLayerMask(COINS);
    }

    private void place(char symbol, float left, float bottom) {
        int id = grid.size();
        if (symbol == '#') {
            grid.insertBox(id, left, bottom, left + TILE, bottom + TILE);
            grid.setLayers(id, SOLID);
        } else if (symbol == 'o') {
            grid.insertCircle(id, left + TILE / 2, bottom + TILE / 2, TILE / 3);
            grid.setLayers(id, COINS);
        }
    }

    /** {@code run} is -1 for left, 1 for right, or 0. */
    void frame(int run, boolean jump) {
        speedY = jump && isOnGround ? JUMP_SPEED : speedY - GRAVITY * SECONDS_PER_FRAME;
        moveAndSlide(run * RUN_SPEED * SECONDS_PER_FRAME, speedY * SECONDS_PER_FRAME);
        int count = triggers.queryBox(x - HALF_WIDTH, y - HALF_HEIGHT, x + HALF_WIDTH, y + HALF_HEIGHT, touched);
        for (int i = 0; i < count; i++) {
            grid.remove(touched[i]);
            coins++;
        }
    }

    /** Each hit takes one axis out of the motion, so there are at most two. */
    private void moveAndSlide(float dx, float dy) {
        isOnGround = false;
        isAtWall = false;
        while (solids.castBox(x - HALF_WIDTH, y - HALF_HEIGHT, x + HALF_WIDTH, y + HALF_HEIGHT, dx, dy, hit) > 0) {
            float fraction = hit.fraction(0);
            x += dx * fraction;
            y += dy * fraction;
            if (hit.normalY(0) == 0) {
                isAtWall = true;
                dx = 0;
                dy *= 1 - fraction;
            } else {
                isOnGround = hit.normalY(0) > 0;
                speedY = 0;
                dx *= 1 - fraction;
                dy = 0;
            }
        }
        x += dx;
        y += dy;
    }

    @Override
    public void close() {
        grid.close();
    }

    /** Runs to the right, jumps at every wall, and draws the trail. */
    public static void main(String[] args) {
        char[][] picture = new char[LEVEL.length][];
        for (int row = 0; row < LEVEL.length; row++) {
            picture[row] = LEVEL[row].toCharArray();
        }
        try (var game = new Platformer()) {
            for (int frame = 0; frame < 400; frame++) {
                game.frame(1, game.isAtWall);
                int row = LEVEL.length - 1 - (int) (game.y / TILE);
                if (row >= 0) {
                    picture[row][(int) (game.x / TILE)] = '.';
                }
            }
            for (char[] row : picture) {
                System.out.println(new String(row));
            }
            System.out.println(game.coins + " coins");
        }
    }
}
