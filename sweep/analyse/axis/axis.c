#include "analyse/axis/axis.h"

#include "analyse/axis/departure.h"
#include "analyse/points.h"
#include "analyse/thresholds.h"

#include <math.h>

const char *const axis_status_names[AXIS_STATUS_COUNT] = {"unchecked", "matches", "variant", "differs"};

static void add_names(Pool *pool, Names *names, const Values *values) {
    for (size_t i = 0; i < values->count; i++)
        (void)names_add(pool, names, values->items[i].name);
}

static void settle_status(AxisCheck *axis) {
    departures_sort(&axis->parameters);
    departures_sort(&axis->probes);
    departures_sort(&axis->settings);
    if (axis->parameters.count + axis->probes.count > 0)
        axis->status = AXIS_DIFFERS;
    else
        axis->status = axis->settings.count > 0 ? AXIS_VARIANT : AXIS_MATCHES;
}

static bool leaves_the_log(const Run *run, const SweepSummary *sweep) {
    /* A log seldom has a row at exactly the round size where a sweep ends. */
    for (size_t i = 0; i < run->plan.law_count; i++)
        if (sweep->points[0].point->n * CLEARLY_MORE < run->plan.laws[i].low_n ||
            sweep->points[sweep->point_count - 1].point->n > run->plan.laws[i].high_n * CLEARLY_MORE)
            return true;
    return false;
}

/* A file that records none of what grows in production says nothing about the axis. If nothing grows there,
 * any of production's parameters will do. */
static bool records_the_axis(const Run *run, const SweepSummary *sweep) {
    bool has_growth = false;
    bool has_any = false;
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Point *point = sweep->points[i].point;
        for (size_t j = 0; j < point->production.count; j++) {
            const Value *value = &point->production.items[j];
            if (value->is_helper)
                continue;
            const bool is_recorded = departure_find(run, &point->parameters, value->name) != NULL;
            if (is_recorded && value->follows_n)
                return true;
            has_growth |= value->follows_n;
            has_any |= is_recorded;
        }
    }
    return has_any && !has_growth;
}

static void check_parameters(Pool *pool, const Run *run, SweepSummary *sweep) {
    AxisCheck *axis = &sweep->axis;
    *axis = (AxisCheck){.status = AXIS_UNCHECKED,
                        .understates_by = NAN,
                        .compared_n = NAN,
                        .here_s = NAN,
                        .production_s = NAN};
    if (!run->plan.has_production || sweep->point_count == 0)
        return;
    const bool is_imported = run->plan.kind == RUN_IMPORTED;
    if (is_imported && !records_the_axis(run, sweep))
        return;
    Names names = {0};
    /* A file's column that production does not declare may be an output. */
    for (size_t i = 0; i < sweep->point_count && !is_imported; i++)
        add_names(pool, &names, &sweep->points[i].point->parameters);
    for (size_t i = 0; i < sweep->point_count; i++)
        add_names(pool, &names, &sweep->points[i].point->production);

    for (size_t i = 0; i < names.count; i++) {
        Departure departure;
        if (!departure_of_parameter(run, sweep, names.items[i], &departure))
            continue;
        Departures *list = departure.here.is_setting || departure.production.is_setting ? &axis->settings
                                                                                        : &axis->parameters;
        *POOL_APPEND(pool, list->items, list->count) = departure;
    }
    axis->is_extrapolated = leaves_the_log(run, sweep);
    settle_status(axis);
}

static void check_probes(Pool *pool, const Run *run, SweepSummary *sweep, const SweepSummary *production) {
    Departures *probes = &sweep->axis.probes;
    Names names = {0};
    for (size_t i = 0; i < sweep->point_count; i++)
        add_names(pool, &names, &sweep->points[i].point->probes);
    for (size_t i = 0; i < names.count; i++) {
        Departure departure;
        if (departure_of_probe(run, sweep, production, names.items[i], &departure))
            *POOL_APPEND(pool, probes->items, probes->count) = departure;
    }
    settle_status(&sweep->axis);
}

