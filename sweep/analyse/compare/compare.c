#include "analyse/compare/compare.h"

#include "analyse/axis/departure.h"
#include "analyse/compare/slowdown.h"
#include "analyse/seeds.h"
#include "analyse/thresholds.h"

/* The chance that a whole comparison of a job with itself claims any change. */
#define RISK 0.025

/* Where sampling goes on until it decides: the chance of failing a change that is exactly at the limit. */
#define FAILURE_RISK 0.01

const char *const change_names[CHANGE_COUNT] = {"not_shown", "slower", "faster", "mixed", "failed"};

/* What each kind of interval may risk. */
typedef struct {
    Sampling sampling;
    double sweep;
    double total;
    double system;
} Risks;

Change compare_change_of(Estimate ratio) {
    return ratio.low > 1 ? CHANGE_SLOWER : ratio.high < 1 ? CHANGE_FASTER : CHANGE_NOT_SHOWN;
}

bool compare_can_tell(Change change, Estimate ratio) {
    return change != CHANGE_NOT_SHOWN || ratio.high < FAR_MORE * ratio.low;
}

static Change combine(Change a, Change b) {
    if (a == CHANGE_FAILED || b == CHANGE_FAILED)
        return CHANGE_FAILED;
    return a == CHANGE_NOT_SHOWN || a == b ? b : b == CHANGE_NOT_SHOWN ? a : CHANGE_MIXED;
}

static bool known_texts_differ(const char *a, const char *b) {
    return a && b && !text_equal(a, b);
}

static bool hashes_differ(const Point *a, const Point *b) {
    bool differ = a->seed_count + b->seed_count == 0 && known_texts_differ(a->hash, b->hash);
    for (size_t i = 0; i < a->seed_count; i++) {
        const Point *twin = point_find_seed(b, a->by_seed[i].seed);
        differ |= twin && known_texts_differ(a->by_seed[i].hash, twin->hash);
    }
    return differ;
}

/* Like is set against like: the same seed, and slow runs only if both sides keep having them. A point that
 * failed has no cost, whatever samples it has. */
static Cost cost_of(const PointSummary *point, const PointSummary *other, Part part) {
    Point own = *seeds_paired(point->point, other->point);
    if (own.seed_count == 0 &&
        !(work_keeps_differing(&own) && work_keeps_differing(seeds_paired(other->point, point->point))))
        own.stand_in = NULL;
    Cost cost = point_cost(&own, part);
    if (isnan(point->min)) {
        cost.value = NAN;
        cost.count = 0;
    }
    return cost;
}

/* Nothing says in which system the time was lost, so each is taken to have lost the whole's share. */
static Cost system_cost(const PointSummary *point, const PointSummary *other, const SystemSummary *system) {
    const Cost whole = cost_of(point, other, THE_WHOLE);
    Cost cost = cost_of(point, other, THE_SYSTEM(system->index));
    cost.low = cost.value * whole.low / whole.value;
    return cost;
}

static Ratio compare_costs(const char *system, Cost a, Cost b, Sampling sampling, double risk) {
    Estimate ratio = ratio_of_counts(&a, &b, sampling);
    if (isnan(ratio.value))
        ratio = ratio_of_costs(&a, &b, sampling, risk);
    /* However they were sampled, counts that differ only as two start-ups do are no change. */
    const Estimate counted = ratio_of_counts(&a, &b, SAMPLED_APART);
    const Change change = ratio_is_surely_above(&b, a.value) ? CHANGE_SLOWER
                          : ratio_is_surely_above(&a, b.value)
                              ? CHANGE_FASTER
                              : compare_change_of(isnan(counted.value) ? ratio : counted);
    return (Ratio){system, a.value, b.value, ratio, change};
}

/* Where a program lands in memory moves its peak by up to this, which a few samples need not show. */
static const double least_change_bytes = 1 << 20;

