#include "analyse/knobs.h"

#include "analyse/axis/axis.h"
#include "analyse/crossing.h"
#include "analyse/growth.h"
#include "analyse/memory.h"
#include "analyse/points.h"
#include "analyse/slope.h"
#include "analyse/thresholds.h"

#include <stdlib.h>

/* An exponent within this of 0 is no effect: a doubling costs under 7% more. */
#define NO_EFFECT 0.1

/* Exponents fail to add up only if they miss by more than this, since each is a chord and not a tangent. */
#define ADDS_UP_WITHIN 0.15

const char *const knob_effect_names[KNOB_EFFECT_COUNT] = {"unmeasured", "live", "dead", "unclear"};

Point *knobs_centre(const Run *run) {
    const Sweep *climb = run->results.sweeps;
    for (size_t i = 0; run->results.sweep_count > 0 && i < climb->point_count; i++)
        if (climb->points[i].n == run->plan.centre_n)
            return &climb->points[i];
    return NULL;
}

/* Points are planned from the nearest to the furthest. */
static const Point *first_with_cost(const Sweep *sweep) {
    FOR_EACH (const Point, point, sweep->points, sweep->point_count)
        if (point_has_cost(point))
            return point;
    return NULL;
}

static bool is_live(Estimate exponent) {
    return fabs(exponent.value) > NO_EFFECT &&
           (exponent.low > NO_EFFECT / 2 || exponent.high < -NO_EFFECT / 2);
}

static KnobEffect effect_of(const Knob *knob) {
    if (isnan(knob->time.value))
        return KNOB_UNMEASURED;
    if (is_live(knob->time) || is_live(knob->memory))
        return KNOB_LIVE;
    const bool is_bounded = knob->time.low >= -2 * NO_EFFECT && knob->time.high <= 2 * NO_EFFECT;
    return is_bounded && fabs(knob->time.value) <= NO_EFFECT ? KNOB_DEAD : KNOB_UNCLEAR;
}

bool knob_may_hurt(const Knob *knob) {
    return knob->time.value > NO_EFFECT || knob->memory.value > NO_EFFECT;
}

static double margin_of(Estimate exponent) {
    return (exponent.high - exponent.low) / 2;
}

bool knobs_may_be_level(const Knob *a, const Knob *b) {
    const double reach = margin_of(a->time) + margin_of(b->time);
    return is_live(a->time) && is_live(b->time) && fabs(fabs(a->time.value) - fabs(b->time.value)) <= reach;
}

static const char *driven_system(const Run *run, const Knob *knob, const Point *centre) {
    const Sweep *sweep = knob->sweep;
    const double change = point_cost(centre, THE_WHOLE).value - point_cost(knob->moved, THE_WHOLE).value;
    const char *driven = NULL;
    double most = 0;
    for (size_t i = 0; i < sweep->systems.count; i++) {
        const char *name = sweep->systems.items[i];
        const double share = (point_cost(centre, part_named(&run->plan, run->results.sweeps, name)).value -
                              point_cost(knob->moved, part_named(&run->plan, sweep, name)).value) /
                             change;
        if (share > most && !text_equal(name, run->plan.clock)) {
            most = share;
            driven = name;
        }
    }
    return driven;
}

static Knob read_knob(const Run *run, const Sweep *sweep, const Point *centre) {
    Knob knob = {.sweep = sweep,
                 .value = point_value(centre, sweep->axis.name),
                 .moved = first_with_cost(sweep),
                 .time = UNKNOWN_ESTIMATE,
                 .memory = UNKNOWN_ESTIMATE,
                 .ceiling.n = UNKNOWN_ESTIMATE};
    const Value *production = values_find(&centre->production, knob.value.name);
    knob.grows_in_production = run->plan.has_production && (production ? production : &knob.value)->follows_n;
    if (sweep->point_count > 0 && point_attempts(sweep->points) > 0 && !point_has_cost(sweep->points))
        knob.rejected = sweep->points;
    if (knob.moved) {
        const double x = fabs(knob.value.number);
        knob.time = slope_between(knob.moved->n, knob.moved, x, centre, THE_WHOLE);
        knob.memory = slope_between(knob.moved->n, knob.moved, x, centre, THE_METRIC(METRIC_MEMORY));
    }
    knob.effect = effect_of(&knob);
    knob.system = is_live(knob.time) ? driven_system(run, &knob, centre) : NULL;
    knob.run_exponent = knob.time.value + run->plan.is_per_tick;
    knob.has_drift = names_have(&run->plan.run_lengths, knob.value.name) &&
                     knob.time.low + run->plan.is_per_tick > 1 + NO_EFFECT / 2 &&
                     knob.run_exponent > 1 + NO_EFFECT;
    return knob;
}

