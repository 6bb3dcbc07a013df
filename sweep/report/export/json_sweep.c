/* Sweeps and grids in the JSON summary. */
#include "report/export/json.h"

#include <math.h>

void summary_json_phrases(Emitter *emitter, const char *key, Phrases phrases) {
    emit_open(emitter, key, '[');
    for (size_t i = 0; i < phrases.count; i++)
        emit_text(emitter, NULL, phrases.items[i].text);
    emit_close(emitter, ']');
}

static void put_departures(Emitter *emitter, const char *key, const Departures *departures) {
    emit_open_line(emitter, key, '[');
    for (size_t i = 0; i < departures->count; i++)
        emit_text(emitter, NULL, departures->items[i].name);
    emit_close(emitter, ']');
}

void summary_json_axis(Emitter *emitter, const Run *run, const SweepSummary *sweep) {
    const AxisCheck *axis = &sweep->axis;
    Pool pool = {0};
    const Phrase finding = phrase_axis(&pool, run, sweep);
    emit_open(emitter, "axis", '{');
    emit_text(emitter, "status", axis_status_names[axis->status]);
    put_departures(emitter, "parameters", &axis->parameters);
    put_departures(emitter, "probes", &axis->probes);
    put_departures(emitter, "settings", &axis->settings);
    emit_number(emitter, "understates_by", axis->understates_by);
    emit_number(emitter, "compared_n", axis->compared_n);
    emit_number(emitter, "here_s", axis->here_s);
    emit_number(emitter, "production_s", axis->production_s);
    emit_flag(emitter, "extrapolated", axis->is_extrapolated);
    emit_text(emitter, "warning", finding.tone == TONE_WARNING ? finding.text : NULL);
    emit_text(emitter, "note", finding.tone == TONE_NOTE ? finding.text : NULL);
    emit_close(emitter, '}');
    pool_free(&pool);
}

static void put_fit(Emitter *emitter, const Fit *fit, const char *formula) {
    static const char *const qualities[] = {[FIT_TOO_FEW_POINTS] = "too_few_points",
                                            [FIT_GOOD] = "good",
                                            [FIT_FLAT] = "flat",
                                            [FIT_STILL_STEEPENING] = "still_steepening",
                                            [FIT_POOR] = "poor"};
    const bool is_known = fit->quality != FIT_TOO_FEW_POINTS;
    emit_estimate(emitter, "exponent", is_known ? fit->exponent : (Estimate){NAN, NAN, NAN});
    emit_text(emitter, "formula", formula);
    emit_open_line(emitter, "fit", '{');
    emit_text(emitter, "quality", qualities[fit->quality]);
    emit_number(emitter, "constant", is_known ? fit->constant : NAN);
    emit_number(emitter, "linear", is_known ? fit->linear : NAN);
    emit_number(emitter, "factor", is_known ? fit->factor : NAN);
    emit_number(emitter, "power", is_known ? fit->power : NAN);
    emit_flag(emitter, "has_log", is_known && fit->has_log);
    emit_number(emitter, "low_n", is_known ? fit->low_n : NAN);
    emit_number(emitter, "high_n", is_known ? fit->high_n : NAN);
    emit_open(emitter, "disturbed_n", '[');
    for (size_t i = 0; i < fit->disturbed_count; i++)
        emit_number(emitter, NULL, fit->disturbed_n[i]);
    emit_close(emitter, ']');
    emit_close(emitter, '}');
}

static void put_ceiling(Emitter *emitter, const SweepSummary *sweep) {
    static const char *const places[] = {[CEILING_IN_RANGE] = "in_range",
                                         [CEILING_BELOW_RANGE] = "below_range",
                                         [CEILING_ABOVE_RANGE] = "above_range"};
    const Ceiling *ceiling = &sweep->ceiling;
    const Estimate n = phrase_ceiling_n(sweep);
    if (!isnan(n.value)) {
        emit_open_line(emitter, "ceiling", '{');
        emit_number(emitter, "n", n.value);
        emit_number(emitter, "low", n.low);
        emit_number(emitter, "high", n.high);
        emit_text(emitter, "basis", basis_names[ceiling->basis]);
        emit_close(emitter, '}');
    } else {
        emit_null(emitter, "ceiling");
    }
    emit_open_line(emitter, "crossing", '{');
    emit_text(emitter, "place", places[ceiling->place]);
    emit_number(emitter, "last_within_n", ceiling->last_within_n);
    emit_number(emitter, "first_over_n", ceiling->first_over_n);
    emit_count(emitter, "later_crossings", ceiling->later_crossings);
    emit_close(emitter, '}');
}

