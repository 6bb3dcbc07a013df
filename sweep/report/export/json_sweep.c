/* Sweeps and grids in the JSON summary. */
#include "report/export/json.h"

#include "base/number.h"
#include "report/export/json_drift.h"
#include "report/phrases/functions.h"

#include <math.h>

void summary_json_phrases(json_t *parent, const char *key, Phrases phrases) {
    json_t *list = add_list(parent, key);
    for (size_t i = 0; i < phrases.count; i++)
        add_text(list, NULL, phrases.items[i].text);
}

/* A count never goes under a key that says seconds. */
static double if_timed(MetricId metric, double value) {
    return metric == METRIC_TIME ? value : NAN;
}

void summary_json_times(json_t *parent, const Cost *cost, bool passes_by_bound) {
    add_number(parent, "mean_s", cost ? if_timed(cost->metric, cost->mean) : NAN);
    add_number(parent, "unimpeded_s", cost ? if_timed(cost->metric, cost->low) : NAN);
    add_number(parent, "unimpeded_high_s", cost ? if_timed(cost->metric, cost->high) : NAN);
    add_flag(parent, "passes_by_bound", passes_by_bound);
}

static void put_departures(json_t *parent, const char *key, const Departures *departures) {
    json_t *list = add_list(parent, key);
    for (size_t i = 0; i < departures->count; i++)
        add_text(list, NULL, departures->items[i].name);
}

void summary_json_axis(Pool *pool, json_t *parent, const Run *run, const SweepSummary *sweep) {
    const AxisCheck *axis = &sweep->axis;
    const Phrase finding = phrase_axis(pool, run, sweep);
    json_t *axis_json = add_object(parent, "axis");
    add_text(axis_json, "status", axis_status_names[axis->status]);
    add_flag(axis_json, "what_if", sweep->sweep->is_what_if);
    put_departures(axis_json, "parameters", &axis->parameters);
    put_departures(axis_json, "probes", &axis->probes);
    put_departures(axis_json, "settings", &axis->settings);
    add_number(axis_json, "understates_by", axis->understates_by);
    add_number(axis_json, "understates_memory_by",
               sweep->memory && sweep->memory->axis.understates_by > 0 ? sweep->memory->axis.understates_by
                                                                       : NAN);
    add_number(axis_json, "compared_n", axis->compared_n);
    add_number(axis_json, "here_s", if_timed(sweep->sweep->metric, axis->here_s));
    add_number(axis_json, "production_s", if_timed(sweep->sweep->metric, axis->production_s));
    add_flag(axis_json, "extrapolated", axis->is_extrapolated);
    add_text(axis_json, "warning", finding.tone == TONE_WARNING ? finding.text : NULL);
    add_text(axis_json, "note", finding.tone == TONE_NOTE ? finding.text : NULL);
}

static void put_fit(json_t *parent, const Fit *fit, const char *formula) {
    static const char *const qualities[] = {[FIT_TOO_FEW_POINTS] = "too_few_points",
                                            [FIT_GOOD] = "good",
                                            [FIT_FLAT] = "flat",
                                            [FIT_STILL_STEEPENING] = "still_steepening",
                                            [FIT_POOR] = "poor"};
    const bool is_known = fit->quality != FIT_TOO_FEW_POINTS;
    add_estimate(parent, "exponent", is_known ? fit->exponent : (Estimate){NAN, NAN, NAN});
    add_text(parent, "formula", formula);
    json_t *fit_json = add_object(parent, "fit");
    add_text(fit_json, "quality", qualities[fit->quality]);
    add_number(fit_json, "constant", is_known ? fit->constant : NAN);
    add_number(fit_json, "linear", is_known ? fit->linear : NAN);
    add_number(fit_json, "factor", is_known ? fit->factor : NAN);
    add_number(fit_json, "power", is_known ? fit->power : NAN);
    add_flag(fit_json, "has_log", is_known && fit->has_log);
    add_flag(fit_json, "differs_from_exponent", fit_formula_differs(fit));
    add_number(fit_json, "misses_by", fit->miss > 0 ? fit->miss : NAN);
    add_number(fit_json, "low_n", is_known ? fit->low_n : NAN);
    add_number(fit_json, "high_n", is_known ? fit->high_n : NAN);
    add_number(fit_json, "suspected_power", fit->suspected_power > 0 ? fit->suspected_power : NAN);
    add_number(fit_json, "settling_n", fit->suspected_power > 0 ? fit->settling_n : NAN);
    json_t *disturbed_n_list = add_list(fit_json, "disturbed_n");
    for (size_t i = 0; i < fit->disturbed_count; i++)
        add_number(disturbed_n_list, NULL, fit->disturbed_n[i]);
}

