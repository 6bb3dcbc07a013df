#include "analyse/compare/slowdown.h"

#include "analyse/compare/ratio.h"
#include "analyse/compare/sequential.h"
#include "analyse/stats.h"

/* The chance of failing a change that is exactly at the limit. The sizes share it. */
#define FAILURE_RISK 0.01

static bool is_broken(const Point *point) {
    return point->failed_count > 0 || point->cut_count > 0;
}

static Verdict judge_ratio(Estimate ratio, double limit) {
    return ratio.low > 1 + limit     ? VERDICT_OVER
           : ratio.high <= 1 + limit ? VERDICT_UNDER
                                     : VERDICT_INCONCLUSIVE;
}

/* A run that never ended is a slowdown, if it was given long enough to tell. */
static bool is_surely_over(const SizeSlowdown *size, double limit) {
    const Point *a = size->points[SIDE_A];
    return !is_broken(a) &&
           compare_is_surely_slower(size->points[SIDE_B], series_estimate(&a->total) * (1 + limit));
}

static void judge_growth(Slowdown *slowdown) {
    Pool pool = {0};
    GrowthPoint *points = pool_alloc(&pool, slowdown->size_count, sizeof *points);
    slowdown->growth = growth_change(points, 0, slowdown->limit);
    for (size_t i = 0, count = 0; i < slowdown->size_count; i++) {
        const SizeSlowdown *size = &slowdown->sizes[i];
        points[count++] =
            (GrowthPoint){size->points[SIDE_A]->n, size->points[SIDE_A]->total.unimpeded, size->ratio};
        if (i + 1 < slowdown->size_count && size[1].sweeps[SIDE_A] == size->sweeps[SIDE_A])
            continue;
        const GrowthChange growth = growth_change(points, count, slowdown->limit);
        const GrowthChange *worst = &slowdown->growth;
        if (growth.verdict != worst->verdict
                ? growth.verdict > worst->verdict
                : isnan(worst->change.value) || growth.change.value > worst->change.value)
            slowdown->growth = growth;
        count = 0;
    }
    pool_free(&pool);
}

/* One that has no ratio never finished, which is worse than any. */
static bool is_worse(const SizeSlowdown *size, const SizeSlowdown *other) {
    if (size->verdict != other->verdict)
        return size->verdict > other->verdict;
    return !isnan(other->ratio.value) && !(size->ratio.value < other->ratio.value);
}

static void conclude(Slowdown *slowdown) {
    for (const SizeSlowdown *size = slowdown->sizes; size < slowdown->sizes + slowdown->size_count; size++)
        if (!slowdown->worst || is_worse(size, slowdown->worst))
            slowdown->worst = size;
    judge_growth(slowdown);
    slowdown->verdict = slowdown->worst ? slowdown->worst->verdict : VERDICT_FAILED;
    if (slowdown->growth.verdict > slowdown->verdict)
        slowdown->verdict = slowdown->growth.verdict;
    if (slowdown->worst && !isnan(slowdown->worst->ratio.value))
        slowdown->part = parts_changed_most(slowdown->worst->sweeps, slowdown->worst->points,
                                            slowdown->verdict == VERDICT_OVER);
}

static void judge_in_turns(SizeSlowdown *size, double limit, double risk) {
    const Series *a = &size->points[SIDE_A]->total;
    const Series *b = &size->points[SIDE_B]->total;
    size->ratio = ratio_of_counts(a, b);
    size->is_exact = !isnan(size->ratio.value) && (a->count > 1 || b->count > 1);
    if (!size->is_exact)
        size->ratio = sequential_ratio(a, b, risk);
    if (is_surely_over(size, limit))
        size->verdict = VERDICT_OVER;
    else if (is_broken(size->points[SIDE_A]) || is_broken(size->points[SIDE_B]))
        size->verdict = VERDICT_FAILED;
    else
        size->verdict = judge_ratio(size->ratio, limit);
}

