#include "report/chart/layout.h"

#include "report/text/prose.h"

#include <math.h>

#define LEADING 1.4
enum {
    WIDE = 960,
    HEAT_STEPS = 48,
    WARNING_TINT = 0xFFF3D6,
    WARNING_EDGE = 0xE69F00,
    WARNING_INK = 0x5C3A00
};

/* The layout is made from the top down. */
typedef struct {
    Pool *pool;
    const Chart *chart;
    Layout layout;
    double em;
    double margin;
    double y;
} Cursor;

/* Shortened to `room`, if need be. */
static void put_words(Cursor *cursor, Words words, double room) {
    words.text = prose_shorten(cursor->pool, words.text, room / words_em(&words), prose_ems);
    *POOL_APPEND(cursor->pool, cursor->layout.words, cursor->layout.word_count) = words;
}

static void put_patch(Cursor *cursor, Box box, Colour colour) {
    *POOL_APPEND(cursor->pool, cursor->layout.patches, cursor->layout.patch_count) = (Patch){box, colour};
}

/* Wrapped between words.x and `right`, and shortened to as much as `most_lines` of a wide picture hold. */
static void put_paragraph(Cursor *cursor, Words words, double right, double most_lines) {
    const double room = (right - words.x) / words_em(&words);
    const double wide_room = room * fmax(1, WIDE / cursor->layout.width);
    const char *text = prose_shorten(cursor->pool, words.text, (most_lines - 0.2) * wide_room, prose_ems);
    const Names lines = prose_wrap(cursor->pool, text, room, prose_ems);
    for (size_t i = 0; i < lines.count; i++) {
        words.text = lines.items[i];
        words.y = cursor->y + words.size * LEADING / 2;
        put_words(cursor, words, INFINITY);
        cursor->y += words.size * LEADING;
    }
}

static const char *tick_text(Pool *pool, const ChartAxis *axis, size_t tick) {
    return tick < axis->names.count ? axis->names.items[tick]
                                    : pool_copy(pool, axis->label(axis->ticks[tick]).text);
}

static double widest_tick(Pool *pool, const ChartAxis *axis) {
    double widest = 0;
    for (size_t i = 0; i < axis->tick_count; i++)
        widest = fmax(widest, prose_width(tick_text(pool, axis, i), prose_ems));
    return widest;
}

static void put_heat_scale(Cursor *cursor) {
    const ChartAxis *heat = &cursor->chart->heat;
    const Box plot = cursor->layout.plot;
    const double left = plot.right + cursor->em;
    const double step = (plot.bottom - plot.top) / HEAT_STEPS;
    for (int i = 0; i < HEAT_STEPS; i++)
        put_patch(cursor, (Box){left, plot.top, left + cursor->em, plot.bottom - i * step},
                  chart_heat_colour(cursor->chart,
                                    heat->low * pow(heat->high / heat->low, (i + 0.5) / HEAT_STEPS)));
    for (size_t i = 0; i < heat->tick_count; i++)
        put_words(cursor,
                  (Words){heat->label(heat->ticks[i]).text, left + 1.5 * cursor->em,
                          layout_level(&cursor->layout, heat, heat->ticks[i]), cursor->em, GREY, ALIGN_LEFT,
                          false},
                  INFINITY);
}

/* These stand outside the plot, where no curve can cross them. */
static void put_budget_labels(Cursor *cursor) {
    const Chart *chart = cursor->chart;
    const Layout *layout = &cursor->layout;
    const double em = cursor->em;
    if (chart_can_show(chart->budget)) {
        Words words = {"budget",
                       layout->plot.right + 0.5 * em,
                       layout_y(layout, chart, chart->budget) - 0.6 * em,
                       em,
                       BUDGET_RED,
                       ALIGN_LEFT,
                       true};
        put_words(cursor, words, INFINITY);
        words.text = pool_copy(cursor->pool, chart->y.label(chart->budget).text);
        words.y += 1.2 * em;
        put_words(cursor, words, INFINITY);
    }
    if (chart_can_show(chart->at)) {
        Words words = {pool_format(cursor->pool, "must hold %s", units_count(chart->at).text),
                       layout_x(layout, chart, chart->at),
                       layout->plot.top - 0.8 * em,
                       0.9 * em,
                       GREY,
                       ALIGN_CENTRE,
                       false};
        words.x -= fmax(0, words_box(&words).right - layout->plot.right);
        put_words(cursor, words, INFINITY);
    }
}

