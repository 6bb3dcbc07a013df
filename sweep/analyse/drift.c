#include "analyse/drift.h"

#include "analyse/squares.h"
#include "analyse/thresholds.h"

enum { MOST_FITTED = 2 * SHAPE_BLOCKS, POWER_STEPS_TO_ONE = 20, POWER_STEPS = 4 * POWER_STEPS_TO_ONE };

/* Memory comes in pages and arenas, so less than this may be the allocator settling. */
static const double least_memory_gain = 1e6;

/* Costs at shares of the run's length. */
typedef struct {
    size_t count;
    double shares[MOST_FITTED];
    double costs[MOST_FITTED];
    double mean;
} Levels;

double drift_tick_of(const Course *course, size_t stretch) {
    return (double)course->untimed_ticks +
           (course_age(course, stretch) + course_age(course, stretch + 1) + 1) / 2;
}

static double law_at(TickLaw law, double share) {
    return law.start + law.gain * pow(share, law.power);
}

/* The tick at which the law reaches the limit. */
static double law_reaches(const Rise *rise, TickLaw law, double limit) {
    return law.gain > 0 ? rise->last_tick * pow(fmax(0, limit - law.start) / law.gain, 1 / law.power)
                        : INFINITY;
}

Estimate rise_at(const Rise *rise, double tick) {
    const double share = tick / rise->last_tick;
    const double value = law_at(rise->law, rise->has_levelled ? fmin(share, 1) : share);
    const double gentle = law_at(rise->gentlest, share), steep = law_at(rise->steepest, share);
    return (Estimate){value, fmin(value, fmin(gentle, steep)), fmax(value, fmax(gentle, steep))};
}

static Levels levels_of(const Course *course, const double *costs, size_t first, bool takes_least) {
    const size_t count = course_length(course) - first;
    Levels levels = {.count = count >= 2 * (size_t)MOST_FITTED ? MOST_FITTED : SHAPE_BLOCKS,
                     .mean = shape_block(costs + first, count, 0, 1).mean};
    for (size_t i = 0; i < levels.count; i++) {
        const Block block = shape_block(costs + first, count, i, levels.count);
        const double from = drift_tick_of(course, first + (takes_least ? block.least_at : block.first));
        const double to = drift_tick_of(course, first + (takes_least ? block.least_at : block.end - 1));
        levels.shares[i] = (from + to) / 2 / (double)(course->untimed_ticks + course->ticks);
        levels.costs[i] = takes_least ? block.least : block.mean;
    }
    return levels;
}

/* Noise grows with the cost, but a coarse timer's does not fall to nothing. Gives the squared error. */
static double fit_law(const Levels *levels, double power, TickLaw *law, double *gain_error) {
    Squares squares = {.size = 2};
    for (size_t i = 0; i < levels->count; i++) {
        const double scale = levels->costs[i] + levels->mean / 4;
        squares_add(&squares, (double[]){1, pow(levels->shares[i], power)}, levels->costs[i],
                    1 / (scale * scale));
    }
    const bool is_solved = squares_solve(&squares);
    *law = is_solved ? (TickLaw){squares.solution[0], squares.solution[1], power}
                     : (TickLaw){levels->mean, 0, power};
    *gain_error = is_solved ? squares_scatter(&squares) * squares_leverage(&squares, 1) : 0;
    return is_solved ? fmax(0, squares.residual) : INFINITY;
}

/* A line, or else a parabola, unless another power is surely better. Gives the share that it leaves
 * unexplained.
 */
static double fit_rise(const Levels *levels, Rise *rise) {
    double errors[POWER_STEPS + 1], gain_error;
    TickLaw laws[POWER_STEPS + 1];
    size_t best = POWER_STEPS_TO_ONE;
    errors[best] = INFINITY;
    for (size_t step = POWER_STEPS; step > 0; step--) {
        errors[step] = fit_law(levels, (double)step / POWER_STEPS_TO_ONE, &laws[step], &gain_error);
        best = errors[step] < errors[best] ? step : best;
    }
    const double allowed = errors[best] * (1 + SURE_ERRORS * SURE_ERRORS / (double)(levels->count - 3));
    size_t gentlest = best, steepest = best;
    for (size_t step = 1; step <= POWER_STEPS; step++) {
        gentlest = errors[step] <= allowed && step < gentlest ? step : gentlest;
        steepest = errors[step] <= allowed && step > steepest ? step : steepest;
    }
    for (size_t whole = 2 * (size_t)POWER_STEPS_TO_ONE; whole > 0; whole -= POWER_STEPS_TO_ONE)
        best = errors[whole] <= allowed ? whole : best;
    rise->law = laws[best];
    rise->gentlest = laws[gentlest];
    rise->steepest = laws[steepest];
    return laws[best].gain > 0 ? errors[best] / pow(laws[best].gain / levels->mean, 2) : INFINITY;
}

/* By the blocks' means or their least costs, whichever follow a law better. What the least leave out, such as
 * periodic work, is put back at its mean. */
