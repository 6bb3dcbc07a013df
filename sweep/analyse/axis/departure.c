#include "analyse/axis/departure.h"

#include "analyse/stats.h"
#include "analyse/thresholds.h"
#include "analyse/track.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Exponents that are closer than this grow alike. */
#define LEAST_RATE_DIFFERENCE 0.05

/* A step counts as rounding only if half of the values are at least this many steps. */
#define LEAST_STEPS 10.0

/* A probe departs if its ratio to production's is, or drifts by, this factor and three standard errors. */
#define PROBE_LEVEL 1.2
#define PROBE_DRIFT 1.3

/* A probe's own noise: what is assumed of too few points, and the most that is put down to chance. */
#define ASSUMED_PROBE_NOISE 0.15
#define MOST_PROBE_NOISE 0.5

/* NULL if production's values of that name were not learnt from a log. */
static const ObservedLaw *departure_law(const Run *run, const char *name) {
    for (size_t i = 0; i < run->plan.law_count; i++)
        if (text_equal(run->plan.laws[i].name, name))
            return &run->plan.laws[i];
    return NULL;
}

const Value *departure_find(const Run *run, const Values *values, const char *name) {
    const Value *found = values_find(values, name);
    for (size_t i = 0; !found && run->plan.kind == RUN_IMPORTED && i < values->count; i++)
        if (strcasecmp(values->items[i].name, name) == 0)
            found = &values->items[i];
    return found;
}

typedef enum { FROM_PARAMETERS, FROM_PRODUCTION, FROM_PROBES } Quantity;

static Track track_of(Pool *pool, const SweepSummary *sweep, Quantity source, const char *name) {
    Track track = track_with_room(pool, sweep->point_count);
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Point *point = sweep->points[i].point;
        const Values *values[] = {&point->parameters, &point->production, &point->probes};
        track_add(&track, point->n, values_number(values[source], name));
    }
    return track;
}

static double exponent_of(const SweepSummary *sweep, Quantity source, const Value *value) {
    if (!value || value->word)
        return NAN;
    Pool scratch = {0};
    const Track track = track_of(&scratch, sweep, source, value->name);
    const double exponent = track_exponent(&scratch, &track);
    pool_free(&scratch);
    return isnan(exponent) && track.count == 1 && !value->follows_n ? 0 : exponent;
}

/* From 0 for equal numbers towards 1 as their ratio grows, and 2 for opposites. */
static double distance(double a, double b) {
    return a == b ? 0 : fabs(a - b) / fmax(fabs(a), fabs(b));
}

static bool agree(const Value *here, const Value *production, double tolerance) {
    if (here->word || production->word)
        return text_equal(here->word, production->word);
    if (!(distance(here->number, production->number) > tolerance / (1 + tolerance)))
        return true;
    const bool is_whole =
        here->number == floor(here->number) || production->number == floor(production->number);
    return is_whole && here->follows_n && production->follows_n &&
           fabs(here->number - production->number) <= 1;
}

bool departure_within_rounding(const Value *a, const Value *b) {
    return agree(a, b, SAME_WITHIN - 1);
}

