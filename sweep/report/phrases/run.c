/* The answer for a whole run or gate. */
#include "report/phrases/phrases.h"

#include "base/units.h"
#include "report/phrases/drift.h"
#include "report/phrases/functions.h"
#include "report/phrases/memory.h"
#include "report/phrases/seeds.h"
#include "report/phrases/slowdown.h"
#include "report/phrases/study.h"
#include "report/text/prose.h"

#include <math.h>

enum { LONGEST_FAILURE = 300 };

#define AT_MOST "it is at most %s without the time that was surely lost to other work"
#define NO_BUDGET                                                                                            \
    "There is no budget, so no verdict or ceiling: give one with --budget or --memory, or under [budget]."
#define UNSETTLED "which settles nothing; measure again on a quieter machine"

static const char *time_claim(Pool *pool, const Claim *claim, const char *budget) {
    const Label least = units_time(claim->measured.value);
    if (claim->work == WORK_DIFFERS)
        return phrase_uneven_claim(pool, claim, budget);
    if (claim->verdict == VERDICT_INCONCLUSIVE && claim->work == WORK_IN_DOUBT)
        return pool_format(
            pool,
            "the minimum, %s, is within %s, but another run was many times slower with no time lost. These "
            "samples cannot tell a warm-up from a cache of results; give [target] a setup",
            least.text, budget);
    if (claim->verdict == VERDICT_INCONCLUSIVE)
        return pool_format(
            pool,
            "every sample was over %s, but perhaps only by time lost to other work (%s%s measured, "
            "at least %s without the loss), " UNSETTLED,
            budget, claim->is_lower_bound ? "> " : "", least.text, units_time(claim->cost->low).text);
    if (claim->passes_by_bound)
        return pool_format(pool, "the wall-clock minimum, %s, is over %s, but " AT_MOST, least.text, budget,
                           units_time(claim->cost->high).text);
    if (claim->is_lower_bound)
        return pool_format(pool, "every run was stopped unfinished, at > %s, over %s", least.text, budget);
    const char *share = phrase_share(pool, claim->measured.value / claim->limit);
    const char *standing = pool_format(pool, "%s, is %s of %s", least.text, share ? share : "-", budget);
    const bool has_seeds = claim->kind == CLAIM_TIME && claim->point->seed_count > 1;
    const char *basis = has_seeds ? phrase_cost_basis(pool, claim->point) : "the minimum";
    if (claim->verdict == VERDICT_OVER && !has_seeds)
        return pool_format(pool, "even the minimum of %s, %s%s",
                           prose_counted(pool, claim->samples, "sample"), standing,
                           claim->is_loss_unknown ? " (lost time is unknown, so none was taken off)" : "");
    if (claim->verdict != VERDICT_VARIANCE)
        return pool_format(pool, "%s, %s", basis, standing);
    return pool_format(pool, "%s, %s, though %s took %s over it", basis, standing,
                       claim->work == WORK_WARMED_UP       ? "a one-off warm-up"
                       : work_scatter_is_lost(claim->cost) ? "noise"
                                                           : "scatter that lost time does not explain",
                       claim->is_mean_over
                           ? pool_format(pool, "the mean, %s,", units_time(claim->cost->mean).text)
                           : "other runs");
}

static const char *exponent_claim(Pool *pool, const Claim *claim) {
    const Estimate exponent = claim->measured;
    const char *range =
        pool_format(pool, "range = %.0f..%.0f", claim->growth.deciding_n[0], claim->growth.deciding_n[1]);
    if (claim->growth.doubt == EXPONENT_NO_GROWTH)
        return pool_format(
            pool,
            "the cost hardly grows, so this range shows nothing. Check that the target uses n, or try %s",
            range);
    if (claim->functions)
        return phrase_counted_claim(pool, claim);
    const char *subject =
        claim->growth.jump.factor > 0
            ? pool_format(pool, "the exponent at the top is %s, but the rise of %s times from n = %s to %s",
                          phrase_estimate(pool, exponent), units_count(claim->growth.jump.factor).text,
                          units_count(claim->growth.jump.from_n).text,
                          units_count(claim->growth.jump.to_n).text)
            : pool_format(pool, "the exponent, %s,", phrase_estimate(pool, exponent));
    const char *standing = pool_format(pool, "%s is %s the limit of %g", subject,
                                       claim->verdict == VERDICT_OVER    ? "wholly above"
                                       : claim->verdict == VERDICT_UNDER ? "within"
                                                                         : "not shown to be within or above",
                                       claim->limit);
    if (claim->growth.doubt == EXPONENT_LOST_TIME)
        return pool_format(pool, "%s: it depends on time lost to other work, " UNSETTLED, standing);
    if (claim->growth.doubt == EXPONENT_DECIDED)
        return standing;
    return pool_format(pool, "%s: %s. To decide, use %s", standing,
                       claim->growth.doubt == EXPONENT_NOISY ? "the noise is too large for the growth"
                                                             : "outgrowing a cache can look the same",
                       range);
}

