/* A gate and its claims as JSON. */
#include "report/export/json.h"

#include <math.h>

void summary_json_revision(json_t *parent, Revision revision) {
    add_text(parent, "commit", revision.commit);
    add_text(parent, "subject", revision.subject);
    if (revision.commit)
        add_flag(parent, "dirty", revision.is_dirty);
    else
        add_null(parent, "dirty");
}

void summary_json_size(json_t *object, const PointComparison *point) {
    add_text(object, "sweep", point->sweep->b->sweep->name);
    add_number(object, "n", point->b->point->n);
    add_text(object, "metric", metrics[point->b->cost.metric].name);
    add_number(object, "a", point->total.a);
    add_number(object, "b", point->total.b);
    add_estimate(object, "ratio", point->total.ratio);
    add_count(object, "samples", point_attempts(point->b->point));
    add_text(object, "verdict", verdict_names[point->verdict]);
}

void summary_json_slowdown(json_t *parent, const Comparison *comparison) {
    summary_json_revision(add_object(parent, "against"), comparison->a->run->provenance.revision);
    add_number(parent, "worst_n", comparison->worst ? comparison->worst->b->point->n : NAN);
    add_estimate(parent, "exponent_change", comparison->growth.change);
    add_flag(parent, "exponent_has_risen", comparison->growth.verdict == VERDICT_OVER);
    add_text(parent, "changed_most", comparison->part.id.name);
    json_t *sizes = add_list(parent, "sizes");
    json_t *clock = add_list(parent, "clock_sizes");
    for (size_t i = 0; i < comparison->sweep_count + comparison->clock_count; i++) {
        const SweepComparison *pair = &comparison->sweeps[i];
        FOR_EACH (const PointComparison, point, pair->points, pair->point_count)
            if (point->verdict != VERDICT_NONE)
                summary_json_size(add_object(pair->is_clock ? clock : sizes, NULL), point);
    }
}

static void put_claim(Pool *pool, json_t *parent, const Claim *claim) {
    json_t *object = add_object(parent, NULL);
    add_text(object, "name", claim->name);
    add_text(object, "verdict", verdict_names[claim->verdict]);
    add_number(object, "limit", claim->limit);
    add_estimate(object, "measured", claim->measured);
    add_flag(object, "lower_bound", claim->is_lower_bound);
    summary_json_times(object, claim->cost, claim->passes_by_bound);
    add_count(object, "samples", claim->samples);
    add_text(object, "reason", phrase_claim(pool, claim));
    add_text(object, "failure", claim->failure);
    if (claim->slowdown)
        summary_json_slowdown(object, claim->slowdown);
    add_text(object, "metric", metrics[claim->metric].name);
    if (claim->culprit)
        summary_json_function(add_object(object, "function"), claim->culprit);
}

void summary_json_gate(Pool *pool, json_t *parent, const char *key, const Gate *gate) {
    json_t *gate_json = add_object_if(parent, key, gate != NULL);
    if (!gate)
        return;
    add_text(gate_json, "verdict", verdict_names[gate->verdict]);
    add_number(gate_json, "n", gate->n);
    add_number(gate_json, "min_s", gate->min_s);
    add_text(gate_json, "binding_system", gate->binding_system);
    add_text(gate_json, "reason", phrase_gate(pool, gate));
    json_t *claims_list = add_list(gate_json, "claims");
    for (size_t i = 0; i < gate->claim_count; i++)
        put_claim(pool, claims_list, &gate->claims[i]);
}
