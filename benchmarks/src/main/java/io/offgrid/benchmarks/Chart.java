package io.offgrid.benchmarks;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws speeds as an SVG bar chart, fastest first. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int LABELS = 270;
    private static final int ROW = 24;
    private static final int TOP = 60;

    private Chart() {}

    static String draw(String title, String subtitle, Map<String, Double> speeds) {
        List<Map.Entry<String, Double>> bars = speeds.entrySet().stream()
                .sorted(Collections.reverseOrder(Map.Entry.comparingByValue()))
                .toList();
        var svg = new StringBuilder(
                String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="#ffffff"/>
                <text x="16" y="26" font-size="16" font-weight="bold">%s</text>
                <text x="16" y="46" fill="#555555">%s</text>
                """, WIDTH, TOP + ROW * bars.size() + 10, title, subtitle));
        for (int i = 0; i < bars.size(); i++) {
            String name = bars.get(i).getKey();
            double speed = bars.get(i).getValue();
            double length = (WIDTH - LABELS - 70) * speed / bars.getFirst().getValue();
            int y = TOP + ROW * i;
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <text x="%d" y="%d" text-anchor="end">%s</text>
                    <rect x="%d" y="%d" width="%.1f" height="18" fill="%s"/>
                    <text x="%.1f" y="%d">%.2fx</text>
                    """,
                    LABELS - 8,
                    y + 14,
                    name,
                    LABELS,
                    y,
                    length,
                    name.startsWith("OffGrid") ? "#1f77d0" : "#a0a6ad",
                    LABELS + length + 6,
                    y + 14,
                    speed));
        }
        return svg.append("</svg>\n").toString();
    }
}