static double least_of(const Cost *cost) {
    double least = cost->low;
    for (size_t i = 0; i < cost->count; i++)
        least = fmin(least, cost->values[i]);
    return least;
}

static Ratio compare_peaks(const PointComparison *point) {
    const Cost a = point_cost(point->a->point, THE_METRIC(METRIC_MEMORY));
    const Cost b = point_cost(point->b->point, THE_METRIC(METRIC_MEMORY));
    const Estimate ratio = {b.value / a.value, least_of(&b) / a.value, b.value / least_of(&a)};
    const Estimate beyond_drift = {ratio.value, ratio.low / CLEARLY_MORE, ratio.high * CLEARLY_MORE};
    return (Ratio){TOTAL_SYSTEM, a.value, b.value, ratio,
                   fabs(b.value - a.value) > least_change_bytes ? compare_change_of(beyond_drift)
                                                                : CHANGE_NOT_SHOWN};
}

static void note_memory_change(Comparison *comparison, const PointComparison *point) {
    const PointComparison *most = comparison->memory_changed_most;
    if (point->memory.change != CHANGE_NOT_SHOWN &&
        (!most || fabs(point->memory.b - point->memory.a) > fabs(most->memory.b - most->memory.a)))
        comparison->memory_changed_most = point;
}

static void compare_point(Pool *pool, PointComparison *point, const Risks *risks) {
    const SweepSummary *a = point->sweep->a;
    const SweepSummary *b = point->sweep->b;
    const Cost costs[] = {cost_of(point->a, point->b, THE_WHOLE), cost_of(point->b, point->a, THE_WHOLE)};
    point->total = compare_costs(TOTAL_SYSTEM, costs[SIDE_A], costs[SIDE_B], risks->sampling, risks->total);
    point->is_exact = !isnan(ratio_of_counts(&costs[SIDE_A], &costs[SIDE_B], risks->sampling).value);
    if (point->b->verdict == VERDICT_FAILED && !isnan(point->a->min) && point->total.change != CHANGE_SLOWER)
        point->total.change = CHANGE_FAILED;
    point->memory = compare_peaks(point);
    point->hashes_differ = hashes_differ(point->a->point, point->b->point);
    FOR_EACH (const SystemSummary, of_a, a->systems, a->system_count)
        FOR_EACH (const SystemSummary, of_b, b->systems, b->system_count)
            if (text_equal(of_a->name, of_b->name))
                *POOL_APPEND(pool, point->systems, point->system_count) =
                    compare_costs(of_a->name, system_cost(point->a, point->b, of_a),
                                  system_cost(point->b, point->a, of_b), risks->sampling, risks->system);
}

static Estimate overall_ratio(const SweepComparison *sweep, const Risks *risks) {
    Pool scratch = {0};
    Estimate *ratios = pool_alloc(&scratch, sweep->point_count, sizeof *ratios);
    Cost *a = pool_alloc(&scratch, sweep->point_count, sizeof *a);
    Cost *b = pool_alloc(&scratch, sweep->point_count, sizeof *b);
    size_t count = 0;
    FOR_EACH (const PointComparison, point, sweep->points, sweep->point_count) {
        if (isnan(point->total.ratio.value))
            continue;
        a[count] = cost_of(point->a, point->b, THE_WHOLE);
        b[count] = cost_of(point->b, point->a, THE_WHOLE);
        ratios[count++] = point->total.ratio;
    }
    const Estimate ratio = ratio_over_sizes(ratios, a, b, count, risks->sampling, risks->sweep);
    pool_free(&scratch);
    return ratio;
}

static void add_differing(Pool *pool, Names *names, const Values *these, const Values *those,
                          bool are_complete) {
    for (size_t i = 0; i < these->count; i++) {
        const Value *value = &these->items[i];
        const Value *other = values_find(those, value->name);
        if (value->is_helper || value->is_setting || (other && (other->is_helper || other->is_setting)))
            continue;
        if (other ? !departure_within_rounding(value, other) : are_complete)
            (void)names_add(pool, names, value->name);
    }
}