static const char *claim_reason(Pool *pool, const Claim *claim) {
    if (claim->kind == CLAIM_SLOWDOWN)
        return phrase_slowdown(pool, claim->slowdown);
    if (claim->verdict == VERDICT_FAILED || claim->verdict == VERDICT_SKIPPED)
        return claim->failure ? prose_shorten(pool, claim->failure, LONGEST_FAILURE, prose_columns)
                              : "it could not be measured";
    const bool is_over = claim->verdict == VERDICT_OVER;
    if (claim->kind == CLAIM_PEAK && claim->is_lower_bound)
        return pool_format(pool, "it was stopped at %s, over the budget of %s",
                           units_bytes(claim->measured.value).text, units_bytes(claim->limit).text);
    if (claim->kind == CLAIM_PEAK)
        return pool_format(pool, "the peak, %s, is %s the budget of %s",
                           metrics[claim->metric].label(claim->measured.value).text,
                           is_over ? "over" : "within", metrics[claim->metric].label(claim->limit).text);
    if (claim->kind == CLAIM_EFFICIENCY)
        return phrase_efficiency_claim(pool, claim);
    if (claim->kind == CLAIM_EXPONENT)
        return exponent_claim(pool, claim);
    return time_claim(pool, claim, pool_format(pool, "the budget of %s", units_time(claim->limit).text));
}

const char *phrase_claim(Pool *pool, const Claim *claim) {
    return prose_line(pool, phrase_drift_claim(pool, claim, claim_reason(pool, claim)));
}

const char *phrase_gate(Pool *pool, const Gate *gate) {
    Names clauses = {0};
    for (size_t i = 0; i < gate->claim_count; i++) {
        const Claim *claim = &gate->claims[i];
        if (claim->verdict == gate->verdict || verdict_is_within(gate->verdict))
            names_append(pool, &clauses, pool_format(pool, "%s: %s", claim->name, phrase_claim(pool, claim)));
    }
    if (gate->binding_system)
        names_append(pool, &clauses, pool_format(pool, "binding system: %s", gate->binding_system));
    const char *place = isnan(gate->n) ? ""
                                       : pool_format(pool, " at %s = %s", gate->scale ? gate->scale : "n",
                                                     phrase_number(pool, gate->n));
    const char *verdict = gate->verdict == VERDICT_NONE ? "failed" : verdict_names[gate->verdict];
    return prose_line(pool,
                      pool_format(pool, "gate %s%s. %s", verdict, place, names_join(pool, &clauses, "; ")));
}

static const char *finding(Pool *pool, const SweepSummary *sweep) {
    const bool is_by_memory = sweep->verdict != sweep->at.verdict;
    const Prediction *at = is_by_memory ? &sweep->memory->at : &sweep->at;
    if (at->verdict != sweep->verdict)
        return "Inconclusive: one of the two budgets cannot be judged.";
    const bool is_predicted = !at->point && at->basis == BASIS_EXTRAPOLATED;
    if (at->point && at->point->passes_by_bound)
        return pool_format(pool, "Within budget, since " AT_MOST ".", units_time(at->point->cost.high).text);
    if (verdict_is_within(at->verdict))
        return is_predicted ? "Predicted to be within budget." : "Within budget.";
    if (at->verdict == VERDICT_OVER)
        return is_predicted ? "Predicted to be over budget." : "Over budget.";
    if (at->verdict == VERDICT_INCONCLUSIVE)
        return at->point ? "Inconclusive: the samples settle nothing." : "Inconclusive.";
    return at->verdict == VERDICT_FAILED ? "Failed at the size that must be held." : NULL;
}

