/* One sweep or grid in full. */
#include "report/text/sections.h"

#include "analyse/thresholds.h"
#include "base/units.h"
#include "report/phrases/seeds.h"
#include "report/selection.h"
#include "report/text/prose.h"

#include <math.h>

enum { MOST_GRID_COLUMNS = 16, BRIEF_GRID_SIDE = 7 };

static const char *heading_text(Pool *pool, const Sweep *sweep) {
    static const char *const kinds[SWEEP_KIND_COUNT] = {"Sweep", "Reference", "Grid", "Gate",
                                                        "Exponent claim"};
    const char *seeds = phrase_over_seeds(pool, sweep);
    return pool_format(pool, "%s: %s%s%s", kinds[sweep->kind], sweep->name, seeds ? ", by " : "",
                       seeds ? seeds : "");
}

void section_sweep_heading(Writer *writer, const Sweep *sweep) {
    writer->heading(writer, HEADING_SECTION, heading_text(writer->pool, sweep));
}

static Names probe_names(Pool *pool, const SweepSummary *sweep, Indices rows) {
    Names names = {0};
    for (size_t row = 0; row < rows.count; row++) {
        const Values *probes = &sweep->points[rows.items[row]].point->probes;
        for (size_t i = 0; i < probes->count; i++)
            names_add(pool, &names, probes->items[i].name);
    }
    return names;
}

static const char *budget_share(Pool *pool, const Run *run, const PointSummary *point) {
    const char *bound = phrase_share(pool, phrase_lower_bound_s(point) / run_budget_s(run));
    return bound ? pool_format(pool, "> %s", bound) : phrase_share(pool, point->min / run_budget_s(run));
}

/* A file of summaries does not say. */
static const char *sample_count(Pool *pool, const Point *point) {
    return isnan(point->stated_mean_s) ? phrase_number(pool, (double)point->total.count) : NULL;
}

static bool has_even_samples(const SweepSummary *sweep) {
    for (size_t i = 1; i < sweep->point_count; i++)
        if (sweep->points[i].point->total.count != sweep->points[0].point->total.count)
            return false;
    return sweep->point_count > 1;
}

/* Even an idle machine takes a little from every run. */
static bool has_lost_time(const SweepSummary *sweep) {
    for (size_t i = 0; i < sweep->point_count; i++)
        if (sweep->points[i].lost_share >= SHARE_THAT_MATTERS)
            return true;
    return false;
}

static void put_points(Pool *pool, Writer *writer, const Run *run, const SweepSummary *sweep, Indices rows) {
    const Names probes = probe_names(pool, sweep, rows);
    const bool has_seeds = phrase_over_seeds(pool, sweep->sweep) != NULL;
    const bool shows_loss = has_lost_time(sweep);
    const bool has_memory_budget = !isnan(run->plan.budget.limits[METRIC_MEMORY]);
    const bool has_common_count = has_even_samples(sweep);
    /* Between the close probes of a search, it is mostly noise. */
    const bool shows_slope = !writer->brief || run->plan.kind != RUN_CEILING;
    Table table = {.pool = pool};
    for (size_t row = 0; row < rows.count; row++) {
        const PointSummary *summary = &sweep->points[rows.items[row]];
        const Point *point = summary->point;
        table_begin_row(&table);
        table_put_number(&table, phrase_scale(sweep->sweep), phrase_number(pool, point->n));
        if (has_seeds) {
            seeds_put_cells(pool, &table, summary);
        } else {
            table_put_number(&table, "min",
                             run->results.has_only_means ? NULL : phrase_minimum(pool, summary));
            table_put_number(&table, "mean", phrase_time(pool, summary->mean));
        }
        table_put_number(&table, "lost", shows_loss ? phrase_share(pool, summary->lost_share) : NULL);
        table_put_number(&table, "predicted",
                         summary->predicted > 0 ? phrase_time(pool, summary->predicted) : NULL);
        table_put_number(&table, "of budget", budget_share(pool, run, summary));
        const char *peak =
            sweep->memory ? phrase_minimum(pool, &sweep->memory->points[rows.items[row]]) : NULL;
        table_put_number(&table, "peak memory", has_memory_budget ? peak : NULL);
        table_put_phrase(&table, "verdict", phrase_verdict(summary->overall));
        table.adds_spares = true;
        table_put_number(&table, "slope", shows_slope ? phrase_decimal(pool, summary->local_slope) : NULL);
        table_put_number(&table, "worst tick", phrase_time(pool, point_cost(point, THE_WORST_TICK).value));
        table_put_number(&table, "memory", has_memory_budget ? NULL : peak);
        table_put_number(&table, "samples",
                         has_common_count || writer->brief ? NULL : sample_count(pool, point));
        for (size_t i = 0; i < probes.count; i++)
            table_put_number(
                &table, probes.items[i],
                pool_copy(pool, units_count(values_number(&point->probes, probes.items[i])).text));
    }
    writer_table(writer, &table);
}

