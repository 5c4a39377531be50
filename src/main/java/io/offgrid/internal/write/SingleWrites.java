package io.offgrid.internal.write;

import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.BodyChains;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.LayerGroups;
import io.offgrid.internal.store.PointChains;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.Store;

/** Writes one entry at a time, in constant time. Each method checks everything before it changes anything. */
public final class SingleWrites {
    /** How many slots of a table that is being emptied one write goes through. */
    private static final int SLOTS_PER_WRITE = 32;

    private final Store store;
    private final Entries entries;
    private final SortedSlots sorted;
    private final PointChains points;
    private final BodyChains bodies;
    /** The shape being written. */
    final CheckedShape input;

    SingleWrites(Store store) {
        this.store = store;
        entries = store.entries;
        sorted = store.sorted;
        points = store.points;
        bodies = store.bodies;
        input = new CheckedShape(store.space);
    }

    public void insert(int id, float x, float y, float z) {
        store.checkId(id);
        input.setPoint(x, y, z);
        put(id);
    }

    public void move(int id, float x, float y, float z) {
        store.checkPresent(id);
        if (entries.hasBodies) {
            input.setMoved(entries, id, x, y, z);
        } else {
            input.setPoint(x, y, z);
        }
        write(id, false);
    }

    public void insertBox(int id, float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        store.checkId(id);
        store.checkAllowsBodies();
        input.setBox(minX, minY, minZ, maxX, maxY, maxZ);
        put(id);
    }

    public void insertBall(int id, float x, float y, float z, float radius) {
        store.checkId(id);
        store.checkAllowsBodies();
        input.setBall(x, y, z, radius);
        put(id);
    }

    void put(int id) {
        write(id, entries.present.add(id));
    }

    /** Gives an id the shape in {@link #input}. */
    private void write(int id, boolean isNew) {
        store.written();
        store.changes.add(id);
        Shape shape = input.shape;
        boolean isPoint = !entries.hasBodies || shape.kind() == ShapeKind.POINTS;

        if (isNew) {
            if (id == 0) {
                entries.writerOfIdZero = null;
            }
            entries.setLayers(id, Entries.DEFAULT_LAYERS);
            attach(id, shape, isPoint, Entries.DEFAULT_LAYERS);
        } else if (!moveWithinIndex(id, shape, isPoint)) {
            detach(id);
            attach(id, shape, isPoint, entries.layers(id));
        }
        entries.setCenter(id, input.centerX, input.centerY, input.centerZ);
        if (entries.hasBodies) {
            entries.setShape(id, shape, input.halfSize);
        }
        if (sorted.isEmptyingTable()) {
            unsortSome();
        }
    }

    /**
     * Moves a few entries of a table that is mostly holes to the chains, so that queries soon have one index less to
     * search.
     */
    private void unsortSome() {
        for (int i = 0; i < SLOTS_PER_WRITE && sorted.isEmptyingTable(); i++) {
            int id = sorted.nextToUnsort();
            if (id != SortedSlots.HOLE) {
                detach(id);
                attachAsStored(id, entries.layers(id));
            }
        }
    }

    private boolean moveWithinIndex(int id, Shape shape, boolean isPoint) {
        int location = entries.location(id);
        if (Entries.isSlot(location)) {
            store.slotWrittenOn(entries.layers(id));
            boolean stays = sorted.replace(location, shape);
            if (!stays) {
                sorted.emptyIfMostlyHoles(location, store.chained());
            }
            return stays;
        }
        if (isPoint == Entries.isChainedBody(location)) {
            return false;
        }
        if (isPoint) {
            points.move(id, shape.lowX, shape.lowY, shape.lowZ);
        } else {
            bodies.move(id, shape);
        }
        return true;
    }

    private void attach(int id, Shape shape, boolean isPoint, int layers) {
        if (isPoint) {
            points.add(id, shape.lowX, shape.lowY, shape.lowZ, layers);
        } else {
            bodies.add(id, shape, layers);
        }
    }

    /** Links an entry with the shape that it has. This overwrites {@link #input}. */
    private void attachAsStored(int id, int layers) {
        entries.loadShape(id, input.shape);
        attach(id, input.shape, input.shape.kind() == ShapeKind.POINTS, layers);
    }

    private void detach(int id) {
        int location = entries.location(id);
        if (Entries.isSlot(location)) {
            store.slotWrittenOn(entries.layers(id));
            sorted.vacate(location);
        } else if (Entries.isChainedBody(location)) {
            bodies.remove(id);
        } else {
            points.remove(id);
        }
    }

    public boolean remove(int id) {
        store.checkId(id);
        // Even if absent: a grid that is cleared every frame may be told of a despawn after the clear.
        entries.retire(id);
        store.changes.add(id);
        if (!entries.present.contains(id)) {
            return false;
        }
        store.written();
        detach(id);
        entries.present.remove(id);
        return true;
    }

    public void setLayers(int id, int layers) {
        store.checkPresent(id);
        store.written();
        int oldLayers = entries.layers(id);
        if (layers == oldLayers) {
            return;
        }
        store.changes.add(id);
        LayerGroups groups = store.spec.groups();
        int location = entries.location(id);
        if (Entries.isSlot(location) && groups.of(layers) == groups.of(oldLayers)) {
            store.slotWrittenOn(oldLayers);
            sorted.setLayers(location, layers);
        } else {
            // A table holds one group, and a list is tagged with its layers, so the entry is linked anew.
            detach(id);
            attachAsStored(id, layers);
        }
        entries.setLayers(id, layers);
    }
}
