/* The evidence for the max_slowdown claim, as JSON. */
#include "report/export/json.h"

#include "analyse/compare/slowdown.h"

#include <math.h>

void summary_json_revision(json_t *parent, Revision revision) {
    add_text(parent, "commit", revision.commit);
    add_text(parent, "subject", revision.subject);
    if (revision.commit)
        add_flag(parent, "dirty", revision.is_dirty);
    else
        add_null(parent, "dirty");
}

static void put_size(json_t *parent, const SizeSlowdown *size) {
    json_t *object = add_object(parent, NULL);
    add_text(object, "sweep", size->sweeps[SIDE_B]->name);
    add_number(object, "n", size->points[SIDE_B]->n);
    add_text(object, "metric", metrics[size->sweeps[SIDE_B]->metric].name);
    add_number(object, "a", series_estimate(&size->points[SIDE_A]->total));
    add_number(object, "b", series_estimate(&size->points[SIDE_B]->total));
    add_estimate(object, "ratio", size->ratio);
    add_count(object, "samples", point_attempts(size->points[SIDE_B]));
    add_text(object, "verdict", verdict_names[size->verdict]);
}

void summary_json_slowdown(json_t *parent, const Slowdown *slowdown) {
    summary_json_revision(add_object(parent, "against"), slowdown->runs[SIDE_A]->provenance.revision);
    add_number(parent, "worst_n", slowdown->worst ? slowdown->worst->points[SIDE_B]->n : NAN);
    add_estimate(parent, "exponent_change", slowdown->growth.change);
    add_flag(parent, "exponent_has_risen", slowdown->growth.verdict == VERDICT_OVER);
    add_text(parent, "changed_most", slowdown->part.id.name);
    json_t *sizes = add_list(parent, "sizes");
    for (size_t i = 0; i < slowdown->size_count; i++)
        put_size(sizes, &slowdown->sizes[i]);
}
