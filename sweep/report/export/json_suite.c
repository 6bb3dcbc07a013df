/* A suite as JSON. Each model's own summary is in its folder. */
#include "report/export/json.h"

#include "report/suite.h"

void report_suite_json(FILE *out, const Suite *suite) {
    Pool pool = {0};
    json_t *root = json_object();
    add_count(root, "format", SUMMARY_FORMAT);
    add_text(root, "verdict", verdict_names[suite->verdict]);
    json_t *gates = add_list(root, "gates");
    FOR_EACH (const Model, model, suite->models, suite->count) {
        json_t *item = add_object(gates, NULL);
        add_text(item, "config", model->name);
        add_text(item, "verdict", verdict_names[model->verdict]);
        add_text(item, "error", model->summary ? NULL : model->error.message);
        add_text(item, "folder", model->summary ? model->folder : NULL);
        add_text(item, "command", model->command);
        summary_json_gate(&pool, item, "gate", model->summary ? model->summary->gate : NULL);
    }
    members_print(out, root);
    pool_free(&pool);
}
