#include "analyse/claims/claims.h"

#include "analyse/claims/efficiency.h"
#include "analyse/functions/limit.h"
#include "analyse/points.h"
#include "analyse/stats.h"
#include "base/units.h"

static Claim failed_claim(ClaimKind kind, const char *name, double limit) {
    return (Claim){.kind = kind,
                   .name = name,
                   .verdict = VERDICT_FAILED,
                   .limit = limit,
                   .measured = UNKNOWN_ESTIMATE,
                   .mean_s = NAN,
                   .unimpeded_s = NAN};
}

/* Why a point has no minimum, or NULL if it has one. */
static const char *why_unmeasured(Pool *pool, const PointSummary *point) {
    if (!point || point->verdict == VERDICT_SKIPPED)
        return "it was not measured";
    if (!isnan(point->min))
        return NULL;
    const char *detail = point->point->detail;
    if (point->point->failed_count > 0)
        return detail ? detail : "the target failed";
    return pool_format(pool, "a run was killed%s: %s",
                       point->point->total.count > 0 ? ", though another finished"
                                                     : " (if it needs longer, set timeout in [target])",
                       detail ? detail : "it was far over budget");
}

static Claim judge_time(Pool *pool, const PointSummary *summary, double limit_s) {
    Claim claim = failed_claim(CLAIM_TIME, "time", limit_s);
    if (!summary || summary->verdict >= VERDICT_FAILED) {
        claim.failure = why_unmeasured(pool, summary);
        return claim;
    }
    const Point *point = summary->point;
    claim.verdict = summary->verdict;
    claim.is_lower_bound = point->total.count == 0;
    claim.measured.value = claim.is_lower_bound ? point->cut_s : summary->min;
    claim.mean_s = summary->mean;
    claim.unimpeded_s = fmin(point->cut_unimpeded_s, series_lowest(&point->total));
    claim.is_loss_unknown = isnan(point->lost_s) && !claim.is_lower_bound;
    claim.samples = point_attempts(point);
    claim.work = work_of_point(point);
    return claim;
}

static void judge_series(const Series *series, Claim *claim) {
    claim->verdict = series_verdict(series, claim->limit);
    claim->measured.value = series->estimate;
    claim->mean_s = series_mean(series);
    claim->unimpeded_s = series_lowest(series);
    claim->samples = series->count;
}

static Claim judge_worst_tick(Pool *pool, const PointSummary *point, double limit_s) {
    Claim claim = failed_claim(CLAIM_WORST_TICK, "worst_tick", limit_s);
    claim.failure = why_unmeasured(pool, point);
    if (!point || claim.failure)
        return claim;
    claim.is_loss_unknown = isnan(point->point->lost_s);
    judge_series(&point->point->worst_ticks, &claim);
    return claim;
}

static Claim judge_system(Pool *pool, const Plan *plan, const SweepSummary *sweep, const PointSummary *point,
                          const Value *limit) {
    Claim claim = failed_claim(CLAIM_SYSTEM, pool_format(pool, "system.%s", limit->name), limit->number);
    claim.failure = why_unmeasured(pool, point);
    if (!point || claim.failure)
        return claim;
    Series series = text_equal(limit->name, plan->clock)
                        ? point->point->total
                        : *point_system(point->point, names_find(&sweep->sweep->systems, limit->name));
    if (series.count == 0) {
        claim.failure = pool_format(pool, "the target gave no time for a system named '%s'", limit->name);
        return claim;
    }
    if (names_have(&plan->cpu_timers, limit->name)) {
        series.unimpeded = series.estimate;
        series.lowest_values = NULL;
    } else {
        claim.is_loss_unknown = isnan(point->point->lost_s);
    }
    judge_series(&series, &claim);
    return claim;
}

static Claim judge_peak(Pool *pool, const PointSummary *point, MetricId metric, double limit) {
    Claim claim = failed_claim(CLAIM_PEAK, metrics[metric].name, limit);
    claim.metric = metric;
    claim.failure = why_unmeasured(pool, point);
    if (!point || claim.failure)
        return claim;
    claim.measured.value = series_estimate(point_whole(point->point, metric));
    claim.samples = point->point->total.count;
    if (isnan(claim.measured.value))
        claim.failure = pool_format(pool, "the target's %s is not known", metrics[metric].title);
    else
        claim.verdict = claim.measured.value > limit ? VERDICT_OVER : VERDICT_UNDER;
    return claim;
}

static const char *why_point_unmeasured(Pool *pool, const PointSummary *point) {
    return pool_format(pool, "at n = %s: %s", units_count(point->point->n).text, why_unmeasured(pool, point));
}

/* Under clock, growth may be no more than lost time that fell in the timed part of the larger runs. */
static ExponentVerdict judge_growth(Pool *pool, const SweepSummary *sweep, MetricId metric, double limit) {
    CurvePoint *curve = pool_alloc(pool, sweep->point_count, sizeof *curve);
    const size_t count = points_curve(sweep, metric, NOT_FOUND, curve);
    ExponentVerdict growth = exponent_judge(curve, count, limit);
    bool is_in_doubt = false;
    for (size_t i = 0, at = 0; growth.verdict == VERDICT_OVER && i < sweep->point_count && at < count; i++) {
        const Point *point = sweep->points[i].point;
        const Series *whole = point_whole(point, metric);
        if (point->n != curve[at].n || whole->count == 0)
            continue;
        is_in_doubt |= series_lowest(whole) < whole->unimpeded;
        curve[at++] = (CurvePoint){.n = point->n, .least = series_lowest(whole)};
    }
    if (is_in_doubt && exponent_judge(curve, count, limit).verdict != VERDICT_OVER) {
        growth.verdict = VERDICT_INCONCLUSIVE;
        growth.doubt = EXPONENT_LOST_TIME;
    }
    return growth;
}

