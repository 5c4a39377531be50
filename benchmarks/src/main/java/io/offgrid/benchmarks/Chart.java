package io.offgrid.benchmarks;

import static io.offgrid.benchmarks.Tables.format;

import io.offgrid.benchmarks.Race.Jvm;
import java.util.List;
import java.util.stream.Stream;

/** Draws every race of some sections as SVG: a bar for each kernel, and a line at the rival's speed. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int LEFT = 230;
    private static final int TOP = 88;
    private static final int BAR = 11;
    private static final int ROW = 2 * BAR + 7;
    private static final int HEADING = 22;
    private static final String SCALAR = "#9cc3ea";
    private static final String VECTOR = "#1f6fc4";

    private final StringBuilder svg = new StringBuilder();
    private final double scale;

    private Chart(double fastest) {
        scale = (WIDTH - LEFT - 60) / Math.max(1, fastest);
    }

    static String draw(List<Section> sections) {
        List<Race> races =
                sections.stream().flatMap(section -> section.races().stream()).toList();
        double fastest = races.stream()
                .flatMap(race -> Stream.of(race.speed(Jvm.SCALAR), race.speed(Jvm.VECTOR)))
                .mapToDouble(Spread::high)
                .max()
                .orElseThrow();
        return new Chart(fastest).draw(sections, TOP + HEADING * sections.size() + ROW * races.size() + 8);
    }

    private String draw(List<Section> sections, int height) {
        svg.append(format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>\n",
                WIDTH, height));
        rectangle(0, 0, WIDTH, height, "#ffffff");
        text(
                16,
                26,
                "font-size='16' font-weight='bold'",
                "Whole frames: OffGrid beside code written by hand for each job");
        text(16, 46, "fill='#555555'", "Relative speed on one thread; longer is faster. Medians, with quartiles.");
        rectangle(16, 58, BAR, BAR, SCALAR);
        text(32, 68, "", "scalar kernels");
        rectangle(136, 58, BAR, BAR, VECTOR);
        text(152, 68, "", "vector kernels");
        text(LEFT + scale, TOP, "text-anchor='middle' fill='#c0392b'", "by hand");
        rectangle(LEFT + scale - 0.5, TOP + 5, 1, height - TOP - 13, "#c0392b");
        int y = TOP;
        for (Section section : sections) {
            text(16, y + 14, "font-weight='bold'", section.title());
            y += HEADING;
            for (Race race : section.races()) {
                text(LEFT - 8, y + BAR + 4, "text-anchor='end'", race.name);
                bar(y, race.speed(Jvm.SCALAR), SCALAR);
                bar(y + BAR, race.speed(Jvm.VECTOR), VECTOR);
                y += ROW;
            }
        }
        return svg + "</svg>\n";
    }

    private void bar(int y, Spread speed, String color) {
        rectangle(LEFT, y, scale * speed.median(), BAR, color);
        rectangle(LEFT + scale * speed.low(), y + 5, scale * (speed.high() - speed.low()), 1, "#222222");
        // The label stays clear of the line at 1.
        text(
                LEFT + scale * Math.max(1, speed.high()) + 5,
                y + BAR - 2,
                "font-size='11'",
                format("%.2fx", speed.median()));
    }

    private void rectangle(double x, int y, double width, int height, String color) {
        svg.append(format("<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>\n", x, y, width, height, color));
    }

    private void text(double x, int y, String style, String words) {
        svg.append(format("<text x='%.1f' y='%d' %s>%s</text>\n", x, y, style, words));
    }
}