static int steepest_first(const void *left, const void *right) {
    const Knob *a = left;
    const Knob *b = right;
    const double sizes[] = {fmax(-1, fabs(a->time.value)), fmax(-1, fabs(b->time.value))};
    return sizes[0] != sizes[1] ? (sizes[0] < sizes[1]) - (sizes[0] > sizes[1])
                                : (a->sweep > b->sweep) - (a->sweep < b->sweep);
}

static void add_choices(Pool *pool, Knobs *knobs, const Sweep *sweep, Value usual) {
    FOR_EACH (const Point, point, sweep->points, sweep->point_count)
        *POOL_APPEND(pool, knobs->choices, knobs->choice_count) =
            (Choice){usual.name,
                     point_value(point, usual.name).word,
                     usual.word,
                     slope_ratio(knobs->centre, point, THE_WHOLE),
                     slope_ratio(knobs->centre, point, THE_METRIC(METRIC_MEMORY)),
                     point};
}

/* Each knob adds its exponent, times the power of n by which it grows. */
static void foretell(Pool *pool, Reading *reading, const KnobList *list, const Point *centre) {
    const Point *step = reading->sweep->points;
    FOR_EACH (const Knob, knob, list->items, list->count) {
        const double number = point_value(step, knob->value.name).number;
        if (number == knob->value.number)
            continue;
        const double rate = log(number / knob->value.number) / log(step->n / centre->n);
        reading->foretold.value += rate * knob->time.value;
        reading->foretold.low += rate * (rate > 0 ? knob->time.low : knob->time.high);
        reading->foretold.high += rate * (rate > 0 ? knob->time.high : knob->time.low);
        names_append(pool, &reading->grown, knob->value.name);
    }
}

static Names names_without(Pool *pool, const Names *names, const Names *others) {
    Names rest = {0};
    for (size_t i = 0; i < names->count; i++)
        names_append(pool, &rest, names_have(others, names->items[i]) ? NULL : names->items[i]);
    return rest;
}

static Reading read_path(Pool *pool, const Knobs *knobs, const Sweep *sweep) {
    const Point *centre = knobs->centre;
    Reading reading = {.sweep = sweep,
                       .measured =
                           slope_between(sweep->points->n, sweep->points, centre->n, centre, THE_WHOLE),
                       .ceiling.n = UNKNOWN_ESTIMATE};
    foretell(pool, &reading, &knobs->workload, centre);
    foretell(pool, &reading, &knobs->settings, centre);
    reading.foretold = growth_rounded(reading.foretold);
    reading.exponent = isnan(reading.measured.value) ? reading.foretold : reading.measured;
    reading.fails_to_add_up =
        fabs(reading.measured.value - reading.foretold.value) >
        fmax(ADDS_UP_WITHIN, hypot(margin_of(reading.measured), margin_of(reading.foretold)));
    const Names *first = knobs->reading_count > 0 ? &knobs->readings->grown : &reading.grown;
    reading.gained = names_without(pool, &reading.grown, first);
    reading.held = names_without(pool, first, &reading.grown);
    const Values *formulas = &sweep->points->production;
    FOR_EACH (const Value, value, formulas->items, formulas->count)
        names_append(pool, &reading.formulas,
                     pool_format(pool, "%s = %s", value->name, value_text(pool, value)));
    return reading;
}

static void sort_knobs(KnobList *list) {
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, steepest_first);
}

Knobs knobs_rank(Pool *pool, const Run *run) {
    Knobs knobs = {.centre = knobs_centre(run)};
    if (!knobs.centre || !point_has_cost(knobs.centre))
        return (Knobs){0};
    knobs.time = point_cost(knobs.centre, THE_WHOLE);
    knobs.memory = point_cost(knobs.centre, THE_METRIC(METRIC_MEMORY));
    const Sweep *const end = run->results.sweeps + run->results.sweep_count;
    double all_together = 0;
    for (const Sweep *sweep = run->results.sweeps; sweep < end; sweep++) {
        if (!sweep_is_knob(sweep))
            continue;
        const Value value = point_value(knobs.centre, sweep->axis.name);
        KnobList *list = value.is_setting ? &knobs.settings : &knobs.workload;
        knobs.has_scale |= value.follows_n;
        if (value_is_seed(&value)) {
            names_append(pool, &knobs.seeds, value.name);
        } else if (value.word) {
            add_choices(pool, &knobs, sweep, value);
        } else {
            const Knob knob = read_knob(run, sweep, knobs.centre);
            *POOL_APPEND(pool, list->items, list->count) = knob;
            all_together += value.is_setting ? 0 : fabs(knob.time.value);
        }
    }
    sort_knobs(&knobs.workload);
    sort_knobs(&knobs.settings);
    knobs.is_mostly_start_up = knobs.workload.count > 0 && all_together < 2 * MORE_THAN_LOG;
    for (const Sweep *sweep = run->results.sweeps; sweep < end; sweep++) {
        if (!sweep_is_path(run, sweep) || sweep->point_count == 0)
            continue;
        const Reading reading = read_path(pool, &knobs, sweep);
        *POOL_APPEND(pool, knobs.readings, knobs.reading_count) = reading;
    }
    return knobs;
}

