#include "analyse/scaling/study.h"

#include "analyse/scaling/production.h"
#include "analyse/stats.h"
#include "analyse/thresholds.h"

#include <stdlib.h>

/* What computing centres commonly ask of a proposal. */
static const double usual_least_efficiency = 0.7;

/* A job that keeps this share of its CPUs busy could have used more. */
static const double busy_share = 0.6;

/* A system that loses less of the whole time is not worth naming. */
static const double least_excess = SAME_WITHIN - 1;

/* The law is followed to this many times the most workers measured. */
static const double furthest_reach = 16;

/* How far the minimum may be above what more samples would give: as far as the next sample is above it. */
static double gap_s(const Cost *cost) {
    double lowest[] = {INFINITY, INFINITY};
    for (size_t i = 0; i < cost->count; i++) {
        lowest[1] = fmin(lowest[1], fmax(lowest[0], cost->values[i]));
        lowest[0] = fmin(lowest[0], cost->values[i]);
    }
    return cost->count > 1 ? lowest[1] - lowest[0] : NAN;
}

/* The least that the point may really cost, or the time at which its runs were stopped. */
static double lowest_s(const Cost *cost) {
    return cost->count > 1 ? cost->low / (1 + gap_s(cost) / cost->value) : cost->low;
}

static double speedup_of(const Study *study, const StudyPoint *point, double base_s, double seconds) {
    return base_s > 0 && seconds > 0 ? base_s / seconds * (study->is_weak ? point->ideal : 1) : NAN;
}

static void read_point(const Study *study, StudyPoint *point) {
    const PointSummary *base = study->base->summary;
    const PointSummary *own = point->summary;
    point->ideal = point->workers / study->base->workers;
    point->speedup = speedup_of(study, point, base->min, own->min);
    const double efficiency = point->speedup / point->ideal;
    const double most =
        lowest_s(&own->cost) == 0 ? INFINITY : speedup_of(study, point, base->min, lowest_s(&own->cost));
    point->efficiency = own == base ? (Estimate){1, 1, 1}
                                    : (Estimate){efficiency, efficiency * lowest_s(&base->cost) / base->min,
                                                 most / point->ideal};
}

static void list_points(Pool *pool, const Machine *machine, Study *study) {
    study->point_count = study->sweep->point_count;
    study->points = pool_alloc(pool, study->point_count, sizeof *study->points);
    for (size_t i = 0; i < study->point_count; i++) {
        const PointSummary *summary = &study->sweep->points[i];
        const Point *point = summary->point;
        const double cpus =
            fmin(point->cpus, fmin(machine->cpu_count, machine->quota_cpus > 0 ? machine->quota_cpus : NAN));
        const bool is_oversubscribed = point->n > cpus;
        const bool is_idle = point->cpu_s < busy_share * cpus * summary->cost.high;
        study->points[i] = (StudyPoint){summary, point->n,          NAN,
                                        NAN,     UNKNOWN_ESTIMATE,  point->n * summary->min,
                                        cpus,    is_oversubscribed, is_oversubscribed && !is_idle};
        if (!study->base && summary->min > 0)
            study->base = &study->points[i];
    }
    for (size_t i = 0; study->base && i < study->point_count; i++)
        read_point(study, &study->points[i]);
}

static void find_landmarks(Study *study) {
    bool has_been_efficient = true;
    FOR_EACH (const StudyPoint, point, study->points, study->point_count) {
        if (verdict_is_within(point->summary->verdict)) {
            study->fewest_within_budget = study->fewest_within_budget ? study->fewest_within_budget : point;
            study->most_within_budget = point;
        }
        const Point *first = study->points->summary->point;
        study->has_uneven_load |=
            study->is_weak && fabs(point->summary->point->size / point->workers / (first->size / first->n) -
                                   1) > UNMEASURED_MARGIN;
        if (isnan(point->speedup) || (point->is_starved && point != study->base))
            continue;
        if (!study->best || point->speedup > study->best->speedup)
            study->best = point;
        study->top = point;
        study->is_superlinear |= point->efficiency.low > 1 + UNMEASURED_MARGIN;
        const double measured = point->efficiency.value;
        has_been_efficient &= estimate_judge_at_least((Estimate){measured, measured, measured},
                                                      study->least_efficiency) == VERDICT_UNDER;
        study->efficient = has_been_efficient ? point : study->efficient;
    }
}

