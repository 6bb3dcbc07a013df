#include "analyse/compare/trend.h"

#include "analyse/stats.h"
#include "analyse/thresholds.h"

/* The run of the step's B as it would have been on the machine that `level` was measured on. */
static const Run *levelled(Pool *pool, const Comparison *step, const Summary *level) {
    const Comparison *earlier = compare_runs(pool, level, step->b, NAN);
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = *step->b->run;
    run->results.sweeps = NULL;
    run->results.sweep_count = 0;
    run->provenance.turns = (Partnership){0};
    FOR_EACH (const SweepComparison, pair, step->sweeps, step->sweep_count) {
        Sweep *sweep = run_add_sweep(pool, run, pair->b->sweep->name, pair->b->sweep->kind);
        sweep->metric = pair->b->sweep->metric;
        sweep->axis = pair->b->sweep->axis;
        FOR_EACH (const PointComparison, size, pair->points, pair->point_count) {
            const PointComparison *was = compare_find(earlier, size->b->point);
            const Cost *cost = &size->b->cost;
            const double factor =
                was && was->total.a > 0 ? was->total.a * size->total.ratio.value / cost->value : 1;
            Point *point = sweep_add_point(pool, sweep, size->b->point->n);
            point->parameters = size->b->point->parameters;
            point->production = size->b->point->production;
            for (size_t i = 0; i < cost->count && factor > 0; i++)
                series_add(pool, &point->total, factor * cost->values[i]);
            point->others[METRIC_MEMORY] = *point_whole(size->b->point, METRIC_MEMORY);
        }
    }
    return run;
}

static bool is_better_witness(const SweepSummary *sweep, const SweepSummary *other) {
    const bool is_wrong = sweep->axis.status == AXIS_DIFFERS;
    return is_wrong != (other->axis.status == AXIS_DIFFERS) ? !is_wrong
                                                            : sweep->point_count > other->point_count;
}

static const SweepSummary *main_sweep(const Summary *summary) {
    const SweepSummary *best = NULL;
    for (size_t i = 0; i < summary->sweep_count; i++)
        if (!best || is_better_witness(&summary->sweeps[i], best))
            best = &summary->sweeps[i];
    return best || summary->study_count == 0 ? best : summary->sweeps;
}

static void read_figures(TrendPoint *point, const Summary *summary, double n) {
    const SweepSummary *sweep = point->sweep;
    point->ceiling_n = sweep_binding(sweep)->ceiling.n.value;
    point->exponent = sweep->fit.exponent;
    point->basis = sweep->at.basis;
    if (sweep->at.n == n)
        point->cost = sweep->at.cost;
    FOR_EACH (const SweepSummary, other, summary->sweeps, summary->sweep_count) {
        for (size_t i = 0; (other == sweep || (other->sweep->kind == SWEEP_GATE &&
                                               other->sweep->metric == sweep->sweep->metric)) &&
                           i < other->point_count;
             i++) {
            if (other->points[i].point->n == n) {
                point->cost = (Estimate){other->points[i].min, NAN, NAN};
                point->basis = BASIS_MEASURED;
            }
        }
    }
}

static double peak_at_largest(const Summary *summary) {
    double n = 0, bytes = NAN;
    for (size_t i = 0; i < summary->sweep_count; i++) {
        const SweepSummary *memory = summary->sweeps[i].memory;
        for (size_t j = 0; memory && j < memory->point_count; j++) {
            if (memory->points[j].min > 0 && memory->points[j].point->n > n) {
                n = memory->points[j].point->n;
                bytes = memory->points[j].min;
            }
        }
    }
    return bytes;
}

static void judge_step(Pool *pool, TrendPoint *point, const Summary *a, const Summary *b, double limit) {
    Comparison *slower = compare_runs(pool, a, b, limit);
    const Comparison *faster = compare_runs(pool, b, a, limit);
    const bool is_slower = slower->verdict == VERDICT_OVER;
    const bool is_faster = faster->verdict == VERDICT_OVER;
    point->change = is_slower   ? (is_faster ? CHANGE_MIXED : CHANGE_SLOWER)
                    : is_faster ? CHANGE_FASTER
                                : CHANGE_NOT_SHOWN;
    point->can_tell =
        is_slower || is_faster || (slower->verdict == VERDICT_UNDER && faster->verdict == VERDICT_UNDER);
    if (point->change == CHANGE_FASTER)
        slower->worst = compare_find(slower, faster->worst->a->point);
    point->step = slower;
}

/* CI hands out machines of several kinds, and a change of machine is no step. */
static bool machines_differ(const Run *a, const Run *b) {
    const Machine *machines[] = {&a->provenance.machine, &b->provenance.machine};
    return !text_equal(machines[0]->cpu_model, machines[1]->cpu_model) ||
           fabs(machines[0]->cpu_count - machines[1]->cpu_count) > 0;
}

