#include "analyse/ages.h"

static void predict_at_tick(const Run *run, const Drift *drift, SweepSummary *summary) {
    const double at_tick = run->plan.budget.at_tick;
    if (drift->kind != DRIFT_RISING || isnan(at_tick))
        return;
    /* A size that was not measured is taken to rise in the same proportion. */
    const Estimate there = rise_at(&drift->rise, at_tick), cost = summary->at.cost;
    const bool is_scaled = !isnan(summary->at.n) && summary->at.n != drift->point->n;
    summary->at_tick =
        is_scaled ? (Estimate){there.value * cost.value / drift->late_s, there.low * cost.low / drift->late_s,
                               there.high * cost.high / drift->late_s}
                  : there;
}

/* A rise that is only suspected has no prediction, and so gives no pass. */
static void judge_at_tick(const Run *run, const Drift *drift, SweepSummary *summary) {
    const double at_tick = run->plan.budget.at_tick;
    if (!drift_falls_short(drift, METRIC_TIME, at_tick) || summary->at.verdict == VERDICT_NONE ||
        summary->at.verdict >= VERDICT_OVER)
        return;
    const Verdict verdict = estimate_judge(summary->at_tick, run_budget_s(run));
    summary->age_decides = verdict > summary->at.verdict;
    summary->at.verdict = summary->age_decides ? verdict : summary->at.verdict;
}

void ages_read(const Run *run, SweepSummary *summary) {
    const Point *largest = NULL, *nearest = NULL;
    FOR_EACH (const PointSummary, point, summary->points, summary->point_count) {
        const Ageing *ageing = point_worst_seed(point->point, THE_WHOLE)->ageing;
        if (!ageing || isnan(point->min))
            continue;
        largest = point->point;
        nearest = nearest && nearest->n >= summary->at.n ? nearest : largest;
        summary->fit.is_warming_up |= ageing->shape.kind == DRIFT_WARMING;
    }
    for (size_t i = 0; i < summary->system_count; i++)
        summary->systems[i].fit.is_warming_up = summary->fit.is_warming_up;
    summary->drift = drift_read(run, summary->sweep, largest);
    summary->at_drift = nearest == largest ? summary->drift : drift_read(run, summary->sweep, nearest);
    summary->at_tick = UNKNOWN_ESTIMATE;
    predict_at_tick(run, &summary->at_drift, summary);
    judge_at_tick(run, &summary->at_drift, summary);
}

void ages_doubt_claim(const Run *run, const SweepSummary *sweep, Claim *claim) {
    if (!sweep || !sweep->drift.point || claim->verdict == VERDICT_FAILED)
        return;
    claim->aged = sweep;
    claim->at_tick = run->plan.budget.at_tick;
    claim->is_too_young =
        verdict_is_within(claim->verdict) &&
        (claim->kind == CLAIM_EXPONENT ? sweep->fit.is_warming_up
                                       : drift_falls_short(&sweep->drift, claim->metric, claim->at_tick));
    claim->verdict = claim->is_too_young ? VERDICT_INCONCLUSIVE : claim->verdict;
}
