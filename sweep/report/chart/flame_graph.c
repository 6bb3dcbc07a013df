#include "report/chart/flame_graph.h"

#include "report/phrases/functions.h"
#include "report/text/prose.h"

#include <math.h>

/* Rows are in pixels and widths in per cent, so the type keeps its size on a phone. */
enum { ROW_HEIGHT = 21, BASELINE = 15 };

/* A frame with less of the whole is left out, and one with less than the second has no label. */
static const double least_drawn = 0.003;
static const double least_labelled = 0.04;

/* The steeper is the darker, so that they also differ in grey. */
typedef struct {
    double below;
    const char *fill;
    const char *ink;
    const char *meaning;
} Shade;

static const Shade shades[] = {{0.5, "#eef3f8", "#1b1f24", "about constant"},
                               {STEEP_EXPONENT, "#bfd9ee", "#1b1f24", "about linear"},
                               {2 - MORE_THAN_LOG, "#f0a04b", "#1b1f24", "faster than linear"},
                               {INFINITY, "#a31621", "#fff", "quadratic or worse"},
                               {NAN, "#d5d5d5", "#1b1f24", "unknown"}};

static const Shade *shade_of(double exponent) {
    const Shade *shade = shades;
    while (!isnan(shade->below) && !(exponent < shade->below))
        shade++;
    return shade;
}

typedef struct {
    const SweepSummary *sweep;
    const char *side; /* in a comparison; otherwise NULL */
    bool is_predicted;
} Panel;

static double width_of(const Panel *panel, const FlameNode *node) {
    const FlameCost *whole = &panel->sweep->functions.flame.nodes->cost;
    return panel->is_predicted ? node->cost.then / whole->then : node->cost.now / whole->now;
}

static const char *size_text(Pool *pool, const Panel *panel) {
    const Functions *functions = &panel->sweep->functions;
    return pool_format(
        pool, "%s = %s", phrase_scale(panel->sweep->sweep),
        units_count(panel->is_predicted ? functions->at_n : functions->n[functions->size_count - 1]).text);
}

static void put_frame(Writer *writer, const Panel *panel, const FlameNode *node, double left, size_t row) {
    Pool *pool = writer->pool;
    const double width = width_of(panel, node);
    const double exponent = flame_exponent(node);
    const Shade *shade = shade_of(exponent);
    const char *name = node->name ? node->name : "all";
    const char *power = isnan(exponent)
                            ? NULL
                            : pool_format(pool, "%s^%.1f", phrase_scale(panel->sweep->sweep),
                                          fabs(exponent) < MORE_THAN_LOG ? fabs(exponent) : exponent);
    fprintf(writer->out, "<svg x=\"%.2f%%\" y=\"%zu\" width=\"%.2f%%\" height=\"%d\"><title>", 100 * left,
            row * ROW_HEIGHT, 100 * width, ROW_HEIGHT);
    prose_put_xml(writer->out, name);
    putc('\n', writer->out);
    prose_put_xml(writer->out,
                  pool_format(pool, "%s at %s; growth: %s", phrase_small_share(pool, fmin(1, width)),
                              size_text(pool, panel), power ? power : "unknown"));
    fprintf(writer->out,
            "</title><rect width=\"100%%\" height=\"100%%\" fill=\"%s\" stroke=\"#fff\" stroke-width=\"2\"/>",
            shade->fill);
    if (width >= least_labelled) {
        fprintf(writer->out, "<text x=\"4\" y=\"%d\" fill=\"%s\"%s>", BASELINE, shade->ink,
                node->is_routine ? " font-style=\"italic\"" : "");
        prose_put_xml(writer->out,
                      exponent >= STEEP_EXPONENT ? pool_format(pool, "%s %s", power, name) : name);
        fputs("</text>", writer->out);
    }
    fputs("</svg>\n", writer->out);
}

