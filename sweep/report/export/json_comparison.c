/* A comparison as JSON. */
#include "report/export/json.h"

#include "report/report.h"

#include <math.h>

static void put_ratio(json_t *parent, MetricId metric, const Ratio *ratio) {
    add_number(parent, "a_s", metric == METRIC_TIME ? ratio->a : NAN);
    add_number(parent, "b_s", metric == METRIC_TIME ? ratio->b : NAN);
    if (metric == METRIC_INSTRUCTIONS) {
        add_number(parent, "a_instructions", ratio->a);
        add_number(parent, "b_instructions", ratio->b);
    }
    add_text(parent, "change", change_names[ratio->change]);
}

static void put_point(json_t *parent, const PointComparison *point) {
    json_t *object = add_object(parent, NULL);
    summary_json_size(object, point);
    put_ratio(object, point->a->cost.metric, &point->total);
    add_number(object, "a_bytes", point->memory.a);
    add_number(object, "b_bytes", point->memory.b);
    add_flag(object, "memory_changed", point->memory.change != CHANGE_NOT_SHOWN);
    add_flag(object, "hashes_differ", point->hashes_differ);
    json_t *systems_list = add_list(object, "systems");
    for (size_t i = 0; i < point->system_count; i++) {
        json_t *item = add_object(systems_list, NULL);
        add_text(item, "name", point->systems[i].system);
        add_estimate(item, "ratio", point->systems[i].ratio);
        put_ratio(item, point->a->cost.metric, &point->systems[i]);
    }
}

static void put_pair(Pool *pool, json_t *parent, const Comparison *comparison, const SweepComparison *pair) {
    json_t *object = add_object(parent, NULL);
    add_text(object, "name", pair->a->sweep->name);
    add_text(object, "change", change_names[pair->change]);
    add_estimate(object, "ratio", pair->ratio);
    add_estimate(object, "exponent_change", pair->exponent_change);
    add_text(object, "changed_most", pair->part.id.name);
    add_number(object, "ceiling_ratio", pair->ceiling_ratio);
    add_names(object, "differing_parameters", &pair->differing_parameters);
    add_flag(object, "hashes_differ", pair->hashes_differ);
    add_count(object, "sizes_only_in_a", pair->lacking_count);
    summary_json_curve(pool, add_object(object, "a"), comparison->a->run, pair->a);
    summary_json_curve(pool, add_object(object, "b"), comparison->b->run, pair->b);
    json_t *points_list = add_list(object, "points");
    for (size_t i = 0; i < pair->point_count; i++)
        put_point(points_list, &pair->points[i]);
}

static void put_side(json_t *parent, const char *key, const char *label, const Summary *summary) {
    json_t *object = add_object(parent, key);
    add_text(object, "label", label);
    summary_json_provenance(object, summary->run);
}

void report_comparison_json(FILE *out, const Comparison *comparison) {
    Pool pool = {0};
    json_t *root = json_object();
    add_count(root, "format", SUMMARY_FORMAT);
    add_text(root, "change", change_names[comparison->change]);
    add_flag(root, "can_tell", comparison->can_tell);
    add_flag(root, "interleaved", comparison->sampling != SAMPLED_APART);
    add_flag(root, "machines_differ", comparison->machines_differ);
    add_flag(root, "budgets_differ", comparison->budgets_differ);
    summary_json_phrases(root, "caveats", phrase_comparison_caveats(&pool, comparison));
    summary_json_gate(&pool, root, "gate", comparison->gate);
    put_side(root, "a", phrase_side_label(comparison, 0), comparison->a);
    put_side(root, "b", phrase_side_label(comparison, 1), comparison->b);
    add_names(root, "only_in_a", &comparison->only_in_a);
    add_names(root, "only_in_b", &comparison->only_in_b);
    json_t *sweeps_list = add_list(root, "sweeps");
    for (size_t i = 0; i < comparison->sweep_count; i++)
        put_pair(&pool, sweeps_list, comparison, &comparison->sweeps[i]);
    members_print(out, root);
    pool_free(&pool);
}
