package io.offgrid.internal.base;

/**
 * Spreads samples by the golden-ratio sequence. Layers and positions often repeat with a period in the ids, and evenly
 * spaced samples could all fall on one phase of it.
 */
public final class Samples {
    private static final long GOLDEN_RATIO = 0x9E3779B9L;

    private Samples() {}

    /** Where the sample with some number falls, from 0 to below a length. */
    public static int position(int sample, int length) {
        return (int) ((((sample * GOLDEN_RATIO) & 0xFFFF_FFFFL) * length) >>> Integer.SIZE);
    }
}