static void put_axes(Cursor *cursor) {
    const Chart *chart = cursor->chart;
    const Layout *layout = &cursor->layout;
    const Box plot = layout->plot;
    const double em = cursor->em;
    double taken = 0; /* a label that would run into the one before is left out */
    for (size_t i = 0; i < chart->x.tick_count; i++) {
        const Label label = chart->x.label(chart->x.ticks[i]);
        const Words words = {label.text,
                             layout_x(layout, chart, chart->x.ticks[i]),
                             plot.bottom + 1.1 * em,
                             em,
                             GREY,
                             ALIGN_CENTRE,
                             false};
        if (words_box(&words).left < taken)
            continue;
        put_words(cursor, words, INFINITY);
        taken = words_box(&words).right + 0.3 * em;
    }
    for (size_t i = 0; i < chart->y.tick_count; i++)
        put_words(cursor,
                  (Words){tick_text(cursor->pool, &chart->y, i), plot.left - 0.6 * em,
                          layout_y(layout, chart, chart->y.ticks[i]), em, GREY, ALIGN_RIGHT, false},
                  INFINITY);
    put_words(cursor,
              (Words){chart->x.title, (plot.left + plot.right) / 2, plot.bottom + 2.4 * em, em, INK,
                      ALIGN_CENTRE, false},
              plot.right - plot.left);
    put_words(cursor,
              (Words){chart->y.title, cursor->margin + 0.5 * em, (plot.top + plot.bottom) / 2, em, INK,
                      ALIGN_UPRIGHT, false},
              plot.bottom - plot.top);
}

static bool is_dark(Colour colour) {
    return 3 * (colour >> 16) + 6 * (colour >> 8 & 0xFF) + (colour & 0xFF) < 1350;
}

/* Paths run through the middles of tiles and rise to the right, so the upper left corner is free. */
static void put_tile_texts(Cursor *cursor) {
    const Chart *chart = cursor->chart;
    const double size = 0.85 * cursor->em;
    FOR_EACH (const Tile, tile, chart->tiles, chart->tile_count) {
        const Box box = layout_tile(&cursor->layout, chart, tile);
        const Words words = {tile->text, box.left + 0.3 * size, box.top + 0.8 * size, size,
                             .colour = is_dark(tile->colour) ? PAPER : INK};
        if (tile->text && words_box(&words).right <= box.right && words_box(&words).bottom <= box.bottom)
            put_words(cursor, words, INFINITY);
    }
}

static void put_plot(Cursor *cursor, double height) {
    const Chart *chart = cursor->chart;
    const double em = cursor->em;
    double right_ems = 1;
    if (chart->heat.tick_count > 0)
        right_ems = 2.5 + widest_tick(cursor->pool, &chart->heat);
    else if (chart_can_show(chart->budget))
        right_ems = 0.5 + BOLD_WIDENING * fmax(prose_width("budget", prose_ems),
                                               prose_width(chart->y.label(chart->budget).text, prose_ems));
    cursor->y += chart_can_show(chart->at) ? 1.7 * em : em;
    cursor->layout.plot = (Box){cursor->margin + (2.2 + widest_tick(cursor->pool, &chart->y)) * em, cursor->y,
                                cursor->layout.width - cursor->margin - right_ems * em, cursor->y + height};
    cursor->y += height + 3.4 * em;
    put_axes(cursor);
    put_budget_labels(cursor);
    put_tile_texts(cursor);
    if (chart->heat.tick_count > 0)
        put_heat_scale(cursor);
}

/* Curves come first, and then the entries that only explain a pen. */
static Trace *legend_entries(Pool *pool, const Chart *chart, size_t *count) {
    Trace *entries = NULL;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < chart->trace_count; i++)
            if (chart->traces[i].label && (chart->traces[i].pen.colour == GREY) == pass)
                *POOL_APPEND(pool, entries, *count) = chart->traces[i];
    return entries;
}

/* Fills in the width of each column, with the entries in rows, and gives their sum. */
static double column_widths(const Trace *entries, size_t count, size_t columns, double extra,
                            double *widths) {
    double sum = 0;
    for (size_t column = 0; column < columns; column++) {
        widths[column] = 0;
        for (size_t i = column; i < count; i += columns)
            widths[column] = fmax(widths[column], prose_width(entries[i].label, prose_ems) + extra);
        sum += widths[column];
    }
    return sum;
}

