#include "analyse/compare/compare.h"

#include "analyse/axis/departure.h"
#include "analyse/compare/ratio.h"
#include "analyse/stats.h"

/* The chance that a whole comparison of a job with itself claims any change. */
#define RISK 0.025

/* A run that was stopped after this many times the other side's minimum is slower, whatever the noise. */
#define SURELY_SLOWER 2.0

/* An interval whose ends are further apart than this factor could hide a large change. */
#define WIDEST_TELLING 1.5

const char *const change_names[CHANGE_COUNT] = {"not_shown", "slower", "faster", "mixed", "failed"};

/* The two sides of a point: indexes into their sweeps' points. */
typedef struct {
    size_t a;
    size_t b;
} PointPair;

/* What each kind of interval may risk, so that all of them together risk RISK. */
typedef struct {
    bool is_interleaved;
    double sweep;
    double total;
    double system;
} Risks;

Change compare_change_of(Estimate ratio) {
    return ratio.low > 1 ? CHANGE_SLOWER : ratio.high < 1 ? CHANGE_FASTER : CHANGE_NOT_SHOWN;
}

bool compare_is_surely_slower(const Point *point, double seconds) {
    return point->total.count == 0 && point->total.metric == METRIC_TIME &&
           point->cut_unimpeded_s > SURELY_SLOWER * seconds;
}

bool compare_can_tell(Change change, Estimate ratio) {
    return change != CHANGE_NOT_SHOWN || ratio.high < WIDEST_TELLING * ratio.low;
}

static Change combine(Change a, Change b) {
    if (a == CHANGE_FAILED || b == CHANGE_FAILED)
        return CHANGE_FAILED;
    return a == CHANGE_NOT_SHOWN || a == b ? b : b == CHANGE_NOT_SHOWN ? a : CHANGE_MIXED;
}

static PointPair *match_points(Pool *pool, SweepComparison *sweep) {
    PointPair *matches = NULL;
    for (PointPair at = {0}; at.a < sweep->a->point_count && at.b < sweep->b->point_count;) {
        const double a_n = sweep->a->points[at.a].point->n;
        const double b_n = sweep->b->points[at.b].point->n;
        if (a_n == b_n)
            *POOL_APPEND(pool, matches, sweep->point_count) = at;
        at.a += a_n > b_n ? 0 : 1;
        at.b += b_n > a_n ? 0 : 1;
    }
    return matches;
}

static double loss_of(const Point *point) {
    const Series *total = &point->total;
    return total->count > 0 && total->unimpeded > 0 ? log(total->estimate / total->unimpeded) : 0;
}

static Timings timings_of(const Point *point, const Series *series) {
    return (Timings){series->values, series->count, loss_of(point)};
}

/* Two runs of one program differ by a few hundred instructions if their paths or environments do. */
static Estimate count_ratio(const Series *a, const Series *b) {
    static const double start_up_doubt = 1000;
    const Estimate ratio = ratio_of_counts(a, b);
    return (Estimate){ratio.value, ratio.low - start_up_doubt / a->estimate,
                      ratio.high + start_up_doubt / a->estimate};
}

static Ratio compare_totals(const PointSummary *a, const PointSummary *b, const Risks *risks) {
    Ratio total = {.system = TOTAL_SYSTEM, .a = a->min, .b = b->min};
    total.ratio = count_ratio(&a->point->total, &b->point->total);
    if (isnan(total.ratio.value + a->min + b->min))
        total.ratio =
            ratio_interval(b->min / a->min, timings_of(a->point, &a->point->total),
                           timings_of(b->point, &b->point->total), risks->is_interleaved, risks->total);
    total.change = compare_change_of(total.ratio);
    if (b->verdict == VERDICT_FAILED && !isnan(a->min))
        total.change = CHANGE_FAILED;
    if (compare_is_surely_slower(b->point, a->min))
        total.change = CHANGE_SLOWER;
    if (compare_is_surely_slower(a->point, b->min))
        total.change = CHANGE_FASTER;
    return total;
}

