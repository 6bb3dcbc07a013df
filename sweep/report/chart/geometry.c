/* Where values and words lie in a layout. */
#include "report/chart/layout.h"

#include "report/text/prose.h"

double layout_x(const Layout *layout, const Chart *chart, double x) {
    return layout->plot.left + (layout->plot.right - layout->plot.left) * axis_fraction(&chart->x, x);
}

double layout_level(const Layout *layout, const ChartAxis *axis, double value) {
    return layout->plot.bottom - (layout->plot.bottom - layout->plot.top) * axis_fraction(axis, value);
}

double layout_y(const Layout *layout, const Chart *chart, double y) {
    return layout_level(layout, &chart->y, y);
}

Box layout_tile(const Layout *layout, const Chart *chart, const Tile *tile) {
    return (Box){layout_x(layout, chart, tile->x[0]), layout_y(layout, chart, tile->y[1]),
                 layout_x(layout, chart, tile->x[1]), layout_y(layout, chart, tile->y[0])};
}

double words_em(const Words *words) {
    return words->size * (words->is_bold ? BOLD_WIDENING : 1);
}

Box words_box(const Words *words) {
    const double length = prose_width(words->text, prose_ems) * words_em(words);
    const double half = 0.55 * words->size;
    if (words->alignment == ALIGN_UPRIGHT)
        return (Box){words->x - half, words->y - length / 2, words->x + half, words->y + length / 2};
    const double left = words->x - length * (words->alignment == ALIGN_LEFT     ? 0
                                             : words->alignment == ALIGN_CENTRE ? 0.5
                                                                                : 1);
    return (Box){left, words->y - half, left + length, words->y + half};
}

bool boxes_overlap(Box a, Box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