static void put_dropped_frame(json_t *parent, const DroppedFrame *dropped) {
    json_t *object = add_object_if(parent, "dropped_frame", dropped->n != 0);
    if (!object)
        return;
    add_number(object, "n", dropped->n);
    add_number(object, "worst_tick_s", dropped->worst_tick_s);
    add_number(object, "limit_s", dropped->limit_s);
    add_text(object, "basis", basis_names[dropped->is_interpolated ? BASIS_INTERPOLATED : BASIS_MEASURED]);
    add_flag(object, "sure", dropped->is_sure);
    add_number(object, "steady_n", dropped->steady_n);
}

static void put_ceiling(json_t *parent, const SweepSummary *sweep) {
    static const char *const places[] = {[CEILING_IN_RANGE] = "in_range",
                                         [CEILING_BELOW_RANGE] = "below_range",
                                         [CEILING_ABOVE_RANGE] = "above_range"};
    const Ceiling *ceiling = &sweep->ceiling;
    const Estimate n = phrase_ceiling_n(sweep);
    json_t *ceiling_json = add_object_if(parent, "ceiling", !isnan(n.value));
    if (ceiling_json) {
        add_number(ceiling_json, "n", n.value);
        add_number(ceiling_json, "low", n.low);
        add_number(ceiling_json, "high", n.high);
        add_text(ceiling_json, "basis", basis_names[ceiling->basis]);
        add_text(ceiling_json, "limit", metrics[sweep->sweep->metric].name);
    }
    json_t *crossing_json = add_object(parent, "crossing");
    add_text(crossing_json, "place", places[ceiling->place]);
    add_number(crossing_json, "last_within_n", ceiling->last_within_n);
    add_number(crossing_json, "first_over_n", ceiling->first_over_n);
    add_count(crossing_json, "later_crossings", ceiling->later_crossings);
}

static void put_prediction(json_t *parent, const SweepSummary *sweep) {
    const Prediction *at = &sweep->at;
    const MetricId metric = sweep->sweep->metric;
    const Estimate bytes = sweep->memory ? sweep->memory->at.cost : UNKNOWN_ESTIMATE;
    json_t *at_json =
        add_object_if(parent, "at", !isnan(at->n) && (isfinite(at->cost.value) || isfinite(bytes.value)));
    if (!at_json)
        return;
    add_number(at_json, "n", at->n);
    add_number(at_json, "seconds", if_timed(metric, at->cost.value));
    add_number(at_json, metrics[metric].key, at->cost.value);
    add_number(at_json, "low_s", if_timed(metric, at->cost.low));
    add_number(at_json, "high_s", if_timed(metric, at->cost.high));
    add_text(at_json, "basis", basis_names[at->basis]);
    add_number(at_json, "bytes", bytes.value);
    add_number(at_json, "low_bytes", bytes.low);
    add_number(at_json, "high_bytes", bytes.high);
    add_flag(at_json, "outgrows_machine", sweep->outgrows_machine);
    add_text(at_json, "verdict", verdict_names[sweep->verdict]);
}