static void compare_with_last(Pool *pool, Trend *trend, TrendPoint *point, const Summary *last,
                              const Summary *summary) {
    const Run *before = point->entry->before;
    if (before && text_equal(before->provenance.revision.commit, last->run->provenance.revision.commit)) {
        judge_step(pool, point, summarise(pool, before), summary, trend->history->limit);
        return;
    }
    const SweepSummary *sweep = main_sweep(summary);
    if (!sweep || summary->failed_points > 0)
        return;
    trend->has_runs_apart |= sweep->sweep->metric == METRIC_TIME;
    point->is_on_other_machine =
        sweep->sweep->metric == METRIC_TIME && machines_differ(last->run, summary->run);
    point->can_tell = false;
    if (!point->is_on_other_machine && compare_check_metrics(last->run, summary->run, &(Error){0}))
        judge_step(pool, point, last, summary, trend->history->limit);
}

static bool is_larger_step(const TrendPoint *point, const TrendPoint *other) {
    return (point->change == CHANGE_SLOWER || point->change == CHANGE_MIXED) &&
           (!other || !(point->step->worst->total.ratio.value <= other->step->worst->total.ratio.value));
}

/* The scatter of the small changes measures their error. Each that was measured in turns adds its own, but of
 * a row of runs that were measured apart, only the errors of the two ends remain. */
static void judge_creep(Trend *trend) {
    double count = 0;
    double errors = 0;
    double sum = 0;
    double squares = 0;
    const TrendPoint *last = NULL;
    bool is_in_row = false;
    FOR_EACH (const TrendPoint, point, trend->points, trend->count) {
        if (!point->sweep)
            continue;
        const double change = last ? log(point->cost.value / last->cost.value) : NAN;
        const bool is_small = point->step && point->change == CHANGE_NOT_SHOWN && isfinite(change);
        if (is_small) {
            count++;
            errors += !is_in_row;
            sum += change;
            squares += change * change;
        }
        is_in_row = is_small && point->step->sampling == SAMPLED_APART;
        last = point;
    }
    if (count < 2)
        return;
    const double scatter = sqrt(fmax(0, squares - sum * sum / count) / (count - 1));
    const double drift = trend->has_runs_apart ? UNMEASURED_MARGIN : 0;
    trend->creep = stats_within_factor(
        exp(sum), stats_student(BOUNDS_TAIL / 2, (size_t)count - 1) * scatter * sqrt(errors) + drift);
    /* Its bounds are wide over many commits, so as with growth, one that does not seem to be there passes. */
    trend->creep_verdict = estimate_judge(
        (Estimate){trend->creep.value, trend->creep.low, trend->creep.value}, 1 + trend->history->limit);
}

const Trend *trend_of(Pool *pool, const History *history) {
    Trend *trend = pool_alloc(pool, 1, sizeof *trend);
    *trend = (Trend){.history = history, .n = NAN, .creep = UNKNOWN_ESTIMATE};
    const Summary *last = NULL;
    const Summary *level = NULL; /* that the last one's figures were read from */
    FOR_EACH (const HistoryEntry, entry, history->entries, history->count) {
        if (!entry->run && !entry->failure)
            continue;
        TrendPoint *point = POOL_APPEND(pool, trend->points, trend->count);
        *point = (TrendPoint){entry,
                              .can_tell = true,
                              .cost = UNKNOWN_ESTIMATE,
                              .peak_bytes = NAN,
                              .ceiling_n = NAN,
                              .exponent = UNKNOWN_ESTIMATE};
        const Summary *summary = entry->run ? summarise(pool, entry->run) : NULL;
        if (summary && last)
            compare_with_last(pool, trend, point, last, summary);
        const SweepSummary *sweep = summary && summary->failed_points == 0 ? main_sweep(summary) : NULL;
        if (!sweep || sweep->point_count == 0) {
            /* A run that was stopped as hopeless has no figures, but is a step. */
            point->change = point->change == CHANGE_SLOWER ? CHANGE_SLOWER : CHANGE_FAILED;
            trend->failed_count++;
            continue;
        }
        point->peak_bytes = peak_at_largest(summary);
        const bool is_tied = point->step && point->step->a != last && point->step->sweep_count > 0;
        level = is_tied ? summarise(pool, levelled(pool, point->step, level)) : summary;
        point->sweep = main_sweep(level);
        if (!last) {
            const double at = entry->run->plan.budget.at;
            trend->n = isnan(at) ? point->sweep->points[point->sweep->point_count - 1].point->n : at;
            trend->metric = point->sweep->sweep->metric;
        }
        if (point->sweep->sweep->metric == trend->metric)
            read_figures(point, level, trend->n);
        trend->run = entry->run;
        last = summary;
    }
    FOR_EACH (const TrendPoint, point, trend->points, trend->count)
        trend->worst = is_larger_step(point, trend->worst) ? point : trend->worst;
    judge_creep(trend);
    return trend;
}
