/* Finds free space for the words inside the plot. */
#include "report/chart/layout.h"

#include "report/text/prose.h"

#include <math.h>

enum { MOST_CALLOUTS = 5 };

/* Walks along the line in steps shorter than any text is high. */
static bool line_enters(Box box, double from_x, double from_y, double to_x, double to_y) {
    const double length = hypot(to_x - from_x, to_y - from_y);
    const int steps = isfinite(length) ? (int)(length / 4) + 1 : -1;
    for (int step = 0; step <= steps; step++) {
        const double x = from_x + (to_x - from_x) * step / steps;
        const double y = from_y + (to_y - from_y) * step / steps;
        if (boxes_overlap(box, (Box){x - 3, y - 3, x + 3, y + 3}))
            return true;
    }
    return false;
}

static bool trace_enters(Box box, const Layout *layout, const Chart *chart, const Trace *trace) {
    const double reach = (trace->pen.marker == MARKER_RING ? 8 : 5) * layout->pen_scale;
    for (size_t i = 0; i < trace->dot_count; i++) {
        const double x = layout_x(layout, chart, trace->dots[i].x);
        const double y = layout_y(layout, chart, trace->dots[i].y);
        if (trace->pen.marker != MARKER_NONE &&
            boxes_overlap(box, (Box){x - reach, y - reach, x + reach, y + reach}))
            return true;
        if (i > 0 && trace->pen.stroke != STROKE_NONE &&
            line_enters(box, layout_x(layout, chart, trace->dots[i - 1].x),
                        layout_y(layout, chart, trace->dots[i - 1].y), x, y))
            return true;
    }
    return false;
}

static bool is_free(Box box, const Layout *layout, const Chart *chart) {
    const Box plot = layout->plot;

    if (box.left < plot.left || box.right > plot.right || box.top < plot.top || box.bottom > plot.bottom)
        return false;
    for (size_t i = 0; i < layout->word_count; i++)
        if (boxes_overlap(box, words_box(&layout->words[i])))
            return false;
    for (size_t i = 0; i < chart->trace_count; i++)
        if (trace_enters(box, layout, chart, &chart->traces[i]))
            return false;
    return true;
}

static bool place(Pool *pool, Layout *layout, const Chart *chart, const Callout *callout, const char *text) {
    /* In ems from the place, best first. A rising curve leaves the upper left and lower right empty. */
    static const double offsets[][2] = {{-0.6, -1.15}, {0.6, 1.15},  {0.6, 0},  {-0.6, 0},
                                        {0.6, -1.15},  {-0.6, 1.15}, {0, -1.3}, {0, 1.3}};
    const double em = layout->type_size;
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        const Words words = {prose_line(pool, text),
                             layout_x(layout, chart, callout->x) + offsets[i][0] * em,
                             layout_y(layout, chart, callout->y) + offsets[i][1] * em,
                             0.93 * em,
                             callout->colour,
                             offsets[i][0] < 0   ? ALIGN_RIGHT
                             : offsets[i][0] > 0 ? ALIGN_LEFT
                                                 : ALIGN_CENTRE,
                             true};
        if (is_free(words_box(&words), layout, chart)) {
            *POOL_APPEND(pool, layout->words, layout->word_count) = words;
            return true;
        }
    }
    return false;
}

void layout_callouts(Pool *pool, Layout *layout, const Chart *chart) {
    /* With more of them, it is no longer clear which belongs to what. */
    if (chart->callout_count > MOST_CALLOUTS)
        return;
    for (size_t i = 0; i < chart->callout_count; i++) {
        const Callout *callout = &chart->callouts[i];
        if (!place(pool, layout, chart, callout, callout->text) && callout->shorter)
            place(pool, layout, chart, callout, callout->shorter);
    }
}