static Rise read_rise(const Course *course, const double *costs, size_t first) {
    const size_t end = course_length(course), count = end - first;
    Rise rise = {.last_tick = (double)(course->untimed_ticks + course->ticks)}, by_least = rise;
    const Levels means = levels_of(course, costs, first, false),
                 least = levels_of(course, costs, first, true);
    if (fit_rise(&means, &rise) > fit_rise(&least, &by_least)) {
        double left_out = means.mean;
        for (size_t i = first; i < end; i++)
            left_out -= law_at(by_least.law, drift_tick_of(course, i) / rise.last_tick) / (double)count;
        rise = by_least;
        rise.law.start += left_out;
        rise.gentlest.start += left_out;
        rise.steepest.start += left_out;
    }
    const Block early = shape_block(costs + first, count, 0, 4),
                late = shape_block(costs + first, count, 3, 4);
    const Block before = shape_block(costs + first, count, 2, 4);
    rise.has_levelled = late.mean - before.mean < SHARE_THAT_MATTERS * (late.mean - early.mean) &&
                        late.least - before.least <= SHARE_THAT_MATTERS * (late.least - early.least);
    if (rise.has_levelled)
        rise.gentlest = rise.steepest = (TickLaw){late.mean, 0, 1};
    return rise;
}

static Block early_of(const Ageing *ageing, const double *costs) {
    const size_t first = ageing->shape.warm_up, count = course_length(ageing_course(ageing)) - first;
    return shape_block(costs + first, count, 0, count < SHAPE_BLOCKS ? 1 : SHAPE_BLOCKS);
}

static Block late_of(const Ageing *ageing, const double *costs) {
    const size_t count = course_length(ageing_course(ageing));
    return count < SHAPE_BLOCKS ? shape_block(costs, count, 0, 1)
                                : shape_block(costs, count, SHAPE_BLOCKS - 1, SHAPE_BLOCKS);
}

static void blame_system(const Sweep *sweep, Drift *drift) {
    const Ageing *ageing = drift->ageing;
    for (size_t i = 0; i < ageing->system_count && ageing->system_count > 1; i++) {
        const double *costs = ageing->systems[i];
        const double share =
            (late_of(ageing, costs).mean - early_of(ageing, costs).mean) / (drift->late_s - drift->early_s);
        if (share > drift->system_share) {
            drift->system = sweep->systems.items[i];
            drift->system_share = share;
        }
    }
    drift->system_share = fmin(1, drift->system_share);
}

static Estimate find_breaking_tick(const Drift *drift, double budget_s) {
    const Rise *rise = &drift->rise;
    const double tick = law_reaches(rise, rise->law, budget_s);
    if (isnan(budget_s) || !isfinite(tick) || (rise->has_levelled && drift->late_s <= budget_s))
        return UNKNOWN_ESTIMATE;
    if (rise->has_levelled || tick <= rise->last_tick)
        return (Estimate){fmax(1, round(fmin(tick, rise->last_tick))), NAN, NAN};
    const double gentle = law_reaches(rise, rise->gentlest, budget_s);
    const double steep = law_reaches(rise, rise->steepest, budget_s);
    return (Estimate){round(tick), floor(fmin(tick, fmin(gentle, steep))),
                      ceil(fmax(tick, fmax(gentle, steep)))};
}

static void read_memory(Drift *drift) {
    const Course *course = ageing_course(drift->ageing);
    const double *bytes = drift->ageing->resident_bytes;
    const size_t count = course_length(course);
    drift->early_bytes = bytes[0];
    drift->late_bytes = bytes[count - 1];
    if (bytes[0] <= 0 || bytes[count - 1] - bytes[count / 2] < least_memory_gain / 2 ||
        shape_read(bytes, count).kind != DRIFT_RISING)
        return;
    drift->memory = read_rise(course, bytes, 0);
    drift->memory_rises = !drift->memory.has_levelled;
}

Drift drift_read(const Run *run, const Sweep *sweep, const Point *point) {
    Drift drift = {.factor = NAN, .breaking_tick = UNKNOWN_ESTIMATE};
    const Ageing *ageing = drift.ageing = point ? point_worst_seed(point, THE_WHOLE)->ageing : NULL;
    if (!ageing)
        return drift;
    const Course *course = ageing_course(ageing);
    const size_t warm_up = ageing->shape.warm_up;
    drift.point = point;
    drift.kind = ageing->shape.kind;
    drift.may_rise = ageing->suspected == DRIFT_RISING && ageing->sample_count < FEWEST_TELLING;
    drift.last_tick = (double)(course->untimed_ticks + course->ticks);
    drift.late_ticks = (double)course->ticks - ageing_judged_from(ageing, course);
    drift.early_s = early_of(ageing, ageing->whole).mean;
    drift.late_s = late_of(ageing, ageing->whole).mean;
    drift.factor = drift.late_s / drift.early_s;
    drift.warm_up_ticks = course_age(course, warm_up);
    drift.warm_up_factor = shape_block(ageing->whole, warm_up, 0, 1).mean / drift.early_s;
    read_memory(&drift);
    if (drift.kind != DRIFT_RISING)
        return drift;
    blame_system(sweep, &drift);
    drift.rise = read_rise(course, ageing->whole, warm_up);
    drift.breaking_tick = find_breaking_tick(&drift, run_budget_s(run));
    return drift;
}

bool drift_falls_short(const Drift *drift, MetricId metric, double at_tick) {
    const bool rises =
        metric == METRIC_MEMORY ? drift->memory_rises : drift->kind == DRIFT_RISING || drift->may_rise;
    return rises && at_tick > drift->last_tick;
}

bool drift_has_course(const Drift *drift) {
    return drift->point && course_length(ageing_course(drift->ageing)) >= SHAPE_BLOCKS;
}
