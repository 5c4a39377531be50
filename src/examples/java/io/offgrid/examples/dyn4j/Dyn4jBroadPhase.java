package io.offgrid.examples.dyn4j;

import io.offgrid.Kernels;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.dyn4j.collision.BasicCollisionPair;
import org.dyn4j.collision.CollisionPair;
import org.dyn4j.collision.broadphase.AbstractBroadphaseDetector;
import org.dyn4j.collision.broadphase.BroadphaseDetector;
import org.dyn4j.geometry.AABB;
import org.dyn4j.geometry.Ray;
import org.dyn4j.geometry.Vector2;

/**
 * A broad phase for the dyn4j physics engine, which finds the same pairs as dyn4j's own tree. To install it:
 *
 * <pre>{@code
 * var broadPhase = new Dyn4jBroadPhase<>(world.getBroadphaseDetector(), 2);
 * world.setBroadphaseDetector(new CollisionItemBroadphaseDetectorAdapter<>(broadPhase));
 * }</pre>
 *
 * <p>dyn4j has objects and doubles where a grid has ids and floats. Rounding to float keeps order, so boxes that touch
 * in double also touch in float: the grid proposes, and a second test in double decides. A body at NaN or beyond
 * ±1e18 is found by no search until it returns. Close it to free the grid.
 *
 * @param <T> a fixture with its body, or for continuous detection a body
 */
public final class Dyn4jBroadPhase<T> extends AbstractBroadphaseDetector<T> implements AutoCloseable {
    /** The largest coordinate that a grid stores. */
    private static final float LIMIT = 1e18f;

    private static final class Entry<T> {
        final T item;

        /** Padded by the expansion method, so that small moves leave it alone. */
        final AABB box = new AABB(0, 0, 0, 0);

        int id;

        /** False while the box is at NaN or beyond the limit. */
        boolean isInRange;

        Entry(T item, int id) {
            this.item = item;
            this.id = id;
        }
    }

    private final BoxIndex index;
    private final Map<T, Entry<T>> byItem = new HashMap<>();
    private final List<Entry<T>> byId = new ArrayList<>();
    private final BitSet updated = new BitSet();
    private final AABB scratch = new AABB(0, 0, 0, 0);

    /** Around every box in range since the last shift or clear. It gives an endless ray an end. */
    private final AABB extent = new AABB(0, 0, 0, 0);

    /** Takes its filter, padding and tracking from the detector that it replaces. Use cells of twice a usual body. */
    public Dyn4jBroadPhase(BroadphaseDetector<T> replaced, float cellSize) {
        this(replaced, new OffGridBoxIndex(cellSize));
    }

    Dyn4jBroadPhase(BroadphaseDetector<T> replaced, BoxIndex index) {
        super(replaced.getBroadphaseFilter(), replaced.getAABBProducer(), replaced.getAABBExpansionMethod());
        this.index = index;
        updateTrackingEnabled = replaced.isUpdateTrackingEnabled();
    }

    @Override
    public void add(T item) {
        update(item);
    }

    @Override
    public void update(T item) {
        Entry<T> entry = byItem.get(item);
        if (entry != null) {
            refresh(entry);
            return;
        }
        aabbProducer.compute(item, scratch);
        aabbExpansionMethod.expand(item, scratch);
        entry = new Entry<>(item, byId.size());
        byItem.put(item, entry);
        byId.add(entry);
        moveToScratch(entry);
    }

    @Override
    public void update() {
        for (Entry<T> entry : byId) {
            refresh(entry);
        }
    }

    /** As in dyn4j's own detectors, a box stays until its item leaves it or becomes much smaller. */
    private void refresh(Entry<T> entry) {
        aabbProducer.compute(entry.item, scratch);
        boolean hasLeft = !entry.box.contains(scratch);
        aabbExpansionMethod.expand(entry.item, scratch);
        if (hasLeft || !(entry.box.getPerimeter() / scratch.getPerimeter() <= AABB_REDUCTION_RATIO)) {
            moveToScratch(entry);
        }
    }

    private void moveToScratch(Entry<T> entry) {
        entry.box.set(scratch);
        updated.set(entry.id, updateTrackingEnabled);
        store(entry);
    }

    private void store(Entry<T> entry) {
        AABB box = entry.box;
        entry.isInRange = isInRange(box.getMinX())
                && isInRange(box.getMinY())
                && isInRange(box.getMaxX())
                && isInRange(box.getMaxY());
        if (!entry.isInRange) {
            // The ids have no gaps, so a point holds this one's place, and every search passes over it.
            index.put(entry.id, 0, 0, 0, 0);
            return;
        }
        extent.union(box);
        index.put(entry.id, (float) box.getMinX(), (float) box.getMinY(), (float) box.getMaxX(), (float) box.getMaxY());
    }

    private static boolean isInRange(double coordinate) {
        return Math.abs(coordinate) <= LIMIT;
    }

    /** The last entry takes over the freed id, so ids have no gaps. */
    @Override
    public boolean remove(T item) {
        Entry<T> entry = byItem.remove(item);
        if (entry == null) {
            return false;
        }
        Entry<T> last = byId.removeLast();
        index.removeLast();
        if (entry.id < last.id) {
            updated.set(entry.id, updated.get(last.id));
            last.id = entry.id;
            byId.set(last.id, last);
            store(last);
        }
        updated.clear(byId.size());
        return true;
    }

    @Override
    public void clear() {
        while (!byId.isEmpty()) {
            remove(byId.getLast().item);
        }
        extent.zero();
    }

