package io.offgrid.examples.swarm;

import static io.offgrid.examples.swarm.Horde.HEIGHT;
import static io.offgrid.examples.swarm.Horde.WIDTH;

import io.offgrid.GridReader2D;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.Arrays;

/** Draws the horde, the load of each cell, and three queries aimed at the mouse with the enemies that they find. */
final class HordePicture {
    static final int RADIUS_COLOR = 0x5CFF8A;
    static final int CONE_COLOR = 0xFFE14D;
    static final int RAY_COLOR = 0xFF6BE6;

    private static final int BACKGROUND = 0x0B0F1A;
    private static final int ENEMY = 0xB8DCFF;
    private static final float RADIUS = 70;
    private static final float CONE_RANGE = 420;
    private static final double CONE_HALF_ANGLE = Math.toRadians(14);
    private static final float RAY_RADIUS = 4;

    boolean showsOccupancy;
    boolean hasMouse;
    float mouseX;
    float mouseY;

    private final Horde horde;
    private final GridReader2D reader;
    private final int[] hits;
    private final float[] fractions;
    private final BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    private final int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();

    HordePicture(Horde horde) {
        this.horde = horde;
        reader = horde.grid.newReader();
        hits = new int[horde.count];
        fractions = new float[horde.count];
    }

    BufferedImage draw() {
        Arrays.fill(pixels, BACKGROUND);
        if (showsOccupancy) {
            drawOccupancy();
        }
        for (int id = 0; id < horde.count; id++) {
            fillSquare((int) horde.x[id], (int) horde.y[id], 1, ENEMY);
        }
        Graphics2D pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setStroke(new BasicStroke(1.5f));
        drawBlasts(pen);
        if (hasMouse) {
            drawQueries(pen);
        }
        pen.setColor(Color.WHITE);
        pen.fill(circle(horde.playerX, horde.playerY, 9));
        pen.dispose();
        return image;
    }

    /** The more enemies in a cell, the redder. */
    private void drawOccupancy() {
        int size = (int) horde.grid.cellSize();
        for (int top = 0; top < HEIGHT; top += size) {
            for (int left = 0; left < WIDTH; left += size) {
                int heat = Math.min(reader.queryCell(left, top, hits), 10);
                fillSquare(left, top, size - 1, BACKGROUND + heat * 0x160300);
            }
        }
    }

    private void drawBlasts(Graphics2D pen) {
        int latest = (horde.frame - 1) / Horde.FRAMES_PER_BLAST;
        for (int age = 0; age < Horde.BLASTS && age <= latest; age++) {
            int index = (latest - age) % Horde.BLASTS;
            pen.setColor(new Color(255, 140, 50, 120 / (age + 1)));
            pen.fill(circle(horde.blastX[index], horde.blastY[index], Horde.BLAST_RADIUS));
        }
    }

    private void drawQueries(Graphics2D pen) {
        float x = horde.playerX;
        float y = horde.playerY;
        if (mouseX != x || mouseY != y) { // a cone needs a direction
            double facing = Math.toDegrees(Math.atan2(y - mouseY, mouseX - x));
            double half = Math.toDegrees(CONE_HALF_ANGLE);
            var cone = new Arc2D.Double();
            cone.setArcByCenter(x, y, CONE_RANGE, facing - half, 2 * half, Arc2D.PIE);
            float cos = (float) Math.cos(CONE_HALF_ANGLE);
            show(pen, cone, CONE_COLOR, reader.queryCone(x, y, mouseX - x, mouseY - y, cos, CONE_RANGE, hits));
        }
        show(pen, circle(mouseX, mouseY, RADIUS), RADIUS_COLOR, reader.queryRadius(mouseX, mouseY, RADIUS, hits));
        int pierced = reader.queryRay(x, y, mouseX, mouseY, RAY_RADIUS, hits, fractions, hits.length);
        show(pen, new Line2D.Float(x, y, mouseX, mouseY), RAY_COLOR, pierced);
    }

    private void show(Graphics2D pen, Shape outline, int color, int hitCount) {
        for (int i = 0; i < hitCount; i++) {
            fillSquare((int) horde.x[hits[i]], (int) horde.y[hits[i]], 2, color);
        }
        pen.setColor(new Color(color));
        pen.draw(outline);
    }

    private static Shape circle(float x, float y, float radius) {
        return new Ellipse2D.Float(x - radius, y - radius, 2 * radius, 2 * radius);
    }

    private void fillSquare(int left, int top, int size, int color) {
        if (left >= 0 && top >= 0 && left + size <= WIDTH && top + size <= HEIGHT) {
            for (int row = top; row < top + size; row++) {
                Arrays.fill(pixels, row * WIDTH + left, row * WIDTH + left + size, color);
            }
        }
    }
}