static const SystemSummary *find_system(const SweepSummary *sweep, const char *name) {
    for (size_t i = 0; i < sweep->system_count; i++)
        if (text_equal(sweep->systems[i].name, name))
            return &sweep->systems[i];
    return NULL;
}

static PointComparison compare_point(Pool *pool, const SweepComparison *sweep, PointPair match,
                                     const Risks *risks) {
    const Point *a = sweep->a->points[match.a].point;
    const Point *b = sweep->b->points[match.b].point;
    PointComparison point = {
        .n = a->n,
        .a = &sweep->a->points[match.a],
        .b = &sweep->b->points[match.b],
        .total = compare_totals(&sweep->a->points[match.a], &sweep->b->points[match.b], risks),
        .hashes_differ = a->hash && b->hash && !text_equal(a->hash, b->hash)};
    for (size_t i = 0; i < sweep->a->system_count; i++) {
        const SystemSummary *system = &sweep->a->systems[i];
        const SystemSummary *partner = find_system(sweep->b, system->name);
        if (!partner)
            continue;
        Ratio *ratio = POOL_APPEND(pool, point.systems, point.system_count);
        *ratio = (Ratio){.system = system->name, .a = system->min[match.a], .b = partner->min[match.b]};
        ratio->ratio = ratio_interval(ratio->b / ratio->a, timings_of(a, point_system(a, system->index)),
                                      timings_of(b, point_system(b, partner->index)), risks->is_interleaved,
                                      risks->system);
        ratio->change = compare_change_of(ratio->ratio);
    }
    return point;
}

/* One side's geometric mean over the points that have a ratio, for each repetition. Repetitions stay whole,
 * since a noisy spell slows all the points of one together. */
static Timings mean_timings(Pool *pool, const SweepComparison *sweep, bool is_b) {
    Timings mean = {0};
    double *means = NULL;
    double used = 0;
    for (size_t i = 0; i < sweep->point_count; i++) {
        if (isnan(sweep->points[i].total.ratio.value))
            continue;
        const Point *point = is_b ? sweep->points[i].b->point : sweep->points[i].a->point;
        if (!means || point->total.count < mean.count)
            mean.count = point->total.count;
        if (!means)
            means = pool_alloc(pool, mean.count, sizeof *means);
        used++;
        mean.loss += (loss_of(point) - mean.loss) / used;
        for (size_t j = 0; j < mean.count; j++)
            means[j] += (log(point->total.values[j]) - means[j]) / used;
    }
    for (size_t j = 0; j < mean.count; j++)
        means[j] = exp(means[j]);
    mean.seconds = means;
    return mean;
}

