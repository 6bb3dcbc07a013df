#include "analyse/claims/claims.h"

#include "analyse/ages.h"
#include "analyse/claims/efficiency.h"
#include "analyse/functions/limit.h"
#include "analyse/points.h"
#include "base/units.h"

#include <string.h>

static Claim failed_claim(ClaimKind kind, const char *name, double limit) {
    return (Claim){
        .kind = kind, .name = name, .verdict = VERDICT_FAILED, .limit = limit, .measured = UNKNOWN_ESTIMATE};
}

/* Why a point has no minimum, or NULL if it has one. */
static const char *why_unmeasured(Pool *pool, const PointSummary *point) {
    if (point && point->point->no_room_count > 0 && point->point->detail)
        return point->point->detail;
    if (!point || point->verdict == VERDICT_SKIPPED)
        return "it was not measured";
    if (!isnan(point->min))
        return NULL;
    const char *detail = point->point->detail;
    if (point->point->failed_count > 0)
        return detail ? detail : "the target failed";
    return pool_format(pool, "a run was killed%s: %s",
                       point->cost.count > 0 ? ", though another finished"
                                             : " (if it needs longer, set timeout in [target])",
                       detail ? detail : "it was far over budget");
}

static const char *why_absent(Pool *pool, const Claim *claim) {
    if (claim->kind == CLAIM_SYSTEM)
        return pool_format(pool, "the target gave no time for a system named '%s'",
                           strchr(claim->name, '.') + 1);
    return pool_format(pool, "the target's %s is not known",
                       claim->kind == CLAIM_PEAK ? metrics[claim->metric].title : "worst tick");
}

static Claim judge_cost(Pool *pool, const PointSummary *point, Part part, Claim claim) {
    /* The time has its point's verdict, which runs that were cut short give too. */
    const bool is_time = claim.kind == CLAIM_TIME;
    claim.metric = part.kind == PART_METRIC ? (MetricId)part.index : METRIC_TIME;
    const bool is_judged =
        point && (is_time ? point->verdict < VERDICT_FAILED && point->point->no_room_count == 0
                          : claim.kind == CLAIM_PEAK && point->point->stopped_bytes > claim.limit);
    claim.failure = is_judged ? NULL : why_unmeasured(pool, point);
    if (!point || claim.failure)
        return claim;
    Cost *cost = pool_alloc(pool, 1, sizeof *cost);
    *cost = point_cost(point->point, part);
    if (cost->basis == BASIS_NONE) {
        claim.failure = why_absent(pool, &claim);
        return claim;
    }
    claim.cost = cost;
    claim.verdict = is_time ? point->verdict : cost_judge(cost, claim.limit);
    claim.is_lower_bound = cost->basis == BASIS_CUT_SHORT;
    claim.measured.value = !claim.is_lower_bound ? cost->value : is_time ? point->point->cut_s : cost->low;
    claim.passes_by_bound = verdict_is_within(claim.verdict) && cost_passes_by_bound(cost, claim.limit);
    claim.is_mean_over = cost->mean > claim.limit;
    claim.is_loss_unknown = isnan(point->point->lost_s) && !part.is_cpu_time;
    claim.samples = is_time ? point_attempts(point->point) : cost->count;
    claim.point = point->point;
    claim.work = is_time ? work_of_point(point->point) : WORK_SAME;
    return claim;
}

static const char *why_point_unmeasured(Pool *pool, const PointSummary *point) {
    return pool_format(pool, "at n = %s: %s", units_count(point->point->n).text, why_unmeasured(pool, point));
}

/* A jump, or a doubt, may be no more than time that was lost in the larger runs. */
static ExponentVerdict judge_growth(Pool *pool, const SweepSummary *sweep, double limit) {
    ExponentVerdict growth = exponent_judge(&sweep->fit, limit);
    if (growth.verdict == VERDICT_FAILED || growth.verdict == VERDICT_UNDER)
        return growth;
    const Fit lows = points_fit_lows(pool, sweep);
    if (exponent_judge(&lows, limit).verdict != growth.verdict)
        exponent_doubt(&growth, EXPONENT_LOST_TIME, sweep->fit.low_n, sweep->fit.high_n);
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
        claim.samples += point->cost.count;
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
        claim.growth = judge_growth(pool, sweep, limit);
    }
    claim.measured = sweep->fit.exponent;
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
    claim.is_lower_bound = point->cost.count == 0;
    claim.samples = point->cost.count;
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
    if (isnan(claim.limit) || (claim.verdict == VERDICT_FAILED && may_be_left_out))
        return;
    *POOL_APPEND(pool, gate->claims, gate->claim_count) = claim;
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
                   .memory = point && sweep->memory ? sweep->memory->points : NULL,
                   .binding_system = shown && shown->binding_system ? shown->binding_system->name : NULL};

    /* Runs that were stopped for being over budget leave nothing else to read, and that is no failure. */
    const bool was_too_large = point && point->point->stopped_bytes > budget->limits[METRIC_MEMORY];
    const bool was_stopped = was_too_large || (point && point->verdict == VERDICT_OVER && isnan(point->min));
    const Claim time = failed_claim(CLAIM_TIME, "time", budget->limits[METRIC_TIME]);
    add_claim(pool, gate, judge_cost(pool, point, THE_WHOLE, time), was_too_large);
    const Claim worst_tick = failed_claim(CLAIM_WORST_TICK, "worst_tick", budget->worst_tick_s);
    add_claim(pool, gate, judge_cost(pool, point, THE_WORST_TICK, worst_tick), was_stopped);
    for (size_t i = 0; i < budget->systems.count; i++) {
        const Value *limit = &budget->systems.items[i];
        const Claim system =
            failed_claim(CLAIM_SYSTEM, pool_format(pool, "system.%s", limit->name), limit->number);
        const Part part = sweep ? part_named(&run->plan, sweep->sweep, limit->name) : THE_WHOLE;
        add_claim(pool, gate, judge_cost(pool, point, part, system), was_stopped);
    }
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++) {
        const Claim peak = failed_claim(CLAIM_PEAK, metrics[metric].name, budget->limits[metric]);
        if (metrics[metric].estimator == ESTIMATOR_PEAK)
            add_claim(pool, gate, judge_cost(pool, point, THE_METRIC(metric), peak), was_stopped);
    }
    if (!isnan(budget->max_exponent))
        add_claim(pool, gate, judge_exponent(pool, growth, budget->max_exponent),
                  was_stopped && !has_failed_point(growth));
    if (!isnan(budget->min_efficiency))
        add_claim(pool, gate, judge_efficiency(pool, summary, budget->min_efficiency), false);
    FOR_EACH (Claim, claim, gate->claims, gate->claim_count) {
        if (claim->kind != CLAIM_EFFICIENCY)
            ages_doubt_claim(run, claim->kind == CLAIM_EXPONENT ? growth : sweep, claim);
        if (claim == gate->claims || claim->verdict > gate->verdict)
            gate->verdict = claim->verdict;
    }
    return gate;
}