static void find_furthest(SweepComparison *sweep) {
    FOR_EACH (const PointComparison, point, sweep->points, sweep->point_count) {
        const double distance = fabs(log(point->total.ratio.value));
        if (point->total.change == sweep->change && sweep->change != CHANGE_NOT_SHOWN &&
            distance >= (sweep->furthest ? fabs(log(sweep->furthest->total.ratio.value)) : 0))
            sweep->furthest = point;
    }
    if (!sweep->furthest)
        return;
    const Point *a = sweep->furthest->a->point;
    const Point *b = sweep->furthest->b->point;
    sweep->part = parts_changed_most((const Sweep *[]){sweep->a->sweep, sweep->b->sweep},
                                     (const Point *[]){seeds_paired(a, b), seeds_paired(b, a)},
                                     sweep->change == CHANGE_SLOWER);
}

static void compare_sweep(Pool *pool, Comparison *comparison, SweepComparison *sweep, const Risks *risks) {
    /* An imported file need not record every parameter. */
    const bool are_complete =
        comparison->a->run->plan.kind != RUN_IMPORTED && comparison->b->run->plan.kind != RUN_IMPORTED;
    FOR_EACH (PointComparison, point, sweep->points, sweep->point_count) {
        compare_point(pool, point, risks);
        note_memory_change(comparison, point);
        sweep->hashes_differ |= point->hashes_differ;
        sweep->change = combine(sweep->change, point->total.change);
        const Point *a = point->a->point;
        const Point *b = point->b->point;
        if (fabs(a->size - b->size) > 0)
            (void)names_add(pool, &sweep->differing_parameters, "n");
        if (!isnan(point->a->min + point->b->min) && seeds_differ(a, b))
            (void)names_add(pool, &sweep->differing_parameters, SEED);
        add_differing(pool, &sweep->differing_parameters, &a->parameters, &b->parameters, are_complete);
        add_differing(pool, &sweep->differing_parameters, &b->parameters, &a->parameters, are_complete);
    }
    sweep->ratio = overall_ratio(sweep, risks);
    /* Under that sampling the mean has only the sizes' own bounds, and so shows nothing that they do not. */
    if (risks->sampling != SAMPLED_UNTIL_DECIDED)
        sweep->change = combine(sweep->change, compare_change_of(sweep->ratio));
    find_furthest(sweep);
    sweep->exponent_change = growth_change(sweep);
    const double ceiling_of_a = sweep_binding(sweep->a)->ceiling.n.value;
    sweep->ceiling_ratio = ceiling_of_a > 0 ? sweep_binding(sweep->b)->ceiling.n.value / ceiling_of_a : NAN;
}

/* NULL if the other run has none. */
static const Sweep *find_partner(const Run *own, const Sweep *sweep, const Run *other) {
    const Run *const runs[] = {own, other};
    const Sweep *curves[COUNT_OF(runs)] = {0};
    size_t curve_count = 0;
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const Results *results = &runs[i]->results;
        FOR_EACH (const Sweep, each, results->sweeps, results->sweep_count) {
            if (each->kind == SWEEP_REFERENCE || each->kind == SWEEP_GRID)
                continue;
            if (i > 0 && text_equal(each->name, sweep->name))
                return each;
            if (run_has_clock_in(runs[i], each) == run_has_clock_in(own, sweep)) {
                curves[i] = each;
                curve_count++;
            }
        }
    }
    return curve_count == COUNT_OF(runs) && curves[0] == sweep ? curves[1] : NULL;
}