static double common_divisor(double a, double b) {
    while (b > 0) {
        const double rest = fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

/* The whole step, such as 1,000, to which a growing parameter seems to be rounded; 0 if there is none. */
static double rounding_step(const SweepSummary *sweep, Quantity source, const Value *value) {
    Pool scratch = {0};
    const Track track = track_of(&scratch, sweep, source, value->name);
    double step = 0;
    bool are_whole = true;
    for (size_t i = 0; i < track.count && are_whole; i++) {
        are_whole = track.values[i] == floor(track.values[i]);
        step = common_divisor(fabs(track.values[i]), step);
    }
    const bool is_small = fabs(stats_median(track.values, track.count)) >= LEAST_STEPS * step;
    pool_free(&scratch);
    return are_whole && is_small ? step : 0;
}

/* Whether, all along the sweep, one side is the other rounded up or down to a step. */
static bool is_only_rounded(const Run *run, const SweepSummary *sweep, const Value *here,
                            const Value *production) {
    if (!here || !production || !here->follows_n || !production->follows_n)
        return false;
    const double step =
        fmax(rounding_step(sweep, FROM_PARAMETERS, here), rounding_step(sweep, FROM_PRODUCTION, production));
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Point *point = sweep->points[i].point;
        const Value *own = departure_find(run, &point->parameters, production->name);
        if (!own || !(fabs(own->number - values_number(&point->production, production->name)) < step))
            return false;
    }
    return true;
}

/* A law's tolerance holds within its log, and is added again for each factor of ten beyond. */
static double tolerance_at(const ObservedLaw *law, double n) {
    return law ? law->tolerance * (1 + fmax(0, log10(fmax(n / law->high_n, law->low_n / n))))
               : SAME_WITHIN - 1;
}

/* How far apart the two are at a point, or 0 if they agree. */
static double gap_at(const Run *run, const SweepSummary *sweep, double n, const Value *here,
                     const Value *production, const ObservedLaw *law) {
    if (here && production) {
        if (agree(here, production, tolerance_at(law, n)))
            return 0;
        return here->word || production->word ? 1 : distance(here->number, production->number);
    }
    /* A sweep inherits production's parameters, so an observed name that it lacks is a probe. */
    if (production)
        return production->follows_n && !(law && run->plan.kind != RUN_IMPORTED);
    if (!here || text_equal(here->name, "n") || text_equal(here->name, sweep->sweep->axis.name))
        return 0;
    return here->follows_n || (here->is_setting && here->line > 0);
}

static DepartureKind kind_of(const Departure *departure) {
    if (departure->here.word || departure->production.word)
        return DEPARTS_IN_WORD;
    const double here = departure->exponent_here;
    const double production = departure->exponent_in_production;
    if (isnan(here) || isnan(production))
        return departure->here.follows_n != departure->production.follows_n ? DEPARTS_IN_RATE
                                                                            : DEPARTS_IN_LEVEL;
    return fabs(here - production) > LEAST_RATE_DIFFERENCE ? DEPARTS_IN_RATE : DEPARTS_IN_LEVEL;
}

bool departure_of_parameter(const Run *run, const SweepSummary *sweep, const char *name, Departure *found) {
    const ObservedLaw *law = departure_law(run, name);
    const Point *furthest = NULL;
    double widest = 0;
    for (size_t i = 0; i < sweep->point_count; i++) {
        const Point *point = sweep->points[i].point;
        const Value *here = departure_find(run, &point->parameters, name);
        const Value *production = values_find(&point->production, name);
        if ((here ? here->is_helper : production && production->is_helper) ||
            (!here && values_find(&point->probes, name)))
            return false;
        /* Of gaps that are equal but for rounding, the one at the largest n says most. */
        const double gap = gap_at(run, sweep, point->n, here, production, law);
        if (gap > 0 && gap * SAME_WITHIN >= widest) {
            widest = fmax(widest, gap);
            furthest = point;
        }
    }
    if (!furthest)
        return false;
    const Value *here = departure_find(run, &furthest->parameters, name);
    const Value *production = values_find(&furthest->production, name);
    if (is_only_rounded(run, sweep, here, production))
        return false;
    const Value absent = {.name = name, .number = NAN};
    *found = (Departure){.name = name,
                         .n = furthest->n,
                         .here = here ? *here : absent,
                         .production = production ? *production : absent,
                         .exponent_here = exponent_of(sweep, FROM_PARAMETERS, here),
                         .exponent_in_production = exponent_of(sweep, FROM_PRODUCTION, production)};
    found->kind = here ? kind_of(found) : DEPARTS_UNUSED;
    return true;
}

bool departure_shows_at(const SweepSummary *sweep, const Departure *departure, double n) {
    Pool scratch = {0};
    const Track here = track_of(&scratch, sweep, FROM_PARAMETERS, departure->here.name);
    const Track production = track_of(&scratch, sweep, FROM_PRODUCTION, departure->name);
    const bool are_equal = distance(track_at(&here, n), track_at(&production, n)) <= SAME_WITHIN - 1;
    pool_free(&scratch);
    return !are_equal;
}

/* Two tracks at the same sizes. */
typedef struct {
    Track here;
    Track production;
} Pair;

/* A reading of zero says nothing of where in a gap the probe leaves zero. So there the track is taken to be
 * as near to `other` as the gap's ends allow. */
static double reading_at(const Track *track, double n, double other) {
    const size_t above = stats_first_at_least(track->n, track->count, n);
    if (track->n[above] == n || (track->values[above - 1] != 0 && track->values[above] != 0))
        return track_at(track, n);
    const double *ends = &track->values[above - 1];
    return stats_clamp(other, fmin(ends[0], ends[1]), fmax(ends[0], ends[1]));
}

static Pair pair_at(Pool *pool, const Track *sizes, const Track *here, const Track *production) {
    Pair pair = {track_with_room(pool, sizes->count), track_with_room(pool, sizes->count)};
    for (size_t i = 0; i < sizes->count; i++) {
        const double n = sizes->n[i];
        if (n > 0 && isfinite(track_at(here, n)) && isfinite(track_at(production, n))) {
            track_add(&pair.here, n, reading_at(here, n, track_at(production, n)));
            track_add(&pair.production, n, reading_at(production, n, track_at(here, n)));
        }
    }
    return pair;
}

/* Below this size, readings are compared by difference instead of ratio, so that zero has a place. */
static double smallest_reading(const Pair *pair) {
    double largest = 0;
    bool are_counts = true;
    for (size_t i = 0; i < pair->here.count; i++) {
        largest = fmax(largest, fmax(fabs(pair->here.values[i]), fabs(pair->production.values[i])));
        are_counts &= pair->here.values[i] == floor(pair->here.values[i]);
    }
    return are_counts && largest > 1 ? 2 : largest > 0 ? 1e-4 * largest : 1;
}

static bool judge_probe(Pool *pool, const Pair *pair, double tolerance, Departure *found) {
    const size_t count = pair->here.count;
    const double unit = smallest_reading(pair);
    double *log_n = pool_alloc(pool, count, sizeof *log_n);
    double *log_ratio = pool_alloc(pool, count, sizeof *log_ratio);
    size_t furthest = 0;
    for (size_t i = 0; i < count; i++) {
        log_n[i] = log(pair->here.n[i]);
        log_ratio[i] = asinh(pair->here.values[i] / unit) - asinh(pair->production.values[i] / unit);
        if (fabs(log_ratio[i]) * SAME_WITHIN >= fabs(log_ratio[furthest]))
            furthest = i;
    }
    const Line line = stats_line(log_n, log_ratio, count);
    /* The assumed noise counts as one more residual, since a few points can lie on a line by chance. */
    const double spare = count > 2 ? (double)(count - 2) : 0;
    const double squares = count > 2 ? spare * line.scatter * line.scatter : 0;
    const double noise = fmin(MOST_PROBE_NOISE, sqrt((squares + pow(ASSUMED_PROBE_NOISE, 2)) / (spare + 1)));
    const double chance = SURE_ERRORS * noise;
    const double span = log_n[count - 1] - log_n[0];
    const bool drifts =
        (fabs(line.slope) - chance * line.leverage) * span > fmax(log(PROBE_DRIFT), 2 * log1p(tolerance));
    const bool is_apart =
        fabs(line.mean_y) - chance / sqrt((double)count) > fmax(log(PROBE_LEVEL), log1p(tolerance));
    found->kind = drifts ? DEPARTS_IN_RATE : DEPARTS_IN_LEVEL;
    found->n = pair->here.n[furthest];
    found->here.number = pair->here.values[furthest];
    found->production.number = pair->production.values[furthest];
    return drifts || is_apart;
}

/* A probe that only wobbles is constant. */
static double probe_exponent(Pool *pool, const Track *track) {
    const double exponent = track_exponent(pool, track);
    const double rise = fabs(exponent) * log(track->n[track->count - 1] / track->n[0]);
    return fabs(exponent) < LEAST_RATE_DIFFERENCE && rise < log(PROBE_DRIFT) ? 0 : exponent;
}

bool departure_of_probe(const Run *run, const SweepSummary *sweep, const SweepSummary *production,
                        const char *name, Departure *found) {
    Pool scratch = {0};
    const ObservedLaw *law = departure_law(run, name);
    const Track here = track_of(&scratch, sweep, FROM_PROBES, name);
    Track there = track_of(&scratch, sweep, FROM_PRODUCTION, name);
    if (production && (!law || there.count == 0))
        there = track_of(&scratch, production, FROM_PROBES, name);
    else if (!law)
        there.count = 0;

    Pair pair = pair_at(&scratch, &here, &here, &there);
    if (pair.here.count < 2) {
        const Pair other = pair_at(&scratch, &there, &here, &there);
        pair = other.here.count > pair.here.count ? other : pair;
    }
    *found = (Departure){.name = name, .here.name = name, .production.name = name};
    const bool departs = pair.here.count > 0 && judge_probe(&scratch, &pair, law ? law->tolerance : 0, found);
    if (departs) {
        found->exponent_here = probe_exponent(&scratch, &pair.here);
        found->exponent_in_production = probe_exponent(&scratch, &pair.production);
        found->here.follows_n = fabs(found->exponent_here) > 0;
        found->production.follows_n = fabs(found->exponent_in_production) > 0;
    }
    pool_free(&scratch);
    return departs;
}

static int rank(const Departure *departure) {
    enum { HELD_HERE, UNUSED, HELD_IN_PRODUCTION, OTHER_RATE, OTHER_WORD, OTHER_LEVEL };
    if (departure->kind == DEPARTS_IN_RATE)
        return departure->exponent_here == 0            ? HELD_HERE
               : departure->exponent_in_production == 0 ? HELD_IN_PRODUCTION
                                                        : OTHER_RATE;
    return departure->kind == DEPARTS_UNUSED    ? UNUSED
           : departure->kind == DEPARTS_IN_WORD ? OTHER_WORD
                                                : OTHER_LEVEL;
}

static int by_how_telling(const void *a, const void *b) {
    const Departure *first = a;
    const Departure *second = b;
    if (rank(first) != rank(second))
        return rank(first) - rank(second);
    const double first_gap = fmax(0, distance(first->here.number, first->production.number));
    const double second_gap = fmax(0, distance(second->here.number, second->production.number));
    return first_gap == second_gap ? strcmp(first->name, second->name) : first_gap > second_gap ? -1 : 1;
}

void departures_sort(Departures *departures) {
    if (departures->count > 1)
        qsort(departures->items, departures->count, sizeof *departures->items, by_how_telling);
}