    @Override
    public void shift(Vector2 shift) {
        extent.zero();
        for (Entry<T> entry : byId) {
            entry.box.translate(shift);
            store(entry);
        }
    }

    /** Each search returns a list of its own, so a caller may search again while it iterates. */
    @Override
    public Iterator<CollisionPair<T>> detectIterator(boolean forceFullDetection) {
        BitSet subjects = updated;
        if (forceFullDetection || !updateTrackingEnabled) {
            subjects = new BitSet();
            subjects.set(0, size());
        }
        List<CollisionPair<T>> pairs = new ArrayList<>();
        index.findPairs(subjects, (firstId, secondId) -> {
            Entry<T> first = byId.get(firstId);
            Entry<T> second = byId.get(secondId);
            if (first.isInRange
                    && second.isInRange
                    && first.box.overlaps(second.box)
                    && broadphaseFilter.isAllowed(first.item, second.item)) {
                pairs.add(new BasicCollisionPair<>(first.item, second.item));
            }
        });
        return pairs.iterator();
    }

    @Override
    public Iterator<T> detectIterator(AABB box) {
        List<T> items = new ArrayList<>();
        index.findInBox(
                (float) box.getMinX(), (float) box.getMinY(), (float) box.getMaxX(), (float) box.getMaxY(), id -> {
                    if (byId.get(id).isInRange && byId.get(id).box.overlaps(box)) {
                        items.add(byId.get(id).item);
                    }
                });
        return items.iterator();
    }

    /** A length of 0 or less means no end. */
    @Override
    public Iterator<T> raycastIterator(Ray ray, double length) {
        List<T> items = new ArrayList<>();
        var whole = new RaySpan(ray.getStart(), ray.getDirectionVector(), 0, length > 0 ? length : Double.MAX_VALUE);
        RaySpan span = whole.within(extent);
        if (!span.isEmpty()) {
            Vector2 from = span.pointAt(span.from());
            Vector2 to = span.pointAt(span.to());
            // The ends and the boxes are rounded to float, and a ray this thick still meets all that the true one does.
            float radius = 4 * Math.ulp((float) Math.max(from.getMagnitude(), to.getMagnitude()))
                    + (float) (4 * Math.ulp(ray.getStart().getMagnitude()));
            index.findAlong((float) from.x, (float) from.y, (float) to.x, (float) to.y, radius, id -> {
                if (byId.get(id).isInRange && !whole.within(byId.get(id).box).isEmpty()) {
                    items.add(byId.get(id).item);
                }
            });
        }
        return items.iterator();
    }

    /** The part of a ray between two distances from its start. */
    private record RaySpan(Vector2 start, Vector2 direction, double from, double to) {
        boolean isEmpty() {
            return from > to;
        }

        Vector2 pointAt(double distance) {
            return direction.product(distance).add(start);
        }

        RaySpan within(AABB box) {
            return between(box.getMinX() - start.x, box.getMaxX() - start.x, direction.x)
                    .between(box.getMinY() - start.y, box.getMaxY() - start.y, direction.y);
        }

        private RaySpan between(double low, double high, double speed) {
            if (speed == 0) {
                return low <= 0 && high >= 0 ? this : new RaySpan(start, direction, 1, 0);
            }
            double enter = (speed > 0 ? low : high) / speed;
            double leave = (speed > 0 ? high : low) / speed;
            return new RaySpan(start, direction, Math.max(from, enter), Math.min(to, leave));
        }
    }

    @Override
    public boolean detect(T first, T second) {
        return boxOf(first).overlaps(boxOf(second));
    }

    /** A copy, because dyn4j changes the result when it joins the boxes of a body's fixtures. */
    @Override
    public AABB getAABB(T item) {
        return boxOf(item).copy();
    }

    private AABB boxOf(T item) {
        Entry<T> entry = byItem.get(item);
        if (entry != null) {
            return entry.box;
        }
        AABB box = aabbProducer.compute(item);
        if (!box.isDegenerate()) {
            aabbExpansionMethod.expand(item, box);
        }
        return box;
    }

    @Override
    public boolean contains(T item) {
        return byItem.containsKey(item);
    }

    @Override
    public int size() {
        return byId.size();
    }

    @Override
    public boolean isUpdated(T item) {
        Entry<T> entry = byItem.get(item);
        return entry != null && (!updateTrackingEnabled || updated.get(entry.id));
    }

    @Override
    public void setUpdated(T item) {
        Entry<T> entry = byItem.get(item);
        if (entry != null) {
            updated.set(entry.id, updateTrackingEnabled);
        }
    }

    @Override
    public void clearUpdates() {
        updated.clear();
    }

    @Override
    public boolean isUpdateTrackingSupported() {
        return true;
    }

    @Override
    public void setUpdateTrackingEnabled(boolean isEnabled) {
        super.setUpdateTrackingEnabled(isEnabled);
        if (!isEnabled) {
            clearUpdates();
        }
    }

    @Override
    public void optimize() {
        // The index sorts itself whenever enough has changed.
    }

    @Override
    public void close() {
        index.close();
    }

    /** Times this broad phase, dyn4j's tree and a naive grid. The arguments are the bodies and the cell size. */
    public static void main(String[] args) {
        Kernels.warmUp();
        Dyn4jRace.run(
                args.length > 0 ? Integer.parseInt(args[0]) : Dyn4jRace.BODIES,
                args.length > 1 ? Float.parseFloat(args[1]) : Dyn4jRace.CELL_SIZE);
    }
}