static void put_prediction(Emitter *emitter, const Prediction *at) {
    if (isnan(at->n) || !isfinite(at->cost.value)) {
        emit_null(emitter, "at");
        return;
    }
    emit_open_line(emitter, "at", '{');
    emit_number(emitter, "n", at->n);
    emit_number(emitter, "seconds", at->cost.value);
    emit_number(emitter, "low_s", at->cost.low);
    emit_number(emitter, "high_s", at->cost.high);
    emit_text(emitter, "basis", basis_names[at->basis]);
    emit_close(emitter, '}');
}

void summary_json_curve(Emitter *emitter, const Run *run, const SweepSummary *sweep) {
    Pool pool = {0};
    emit_text(emitter, "name", sweep->sweep->name);
    summary_json_axis(emitter, run, sweep);
    put_fit(emitter, &sweep->fit,
            phrase_formula(&pool, &sweep->fit, phrase_scale(sweep->sweep), sweep->sweep->metric));
    put_ceiling(emitter, sweep);
    put_prediction(emitter, &sweep->at);
    emit_text(emitter, "binding_system", sweep->binding_system ? sweep->binding_system->name : NULL);
    pool_free(&pool);
}

static void put_bends(Emitter *emitter, const SweepSummary *sweep) {
    emit_open(emitter, "cliffs", '[');
    for (size_t i = 0; i < sweep->fit.cliff_count; i++) {
        emit_open_line(emitter, NULL, '{');
        emit_number(emitter, "after_n", sweep->fit.cliffs[i].after_n);
        emit_number(emitter, "factor", sweep->fit.cliffs[i].factor);
        emit_close(emitter, '}');
    }
    emit_close(emitter, ']');
    emit_open(emitter, "cache_bends", '[');
    for (size_t i = 0; i < sweep->cache_bend_count; i++) {
        emit_open_line(emitter, NULL, '{');
        emit_number(emitter, "after_n", sweep->cache_bends[i].after_n);
        emit_count(emitter, "level", sweep->cache_bends[i].level);
        emit_number(emitter, "cache_bytes", sweep->cache_bends[i].cache_bytes);
        emit_close(emitter, '}');
    }
    emit_close(emitter, ']');
}

static void put_system(Pool *pool, Emitter *emitter, const SweepSummary *sweep, const SystemSummary *system) {
    emit_open(emitter, NULL, '{');
    emit_text(emitter, "name", system->name);
    emit_number(emitter, "share", system->share);
    put_fit(emitter, &system->fit,
            phrase_formula(pool, &system->fit, phrase_scale(sweep->sweep), sweep->sweep->metric));
    emit_open(emitter, "points", '[');
    for (size_t i = 0; i < sweep->point_count; i++) {
        emit_open_line(emitter, NULL, '{');
        emit_number(emitter, "n", sweep->points[i].point->n);
        emit_number(emitter, "min_s", system->min[i]);
        emit_number(emitter, "mean_s", system->mean[i]);
        emit_close(emitter, '}');
    }
    emit_close(emitter, ']');
    emit_close(emitter, '}');
}