bool compare_check_metrics(const Run *a, const Run *b, Error *error) {
    FOR_EACH (const Sweep, of_a, a->results.sweeps, a->results.sweep_count) {
        const Sweep *of_b = find_partner(a, of_a, b);
        if (of_b && of_a->metric != of_b->metric)
            return fail_input(
                error,
                "A has %s and B has %s, which cannot be compared; give both the same metric in [measure]",
                metrics[of_a->metric].title, metrics[of_b->metric].title);
        if (of_b && sweep_is_study(of_a) != sweep_is_study(of_b))
            return fail_input(error,
                              "%s varies its workers and %s its size, which cannot be compared; if both "
                              "count workers, add --scaling strong",
                              sweep_is_study(of_a) ? "A" : "B", sweep_is_study(of_a) ? "B" : "A");
    }
    return true;
}

/* A study is compared count by count, as a sweep is size by size. */
static const SweepSummary *end_of_curves(const Summary *summary) {
    return summary->sweeps + summary->sweep_count + summary->study_count;
}

/* `run` adds sizes of its own around a crossing, so one that lies between two shared ones is not missed. */
static void pair_points(Pool *pool, SweepComparison *sweep, bool b_is_imported) {
    const PointSummary *b = sweep->b->points;
    const PointSummary *b_end = b ? b + sweep->b->point_count : NULL;
    const Point *unpaired = NULL;
    size_t unpaired_count = 0;
    FOR_EACH (const PointSummary, a, sweep->a->points, sweep->a->point_count) {
        while (b != b_end && b->point->n < a->point->n)
            b++;
        if (b != b_end && b->point->n == a->point->n) {
            if (b_is_imported || sweep->point_count == 0) {
                sweep->lacking_count = unpaired_count;
                sweep->largest_lacking = unpaired;
            }
            unpaired_count = sweep->lacking_count;
            unpaired = sweep->largest_lacking;
            *POOL_APPEND(pool, sweep->points, sweep->point_count) =
                (PointComparison){.sweep = sweep, .a = a, .b = b++};
        } else if (!isnan(a->min)) {
            unpaired = a->point;
            unpaired_count++;
        }
    }
    sweep->lacking_count = unpaired_count;
    sweep->largest_lacking = unpaired;
}

/* Gives how many pairs it added. */
static size_t pair_sweeps(Pool *pool, Comparison *comparison, bool of_clock, SweepComparison *pairs) {
    const Summary *a = comparison->a;
    const Summary *b = comparison->b;
    size_t count = 0;
    for (const SweepSummary *of_a = a->sweeps; of_a < end_of_curves(a); of_a++) {
        if (run_has_clock_in(a->run, of_a->sweep) != of_clock)
            continue;
        const Sweep *partner = find_partner(a->run, of_a->sweep, b->run);
        const SweepSummary *of_b = b->sweeps;
        while (of_b < end_of_curves(b) && of_b->sweep != partner)
            of_b++;
        if (of_b == end_of_curves(b)) {
            (void)names_add(pool, &comparison->only_in_a, of_a->sweep->name);
            continue;
        }
        pairs[count] = (SweepComparison){of_a, of_b, .is_clock = of_clock};
        pair_points(pool, &pairs[count++], b->run->plan.kind == RUN_IMPORTED);
    }
    return count;
}

/* The kinds of interval that there are share the risk equally, and so do the intervals of a kind. */
static Risks share_risk(const Comparison *comparison) {
    double sweeps = 0;
    double totals = 0;
    double systems = 0;
    for (size_t i = 0; i < comparison->sweep_count + comparison->clock_count; i++) {
        const SweepComparison *sweep = &comparison->sweeps[i];
        sweeps += sweep->point_count > 1;
        totals += (double)sweep->point_count;
        systems += (double)(sweep->point_count * sweep->a->system_count);
    }
    const double each_kind = comparison->sampling == SAMPLED_UNTIL_DECIDED
                                 ? FAILURE_RISK
                                 : RISK / (1 + (sweeps > 0) + (systems > 0));
    return (Risks){comparison->sampling, each_kind / fmax(1, sweeps), each_kind / fmax(1, totals),
                   each_kind / fmax(1, systems)};
}