Slowdown slowdown_in_turns(Pool *pool, const Run *a, const Run *b, double limit) {
    Slowdown slowdown = {.runs = {a, b}, .limit = limit};
    for (size_t i = 0; i < a->results.sweep_count && i < b->results.sweep_count; i++) {
        const Sweep *sweeps[] = {&a->results.sweeps[i], &b->results.sweeps[i]};
        for (size_t j = 0; j < sweeps[SIDE_A]->point_count && j < sweeps[SIDE_B]->point_count; j++)
            *POOL_APPEND(pool, slowdown.sizes, slowdown.size_count) =
                (SizeSlowdown){.sweeps = {sweeps[SIDE_A], sweeps[SIDE_B]},
                               .points = {&sweeps[SIDE_A]->points[j], &sweeps[SIDE_B]->points[j]}};
    }
    for (size_t i = 0; i < slowdown.size_count; i++)
        judge_in_turns(&slowdown.sizes[i], limit, FAILURE_RISK / (double)slowdown.size_count);
    conclude(&slowdown);
    return slowdown;
}

Slowdown slowdown_of_comparison(Pool *pool, const Comparison *comparison, double limit) {
    Slowdown slowdown = {.runs = {comparison->a->run, comparison->b->run}, .limit = limit};
    for (const SweepComparison *pair = comparison->sweeps;
         pair < comparison->sweeps + comparison->sweep_count; pair++) {
        for (const PointComparison *point = pair->points; point < pair->points + pair->point_count; point++) {
            if (isnan(point->a->min))
                continue;
            SizeSlowdown size = {{pair->a->sweep, pair->b->sweep},
                                 {point->a->point, point->b->point},
                                 .ratio = point->total.ratio};
            /* Sizes that agree can show what none does alone, and then one of them is at least that slow. */
            const bool bears_out_whole = pair->ratio.low > 1 + limit && size.ratio.value >= pair->ratio.value;
            size.verdict = is_surely_over(&size, limit) || bears_out_whole ? VERDICT_OVER
                           : point->b->verdict == VERDICT_FAILED           ? VERDICT_FAILED
                                                                           : judge_ratio(size.ratio, limit);
            *POOL_APPEND(pool, slowdown.sizes, slowdown.size_count) = size;
        }
    }
    conclude(&slowdown);
    return slowdown;
}

const Summary *slowdown_as_claim(Pool *pool, const Summary *summary, const Slowdown *slowdown) {
    Gate *gate = pool_alloc(pool, 1, sizeof *gate);
    *gate = summary->gate ? *summary->gate : (Gate){.n = NAN, .min_s = NAN};
    Claim *claims = pool_alloc(pool, gate->claim_count + 1, sizeof *claims);
    for (size_t i = 0; i < gate->claim_count; i++)
        claims[i] = gate->claims[i];
    const SizeSlowdown *worst = slowdown->worst;
    const Estimate ratio = worst ? worst->ratio : UNKNOWN_ESTIMATE;
    claims[gate->claim_count++] = (Claim){.kind = CLAIM_SLOWDOWN,
                                          .name = "max_slowdown",
                                          .verdict = slowdown->verdict,
                                          .limit = slowdown->limit,
                                          .measured = {ratio.value - 1, ratio.low - 1, ratio.high - 1},
                                          .samples = worst ? point_attempts(worst->points[SIDE_B]) : 0,
                                          .slowdown = slowdown};
    gate->claims = claims;
    if (slowdown->verdict > gate->verdict)
        gate->verdict = slowdown->verdict;
    Summary *copy = pool_alloc(pool, 1, sizeof *copy);
    *copy = *summary;
    copy->gate = gate;
    return copy;
}

const Slowdown *slowdown_of_gate(const Gate *gate) {
    return gate && gate->claim_count > 0 ? gate->claims[gate->claim_count - 1].slowdown : NULL;
}
