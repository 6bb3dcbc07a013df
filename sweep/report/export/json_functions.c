/* The functions of a profiled sweep in the JSON summary. */
#include "report/export/json.h"

#include <math.h>

enum { MOST_FUNCTIONS = 200 };

void summary_json_function(json_t *object, const FunctionSummary *function) {
    add_text(object, "name", function->id.name);
    add_text(object, "object", function->id.object);
    const Names *path = &function->path;
    add_text(object, "caller", path->count > 1 ? path->items[path->count - 2] : NULL);
    json_t *names = add_list(object, "path");
    for (size_t i = 0; i < path->count; i++)
        add_text(names, NULL, path->items[i]);
    add_text(object, "routine", function->routine);
    add_text(object, "file", function->file);
    add_number(object, "line", function->line > 0 ? (double)function->line : NAN);
    add_number(object, "share", function->share);
    add_number(object, "share_at", function->share_at);
    add_number(object, "overtakes_n", function->overtakes_n);
    add_estimate(object, "exponent", function->exponent);
}

void summary_json_functions(json_t *parent, const SweepSummary *sweep) {
    const Functions *functions = &sweep->functions;
    add_number(parent, "functions_at_n", functions->at_n);
    if (sweep->unaccounted.point)
        add_number(parent, "unaccounted_share", sweep->unaccounted.share);
    if (functions->lead)
        summary_json_function(add_object(parent, "lead_function"), functions->lead);
    json_t *list = add_list(parent, "functions");
    for (size_t i = 0; i < functions->count && i < MOST_FUNCTIONS; i++) {
        const FunctionSummary *function = &functions->items[i];
        json_t *object = add_object(list, NULL);
        summary_json_function(object, function);
        json_t *points = add_list(object, "points");
        for (size_t j = 0; j < functions->size_count; j++) {
            json_t *point = add_object(points, NULL);
            add_number(point, "n", functions->n[j]);
            add_number(point, metrics[sweep->sweep->metric].key, round(100 * function->counts[j]) / 100);
            if (function->errors)
                add_number(point, "error", function->errors[j]);
        }
    }
}