static Sampling sampling_of(const Partnership *a, const Partnership *b) {
    if (!a->id || !text_equal(a->id, b->id))
        return SAMPLED_APART;
    return b->is_until_decided ? SAMPLED_UNTIL_DECIDED : SAMPLED_IN_TURNS;
}

static bool machines_differ(const Machine *a, const Machine *b) {
    return known_texts_differ(a->cpu_model, b->cpu_model) || known_texts_differ(a->node, b->node) ||
           fabs(a->cpu_count - b->cpu_count) > 0;
}

Comparison *compare_runs(Pool *pool, const Summary *a, const Summary *b, double limit) {
    const Provenance *const from[] = {&a->run->provenance, &b->run->provenance};
    const double budgets_s[] = {run_budget_s(a->run), run_budget_s(b->run)};
    Comparison *comparison = pool_alloc(pool, 1, sizeof *comparison);
    *comparison =
        (Comparison){.a = a,
                     .b = b,
                     .sampling = sampling_of(&from[SIDE_A]->turns, &from[SIDE_B]->turns),
                     .sweeps = pool_alloc(pool, a->sweep_count + a->study_count, sizeof(SweepComparison)),
                     .machines_differ = machines_differ(&from[SIDE_A]->machine, &from[SIDE_B]->machine),
                     .budgets_differ = budgets_s[SIDE_A] != budgets_s[SIDE_B] &&
                                       !isnan(fmin(budgets_s[SIDE_A], budgets_s[SIDE_B])),
                     .limit = limit};
    comparison->doubt = comparison->sampling == SAMPLED_APART ? NULL : from[SIDE_B]->turns.doubt;
    comparison->sweep_count = pair_sweeps(pool, comparison, false, comparison->sweeps);
    comparison->clock_count =
        pair_sweeps(pool, comparison, true, comparison->sweeps + comparison->sweep_count);
    for (const SweepSummary *of_b = b->sweeps; of_b < end_of_curves(b); of_b++)
        if (!find_partner(b->run, of_b->sweep, a->run))
            (void)names_add(pool, &comparison->only_in_b, of_b->sweep->name);

    const Risks risks = share_risk(comparison);
    bool is_each_told = comparison->sweep_count > 0;
    for (size_t i = 0; i < comparison->sweep_count + comparison->clock_count; i++) {
        SweepComparison *sweep = &comparison->sweeps[i];
        compare_sweep(pool, comparison, sweep, &risks);
        if (sweep->is_clock)
            continue;
        comparison->change = combine(comparison->change, sweep->change);
        is_each_told &= compare_can_tell(sweep->change, sweep->ratio);
    }
    slowdown_judge(comparison);
    const PointComparison *worst = comparison->worst;
    if (worst && worst->sweep->is_clock && worst->verdict >= VERDICT_OVER)
        comparison->change = combine(comparison->change, worst->total.change);
    comparison->can_tell = is_each_told || comparison->change != CHANGE_NOT_SHOWN;
    return comparison;
}

size_t compare_shared_points(const Comparison *comparison) {
    size_t count = 0;
    FOR_EACH (const SweepComparison, sweep, comparison->sweeps, comparison->sweep_count)
        count += sweep->point_count;
    return count;
}

const Summary *compare_as_gate(Pool *pool, const Summary *own, const Run *a, const Run *b) {
    Comparison *comparison =
        compare_runs(pool, summarise(pool, a), summarise(pool, b), b->plan.budget.max_slowdown);
    comparison->labels[SIDE_A] = b->provenance.turns.partner_label;
    return slowdown_as_claim(pool, own ? own : comparison->b, comparison);
}

const PointComparison *compare_find(const Comparison *comparison, const Point *point) {
    for (size_t i = 0; i < comparison->sweep_count + comparison->clock_count; i++) {
        const SweepComparison *sweep = &comparison->sweeps[i];
        FOR_EACH (const PointComparison, each, sweep->points, sweep->point_count)
            if (each->a->point == point || each->b->point == point)
                return each;
    }
    return NULL;
}