/* A measurement of production. */
typedef struct {
    const SweepSummary *sweep;
    Track minima;
} Witness;

/* The factor that the sizes of both span; less than 1 if their ranges do not meet. */
static double overlap_of(const Track *a, const Track *b) {
    return a->count == 0 || b->count == 0
               ? 0
               : fmin(a->n[a->count - 1], b->n[b->count - 1]) / fmax(a->n[0], b->n[0]);
}

/* Where every parameter is production's, a difference in cost is not the axis's doing. */
static bool differs_at(const SweepSummary *sweep, double n) {
    const Departures *parameters = &sweep->axis.parameters;
    for (size_t i = 0; i < parameters->count; i++)
        if (departure_shows_at(sweep, &parameters->items[i], n))
            return true;
    return parameters->count == 0;
}

/* At the largest size that both reach, and at which they differ. */
static void measure_the_lie(const SweepSummary *sweep, const Track *here, const Track *production,
                            AxisCheck *axis) {
    if (overlap_of(here, production) < 1)
        return;
    for (size_t i = here->count; i-- > 0 && here->n[i] >= production->n[0];) {
        const double n = fmin(here->n[i], production->n[production->count - 1]);
        if (n <= axis->compared_n || !differs_at(sweep, n))
            continue;
        axis->compared_n = n;
        axis->here_s = track_at(here, n);
        axis->production_s = track_at(production, n);
        axis->understates_by = axis->here_s > 0 ? axis->production_s / axis->here_s : NAN;
    }
}

static void check_against_witnesses(Pool *pool, const Run *run, SweepSummary *sweep, const Witness *witnesses,
                                    size_t count) {
    Pool scratch = {0};
    const Track here = points_minima(&scratch, sweep);
    const SweepSummary *widest = NULL; /* shares most of the range */
    double most_overlap = 0;
    for (size_t i = 0; i < count; i++) {
        const double overlap = overlap_of(&here, &witnesses[i].minima);
        if (overlap >= 1 && overlap > most_overlap) {
            widest = witnesses[i].sweep;
            most_overlap = overlap;
        }
    }
    if (sweep->axis.probes.count == 0)
        check_probes(pool, run, sweep, widest);
    for (size_t i = 0; i < count && sweep->axis.status != AXIS_MATCHES; i++) {
        measure_the_lie(sweep, &here, &witnesses[i].minima, &sweep->axis);
        if (!sweep->memory || !witnesses[i].sweep->memory)
            continue;
        const Track peaks[] = {points_minima(&scratch, sweep->memory),
                               points_minima(&scratch, witnesses[i].sweep->memory)};
        measure_the_lie(sweep, &peaks[0], &peaks[1], &sweep->memory->axis);
    }
    pool_free(&scratch);
}

void axis_check_all(Pool *pool, const Run *run, SweepSummary *sweeps, size_t count, SweepSummary *reference) {
    Pool scratch = {0};
    Witness *witnesses = pool_alloc(&scratch, count + 1, sizeof *witnesses);
    size_t witness_count = 0;
    if (reference) {
        check_parameters(pool, run, reference);
        witnesses[witness_count++] = (Witness){reference, points_minima(&scratch, reference)};
    }
    /* A sweep with production's parameters speaks for production, unless its probes show otherwise. */
    const size_t reference_count = witness_count;
    for (size_t i = 0; i < count; i++) {
        check_parameters(pool, run, &sweeps[i]);
        if (sweeps[i].axis.status != AXIS_MATCHES)
            continue;
        check_against_witnesses(pool, run, &sweeps[i], witnesses, reference_count);
        if (sweeps[i].axis.status == AXIS_MATCHES)
            witnesses[witness_count++] = (Witness){&sweeps[i], points_minima(&scratch, &sweeps[i])};
    }
    for (size_t i = 0; i < count; i++)
        if (sweeps[i].axis.status == AXIS_VARIANT || sweeps[i].axis.status == AXIS_DIFFERS)
            check_against_witnesses(pool, run, &sweeps[i], witnesses, witness_count);
    pool_free(&scratch);
}
