package io.offgrid.examples.battle;

import static io.offgrid.examples.battle.Armies.HEIGHT;
import static io.offgrid.examples.battle.Armies.WIDTH;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** Draws the bullets, the blasts, and the units and walls as the grid has them. */
final class BattlePicture {
    static final Color RED = new Color(0xFF6B5C);
    static final Color BLUE = new Color(0x5CB0FF);
    static final Color WALL = new Color(0xE6E9F0);

    private static final Color BACKGROUND = new Color(0x0B0F1A);
    private static final Color BULLET = new Color(255, 235, 130, 130);
    private static final Color BLAST = new Color(255, 170, 50, 150);

    private final Armies armies;
    private final BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    private final float[] box = new float[4];

    BattlePicture(Armies armies) {
        this.armies = armies;
    }

    BufferedImage draw() {
        Graphics2D pen = image.createGraphics();
        pen.setColor(BACKGROUND);
        pen.fillRect(0, 0, WIDTH, HEIGHT);
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setStroke(new BasicStroke(0.7f));
        pen.setColor(BULLET);
        for (Armies.Bullet bullet : armies.bullets) {
            pen.draw(new Line2D.Float(bullet.x, bullet.y, bullet.x - bullet.dx / 3, bullet.y - bullet.dy / 3));
        }
        for (int id = 0; id < armies.grid.capacity(); id++) {
            if (armies.grid.contains(id)) {
                drawEntry(pen, id);
            }
        }
        pen.setColor(BLAST);
        float reach = Armies.BLAST_RADIUS;
        for (float[] at : armies.blasts) {
            pen.fill(new Ellipse2D.Float(at[0] - reach, at[1] - reach, 2 * reach, 2 * reach));
        }
        pen.dispose();
        return image;
    }

    private void drawEntry(Graphics2D pen, int id) {
        int layers = armies.grid.layers(id);
        var shape = layers == Armies.WALL ? new Rectangle2D.Float() : new Ellipse2D.Float();
        armies.grid.bounds(id, box);
        shape.setFrameFromDiagonal(box[0], box[1], box[2], box[3]);
        pen.setColor(layers == Armies.WALL ? WALL : layers == Armies.RED ? RED : BLUE);
        pen.fill(shape);
    }
}