static void put_point(Emitter *emitter, const PointSummary *summary) {
    const Point *point = summary->point;
    emit_open_line(emitter, NULL, '{');
    emit_number(emitter, "n", point->n);
    emit_values(emitter, "params", &point->parameters);
    emit_number(emitter, "samples", isnan(point->stated_mean_s) ? (double)point->total.count : NAN);
    emit_number(emitter, "min_s", summary->min);
    emit_number(emitter, "mean_s", summary->mean);
    for (MetricId metric = METRIC_TIME + 1; metric < METRIC_COUNT; metric++)
        emit_number(emitter, metrics[metric].key, series_estimate(point_whole(point, metric)));
    emit_text(emitter, "verdict", verdict_names[summary->verdict]);
    emit_number(emitter, "local_slope", summary->local_slope);
    emit_flag(emitter, "noisy", summary->is_noisy);
    emit_number(emitter, "unimpeded_s", isnan(summary->min) ? NAN : point->total.unimpeded);
    emit_number(emitter, "lower_bound_s", phrase_lower_bound_s(summary));
    emit_number(emitter, "worst_tick_s", point->worst_tick_s);
    emit_number(emitter, "cpu_s", point->cpu_s);
    emit_number(emitter, "working_set_bytes", point->working_set_bytes);
    emit_values(emitter, "probes", &point->probes);
    emit_text(emitter, "hash", point->hash);
    emit_count(emitter, "failed_samples", point->failed_count);
    emit_text(emitter, "detail", point->detail);
    emit_close(emitter, '}');
}

static void put_points(Emitter *emitter, const PointSummary *points, size_t count) {
    emit_open(emitter, "points", '[');
    for (size_t i = 0; i < count; i++)
        if (points[i].point)
            put_point(emitter, &points[i]);
    emit_close(emitter, ']');
}

void summary_json_sweep(Emitter *emitter, const Run *run, const SweepSummary *sweep) {
    Pool pool = {0};
    const char *scale = phrase_scale(sweep->sweep);
    summary_json_curve(emitter, run, sweep);
    emit_text(emitter, "kind", sweep_kind_names[sweep->sweep->kind]);
    emit_text(emitter, "scale", scale);
    put_bends(emitter, sweep);
    summary_json_phrases(emitter, "caveats", phrase_caveats(&pool, run, sweep));
    for (MetricId metric = METRIC_TIME + 1; metric < METRIC_COUNT; metric++) {
        const Fit *fit = &sweep->other_fits[metric];
        emit_open(emitter, metrics[metric].name, '{');
        put_fit(emitter, fit, phrase_formula(&pool, fit, scale, metric));
        emit_close(emitter, '}');
    }
    emit_open(emitter, "systems", '[');
    for (size_t i = 0; i < sweep->system_count; i++)
        put_system(&pool, emitter, sweep, &sweep->systems[i]);
    emit_close(emitter, ']');
    put_points(emitter, sweep->points, sweep->point_count);
    pool_free(&pool);
}

void summary_json_grid(Emitter *emitter, const GridSummary *grid) {
    Pool pool = {0};
    emit_text(emitter, "name", grid->sweep->name);
    emit_open_line(emitter, "parameters", '[');
    for (size_t axis = 0; axis < COUNT_OF(grid->axes); axis++)
        emit_text(emitter, NULL, grid->sweep->grid_axes[axis]);
    emit_close(emitter, ']');
    emit_text(emitter, "formula", phrase_grid_model(&pool, grid));
    emit_number(emitter, "constant_s", grid->constant);
    emit_open(emitter, "linear_s", '{');
    for (size_t axis = 0; axis < COUNT_OF(grid->axes); axis++)
        emit_number(emitter, grid->sweep->grid_axes[axis], isnan(grid->factor) ? NAN : grid->linear[axis]);
    emit_close(emitter, '}');
    emit_number(emitter, "factor_s", grid->factor);
    emit_open(emitter, "exponents", '{');
    for (size_t axis = 0; axis < COUNT_OF(grid->axes); axis++) {
        emit_key(emitter, grid->sweep->grid_axes[axis]);
        emit_estimate(emitter, NULL, grid->exponents[axis]);
    }
    emit_close(emitter, '}');
    emit_number(emitter, "typical_error", grid->typical_error);
    put_points(emitter, grid->cells, grid->axis_counts[0] * grid->axis_counts[1]);
    pool_free(&pool);
}
