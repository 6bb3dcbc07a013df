#include "analyse/compare/slowdown.h"

#include "analyse/seeds.h"
#include "analyse/thresholds.h"

/* Where sampling goes on until it decides, a run that is cut short puts the pairs out of step. */
static bool is_broken(const PointSummary *side, Sampling sampling) {
    return side->verdict == VERDICT_FAILED ||
           (sampling == SAMPLED_UNTIL_DECIDED && side->point->cut_count > 0);
}

static Verdict judge_point(const PointComparison *point, Sampling sampling) {
    const double allowed = 1 + point->sweep->limit;
    if (isnan(point->a->min) && sampling != SAMPLED_UNTIL_DECIDED)
        return VERDICT_NONE;
    if (is_broken(point->a, sampling))
        return VERDICT_FAILED;
    if (ratio_is_surely_above(&point->b->cost, point->a->min * allowed))
        return VERDICT_OVER;
    if (is_broken(point->b, sampling))
        return VERDICT_FAILED;
    /* Sizes that agree can show what none does alone, and then one of them is at least that slow. */
    const Estimate whole = point->sweep->ratio;
    const bool bears_out_whole = sampling != SAMPLED_UNTIL_DECIDED &&
                                 point->total.ratio.value >= whole.value &&
                                 estimate_judge(whole, allowed) == VERDICT_OVER;
    return bears_out_whole ? VERDICT_OVER : estimate_judge(point->total.ratio, allowed);
}

/* One that has no ratio never finished, which is worse than any. */
static bool is_worse(const PointComparison *point, const PointComparison *other) {
    if (!other)
        return point->verdict != VERDICT_NONE;
    if (point->verdict != other->verdict)
        return point->verdict > other->verdict;
    return !isnan(other->total.ratio.value) && !(point->total.ratio.value < other->total.ratio.value);
}

static void judge_growth(const SweepComparison *sweep, GrowthChange *worst) {
    const GrowthChange growth = growth_judge(sweep);
    if (growth.verdict != worst->verdict
            ? growth.verdict > worst->verdict
            : isnan(worst->change.value) || growth.change.value > worst->change.value)
        *worst = growth;
}

static Verdict worse(Verdict one, Verdict other) {
    return one > other ? one : other;
}

void slowdown_judge(Comparison *comparison) {
    if (isnan(comparison->limit))
        return;
    bool is_lacking = comparison->only_in_a.count > 0;
    const PointComparison *worst = NULL;
    const PointComparison *worst_on_clock = NULL;
    comparison->growth = (GrowthChange){VERDICT_UNDER, UNKNOWN_ESTIMATE, NAN, NAN};
    for (size_t i = 0; i < comparison->sweep_count + comparison->clock_count; i++) {
        SweepComparison *sweep = &comparison->sweeps[i];
        const PointComparison **so_far = sweep->is_clock ? &worst_on_clock : &worst;
        /* Counts are chosen where the clock is too noisy, but they do not see a job wait. */
        sweep->limit = sweep->is_clock ? fmax(comparison->limit, FAR_MORE - 1) : comparison->limit;
        is_lacking |= sweep->lacking_count > 0;
        FOR_EACH (PointComparison, point, sweep->points, sweep->point_count) {
            point->verdict = judge_point(point, comparison->sampling);
            if (is_worse(point, *so_far))
                *so_far = point;
        }
        if (!sweep->is_clock)
            judge_growth(sweep, &comparison->growth);
    }
    comparison->verdict = worse(worst ? worst->verdict : VERDICT_FAILED, comparison->growth.verdict);
    if (worst_on_clock && worst_on_clock->verdict > comparison->verdict) {
        worst = worst_on_clock;
        comparison->verdict = worst->verdict;
    }
    comparison->worst = worst;
    if (is_lacking || comparison->doubt)
        comparison->verdict = worse(comparison->verdict, VERDICT_INCONCLUSIVE);
    if (worst && !isnan(worst->total.ratio.value))
        comparison->part =
            parts_changed_most((const Sweep *[]){worst->sweep->a->sweep, worst->sweep->b->sweep},
                               (const Point *[]){seeds_paired(worst->a->point, worst->b->point),
                                                 seeds_paired(worst->b->point, worst->a->point)},
                               comparison->verdict == VERDICT_OVER);
}

const Summary *slowdown_as_claim(Pool *pool, const Summary *summary, const Comparison *comparison) {
    const Gate *own = summary->gate ? summary->gate : &(Gate){.n = NAN, .min_s = NAN};
    Gate *gate = pool_alloc(pool, 1, sizeof *gate);
    *gate = *own;
    gate->claims = pool_alloc(pool, own->claim_count + 1, sizeof *gate->claims);
    for (size_t i = 0; i < own->claim_count; i++)
        gate->claims[i] = own->claims[i];
    const PointComparison *worst = comparison->worst;
    const Estimate ratio = worst ? worst->total.ratio : UNKNOWN_ESTIMATE;
    gate->claims[gate->claim_count++] =
        (Claim){.kind = CLAIM_SLOWDOWN,
                .metric = worst ? worst->sweep->b->sweep->metric : METRIC_TIME,
                .name = "max_slowdown",
                .verdict = comparison->verdict,
                .limit = comparison->limit,
                .measured = {ratio.value - 1, ratio.low - 1, ratio.high - 1},
                .samples = worst ? point_attempts(worst->b->point) : 0,
                .slowdown = comparison};
    gate->verdict = worse(gate->verdict, comparison->verdict);
    Summary *copy = pool_alloc(pool, 1, sizeof *copy);
    *copy = *summary;
    copy->gate = gate;
    copy->verdict = gate->verdict;
    return copy;
}

const Comparison *slowdown_of_gate(const Gate *gate) {
    return gate && gate->claim_count > 0 ? gate->claims[gate->claim_count - 1].slowdown : NULL;
}
