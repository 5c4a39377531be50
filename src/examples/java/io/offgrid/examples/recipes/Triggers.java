package io.offgrid.examples.recipes;

import io.offgrid.CastHits;
import io.offgrid.GridReader2D;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid2D;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Fires the triggers on one mover's path in the order met, and not again until a frame has passed outside them. */
public final class Triggers {
    private static final int MOST_ON_ONE_LEG = 16;

    private final GridReader2D sensor;
    private final CastHits met = new CastHits(MOST_ON_ONE_LEG);
    private final int[] lastTouched;
    private int frame;

    public Triggers(SpatialGrid2D grid, int triggerLayers) {
        sensor = grid.newReader();
        sensor.setLayerMask(triggerLayers);
        lastTouched = new int[grid.capacity()];
        Arrays.fill(lastTouched, Integer.MIN_VALUE);
    }

    /** Call this once a frame, with the box that the slide started from. For a ball, use {@code castCircle}. */
    public void follow(float minX, float minY, float maxX, float maxY, Slide slide, IntConsumer fire) {
        float x = 0, y = 0;
        // A cast reports what it starts in, so a last one with no motion covers a mover that stands still.
        for (int leg = 0; leg <= slide.legs(); leg++) {
            float dx = leg < slide.legs() ? slide.legDx(leg) : 0;
            float dy = leg < slide.legs() ? slide.legDy(leg) : 0;
            sensor.castBox(minX + x, minY + y, maxX + x, maxY + y, dx, dy, met);
            for (int i = 0; i < met.size(); i++) {
                if (lastTouched[met.id(i)] < frame - 1) {
                    fire.accept(met.id(i));
                }
                lastTouched[met.id(i)] = frame;
            }
            x += dx;
            y += dy;
        }
        frame++;
    }
}
