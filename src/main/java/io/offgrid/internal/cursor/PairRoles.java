package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Samples;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/** Decides, from two masks, which entries look for pairs and which are looked for: the rarer kind looks. */
final class PairRoles {
    private static final int SAMPLES = 128;

    int subjectMask;
    int partnerMask;

    /** Whether both masks pick the same entries, so that each pair can be found from one side alone. */
    boolean isSymmetric;

    /** Whether the subject is the second of its pairs. */
    boolean isSwapped;

    private final Store store;

    PairRoles(Store store) {
        this.store = store;
    }

    void choose(int firstMask, int secondMask) {
        isSymmetric = true;
        for (int index = 0; index < store.indexCount(); index++) {
            var bounds = store.index(index).bounds;
            isSymmetric &= ((firstMask ^ secondMask) & bounds.layers) == 0
                    || (bounds.isAllOn(firstMask) && bounds.isAllOn(secondMask));
        }
        isSwapped = !isSymmetric && isRarer(secondMask, firstMask);
        subjectMask = isSwapped ? secondMask : firstMask;
        partnerMask = isSwapped ? firstMask : secondMask;
    }

    private boolean isRarer(int mask, int otherMask) {
        Entries entries = store.entries;
        int endId = entries.present.end();
        int lead = 0;
        for (int sample = Math.min(SAMPLES, store.size()); sample > 0; sample--) {
            int id = entries.present.next(Samples.position(sample, endId));
            lead += entries.onLayers(id, otherMask) - entries.onLayers(id, mask);
        }
        return lead > 0;
    }
}
