package io.offgrid.benchmarks;

import java.util.Locale;
import java.util.stream.DoubleStream;

/** A median, between its quartiles. */
record Spread(double low, double median, double high) {
    static Spread of(DoubleStream samples) {
        double[] sorted = samples.sorted().toArray();
        int last = sorted.length - 1;
        return new Spread(sorted[last / 4], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[last - last / 4]);
    }

    String format(int decimals) {
        String number = "%,." + decimals + "f";
        return String.format(Locale.ROOT, number + " (" + number + "–" + number + ")", median, low, high);
    }
}