static Estimate overall_ratio(const SweepComparison *sweep, const Risks *risks) {
    double log_sum = 0;
    size_t count = 0;
    Estimate only = UNKNOWN_ESTIMATE;
    double log_bounds[] = {0, 0};
    bool is_exact = true;
    double extremes[] = {INFINITY, 0};
    for (size_t i = 0; i < sweep->point_count; i++) {
        if (!isnan(sweep->points[i].total.ratio.value)) {
            only = sweep->points[i].total.ratio;
            log_sum += log(only.value);
            log_bounds[0] += log(only.low);
            log_bounds[1] += log(only.high);
            is_exact &= !isnan(
                ratio_of_counts(&sweep->points[i].a->point->total, &sweep->points[i].b->point->total).value);
            extremes[0] = fmin(extremes[0], only.value);
            extremes[1] = fmax(extremes[1], only.value);
            count++;
        }
    }
    if (count < 2)
        return only;
    if (is_exact)
        return (Estimate){exp(log_sum / (double)count), exp(log_bounds[0] / (double)count),
                          exp(log_bounds[1] / (double)count)};
    Pool scratch = {0};
    const Timings a = mean_timings(&scratch, sweep, false);
    const Timings b = mean_timings(&scratch, sweep, true);
    Estimate ratio = ratio_interval(exp(log_sum / (double)count), a, b, risks->is_interleaved, risks->sweep);
    ratio = ratio_narrowed_by_sizes(ratio, a, b, extremes, count);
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

static Estimate difference(Estimate a, Estimate b) {
    const double change = b.value - a.value;
    return (Estimate){change, change - hypot(b.value - b.low, a.high - a.value),
                      change + hypot(b.high - b.value, a.value - a.low)};
}

static void find_furthest(SweepComparison *sweep) {
    for (const PointComparison *point = sweep->points; point < sweep->points + sweep->point_count; point++) {
        const double distance = fabs(log(point->total.ratio.value));
        if (point->total.change == sweep->change && sweep->change != CHANGE_NOT_SHOWN &&
            distance >= (sweep->furthest ? fabs(log(sweep->furthest->total.ratio.value)) : 0))
            sweep->furthest = point;
    }
    if (sweep->furthest)
        sweep->part =
            parts_changed_most((const Sweep *[]){sweep->a->sweep, sweep->b->sweep},
                               (const Point *[]){sweep->furthest->a->point, sweep->furthest->b->point},
                               sweep->change == CHANGE_SLOWER);
}

static void compare_sweep(Pool *pool, const Comparison *comparison, SweepComparison *sweep,
                          const PointPair *matches, const Risks *risks) {
    /* An imported file need not record every parameter. */
    const bool are_complete =
        comparison->a->run->plan.kind != RUN_IMPORTED && comparison->b->run->plan.kind != RUN_IMPORTED;
    sweep->points = pool_alloc(pool, sweep->point_count, sizeof *sweep->points);
    for (size_t i = 0; i < sweep->point_count; i++) {
        const PointComparison point = compare_point(pool, sweep, matches[i], risks);
        sweep->points[i] = point;
        sweep->hashes_differ |= point.hashes_differ;
        sweep->change = combine(sweep->change, point.total.change);
        const Values *a = &point.a->point->parameters;
        const Values *b = &point.b->point->parameters;
        if (fabs(point.a->point->size - point.b->point->size) > 0)
            (void)names_add(pool, &sweep->differing_parameters, "n");
        add_differing(pool, &sweep->differing_parameters, a, b, are_complete);
        add_differing(pool, &sweep->differing_parameters, b, a, are_complete);
    }
    sweep->ratio = overall_ratio(sweep, risks);
    sweep->change = combine(sweep->change, compare_change_of(sweep->ratio));
    find_furthest(sweep);
    sweep->exponent_change = difference(sweep->a->fit.exponent, sweep->b->fit.exponent);
    sweep->ceiling_ratio =
        sweep->a->ceiling.n.value > 0 ? sweep->b->ceiling.n.value / sweep->a->ceiling.n.value : NAN;
}

/* A study is compared count by count, as a sweep is size by size. */
static size_t count_curves(const Summary *summary) {
    return summary->sweep_count + summary->study_count;
}

static const SweepSummary *find_partner(const Summary *own, const SweepSummary *sweep, const Summary *other) {
    for (size_t i = 0; i < count_curves(other); i++)
        if (text_equal(other->sweeps[i].sweep->name, sweep->sweep->name))
            return &other->sweeps[i];
    return count_curves(own) == 1 && count_curves(other) == 1 ? other->sweeps : NULL;
}

static bool check_pair(const Sweep *a, const Sweep *b, Error *error) {
    if (a->metric != b->metric)
        return fail_input(
            error, "A has %s and B has %s, which cannot be compared; give both the same metric in [measure]",
            metrics[a->metric].title, metrics[b->metric].title);
    return sweep_is_study(a) == sweep_is_study(b) ||
           fail_input(error,
                      "%s varies its workers and %s its size, which cannot be compared; if both count "
                      "workers, add --scaling strong",
                      sweep_is_study(a) ? "A" : "B", sweep_is_study(a) ? "B" : "A");
}

bool compare_check_metrics(const Run *a, const Run *b, Error *error) {
    const bool are_single = a->results.sweep_count == 1 && b->results.sweep_count == 1;
    for (const Sweep *of_a = a->results.sweeps; of_a < a->results.sweeps + a->results.sweep_count; of_a++)
        for (const Sweep *of_b = b->results.sweeps; of_b < b->results.sweeps + b->results.sweep_count; of_b++)
            if ((are_single || text_equal(of_a->name, of_b->name)) && !check_pair(of_a, of_b, error))
                return false;
    return true;
}

static void pair_sweeps(Pool *pool, Comparison *comparison) {
    const Summary *a = comparison->a;
    const Summary *b = comparison->b;
    for (size_t i = 0; i < count_curves(a); i++) {
        const SweepSummary *partner = find_partner(a, &a->sweeps[i], b);
        if (partner)
            *POOL_APPEND(pool, comparison->sweeps, comparison->sweep_count) =
                (SweepComparison){.a = &a->sweeps[i], .b = partner};
        else
            (void)names_add(pool, &comparison->only_in_a, a->sweeps[i].sweep->name);
    }
    for (size_t i = 0; i < count_curves(b); i++)
        if (!find_partner(b, &b->sweeps[i], a))
            (void)names_add(pool, &comparison->only_in_b, b->sweeps[i].sweep->name);
}

/* The kinds of interval that there are share the risk equally, and so do the intervals of a kind. */
static Risks share_risk(const Comparison *comparison) {
    double sweeps = 0;
    double totals = 0;
    double systems = 0;
    for (size_t i = 0; i < comparison->sweep_count; i++) {
        const SweepComparison *sweep = &comparison->sweeps[i];
        sweeps += sweep->point_count > 1;
        totals += (double)sweep->point_count;
        systems += (double)(sweep->point_count * sweep->a->system_count);
    }
    const double each_kind = RISK / (1 + (sweeps > 0) + (systems > 0));
    return (Risks){comparison->is_interleaved, each_kind / fmax(1, sweeps), each_kind / fmax(1, totals),
                   each_kind / fmax(1, systems)};
}

static bool known_texts_differ(const char *a, const char *b) {
    return a && b && !text_equal(a, b);
}

static bool numbers_differ(double a, double b) {
    return a != b && !(isnan(a) && isnan(b));
}

Comparison *compare_runs(Pool *pool, const Summary *a, const Summary *b, bool is_interleaved) {
    const Machine *machines[] = {&a->run->provenance.machine, &b->run->provenance.machine};
    Comparison *comparison = pool_alloc(pool, 1, sizeof *comparison);
    *comparison =
        (Comparison){.a = a,
                     .b = b,
                     .is_interleaved = is_interleaved,
                     .machines_differ = known_texts_differ(machines[0]->cpu_model, machines[1]->cpu_model) ||
                                        known_texts_differ(machines[0]->node, machines[1]->node) ||
                                        fabs(machines[0]->cpu_count - machines[1]->cpu_count) > 0,
                     .budgets_differ = numbers_differ(run_budget_s(a->run), run_budget_s(b->run))};
    pair_sweeps(pool, comparison);

    PointPair **matches = pool_alloc(pool, comparison->sweep_count, sizeof(PointPair *));
    for (size_t i = 0; i < comparison->sweep_count; i++)
        matches[i] = match_points(pool, &comparison->sweeps[i]);
    const Risks risks = share_risk(comparison);
    bool is_each_told = comparison->sweep_count > 0;
    for (size_t i = 0; i < comparison->sweep_count; i++) {
        SweepComparison *sweep = &comparison->sweeps[i];
        compare_sweep(pool, comparison, sweep, matches[i], &risks);
        comparison->change = combine(comparison->change, sweep->change);
        is_each_told &= compare_can_tell(sweep->change, sweep->ratio);
    }
    comparison->can_tell = is_each_told || comparison->change != CHANGE_NOT_SHOWN;
    return comparison;
}
