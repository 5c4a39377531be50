package io.offgrid.benchmarks;

import java.util.List;

/** Collects titled tables of figures. */
final class Markdown {
    private final StringBuilder text = new StringBuilder();

    void heading(String title, List<String> columns) {
        text.append("\n### ").append(title).append("\n\n");
        row("", columns);
        row("---", columns.stream().map(column -> "--:").toList());
    }

    void row(String label, List<String> cells) {
        text.append("| " + label + " | " + String.join(" | ", cells) + " |\n");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