void summary_json_curve(Pool *pool, json_t *parent, const Run *run, const SweepSummary *sweep) {
    add_text(parent, "name", sweep->sweep->name);
    summary_json_axis(pool, parent, run, sweep);
    put_fit(parent, &sweep->fit,
            phrase_formula(pool, &sweep->fit, phrase_scale(sweep->sweep), sweep->sweep->metric));
    put_ceiling(parent, sweep_binding(sweep));
    put_dropped_frame(parent, &sweep->dropped_frame);
    json_put_drift(parent, sweep);
    put_prediction(parent, sweep);
    add_text(parent, "metric", metrics[sweep->sweep->metric].name);
    add_text(parent, "driving_system", sweep->driving_system ? sweep->driving_system->name : NULL);
    add_text(parent, "binding_system", sweep->binding_system ? sweep->binding_system->name : NULL);
}

static void put_bends(json_t *parent, const SweepSummary *sweep) {
    json_t *cliffs_list = add_list(parent, "cliffs");
    for (size_t i = 0; i < sweep->fit.cliff_count; i++) {
        json_t *item = add_object(cliffs_list, NULL);
        add_number(item, "after_n", sweep->fit.cliffs[i].after_n);
        add_number(item, "factor", sweep->fit.cliffs[i].factor);
    }
    json_t *cache_bends_list = add_list(parent, "cache_bends");
    for (size_t i = 0; i < sweep->cache_bend_count; i++) {
        json_t *item = add_object(cache_bends_list, NULL);
        add_number(item, "after_n", sweep->cache_bends[i].after_n);
        add_count(item, "level", sweep->cache_bends[i].level);
        add_number(item, "cache_bytes", sweep->cache_bends[i].cache_bytes);
    }
}

static void put_system(Pool *pool, json_t *parent, const SweepSummary *sweep, const SystemSummary *system) {
    json_t *object = add_object(parent, NULL);
    add_text(object, "name", system->name);
    add_number(object, "share", system->share);
    put_fit(object, &system->fit,
            phrase_formula(pool, &system->fit, phrase_scale(sweep->sweep), sweep->sweep->metric));
    json_t *points_list = add_list(object, "points");
    for (size_t i = 0; i < sweep->point_count; i++) {
        json_t *item = add_object(points_list, NULL);
        add_number(item, "n", sweep->points[i].point->n);
        add_number(item, "min_s", system->min[i]);
        add_number(item, "mean_s", system->mean[i]);
    }
}

/* A file's seeds need not be numbers. */
static void put_seed(json_t *object, const char *key, const char *seed) {
    const double number = seed ? number_of_text(seed) : NAN;
    if (fabs(number) < 0x1p53)
        add_number(object, key, number);
    else
        add_text(object, key, seed);
}

static void put_seeds(json_t *object, const Point *point) {
    json_t *list = add_list(object, "seeds");
    FOR_EACH (const Point, own, point->by_seed, point->seed_count) {
        json_t *item = add_object(list, NULL);
        put_seed(item, "seed", own->seed);
        add_number(item, "min_s", if_timed(own->total.metric, point_cost(own, THE_WHOLE).value));
        add_count(item, "samples", own->total.count);
        add_text(item, "hash", own->hash);
    }
    const Point *worst = point_worst_seed(point, THE_WHOLE);
    put_seed(object, "worst_seed", worst == point ? NULL : worst->seed);
    add_number(object, "seeds_mean_s",
               worst == point ? NAN
                              : if_timed(point->total.metric, point_mean_of_seeds(point, THE_WHOLE).value));
    add_flag(object, "different_work", work_of_point(point) == WORK_DIFFERS);
}