static Claim judge_exponent(Pool *pool, const SweepSummary *sweep, double limit) {
    Claim claim = failed_claim(CLAIM_EXPONENT, "max_exponent", limit);
    if (!sweep) {
        claim.failure = why_unmeasured(pool, NULL);
        return claim;
    }
    const PointSummary *missing = NULL;
    for (size_t i = 0; i < sweep->point_count; i++) {
        const PointSummary *point = &sweep->points[i];
        claim.samples += point->point->total.count;
        if (point->verdict == VERDICT_FAILED && !claim.failure)
            claim.failure = why_point_unmeasured(pool, point);
        if (isnan(point->min) && !missing)
            missing = point;
    }
    if (claim.failure)
        return claim;
    claim.metric = sweep->sweep->metric;
    if (metrics[claim.metric].is_profiled) {
        claim.functions = &sweep->functions;
        claim.growth = limit_judge(claim.functions, limit, &claim.culprit);
    } else {
        claim.growth = judge_growth(pool, sweep, claim.metric, limit);
    }
    claim.measured = claim.growth.exponent;
    if (missing &&
        claim.growth.verdict != VERDICT_OVER) /* the growth may lie where the range was not reached */
        claim.failure = why_point_unmeasured(pool, missing);
    else if (claim.growth.verdict == VERDICT_FAILED)
        claim.failure = "no exponent can be found: it takes three sizes with times above zero, each about "
                        "twice the last or more";
    else
        claim.verdict = claim.growth.verdict;
    return claim;
}

static Claim judge_efficiency(Pool *pool, const Summary *summary, double limit) {
    Claim claim = failed_claim(CLAIM_EFFICIENCY, "min_efficiency", limit);
    claim.study_point = efficiency_judge(summary, limit, &claim.study, &claim.verdict);
    if (!claim.study_point) {
        claim.failure = why_unmeasured(pool, NULL);
        return claim;
    }
    const PointSummary *point = claim.study_point->summary;
    claim.measured = claim.study_point->efficiency;
    claim.is_lower_bound = point->point->total.count == 0;
    claim.samples = point->point->total.count;
    if (claim.verdict == VERDICT_FAILED)
        claim.failure = pool_format(pool, "at %s = %s: %s", claim.study->sweep->sweep->axis.name,
                                    units_count(point->point->n).text,
                                    isnan(point->min) ? why_unmeasured(pool, point) : "its time is 0");
    return claim;
}

static const SweepSummary *find_kind(const Summary *summary, SweepKind kind) {
    for (size_t i = 0; i < summary->sweep_count; i++)
        if (summary->sweeps[i].sweep->kind == kind)
            return &summary->sweeps[i];
    return NULL;
}

static bool has_failed_point(const SweepSummary *sweep) {
    for (size_t i = 0; sweep && i < sweep->point_count; i++)
        if (sweep->points[i].point->failed_count > 0)
            return true;
    return false;
}

static void add_claim(Pool *pool, Gate *gate, Claim claim, bool may_be_left_out) {
    if (claim.verdict == VERDICT_FAILED && may_be_left_out)
        return;
    *POOL_APPEND(pool, gate->claims, gate->claim_count) = claim;
    if (gate->claim_count == 1 || claim.verdict > gate->verdict)
        gate->verdict = claim.verdict;
}

const Gate *claims_judge(Pool *pool, const Summary *summary) {
    const Run *run = summary->run;
    const Budget *budget = &run->plan.budget;
    const SweepSummary *sweep = find_kind(summary, SWEEP_GATE);
    const SweepSummary *growth = find_kind(summary, SWEEP_GROWTH);
    const PointSummary *point = sweep && sweep->point_count > 0 ? &sweep->points[0] : NULL;
    const SweepSummary *shown = point ? sweep : growth;
    Gate *gate = pool_alloc(pool, 1, sizeof *gate);
    *gate = (Gate){.verdict = VERDICT_FAILED,
                   .scale = run->plan.scale,
                   .n = point ? point->point->n : NAN,
                   .min_s = point ? point->min : NAN,
                   .binding_system = shown && shown->binding_system ? shown->binding_system->name : NULL};

    /* Runs that were stopped for being over budget leave nothing else to read, and that is no failure. */
    const bool was_stopped = point && point->verdict == VERDICT_OVER && isnan(point->min);
    if (!isnan(budget->limits[METRIC_TIME]))
        add_claim(pool, gate, judge_time(pool, point, budget->limits[METRIC_TIME]), false);
    if (!isnan(budget->worst_tick_s))
        add_claim(pool, gate, judge_worst_tick(pool, point, budget->worst_tick_s), was_stopped);
    for (size_t i = 0; i < budget->systems.count; i++)
        add_claim(pool, gate, judge_system(pool, &run->plan, sweep, point, &budget->systems.items[i]),
                  was_stopped);
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++)
        if (metrics[metric].estimator == ESTIMATOR_PEAK && !isnan(budget->limits[metric]))
            add_claim(pool, gate, judge_peak(pool, point, metric, budget->limits[metric]), was_stopped);
    if (!isnan(budget->max_exponent))
        add_claim(pool, gate, judge_exponent(pool, growth, budget->max_exponent),
                  was_stopped && !has_failed_point(growth));
    if (!isnan(budget->min_efficiency))
        add_claim(pool, gate, judge_efficiency(pool, summary, budget->min_efficiency), false);
    return gate;
}
