/* A comparison as JSON. */
#include "report/export/json.h"

#include "report/report.h"

static const char *const change_names[] = {[CHANGE_NOT_SHOWN] = "not_shown",
                                           [CHANGE_SLOWER] = "slower",
                                           [CHANGE_FASTER] = "faster",
                                           [CHANGE_MIXED] = "mixed"};

static void put_ratio(Emitter *emitter, const Ratio *ratio) {
    emit_number(emitter, "a_s", ratio->a_s);
    emit_number(emitter, "b_s", ratio->b_s);
    emit_estimate(emitter, "ratio", ratio->ratio);
    emit_text(emitter, "change", change_names[ratio->change]);
}

static void put_point(Emitter *emitter, const PointComparison *point) {
    emit_open_line(emitter, NULL, '{');
    emit_number(emitter, "n", point->n);
    put_ratio(emitter, &point->total);
    emit_flag(emitter, "hashes_differ", point->hashes_differ);
    emit_open(emitter, "systems", '[');
    for (size_t i = 0; i < point->system_count; i++) {
        emit_open(emitter, NULL, '{');
        emit_text(emitter, "name", point->systems[i].system);
        put_ratio(emitter, &point->systems[i]);
        emit_close(emitter, '}');
    }
    emit_close(emitter, ']');
    emit_close(emitter, '}');
}

static void put_curve(Emitter *emitter, const char *key, const Summary *summary, const SweepSummary *sweep) {
    emit_open(emitter, key, '{');
    summary_json_curve(emitter, summary->run, sweep);
    emit_close(emitter, '}');
}

static void put_pair(Emitter *emitter, const Comparison *comparison, const SweepComparison *pair) {
    emit_open(emitter, NULL, '{');
    emit_text(emitter, "name", pair->a->sweep->name);
    emit_text(emitter, "change", change_names[pair->change]);
    emit_estimate(emitter, "ratio", pair->ratio);
    emit_estimate(emitter, "exponent_change", pair->exponent_change);
    emit_number(emitter, "ceiling_ratio", pair->ceiling_ratio);
    emit_names(emitter, "differing_parameters", &pair->differing_parameters);
    emit_flag(emitter, "hashes_differ", pair->hashes_differ);
    put_curve(emitter, "a", comparison->a, pair->a);
    put_curve(emitter, "b", comparison->b, pair->b);
    emit_open(emitter, "points", '[');
    for (size_t i = 0; i < pair->point_count; i++)
        put_point(emitter, &pair->points[i]);
    emit_close(emitter, ']');
    emit_close(emitter, '}');
}

static void put_side(Emitter *emitter, const char *key, const char *label, const Summary *summary) {
    emit_open(emitter, key, '{');
    emit_text(emitter, "label", label);
    summary_json_provenance(emitter, summary->run);
    emit_close(emitter, '}');
}

void report_comparison_json(FILE *out, const Comparison *comparison) {
    Pool pool = {0};
    Emitter emitter = {.out = out};
    emit_open(&emitter, NULL, '{');
    emit_count(&emitter, "format", SUMMARY_FORMAT);
    emit_text(&emitter, "change", change_names[comparison->change]);
    emit_flag(&emitter, "interleaved", comparison->is_interleaved);
    emit_flag(&emitter, "machines_differ", comparison->machines_differ);
    emit_flag(&emitter, "budgets_differ", comparison->budgets_differ);
    summary_json_phrases(&emitter, "caveats", phrase_comparison_caveats(&pool, comparison));
    put_side(&emitter, "a", phrase_side_label(comparison, 0), comparison->a);
    put_side(&emitter, "b", phrase_side_label(comparison, 1), comparison->b);
    emit_names(&emitter, "only_in_a", &comparison->only_in_a);
    emit_names(&emitter, "only_in_b", &comparison->only_in_b);
    emit_open(&emitter, "sweeps", '[');
    for (size_t i = 0; i < comparison->sweep_count; i++)
        put_pair(&emitter, comparison, &comparison->sweeps[i]);
    emit_close(&emitter, ']');
    emit_close(&emitter, '}');
    pool_free(&pool);
}