static void put_point(json_t *parent, const PointSummary *summary) {
    const Point *point = summary->point;
    json_t *object = add_object(parent, NULL);
    add_number(object, "n", point->n);
    add_values(object, "params", &point->parameters);
    add_number(object, "samples", isnan(point->stated_mean_s) ? (double)point->total.count : NAN);
    add_number(object, "min_s", if_timed(point->total.metric, summary->min));
    summary_json_times(object, isnan(summary->min) ? NULL : &summary->cost, summary->passes_by_bound);
    for (MetricId metric = METRIC_TIME + 1; metric < METRIC_COUNT; metric++)
        if (!metrics[metric].is_profiled || metric == point->total.metric)
            add_number(object, metrics[metric].key, point_cost(point, THE_METRIC(metric)).value);
    add_text(object, "verdict", verdict_names[summary->overall]);
    add_number(object, "local_slope", summary->local_slope);
    add_flag(object, "noisy", summary->is_noisy || summary->is_impeded);
    add_number(object, "lost_share", summary->lost_share);
    add_number(object, "lower_bound_s", phrase_lower_bound_s(summary));
    add_number(object, "predicted_s", summary->predicted > 0 ? summary->predicted : NAN);
    add_number(object, "worst_tick_s", point->worst_tick_s);
    add_number(object, "min_worst_tick_s", point_cost(point, THE_WORST_TICK).value);
    add_number(object, "cpu_s", point->cpu_s);
    add_number(object, "working_set_bytes", point->working_set_bytes);
    add_values(object, "probes", &point->probes);
    add_text(object, "hash", point->hash);
    add_count(object, "failed_samples", point->failed_count);
    add_text(object, "detail", point->detail);
    put_seeds(object, point);
}

static void put_points(json_t *parent, const PointSummary *points, size_t count) {
    json_t *points_list = add_list(parent, "points");
    for (size_t i = 0; i < count; i++)
        put_point(points_list, &points[i]);
}

void summary_json_sweep(Pool *pool, json_t *parent, const Run *run, const SweepSummary *sweep) {
    const char *scale = phrase_scale(sweep->sweep);
    summary_json_curve(pool, parent, run, sweep);
    add_text(parent, "kind", sweep_kind_names[sweep->sweep->kind]);
    add_text(parent, "scale", scale);
    put_bends(parent, sweep);
    summary_json_phrases(parent, "caveats",
                         metrics[sweep->sweep->metric].is_profiled ? phrase_functions_caveats(pool, sweep)
                                                                   : phrase_caveats(pool, run, sweep));
    json_t *memory = add_object(parent, "memory");
    const Fit *fit = sweep->memory ? &sweep->memory->fit : &(Fit){0};
    put_fit(memory, fit, phrase_formula(pool, fit, scale, METRIC_MEMORY));
    if (sweep->memory)
        put_ceiling(memory, sweep->memory);
    json_t *systems_list = add_list(parent, "systems");
    for (size_t i = 0; i < sweep->system_count; i++)
        put_system(pool, systems_list, sweep, &sweep->systems[i]);
    if (metrics[sweep->sweep->metric].is_profiled)
        summary_json_functions(parent, sweep);
    put_points(parent, sweep->points, sweep->point_count);
}

void summary_json_grid(Pool *pool, json_t *parent, const GridSummary *grid) {
    add_text(parent, "name", grid->sweep->name);
    json_t *parameters_list = add_list(parent, "parameters");
    for (size_t axis = 0; axis < COUNT_OF(grid->axes); axis++)
        add_text(parameters_list, NULL, grid->sweep->grid_axes[axis]);
    add_text(parent, "formula", phrase_grid_model(pool, grid));
    add_number(parent, "constant_s", grid->constant);
    json_t *linear_s_json = add_object(parent, "linear_s");
    for (size_t axis = 0; axis < COUNT_OF(grid->axes); axis++)
        add_number(linear_s_json, grid->sweep->grid_axes[axis],
                   isnan(grid->factor) ? NAN : grid->linear[axis]);
    add_number(parent, "factor_s", grid->factor);
    json_t *exponents_json = add_object(parent, "exponents");
    json_t *powers_json = add_object(parent, "powers");
    for (size_t axis = 0; axis < COUNT_OF(grid->axes); axis++) {
        add_estimate(exponents_json, grid->sweep->grid_axes[axis], grid->exponents[axis]);
        add_number(powers_json, grid->sweep->grid_axes[axis], grid->powers[axis]);
    }
    add_number(parent, "typical_error", grid->typical_error);
    put_points(parent, grid->cells, grid->axis_counts[0] * grid->axis_counts[1]);
}