static int by_excess(const void *first, const void *second) {
    const double a = fmax(((const StudySystem *)first)->excess, -INFINITY);
    const double b = fmax(((const StudySystem *)second)->excess, -INFINITY);
    return (a < b) - (a > b);
}

static void read_systems(Pool *pool, Study *study) {
    const SweepSummary *sweep = study->sweep;
    if (!study->top || study->top == study->base || sweep->system_count == 0)
        return;
    study->system_count = sweep->system_count;
    study->systems = pool_alloc(pool, study->system_count, sizeof *study->systems);
    for (size_t i = 0; i < study->system_count; i++) {
        const double *seconds = sweep->systems[i].min;
        const double base_s = seconds[study->base - study->points];
        const double top_s = seconds[study->top - study->points];
        const double ideal_s = fmax(0, base_s) / (study->is_weak ? 1 : study->top->ideal);
        study->systems[i] =
            (StudySystem){sweep->systems[i].name, pool_alloc(pool, study->point_count, sizeof(double)),
                          top_s / study->top->summary->min, (top_s - ideal_s) / study->top->summary->min};
        for (size_t j = 0; j < study->point_count; j++)
            study->systems[i].speedups[j] = speedup_of(study, &study->points[j], base_s, seconds[j]);
    }
    qsort(study->systems, study->system_count, sizeof *study->systems, by_excess);
    FOR_EACH (const StudySystem, system, study->systems, study->system_count)
        if (!study->limiting_system && system->excess >= least_excess &&
            system->excess > (1 - usual_least_efficiency) * system->share)
            study->limiting_system = system;
}

static ScalingLaw fit_law(const Study *study) {
    Pool scratch = {0};
    LawPoint *points = pool_alloc(&scratch, study->point_count, sizeof *points);
    size_t count = 0;
    FOR_EACH (const StudyPoint, point, study->points, study->point_count) {
        const Cost cost = point->summary->cost;
        if (!isnan(point->speedup) && !point->is_starved &&
            (count == 0 || points[count - 1].workers < point->workers))
            points[count++] =
                (LawPoint){point->workers, cost.value, (gap_s(&cost) + cost.value - cost.high) / cost.value};
    }
    const ScalingLaw law = law_fit(points, count, study->is_weak);
    pool_free(&scratch);
    return law;
}

/* Two counts settle a law but cannot test it. */
static void predict(const Run *run, Study *study) {
    if (!study->base || !study->top || study->top - study->base < 2 || isnan(study->law.one_worker_s))
        return;
    /* A file's sizes are unknown, so there `at` is on the only axis that it has. */
    const bool at_counts_workers = isnan(study->base->summary->point->size) && !isnan(run->plan.budget.at);
    study->predicted_workers = at_counts_workers ? run->plan.budget.at : 2 * study->top->workers;
    study->predicted_s = law_seconds(&study->law, study->predicted_workers);
    /* Whole counts, in steps of a thousandth once those are larger. */
    for (double workers = study->base->workers;
         !study->is_weak && workers <= furthest_reach * study->top->workers;) {
        const double seconds = law_seconds(&study->law, workers);
        const double next = workers + ceil(workers / 1000);
        if (isnan(study->predicted_fewest) &&
            estimate_judge((Estimate){seconds, seconds, seconds}, run_budget_s(run)) == VERDICT_UNDER)
            study->predicted_fewest = workers;
        if (law_seconds(&study->law, next) > seconds) {
            study->turning_workers = workers;
            return;
        }
        workers = next;
    }
}

Study study_read(Pool *pool, const Run *run, SweepSummary *sweep) {
    const double claimed = run->plan.budget.min_efficiency;
    Study study = {.sweep = sweep,
                   .is_weak = sweep->sweep->axis.is_weak,
                   .least_efficiency = isnan(claimed) ? usual_least_efficiency : claimed,
                   .turning_workers = NAN,
                   .predicted_fewest = NAN,
                   .predicted_workers = NAN,
                   .predicted_s = NAN};
    list_points(pool, &run->provenance.machine, &study);
    find_landmarks(&study);
    read_systems(pool, &study);
    study.law = fit_law(&study);
    predict(run, &study);
    sweep->axis = production_check_study(pool, run, &study);
    return study;
}
