package io.offgrid.benchmarks;

import static io.offgrid.benchmarks.Measurements.Case.scalar;
import static io.offgrid.benchmarks.Measurements.Case.vector;

import io.offgrid.benchmarks.Measurements.Case;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The rows of a table by label, each giving its case for the workload of a column. */
final class Rows {
    final Map<String, Function<String, Case>> cases = new LinkedHashMap<>();

    Rows named(List<String> names) {
        names.forEach(name -> cases.put(name, workload -> scalar(workload, name)));
        return this;
    }

    /** Adds each style of frame under both kernels. */
    Rows offGrid(String... styles) {
        for (String style : styles) {
            cases.put("OffGrid " + style + ", scalar", workload -> scalar(workload, style));
            cases.put("OffGrid " + style + ", vector", workload -> vector(workload, style));
        }
        return this;
    }

    List<Case> on(String workload) {
        return cases.values().stream().map(row -> row.apply(workload)).toList();
    }
}