static void put_legend(Cursor *cursor) {
    const double swatch_ems = 3.2;
    const double gap_ems = 1.4;
    const double size = 0.93 * cursor->em;
    const double room = cursor->layout.width - 2 * cursor->margin;
    size_t count = 0;
    const Trace *entries = legend_entries(cursor->pool, cursor->chart, &count);
    double widths[4];
    size_t columns = COUNT_OF(widths);
    while ((column_widths(entries, count, columns, swatch_ems + gap_ems, widths) - gap_ems) * size > room &&
           columns > 1)
        columns--;
    double x = cursor->margin;
    double top = cursor->y;
    for (size_t i = 0; i < count; i++) {
        if (i % columns == 0) {
            x = cursor->margin;
            top = cursor->y + 0.1 * size;
        }
        cursor->y = top;
        *POOL_APPEND(cursor->pool, cursor->layout.swatches, cursor->layout.swatch_count) =
            (Swatch){x, x + (swatch_ems - 0.6) * size, top + size * LEADING / 2, entries[i].pen};
        /* Only a single column can be too narrow, so wrapping runs into no neighbour. */
        put_paragraph(cursor,
                      (Words){entries[i].label, x + swatch_ems * size, 0, size, INK, ALIGN_LEFT, false},
                      cursor->margin + room + 0.01, 2);
        x += widths[i % columns] * size;
    }
}

static void put_caption(Cursor *cursor, Phrase caption) {
    const double em = cursor->em;
    const bool is_warning = caption.tone == TONE_WARNING;
    const double padding = is_warning ? 0.45 * em : 0;
    const double top = cursor->y + 0.5 * em;
    cursor->y = top + padding;
    put_paragraph(cursor,
                  (Words){.text = phrase_labelled(cursor->pool, caption),
                          .x = cursor->margin + 2 * padding,
                          .size = 0.93 * em,
                          .colour = is_warning ? WARNING_INK : GREY},
                  cursor->layout.width - cursor->margin - 2 * padding, 12);
    cursor->y += padding;
    if (is_warning) {
        put_patch(cursor, (Box){cursor->margin, top, cursor->layout.width - cursor->margin, cursor->y},
                  WARNING_TINT);
        put_patch(cursor, (Box){cursor->margin, top, cursor->margin + 0.3 * em, cursor->y}, WARNING_EDGE);
    }
}

static Layout lay_out(Pool *pool, const Chart *chart, double width, double em, double plot_height) {
    Cursor cursor = {pool, chart, {.width = width, .type_size = em, .pen_scale = em / 15}, em, 1.3 * em, em};
    put_paragraph(&cursor, (Words){chart->title, cursor.margin, 0, 1.35 * em, INK, ALIGN_LEFT, true},
                  width - cursor.margin, 2);
    put_paragraph(&cursor, (Words){chart->subtitle, cursor.margin, 0, 0.93 * em, GREY, ALIGN_LEFT, false},
                  width - cursor.margin, 2);
    put_plot(&cursor, plot_height);
    put_legend(&cursor);
    for (size_t i = 0; i < chart->captions.count; i++)
        put_caption(&cursor, chart->captions.items[i]);
    cursor.layout.height = ceil(cursor.y + em);
    return cursor.layout;
}

/* The largest type that leaves the plot its share of the slide. */
static Layout lay_out_slide(Pool *pool, const Chart *chart) {
    enum { WIDTH = 1280, HEIGHT = 720, LEAST_PLOT_HEIGHT = 340, LARGEST_TYPE = 22, SMALLEST_TYPE = 4 };
    int em = LARGEST_TYPE + 1;
    double plot_height = 0;
    while (plot_height < LEAST_PLOT_HEIGHT && em > SMALLEST_TYPE)
        plot_height = HEIGHT - lay_out(pool, chart, WIDTH, --em, 0).height;
    return lay_out(pool, chart, WIDTH, em, fmax(plot_height, LEAST_PLOT_HEIGHT));
}

Layout layout_chart(Pool *pool, const Chart *chart, bool for_slides) {
    Layout layout = for_slides ? lay_out_slide(pool, chart) : lay_out(pool, chart, WIDE, 15, 400);
    layout_callouts(pool, &layout, chart);
    return layout;
}

Layout layout_narrow(Pool *pool, const Chart *chart) {
    Layout layout = lay_out(pool, chart, 400, 12, 260);
    layout_callouts(pool, &layout, chart);
    return layout;
}
