/* A gate's result, for CI. */
#include "report/suite.h"

#include "base/files.h"
#include "report/phrases/suite.h"
#include "report/text/prose.h"

#include <string.h>

typedef struct {
    const char *name;
    Outcome outcome;
    Verdict verdict;
    const char *message;
    const char *detail;
    const FunctionSummary *guilty;
} Assertion;

typedef struct {
    Assertion *items;
    size_t count;
} Assertions;

/* One for each claim. Flipping negates the gate as a whole, so then there is only one. */
static Assertions assertions_of(Pool *pool, const Model *model, GateRules rules) {
    Assertions assertions = {0};
    if (!model->summary) {
        *POOL_APPEND(pool, assertions.items, assertions.count) =
            (Assertion){"gate", OUTCOME_ERROR, .message = prose_line(pool, model->error.message),
                        .detail = model->error.message};
        return assertions;
    }
    const Gate *gate = model->summary->gate;
    if (rules.is_flipped) {
        *POOL_APPEND(pool, assertions.items, assertions.count) = (Assertion){
            "flipped",
            outcome_of(gate->verdict, rules),
            gate->verdict,
            pool_format(pool, "flipped, so the gate is expected to fail: %s", phrase_gate(pool, gate)),
            NULL,
            NULL};
        return assertions;
    }
    for (size_t i = 0; i < gate->claim_count; i++) {
        Gate alone = *gate;
        alone.claims = &gate->claims[i];
        alone.claim_count = 1;
        alone.verdict = alone.claims->verdict;
        *POOL_APPEND(pool, assertions.items, assertions.count) =
            (Assertion){alone.claims->name,    outcome_of(alone.verdict, rules),
                        alone.verdict,         phrase_gate(pool, &alone),
                        alone.claims->failure, phrase_guilty_function(pool, alone.claims)};
    }
    return assertions;
}

static void put_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    prose_put_xml(out, value);
    putc('"', out);
}

static void put_test_case(FILE *out, const char *suite, const Assertion *assertion) {
    static const char *const tags[OUTCOME_COUNT] = {"system-out", "skipped", "failure", "error"};
    fputs("    <testcase", out);
    put_attribute(out, "classname", suite);
    put_attribute(out, "name", assertion->name);
    fprintf(out, ">\n      <%s", tags[assertion->outcome]);
    if (assertion->outcome != OUTCOME_HELD)
        put_attribute(out, "message", assertion->message);
    if (assertion->outcome >= OUTCOME_FAILURE && verdict_names[assertion->verdict])
        put_attribute(out, "type", verdict_names[assertion->verdict]);
    putc('>', out);
    prose_put_xml(out, assertion->detail ? assertion->detail : assertion->message);
    fprintf(out, "</%s>\n    </testcase>\n", tags[assertion->outcome]);
}

static void put_totals(FILE *out, const Assertions *lists, size_t count, bool has_skipped) {
    size_t tests = 0;
    size_t counts[OUTCOME_COUNT] = {0};
    FOR_EACH (const Assertions, list, lists, count)
        for (size_t i = 0; i < list->count; i++, tests++)
            counts[list->items[i].outcome]++;
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", tests, counts[OUTCOME_FAILURE],
            counts[OUTCOME_ERROR]);
    if (has_skipped)
        fprintf(out, " skipped=\"%zu\"", counts[OUTCOME_UNDECIDED]);
    fputs(">\n", out);
}

void report_junit(FILE *out, const Suite *suite) {
    Pool pool = {0};
    Assertions *lists = pool_alloc(&pool, suite->count, sizeof *lists);
    for (size_t i = 0; i < suite->count; i++)
        lists[i] = assertions_of(&pool, &suite->models[i], suite->rules);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"simsweep\"", out);
    put_totals(out, lists, suite->count, false);
    for (size_t i = 0; i < suite->count; i++) {
        const Model *model = &suite->models[i];
        const char *name = suite->count > 1 ? model->name : phrase_title(model->summary->run);
        fputs("  <testsuite", out);
        put_attribute(out, "name", name);
        put_totals(out, &lists[i], 1, true);
        for (size_t k = 0; k < lists[i].count; k++)
            put_test_case(out, name, &lists[i].items[k]);
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
    pool_free(&pool);
}

static void put_percent_encoded(FILE *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text))
            fprintf(out, "%%%02X", (unsigned)*text);
        else
            putc(*text, out);
    }
}

/* The file as the repository names it; NULL if it lies elsewhere, as a system's header does. */
static const char *name_in(Pool *pool, const char *workspace, const char *file) {
    const char *root = workspace && file ? files_resolve(pool, workspace) : NULL;
    const char *path = root ? files_resolve(pool, file) : NULL;
    return path ? files_within(path, root) : NULL;
}

/* At the guilty line if the repository has it, or else at the config. */
static void put_place(Pool *pool, FILE *out, const Model *model, const FunctionSummary *guilty,
                      const char *workspace) {
    const char *folder = guilty && guilty->file ? model->summary->run->provenance.config_folder : NULL;
    const char *source = folder ? name_in(pool, workspace, files_join(pool, folder, guilty->file)) : NULL;
    const char *file = source ? source : name_in(pool, workspace, model->name);
    if (!file)
        return;
    fputs(",file=", out);
    put_percent_encoded(out, prose_line(pool, file), "%:,");
    if (source && guilty->line > 0)
        fprintf(out, ",line=%zu", guilty->line);
}

static void put_annotation(Pool *pool, FILE *out, const Suite *suite, const Model *model,
                           const Assertion *assertion, const char *workspace) {
    static const char *const levels[OUTCOME_COUNT] = {"notice", "warning", "error", "error"};
    const char *title =
        suite->count > 1 ? pool_format(pool, "%s %s", model->name, assertion->name) : assertion->name;
    fprintf(out, "::%s title=simsweep ", levels[assertion->outcome]);
    put_percent_encoded(out, prose_line(pool, title), "%:,");
    if (assertion->outcome != OUTCOME_HELD)
        put_place(pool, out, model, assertion->guilty, workspace);
    fputs("::", out);
    put_percent_encoded(out, text_legible(pool, assertion->message, strlen(assertion->message)), "%\n");
    putc('\n', out);
}

void report_github_annotations(FILE *out, const Suite *suite, const char *workspace) {
    Pool pool = {0};
    FOR_EACH (const Model, model, suite->models, suite->count) {
        const Assertions assertions = assertions_of(&pool, model, suite->rules);
        for (size_t i = 0; i < assertions.count; i++)
            put_annotation(&pool, out, suite, model, &assertions.items[i], workspace);
        const Summary *summary = model->summary;
        for (size_t i = 0; summary && i < summary->sweep_count + summary->study_count; i++) {
            const SweepSummary *sweep = &summary->sweeps[i];
            const Assertion axis = {"axis", OUTCOME_UNDECIDED,
                                    .message = phrase_named_axis_warning(&pool, sweep->sweep->name, sweep)};
            if (axis.message)
                put_annotation(&pool, out, suite, model, &axis, workspace);
        }
    }
    pool_free(&pool);
}