/* The sweep's points and the centre make a curve like any other, whose ceiling the crossing reads. */
static Ceiling add_curve(Pool *pool, Summary *summary, const Sweep *sweep, double centre_x,
                         Estimate exponent) {
    Sweep *joined = pool_alloc(pool, 1, sizeof *joined);
    *joined = *sweep;
    joined->points = NULL;
    joined->point_count = 0;
    FOR_EACH (const Point, point, sweep->points, sweep->point_count)
        if (point_has_cost(point))
            *POOL_APPEND(pool, joined->points, joined->point_count) = *point;
    Point *centre = POOL_APPEND(pool, joined->points, joined->point_count);
    *centre = *summary->knobs->centre;
    centre->n = centre_x;
    for (size_t i = 0; i < joined->point_count; i++)
        joined->points[i].production = (Values){0};
    Run *unsized = pool_alloc(pool, 1, sizeof *unsized);
    *unsized = *summary->run;
    unsized->plan.budget.at = NAN;
    SweepSummary *curve = &summary->sweeps[summary->sweep_count++];
    *curve = points_summarise(pool, unsized, joined);
    crossing_read(unsized, curve);
    curve->fit.exponent = exponent;
    curve->memory = pool_alloc(pool, 1, sizeof *curve->memory);
    *curve->memory = points_summarise(pool, unsized, memory_sweep(pool, joined));
    crossing_read(unsized, curve->memory);
    memory_weigh(unsized, curve);
    return curve->memory_binds ? curve->memory->ceiling : curve->ceiling;
}

static void add_knob_curves(Pool *pool, Summary *summary, KnobList *list) {
    FOR_EACH (Knob, knob, list->items, list->count) {
        if (!knob->moved)
            continue;
        const Ceiling ceiling = add_curve(pool, summary, knob->sweep, fabs(knob->value.number), knob->time);
        if (knob->effect == KNOB_LIVE && knob_may_hurt(knob))
            knob->ceiling = ceiling;
    }
}

void knobs_summarise(Pool *pool, Summary *summary) {
    const Run *run = summary->run;
    Knobs *knobs = pool_alloc(pool, 1, sizeof *knobs);
    *knobs = knobs_rank(pool, run);
    summary->knobs = knobs;
    if (!knobs->centre)
        return;
    for (MetricId metric = 0; metric < METRIC_COUNT; metric++) {
        const Cost cost = point_cost(knobs->centre, THE_METRIC(metric));
        knobs->is_over_budget |= cost_judge(&cost, run->plan.budget.limits[metric]) == VERDICT_OVER;
    }
    add_knob_curves(pool, summary, &knobs->workload);
    add_knob_curves(pool, summary, &knobs->settings);
    FOR_EACH (Reading, reading, knobs->readings, knobs->reading_count)
        if (!isnan(reading->measured.value))
            reading->ceiling = add_curve(pool, summary, reading->sweep, knobs->centre->n, reading->measured);
    /* These curves leave production on purpose. */
    Run undeclared = *run;
    undeclared.plan.has_production = false;
    axis_check_all(pool, &undeclared, summary->sweeps, summary->sweep_count, NULL);
}

Names knobs_in_doubt(Pool *pool, const Summary *summary) {
    Names held = {0};
    for (size_t i = 0; !summary->knobs && !run_is_profiled(summary->run) && i < summary->sweep_count; i++) {
        const SweepSummary *sweep = &summary->sweeps[i];
        if (sweep->point_count == 0 || isnan(sweep->points->min) ||
            (sweep->axis.status != AXIS_UNCHECKED && sweep->axis.status != AXIS_DIFFERS))
            continue;
        const Values *values = &sweep->points->point->parameters;
        FOR_EACH (const Value, value, values->items, values->count)
            if (!value->word && !value->follows_n && !value->is_setting && !value->is_helper &&
                !value_is_seed(value))
                names_add(pool, &held, value->name);
    }
    return held;
}
