package io.offgrid.benchmarks;

import io.offgrid.benchmarks.Race.Contestant;
import io.offgrid.benchmarks.Race.Jvm;
import io.offgrid.benchmarks.Race.Turn;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The Markdown layouts of measured races. */
final class Tables {
    private Tables() {}

    @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency
    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    /** The columns after the first few hold numbers. */
    static StringBuilder heading(int textColumns, String... titles) {
        return new StringBuilder(
                row(titles) + "|---".repeat(textColumns) + "|--:".repeat(titles.length - textColumns) + "|\n");
    }

    /** A row per race, with OffGrid's speed relative to the fastest rival. */
    static String speeds(List<Race> races) {
        StringBuilder table = heading(2, "Frame", "Rival", "Rival, ns per entity", "Speed, scalar", "Speed, vector");
        for (Race race : races) {
            Contestant rival = race.fastestRival();
            table.append(row(
                    race.name,
                    rival.name(),
                    Race.nanos(rival).format(0),
                    race.speed(Jvm.SCALAR).format(2),
                    race.speed(Jvm.VECTOR).format(2)));
        }
        return table.toString();
    }

    /** A row per contestant and a column per race, with garbage where it reaches a byte per entity. */
    static String times(List<Race> races) {
        Map<String, String[]> rows = new LinkedHashMap<>();
        String[] titles = blankRow("ns per entity", races.size());
        for (int column = 1; column <= races.size(); column++) {
            Race race = races.get(column - 1);
            titles[column] = race.name;
            for (Contestant each : race.contestants) {
                double garbage =
                        over(each, turn -> turn.garbage() / turn.entities()).median();
                rows.computeIfAbsent(each.name(), name -> blankRow(name, races.size()))[column] =
                        Race.nanos(each).format(0) + (garbage < 1 ? "" : format(", %,.0f B of garbage", garbage));
            }
        }
        StringBuilder table = heading(1, titles);
        rows.values().forEach(cells -> table.append(row(cells)));
        return table.toString();
    }

    /** A row per contestant of one race, with the time of its whole frame. */
    static String frames(List<Race> races) {
        Race race = races.getFirst();
        StringBuilder table = heading(1, "ms per frame", race.name);
        for (Contestant each : race.contestants) {
            table.append(row(each.name(), over(each, turn -> turn.mean() / 1e6).format(1)));
        }
        return table.toString();
    }

    /** A row per contestant of one race. */
    static String latency(List<Race> races) {
        StringBuilder table = heading(1, "µs per frame", "Median", "99th percentile", "Worst", "Garbage, B");
        for (Contestant each : races.getFirst().contestants) {
            table.append(row(
                    each.name(),
                    over(each, turn -> turn.median() / 1e3).format(0),
                    over(each, turn -> turn.p99() / 1e3).format(0),
                    format(
                            "%,.0f",
                            each.turns().stream().mapToDouble(Turn::worst).max().orElseThrow() / 1e3),
                    format("%,.0f", over(each, Turn::garbage).median())));
        }
        return table.toString();
    }

    private static Spread over(Contestant contestant, ToDoubleFunction<Turn> figure) {
        return Spread.of(contestant.turns().stream().mapToDouble(figure));
    }

    private static String[] blankRow(String label, int columns) {
        String[] cells = new String[1 + columns];
        Arrays.fill(cells, "");
        cells[0] = label;
        return cells;
    }
}
