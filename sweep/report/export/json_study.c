/* Studies of scaling in the JSON summary. */
#include "report/export/json.h"

#include "report/export/members.h"
#include "report/phrases/study.h"

#include <math.h>

static void put_workers(json_t *parent, const char *key, const StudyPoint *point) {
    add_number(parent, key, point ? point->workers : NAN);
}

static void put_point(json_t *object, const StudyPoint *point) {
    const PointSummary *summary = point->summary;
    add_number(object, "workers", point->workers);
    add_number(object, "n", summary->point->size);
    add_number(object, "min_s", summary->min);
    add_number(object, "mean_s", summary->mean);
    add_number(object, "lower_bound_s", phrase_lower_bound_s(summary));
    add_count(object, "samples", summary->point->total.count);
    add_number(object, "speedup", point->speedup);
    add_number(object, "efficiency", point->efficiency.value);
    add_number(object, "efficiency_low", point->efficiency.low);
    add_number(object, "efficiency_high", point->efficiency.high);
    add_number(object, "core_s", point->core_s);
    add_flag(object, "oversubscribed", point->is_oversubscribed);
    add_text(object, "verdict", verdict_names[summary->verdict]);
    add_text(object, "detail", summary->point->detail);
    add_values(object, "params", &summary->point->parameters);
}

static void put_law(json_t *parent, const Study *study) {
    json_t *law = add_object_if(parent, "law", !isnan(study->law.one_worker_s));
    if (!law)
        return;
    add_number(law, "one_worker_s", study->law.one_worker_s);
    add_text(law, "overhead", overhead_names[study->law.overhead]);
    add_number(law, "overhead_s", study->law.overhead_s);
    add_number(law, "typical_error", study->law.typical_error);
    add_number(law, "turning_workers", study->turning_workers);
    add_number(law, "fewest_within_budget", study->predicted_fewest);
    add_number(law, "predicted_workers", study->predicted_workers);
    add_number(law, "predicted_s", study->predicted_s);
}

static void put_study(Pool *pool, json_t *object, const Run *run, const Study *study) {
    add_text(object, "name", study->sweep->sweep->name);
    add_text(object, "kind", phrase_study_kind(study));
    add_text(object, "parameter", phrase_scale(study->sweep->sweep));
    put_workers(object, "base_workers", study->base);
    put_workers(object, "best_workers", study->best);
    put_workers(object, "efficient_workers", study->efficient);
    put_workers(object, "fewest_within_budget", study->fewest_within_budget);
    put_workers(object, "most_within_budget", study->most_within_budget);
    add_estimate(object, "serial_fraction", study->law.serial);
    add_flag(object, "superlinear", study->is_superlinear);
    put_law(object, study);
    add_text(object, "limiting_system", study->limiting_system ? study->limiting_system->name : NULL);
    summary_json_axis(pool, object, run, study->sweep);
    json_t *axis = json_object_get(object, "axis");
    const Phrase finding = phrase_study_axis(pool, run, study);
    add_text(axis, "warning", finding.tone == TONE_WARNING ? finding.text : NULL);
    add_text(axis, "note", finding.tone == TONE_NOTE ? finding.text : NULL);
    add_number(axis, "load", study->load);
    add_number(axis, "production_load", study->production_load);
    summary_json_phrases(object, "caveats", phrase_study_caveats(pool, study));
    json_t *points = add_list(object, "points");
    for (size_t i = 0; i < study->point_count; i++)
        put_point(add_object(points, NULL), &study->points[i]);
    json_t *systems = add_list(object, "systems");
    for (size_t k = 0; k < study->system_count; k++) {
        const StudySystem *system = &study->systems[k];
        json_t *item = add_object(systems, NULL);
        add_text(item, "name", system->name);
        add_number(item, "share", system->share);
        json_t *speedups = add_list(item, "speedups");
        for (size_t i = 0; i < study->point_count; i++)
            add_number(speedups, NULL, system->speedups[i]);
    }
}

void summary_json_studies(Pool *pool, json_t *parent, const Summary *summary) {
    json_t *list = add_list(parent, "scalings");
    for (size_t i = 0; i < summary->study_count; i++)
        put_study(pool, add_object(list, NULL), summary->run, &summary->studies[i]);
}