static Phrase sweep_headline(Pool *pool, const Run *run, const SweepSummary *sweep, const char *subject) {
    const char *scale = phrase_scale(sweep->sweep);
    const Phrase prediction = phrase_prediction(pool, run, sweep);
    const SweepSummary *binding = sweep_binding(sweep);
    const Phrase ceiling = phrase_ceiling(pool, run, binding);
    Names sentences = {0};
    const char *aged = phrase_drift_finding(pool, sweep, run->plan.budget.at_tick);
    names_append(pool, &sentences, aged ? aged : finding(pool, sweep));
    if (prediction.text)
        names_append(pool, &sentences,
                     pool_format(pool, "At %s = %s, %s takes %s.", scale, units_count(sweep->at.n).text,
                                 subject, prediction.text));
    names_append(pool, &sentences, phrase_memory_needed(pool, run, sweep, subject));
    if (ceiling.text)
        names_append(
            pool, &sentences,
            pool_format(pool, "Against %s, %s is %s.",
                        phrase_metric(pool, binding->sweep->metric, run_limit_of(run, binding->sweep)),
                        prediction.text ? "its ceiling" : pool_format(pool, "the ceiling of %s", subject),
                        ceiling.text));
    names_append(pool, &sentences, phrase_first_limit(pool, run, sweep));
    names_append(pool, &sentences, phrase_drift_outlook(pool, sweep, run->plan.budget.at_tick));
    if (sweep->binding_system && !sweep->memory_binds)
        names_append(pool, &sentences,
                     pool_format(pool, "The binding system is %s.", sweep->binding_system->name));
    if (sweep->driving_system)
        names_append(pool, &sentences,
                     pool_format(pool, "But %s drives the growth, with an exponent of %s.",
                                 sweep->driving_system->name,
                                 phrase_decimal(pool, sweep->driving_system->fit.exponent.value)));
    names_append(pool, &sentences, run_has_budget(run) ? NULL : NO_BUDGET);
    return (Phrase){names_join(pool, &sentences, " "),
                    sweep->outgrows_machine && sweep->verdict < VERDICT_OVER
                        ? TONE_WARNING
                        : phrase_verdict(sweep->verdict).tone};
}

static Phrase count_headline(Pool *pool, const Summary *summary) {
    size_t over = 0;
    size_t unknown = 0;
    for (size_t i = 0; i < summary->sweep_count; i++) {
        const CeilingPlace place = sweep_binding(&summary->sweeps[i])->ceiling.place;
        over += place == CEILING_IN_RANGE || place == CEILING_BELOW_RANGE;
        unknown += place == CEILING_UNKNOWN;
    }
    const char *rest = unknown > 0 ? pool_format(pool, ", and for %zu that is unknown", unknown) : "";
    Names limits = {0};
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++)
        names_append(pool, &limits, phrase_metric(pool, metric, summary->run->plan.budget.limits[metric]));
    return (Phrase){pool_format(pool, "%zu of %s went over the budget of %s in the range measured%s.", over,
                                prose_counted(pool, summary->sweep_count, "sweep"), prose_list(pool, &limits),
                                rest),
                    TONE_PLAIN};
}

static bool has_only_failures(const Summary *summary) {
    for (size_t i = 0; i < summary->sweep_count; i++)
        for (size_t j = 0; j < summary->sweeps[i].point_count; j++)
            if (summary->sweeps[i].points[j].verdict < VERDICT_FAILED)
                return false;
    return summary->sweep_count > 0 && summary->failed_points > 0;
}

Phrase phrase_headline(Pool *pool, const Summary *summary) {
    const Run *run = summary->run;
    if (summary->gate)
        return (Phrase){phrase_gate(pool, summary->gate), phrase_verdict(summary->gate->verdict).tone};
    if (summary->sweep_count == 0 && summary->study_count > 0)
        return (Phrase){0};
    if (has_only_failures(summary))
        return (Phrase){"Failed at every size that was tried, so there is no curve.", TONE_BAD};
    if (summary->sweep_count == 1 && summary->sweeps->is_falling)
        return (Phrase){phrase_falling(pool, summary->sweeps), TONE_PLAIN};
    const SweepSummary *production = summary->production;
    const SweepSummary *sweep = production ? production : summary->sweeps;
    if (run_is_profiled(run) && summary->sweep_count > 0)
        return phrase_functions_headline(pool, run, sweep);
    const bool has_one_answer = production || summary->sweep_count == 1;
    if (!run_has_budget(run) && !(has_one_answer && isfinite(sweep->at.cost.value)))
        return (Phrase){NO_BUDGET, TONE_PLAIN};
    if (has_one_answer)
        return sweep_headline(pool, run, sweep, production ? "production" : "this sweep");
    return summary->sweep_count > 0 ? count_headline(pool, summary) : (Phrase){0};
}
