#include "analyse/compare/trend.h"

#include "analyse/stats.h"

static Series scaled(Pool *pool, const Series *series, double estimate) {
    Series result = {.metric = series->metric};
    for (size_t i = 0; i < series->count && estimate > 0; i++) {
        const double value = series->values[i] * estimate / series->estimate;
        series_add(pool, &result, value, value);
    }
    return result;
}

/* The entry's run as it would have been on the machine that `level` was measured on. */
static const Run *levelled(Pool *pool, const HistoryEntry *entry, const Run *level, const Slowdown *step) {
    const Slowdown earlier = slowdown_in_turns(pool, level, entry->run, step->limit);
    Run *run = pool_alloc(pool, 1, sizeof *run);
    *run = *entry->run;
    run->results.sweeps = NULL;
    run->results.sweep_count = 0;
    Sweep *sweep = NULL;
    for (size_t i = 0; i < step->size_count && i < earlier.size_count; i++) {
        const SizeSlowdown *size = &step->sizes[i];
        if (!sweep || size->sweeps[SIDE_B] != size[-1].sweeps[SIDE_B]) {
            sweep = run_add_sweep(pool, run, size->sweeps[SIDE_B]->name, size->sweeps[SIDE_B]->kind);
            sweep->metric = size->sweeps[SIDE_B]->metric;
            sweep->axis = size->sweeps[SIDE_B]->axis;
        }
        const Point *measured = size->points[SIDE_B];
        Point *point = sweep_add_point(pool, sweep, measured->n);
        point->parameters = measured->parameters;
        point->production = measured->production;
        point->total = scaled(pool, &measured->total,
                              series_estimate(&earlier.sizes[i].points[SIDE_A]->total) * size->ratio.value);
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
    point->ceiling_n = sweep->ceiling.n.value;
    point->exponent = sweep->fit.exponent;
    point->basis = sweep->at.basis;
    if (sweep->at.n == n)
        point->cost = sweep->at.cost;
    for (const SweepSummary *other = summary->sweeps; other < summary->sweeps + summary->sweep_count;
         other++) {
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

static void judge_step(Pool *pool, TrendPoint *point, Slowdown slower, Slowdown faster) {
    const bool is_slower = slower.verdict == VERDICT_OVER;
    const bool is_faster = faster.verdict == VERDICT_OVER;
    point->change = is_slower   ? (is_faster ? CHANGE_MIXED : CHANGE_SLOWER)
                    : is_faster ? CHANGE_FASTER
                                : CHANGE_NOT_SHOWN;
    point->can_tell =
        is_slower || is_faster || (slower.verdict == VERDICT_UNDER && faster.verdict == VERDICT_UNDER);
    if (point->change == CHANGE_FASTER && slower.size_count == faster.size_count)
        slower.worst = &slower.sizes[faster.worst - faster.sizes];
    Slowdown *step = pool_alloc(pool, 1, sizeof *step);
    *step = slower;
    point->step = step;
}

/* CI hands out machines of several kinds, and a change of machine is no step. */
static bool machines_differ(const Run *a, const Run *b) {
    const Machine *machines[] = {&a->provenance.machine, &b->provenance.machine};
    return !text_equal(machines[0]->cpu_model, machines[1]->cpu_model) ||
           fabs(machines[0]->cpu_count - machines[1]->cpu_count) > 0;
}

/* Gives the summary that the commit's figures are read from. */
static const Summary *compare_with_last(Pool *pool, TrendPoint *point, const Summary *last, double limit) {
    const HistoryEntry *entry = point->entry;
    if (last && entry->before) {
        judge_step(pool, point, slowdown_in_turns(pool, entry->before, entry->run, limit),
                   slowdown_in_turns(pool, entry->run, entry->before, limit));
        return summarise(pool, levelled(pool, entry, last->run, point->step));
    }
    const Summary *summary = summarise(pool, entry->run);
    const SweepSummary *sweep = main_sweep(summary);
    if (!last || !sweep || summary->failed_points > 0)
        return summary;
    point->is_on_other_machine =
        sweep->sweep->metric == METRIC_TIME && machines_differ(last->run, entry->run);
    point->can_tell = false;
    if (!point->is_on_other_machine && compare_check_metrics(last->run, entry->run, &(Error){0}))
        judge_step(pool, point, slowdown_of_comparison(pool, compare_runs(pool, last, summary, false), limit),
                   slowdown_of_comparison(pool, compare_runs(pool, summary, last, false), limit));
    return summary;
}

const Trend *trend_of(Pool *pool, const History *history) {
    Trend *trend = pool_alloc(pool, 1, sizeof *trend);
    *trend = (Trend){.history = history, .n = NAN};
    const Summary *last = NULL;
    for (const HistoryEntry *entry = history->entries; entry < history->entries + history->count; entry++) {
        if (!entry->run && !entry->failure)
            continue;
        TrendPoint *point = POOL_APPEND(pool, trend->points, trend->count);
        *point = (TrendPoint){entry, .can_tell = true, .cost = UNKNOWN_ESTIMATE, .ceiling_n = NAN,
                              .exponent = UNKNOWN_ESTIMATE};
        const Summary *summary = entry->run ? compare_with_last(pool, point, last, history->limit) : NULL;
        point->sweep = summary && summary->failed_points == 0 ? main_sweep(summary) : NULL;
        if (!point->sweep || point->sweep->point_count == 0) {
            point->sweep = NULL;
            point->change = CHANGE_FAILED;
            trend->failed_count++;
            continue;
        }
        if (!last) {
            const double at = entry->run->plan.budget.at;
            trend->n = isnan(at) ? point->sweep->points[point->sweep->point_count - 1].point->n : at;
            trend->metric = point->sweep->sweep->metric;
        }
        if (point->sweep->sweep->metric == trend->metric)
            read_figures(point, summary, trend->n);
        trend->run = entry->run;
        last = summary;
    }
    return trend;
}