static const char *binding_text(Pool *pool, const SystemSummary *system) {
    if (!system)
        return NULL;
    const char *share = phrase_share(pool, system->share);
    return share ? pool_format(pool, "%s, with %s of the time", system->name, share) : system->name;
}

static const char *fit_text(Pool *pool, const SweepSummary *sweep, const Fit *fit, MetricId metric) {
    const char *formula = phrase_formula(pool, fit, phrase_scale(sweep->sweep), metric);
    return formula ? pool_format(pool, "%s; exponent %s", formula, phrase_exponent(pool, fit)) : NULL;
}

static void put_curve(Pool *pool, Writer *writer, const Run *run, const SweepSummary *sweep) {
    const char *scale = phrase_scale(sweep->sweep);
    Facts facts = {0};
    facts_add(pool, &facts, sweep->fit.cliff_count > 0 ? "formula at the top end" : "formula",
              phrase_formula(pool, &sweep->fit, scale, sweep->sweep->metric));
    facts_add(pool, &facts, "exponent", sweep->is_falling ? NULL : phrase_exponent(pool, &sweep->fit));
    facts_add_phrase(pool, &facts, sweep->memory_binds ? "ceiling by time" : "ceiling",
                     phrase_ceiling(pool, run, sweep));
    facts_add_phrase(pool, &facts, pool_format(pool, "at %s = %s", scale, units_count(sweep->at.n).text),
                     phrase_prediction(pool, run, sweep));
    facts_add(pool, &facts, "binding system", binding_text(pool, sweep->binding_system));
    facts_add(pool, &facts, "drives the growth", sweep->driving_system ? sweep->driving_system->name : NULL);
    if (sweep->memory) {
        facts_add(pool, &facts, "memory", fit_text(pool, sweep, &sweep->memory->fit, METRIC_MEMORY));
        facts_add_phrase(pool, &facts, "ceiling by memory", phrase_ceiling(pool, run, sweep->memory));
        facts_add_phrase(pool, &facts, pool_format(pool, "memory at %s", units_count(sweep->at.n).text),
                         phrase_prediction(pool, run, sweep->memory));
    }
    if (has_even_samples(sweep))
        facts_add(pool, &facts, "samples a point", sample_count(pool, sweep->points[0].point));
    writer_facts(writer, &facts);
}

/* The verdict has the ceiling and the cost at budget.at. */
static void put_curve_briefly(Pool *pool, Writer *writer, const SweepSummary *sweep) {
    const MetricId own = sweep->sweep->metric;
    Facts facts = {0};
    const Fit *fit = &sweep->fit;
    /* A formula that is in doubt is left to the full report. */
    if (fit->quality == FIT_GOOD && !(fit->suspected_power > 0))
        facts_add(pool, &facts, fit->cliff_count > 0 ? "at the top" : metrics[own].name,
                  fit_text(pool, sweep, fit, own));
    else if (fit->quality != FIT_TOO_FEW_POINTS)
        facts_add(pool, &facts, "exponent", phrase_exponent(pool, fit));
    if (sweep->memory && sweep->memory->fit.quality == FIT_GOOD)
        facts_add(pool, &facts, "memory", fit_text(pool, sweep, &sweep->memory->fit, METRIC_MEMORY));
    facts_add(pool, &facts, "systems", section_systems_briefly(pool, sweep));
    writer_facts(writer, &facts);
}

/* The heading has the state of the axis, and says what is left out. The verdict has any warning about it. */
static void put_sweep_briefly(Pool *pool, Writer *writer, const Run *run, const SweepSummary *sweep,
                              Indices rows) {
    static const char *const axes[AXIS_STATUS_COUNT] = {
        [AXIS_MATCHES] = "✓ matches production", [AXIS_DIFFERS] = "differs from production (!)"};
    const Phrases caveats = phrase_caveats(pool, run, sweep);
    size_t hidden_notes = 0;
    for (size_t i = 0; i < caveats.count && !writer->brief->has_notes; i++)
        hidden_notes += caveats.items[i].tone == TONE_NOTE;
    Names hidden = {0};
    if (rows.count < sweep->point_count)
        names_append(pool, &hidden, prose_counted(pool, sweep->point_count - rows.count, "more point"));
    if (hidden_notes > 0)
        names_append(pool, &hidden, prose_counted(pool, hidden_notes, "note"));
    Names parts = {0};
    names_append(pool, &parts, heading_text(pool, sweep->sweep));
    names_append(pool, &parts, axes[sweep->axis.status]);
    if (hidden.count > 0)
        names_append(pool, &parts, pool_format(pool, "--full has %s", prose_list(pool, &hidden)));
    writer->heading(writer, HEADING_SECTION, names_join(pool, &parts, "; "));
    put_points(pool, writer, run, sweep, rows);
    if (sweep->sweep->kind != SWEEP_GATE)
        put_curve_briefly(pool, writer, sweep);
    if (sweep->axis.status == AXIS_VARIANT ||
        (sweep->axis.status == AXIS_MATCHES && sweep->axis.is_extrapolated))
        writer->paragraph(writer, phrase_axis(pool, run, sweep));
    writer_caveats(writer, caveats);
}

