#include "report/phrases/suite.h"

#include "analyse/compare/slowdown.h"
#include "report/phrases/functions.h"
#include "report/phrases/slowdown.h"
#include "report/text/prose.h"

#include <math.h>

enum { LONGEST_CAUSE = 160 };

static const char *size_of(Pool *pool, const Gate *gate) {
    return isnan(gate->n)
               ? NULL
               : pool_format(pool, "%s = %s", gate->scale ? gate->scale : "n", phrase_number(pool, gate->n));
}

static ClaimFigures slowdown_figures(Pool *pool, const Claim *claim) {
    ClaimFigures figures = {.limit = pool_format(pool, "%+g%%", 100 * claim->limit)};
    const PointComparison *size = claim->slowdown->worst;
    if (!size)
        return figures;
    const MetricId metric = size->b->cost.metric;
    const char *change = phrase_ratio_change(pool, size->total.ratio.value);
    figures.before = phrase_amount(pool, metric, size->total.a);
    figures.after = change ? pool_format(pool, "%s (%s)", phrase_metric(pool, metric, size->total.b), change)
                           : phrase_minimum(pool, size->b);
    figures.place = phrase_compared_place(pool, claim->slowdown, size);
    if (size->sweep->is_clock)
        figures.limit = pool_format(pool, "%+g%%", 100 * size->sweep->limit);
    return figures;
}

/* The other commit is measured only where max_slowdown needs it, which may be elsewhere. */
static const char *figure_before(Pool *pool, const Gate *gate, const Claim *claim) {
    const Comparison *comparison = slowdown_of_gate(gate);
    if (!comparison || comparison->sweep_count != 1)
        return NULL;
    const SweepComparison *pair = comparison->sweeps;
    if (pair->a->sweep->metric != claim->metric)
        return NULL;
    if (claim->kind == CLAIM_EXPONENT)
        return phrase_decimal(pool, pair->a->fit.exponent.value);
    for (size_t i = 0; claim->kind == CLAIM_TIME && i < pair->point_count; i++)
        if (pair->points[i].a->point->n == gate->n)
            return phrase_minimum(pool, pair->points[i].a);
    return NULL;
}

static const char *figure_of(Pool *pool, const Claim *claim, double value) {
    if (claim->kind == CLAIM_EXPONENT)
        return phrase_decimal(pool, value);
    return claim->kind == CLAIM_EFFICIENCY ? phrase_share(pool, value)
                                           : phrase_metric(pool, claim->metric, value);
}

ClaimFigures phrase_claim_figures(Pool *pool, const Gate *gate, const Claim *claim) {
    if (claim->kind == CLAIM_SLOWDOWN)
        return slowdown_figures(pool, claim);
    const char *after =
        claim->verdict < VERDICT_FAILED ? figure_of(pool, claim, claim->measured.value) : NULL;
    if (claim->passes_by_bound)
        after = pool_format(pool, "%s (at most %s without lost time)", after,
                            phrase_time(pool, claim->cost->high));
    const bool has_size = claim->kind != CLAIM_EXPONENT && claim->kind != CLAIM_EFFICIENCY;
    return (ClaimFigures){figure_before(pool, gate, claim),
                          after && claim->is_lower_bound ? pool_format(pool, "> %s", after) : after,
                          has_size ? size_of(pool, gate) : NULL, figure_of(pool, claim, claim->limit)};
}

const FunctionSummary *phrase_guilty_function(Pool *pool, const Claim *claim) {
    const Comparison *comparison = claim->slowdown;
    if (!comparison || !comparison->part.id.name || claim->verdict != VERDICT_OVER)
        return claim->culprit;
    const char *key = function_key(pool, comparison->part.id);
    const Functions *functions = &comparison->worst->sweep->b->functions;
    for (size_t i = 0; i < functions->count; i++)
        if (text_equal(function_key(pool, functions->items[i].id), key))
            return &functions->items[i];
    return NULL;
}

static const char *slowdown_blame(Pool *pool, const Comparison *comparison, const char *place) {
    PartChange part = comparison->part;
    if (part.id.name && *place)
        part.id = (FunctionName){.name = pool_format(pool, "%s%s", phrase_function(pool, part.id), place)};
    const char *change = phrase_part_change(pool, comparison->worst->b->cost.metric, &part);
    Names clauses = {0};
    names_append(pool, &clauses,
                 comparison->growth.verdict == VERDICT_OVER ? "the exponent has risen" : NULL);
    names_append(pool, &clauses, change ? pool_format(pool, "changed most: %s", change) : NULL);
    return clauses.count > 0 ? names_join(pool, &clauses, "; ") : NULL;
}

const char *phrase_blame(Pool *pool, const Gate *gate, const Claim *claim) {
    const FunctionSummary *guilty = phrase_guilty_function(pool, claim);
    const char *place =
        guilty && guilty->file ? pool_format(pool, " at %s", phrase_function_place(pool, guilty)) : "";
    if (claim->verdict == VERDICT_OVER && claim->slowdown)
        return slowdown_blame(pool, claim->slowdown, place);
    if (claim->verdict == VERDICT_OVER && guilty)
        return pool_format(pool, "%s%s grows as n^%s", phrase_function(pool, guilty->id), place,
                           phrase_decimal(pool, claim->growth.culprit_exponent));
    const char *cause =
        prose_shorten(pool, phrase_cause(pool, phrase_claim(pool, claim)), LONGEST_CAUSE, prose_columns);
    return claim->kind == CLAIM_TIME && gate->binding_system
               ? pool_format(pool, "%s; binding system: %s", cause, gate->binding_system)
               : cause;
}

const char *phrase_gate_briefly(Pool *pool, const Gate *gate) {
    const char *size = size_of(pool, gate);
    return pool_format(pool, "gate %s%s%s",
                       gate->verdict == VERDICT_NONE ? "failed" : verdict_names[gate->verdict],
                       size ? " at " : "", size ? size : "");
}

const char *phrase_model(const Model *model) {
    return model->name ? model->name : phrase_title(model->summary->run);
}

Phrase phrase_suite(Pool *pool, const Suite *suite) {
    size_t counts[OUTCOME_COUNT] = {0};
    size_t unjudged = 0;
    const Comparison *comparison = NULL;
    FOR_EACH (const Model, model, suite->models, suite->count) {
        const Gate *gate = model->summary ? model->summary->gate : NULL;
        unjudged += !gate;
        comparison = comparison ? comparison : slowdown_of_gate(gate);
        for (size_t i = 0; gate && i < gate->claim_count; i++)
            counts[outcome_of(gate->claims[i].verdict, (GateRules){0})]++;
    }
    static const char *const standings[OUTCOME_COUNT] = {"held", "inconclusive", "over", "not measured"};
    Names parts = {0};
    if (unjudged > 0)
        names_append(pool, &parts,
                     pool_format(pool, "%s not judged", prose_counted(pool, unjudged, "model")));
    for (size_t outcome = OUTCOME_COUNT; outcome-- > 0;)
        if (counts[outcome] > 0)
            names_append(pool, &parts,
                         pool_format(pool, "%s %s", prose_counted(pool, counts[outcome], "claim"),
                                     standings[outcome]));
    if (comparison)
        names_append(pool, &parts, pool_format(pool, "against %s", phrase_baseline(pool, comparison)));
    const Phrase verdict = phrase_verdict(suite->verdict);
    return (Phrase){pool_format(pool, "gate %s%s: %s", verdict.text,
                                suite->rules.is_flipped ? " (flipped)" : "", names_join(pool, &parts, ", ")),
                    verdict.tone};
}
