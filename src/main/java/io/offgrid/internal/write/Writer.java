package io.offgrid.internal.write;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Bodies;
import io.offgrid.internal.store.Chains;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Runs;
import io.offgrid.internal.store.Store;

/** Writes one entry at a time, in constant time. Each method checks everything before it changes anything. */
public final class Writer {
    private final Store store;
    private final Space space;
    private final Entries entries;
    private final Chains chains;
    private final Runs runs;
    private final Bodies bodies;
    private final BodyInput body;

    Writer(Store store) {
        this.store = store;
        space = store.space;
        entries = store.entries;
        chains = store.chains;
        runs = store.runs;
        bodies = store.bodies;
        body = new BodyInput(space);
    }

    public void insert(int id, float x, float y, float z) {
        store.checkId(id);
        Checks.position(x, y, z);
        bodies.remove(id);
        place(id, x, y, z);
    }

    public void move(int id, float x, float y, float z) {
        store.checkPresent(id);
        Checks.position(x, y, z);
        if (bodies.contains(id)) {
            body.setMoved(bodies, entries, id, x, y, z);
            placeBody(id);
        } else {
            place(id, x, y, z);
        }
    }

    public void insertBox(int id, float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        store.checkId(id);
        store.checkAllowsBodies();
        body.setBox(minX, minY, minZ, maxX, maxY, maxZ);
        reshape(id);
    }

    public void insertBall(int id, float x, float y, float z, float radius) {
        store.checkId(id);
        store.checkAllowsBodies();
        body.setBall(x, y, z, radius);
        reshape(id);
    }

    private void reshape(int id) {
        if (body.isPoint()) {
            bodies.remove(id);
            place(id, body.centerX, body.centerY, body.centerZ);
        } else {
            bodies.setSize(id, body.shape);
            placeBody(id);
        }
    }

    private void placeBody(int id) {
        if (bodies.put(id, body.shape)) {
            place(id, body.centerX, body.centerY, body.centerZ);
        } else {
            // No query looks for a body in its center's bucket, so the center can stay linked where it is.
            store.written();
            setPosition(id, space.x.image(body.centerX), space.y.image(body.centerY), space.z.image(body.centerZ));
        }
    }

    private void place(int id, float x, float y, float z) {
        if (space.wraps) {
            x = space.x.image(x);
            y = space.y.image(y);
            z = space.z.image(z);
        }
        store.written();
        int bucket = store.bucketAt(x, y, z);
        if (!entries.add(id)) {
            int place = entries.place(id);
            if (place < 0 ? ~place == bucket : runs.isIn(place, bucket)) {
                setPosition(id, x, y, z);
                return;
            }
            detach(id, place);
        }
        entries.setPosition(id, x, y, z);
        chains.link(id, bucket);
    }

    private void setPosition(int id, float x, float y, float z) {
        entries.setPosition(id, x, y, z);
        int place = entries.place(id);
        if (place >= 0) {
            runs.setPosition(place, x, y, z);
        }
    }

    private void detach(int id, int place) {
        if (place < 0) {
            chains.unlink(id, ~place);
        } else {
            runs.vacate(place);
        }
    }

    public boolean remove(int id) {
        store.checkId(id);
        // Even if absent: a grid that is cleared every frame may be told of a despawn after the clear.
        entries.retire(id);
        if (!entries.present.contains(id)) {
            return false;
        }
        store.written();
        detach(id, entries.place(id));
        bodies.remove(id);
        entries.remove(id);
        return true;
    }

    public void setLayers(int id, int layers) {
        store.checkPresent(id);
        store.written();
        entries.setLayers(id, layers);
    }
}
