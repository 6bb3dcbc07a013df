#include "tests/support/imported.h"

#include "tests/support/workspace.h"
#include "tests/unit.h"

Run imported_file(Pool *pool, const char *path, ImportOptions options) {
    Run run;
    Error error = {0};
    if (!import_file(pool, path, &options, &run, &error))
        fail_msg("%s", error.message);
    return run;
}

Run imported_text(Pool *pool, const char *text, ImportOptions options) {
    return imported_file(pool, workspace_file(pool, "times.csv", text), options);
}

const char *imported_refusal(Pool *pool, const char *text, ImportOptions options) {
    Error error = {0};
    if (import_file(pool, workspace_file(pool, "times.csv", text), &options, &(Run){0}, &error))
        fail_msg("this was read: %.500s", text);
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    return pool_copy(pool, error.message);
}

const char *imported_outline(Pool *pool, const Run *run) {
    const char *text = "";
    for (size_t sweep = 0; sweep < run->results.sweep_count; sweep++) {
        text = pool_format(pool, "%s%s%s:", text, sweep > 0 ? "; " : "", run->results.sweeps[sweep].name);
        for (size_t index = 0; index < run->results.sweeps[sweep].point_count; index++) {
            const Point *point = &run->results.sweeps[sweep].points[index];
            text = pool_format(pool, "%s %.15g=", text, point->n);
            for (size_t i = 0; i < point->total.count; i++)
                text = pool_format(pool, "%s%s%.15g", text, i > 0 ? "," : "", point->total.values[i]);
            text = pool_format(pool, "%s%.*s%.*s", text, (int)point->failed_count, "!!!!!!!!",
                               (int)point->cut_count, ">>>>>>>>");
        }
    }
    return text;
}

const char *imported_shape(Pool *pool, const Run *run) {
    const char *text = "";
    for (size_t i = 0; i < run->results.sweep_count; i++)
        text = pool_format(pool, "%s%s%s %zu", text, i > 0 ? "; " : "", run->results.sweeps[i].name,
                           run->results.sweeps[i].point_count);
    return text;
}

const char *imported_notes(Pool *pool, const Run *run) {
    return names_join(pool, &run->results.notes, " ");
}