static void put_sweep(Pool *pool, Writer *writer, const Run *run, const SweepSummary *sweep, Indices rows) {
    section_sweep_heading(writer, sweep->sweep);
    if (sweep->sweep->kind == SWEEP_REFERENCE)
        writer_paragraph(writer, TONE_PLAIN,
                         "Production's own path, sampled to put a number on a wrong axis.");
    else if (sweep->axis.status != AXIS_UNCHECKED)
        writer->paragraph(writer, phrase_axis(pool, run, sweep));
    put_points(pool, writer, run, sweep, rows);
    writer_thinned(writer, rows.count, sweep->point_count, "points");
    if (sweep->sweep->kind != SWEEP_GATE)
        put_curve(pool, writer, run, sweep);
    writer_caveats(writer, phrase_caveats(pool, run, sweep));
    section_systems(writer, sweep, rows);
}

void section_sweep(Writer *writer, const Run *run, const SweepSummary *sweep) {
    const Indices rows = select_points(writer->pool, sweep, writer_most_rows(writer));
    (writer->brief ? put_sweep_briefly : put_sweep)(writer->pool, writer, run, sweep, rows);
}

/* A cell within budget gives only its time; any other also gives its verdict. */
static Phrase grid_cell(Pool *pool, const PointSummary *cell) {
    const char *minimum = phrase_minimum(pool, cell);
    Phrase verdict = phrase_verdict(cell->overall);
    if (!verdict.text || verdict_is_within(cell->overall))
        return (Phrase){minimum, TONE_PLAIN};
    if (minimum)
        verdict.text = pool_format(pool, "%s %s", minimum, verdict.text);
    return verdict;
}

static void put_cells(Pool *pool, Writer *writer, const Run *run, const GridSummary *grid) {
    const char *const *axes = grid->sweep->grid_axes;
    const Indices columns =
        select_evenly(pool, grid->axis_counts[0], writer->brief ? BRIEF_GRID_SIDE : MOST_GRID_COLUMNS);
    const Indices rows =
        select_evenly(pool, grid->axis_counts[1], writer->brief ? BRIEF_GRID_SIDE : MOST_ROWS);
    writer_paragraph(writer, TONE_PLAIN,
                     pool_format(pool, "The minimum %s, with %s across and %s down.", phrase_quantity(run),
                                 axes[0], axes[1]));
    Table table = {.pool = pool};
    for (size_t row = 0; row < rows.count; row++) {
        const size_t y = rows.items[row];
        table_begin_row(&table);
        table_put_number(&table, axes[1], phrase_number(pool, grid->axes[1][y]));
        for (size_t column = 0; column < columns.count; column++) {
            const size_t x = columns.items[column];
            table_put_phrase(&table, phrase_number(pool, grid->axes[0][x]),
                             grid_cell(pool, &grid->cells[y * grid->axis_counts[0] + x]));
        }
    }
    writer_table(writer, &table);
    writer_thinned(writer, rows.count * columns.count, grid->axis_counts[0] * grid->axis_counts[1], "cells");
}

void section_grid(Writer *writer, const Run *run, const GridSummary *grid) {
    Pool *pool = writer->pool;
    section_sweep_heading(writer, grid->sweep);
    put_cells(pool, writer, run, grid);
    const char *model = phrase_grid_model(pool, grid);
    Facts facts = {0};
    for (size_t axis = 0; axis < COUNT_OF(grid->exponents); axis++) {
        const Point *top = grid->exponents_at[axis];
        facts_add(pool, &facts, pool_format(pool, "exponent of %s", grid->sweep->grid_axes[axis]),
                  top ? pool_format(pool, "%s, at %s", phrase_estimate(pool, grid->exponents[axis]),
                                    phrase_place(pool, grid->sweep, top))
                      : "too few points: measure more of its values");
    }
    /* A product that misses the cells would only contradict the exponents. */
    if (model && grid->typical_error < CLEARLY_MORE - 1)
        facts_add(pool, &facts, "over all cells",
                  pool_format(pool, "%s, with a typical error of %s", model,
                              phrase_share(pool, grid->typical_error)));
    writer_facts(writer, &facts);
}