static size_t deepest_drawn(const Panel *panel) {
    const Flame *flame = &panel->sweep->functions.flame;
    size_t deepest = 0;
    FOR_EACH (const FlameNode, node, flame->nodes, flame->count)
        deepest = width_of(panel, node) >= least_drawn && node->depth > deepest ? node->depth : deepest;
    return deepest;
}

static void put_panel(Writer *writer, const Panel *panel) {
    Pool *pool = writer->pool;
    const Functions *functions = &panel->sweep->functions;
    const Flame *flame = &functions->flame;
    const bool is_beyond = panel->is_predicted && functions->at_n > functions->n[functions->size_count - 1];
    const char *caption =
        pool_format(pool, "%s%s%s at %s: %s", panel->side ? panel->side : "", panel->side ? ". " : "",
                    is_beyond             ? "Predicted"
                    : panel->is_predicted ? "Interpolated"
                                          : "Measured",
                    size_text(pool, panel),
                    phrase_metric(pool, panel->sweep->sweep->metric,
                                  panel->is_predicted ? flame->nodes->cost.then : flame->nodes->cost.now));
    const size_t deepest = deepest_drawn(panel);
    fprintf(writer->out, "<figure><svg width=\"100%%\" height=\"%zu\" role=\"img\" aria-label=\"",
            (deepest + 1) * ROW_HEIGHT);
    prose_put_xml(writer->out, caption);
    fputs("\">\n", writer->out);
    double *lefts =
        pool_alloc(pool, deepest + 2, sizeof *lefts); /* where the next frame of each depth starts */
    for (const FlameNode *node = flame->nodes; node < flame->nodes + flame->count;) {
        const double width = width_of(panel, node);
        if (width >= least_drawn) {
            put_frame(writer, panel, node, lefts[node->depth], deepest - node->depth);
            lefts[node->depth + 1] = lefts[node->depth];
            lefts[node->depth] += width;
        }
        node += width >= least_drawn ? 1 : node->size;
    }
    fputs("</svg><figcaption>", writer->out);
    prose_put_xml(writer->out, caption);
    fputs("</figcaption></figure>\n", writer->out);
}

static void put_panels(Writer *writer, const Panel *panels, size_t count) {
    const SweepSummary *sweep = panels->sweep;
    writer_paragraph(writer, TONE_WARNING, phrase_axis_caption(writer->pool, sweep->sweep->name, sweep));
    fputs("<div class=\"flames\">\n", writer->out);
    for (size_t i = 0; i < count; i++)
        put_panel(writer, &panels[i]);
    fputs("</div>\n<p class=\"key\">", writer->out);
    for (size_t i = 0; i < COUNT_OF(shades); i++)
        fprintf(writer->out, "<span style=\"background:%s;color:%s\">%s</span> ", shades[i].fill,
                shades[i].ink, shades[i].meaning);
    fprintf(writer->out,
            "<br>Each frame stands on its caller, and is as wide as its share of the %s. "
            "Routines in italics are charged to their caller.</p>\n",
            metrics[sweep->sweep->metric].title);
}

void flame_graphs_of_sweep(Writer *writer, const SweepSummary *sweep) {
    const Panel panels[] = {{sweep, .is_predicted = true}, {sweep, .is_predicted = false}};
    const bool is_predicted = sweep->functions.has_growth;
    if (sweep->functions.count > 0)
        put_panels(writer, panels + !is_predicted, 1 + (size_t)is_predicted);
}

void flame_graphs_of_comparison(Writer *writer, const Comparison *comparison) {
    FOR_EACH (const SweepComparison, pair, comparison->sweeps, comparison->sweep_count) {
        const bool is_predicted = pair->a->functions.has_growth && pair->b->functions.has_growth;
        const Panel panels[] = {{pair->a, "A", is_predicted}, {pair->b, "B", is_predicted}};
        if (pair->a->functions.count == 0 || pair->b->functions.count == 0)
            continue;
        writer->heading(writer, HEADING_SECTION,
                        pool_format(writer->pool, "Call paths in '%s'", pair->b->sweep->name));
        put_panels(writer, panels, COUNT_OF(panels));
    }
}
