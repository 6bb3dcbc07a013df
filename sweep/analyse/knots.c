#include "analyse/knots.h"

#include "analyse/stats.h"

#include <string.h>

/* A sample this far above the minimum, or this many times the usual gap, was interrupted and not jittered. */
#define SPIKE 0.5
#define SPIKE_GAPS 6.0

/* The least of k samples lies this many mean gaps, over k, above the truth: 1 for exponential jitter, 2 for
 * uniform. */
#define GAPS_TO_TRUTH 1.5

#define GUESSED_GAP 0.03
#define LEAST_NOISE 0.002

enum { SEVERAL_SAMPLES = 3, MOST_SAMPLES = 32, LEAST_GAPS = 6, POOLED_WEIGHT = 16 };

bool curve_point_is_usable(const CurvePoint *point) {
    return point->n > 0 && point->least > 0 && isfinite(point->n) && isfinite(point->least);
}

/* The point of a stretch that lies lowest, once the growth across the stretch is allowed for. */
static const CurvePoint *lowest_point(const CurvePoint *points, size_t count, double slope) {
    const CurvePoint *lowest = NULL;
    double least_height = INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (!curve_point_is_usable(&points[i]))
            continue;
        const double height = log(points[i].least) - slope * log(points[i].n);
        if (height < least_height) {
            least_height = height;
            lowest = &points[i];
        }
    }
    return lowest;
}

/* Only points with several samples count: a lone sample that lies high is noise, not irregularity. */
static double irregularity_of(const CurvePoint *points, size_t count, const CurvePoint *lowest,
                              double slope) {
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        if (curve_point_is_usable(&points[i]) && points[i].sample_count >= SEVERAL_SAMPLES)
            squares += pow(log(points[i].least / lowest->least) - slope * log(points[i].n / lowest->n), 2);
    return sqrt(squares / (double)count);
}

/* The first and last points are usable. */
static void thin(const CurvePoint *points, size_t count, const CurvePoint **chosen, Knots *knots) {
    size_t starts[MOST_KNOTS + 1];
    size_t stretches = 0;
    const double step = log(points[count - 1].n / points[0].n) / MOST_KNOTS;
    double end_n = 0;
    for (size_t i = 0; i < count && stretches < MOST_KNOTS; i++) {
        if (!curve_point_is_usable(&points[i]) || points[i].n < end_n)
            continue;
        starts[stretches++] = i;
        end_n = points[0].n * exp(step * (floor(log(points[i].n / points[0].n) / step + 1e-9) + 1));
    }
    starts[stretches] = count;

    const CurvePoint *rough[MOST_KNOTS];
    for (size_t i = 0; i < stretches; i++)
        rough[i] = lowest_point(&points[starts[i]], starts[i + 1] - starts[i], 0);
    for (size_t i = 0; i < stretches; i++) {
        const CurvePoint *before = rough[i > 0 ? i - 1 : i];
        const CurvePoint *after = rough[i + 1 < stretches ? i + 1 : i];
        const double slope =
            before == after ? 0 : log(after->least / before->least) / log(after->n / before->n);
        chosen[i] = lowest_point(&points[starts[i]], starts[i + 1] - starts[i], slope);
        knots->items[i].irregularity =
            irregularity_of(&points[starts[i]], starts[i + 1] - starts[i], chosen[i], slope);
    }
    knots->count = stretches;
}

/* How far each sample but the least lies above it, if that is under `limit`. */
static size_t list_gaps(const CurvePoint *point, double limit, double *gaps) {
    size_t count = 0;
    bool has_seen_least = false;
    for (size_t i = 0; point->samples && i < point->sample_count && i < MOST_SAMPLES; i++) {
        const double gap = point->samples[i] / point->least - 1;
        if (gap <= 0 && !has_seen_least)
            has_seen_least = true;
        else if (gap <= limit)
            gaps[count++] = fmax(gap, 0);
    }
    return count;
}

static double sum_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

static size_t pool_gaps(const CurvePoint *const *points, size_t count, double limit, double *gaps) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += list_gaps(points[i], limit, gaps + total);
    return total;
}

static void measure_noise(Knots *knots, const CurvePoint *const *points) {
    double gaps[MOST_KNOTS * MOST_SAMPLES];
    size_t count = pool_gaps(points, knots->count, SPIKE, gaps);
    const double limit = fmin(SPIKE, SPIKE_GAPS * stats_median(gaps, count) + LEAST_NOISE);
    count = pool_gaps(points, knots->count, limit, gaps);
    knots->is_noise_measured = count >= LEAST_GAPS;
    const double pooled = knots->is_noise_measured ? sum_of(gaps, count) / (double)count : GUESSED_GAP;
    for (size_t i = 0; i < knots->count; i++) {
        const size_t own = list_gaps(points[i], limit, gaps);
        const double gap = (POOLED_WEIGHT * pooled + sum_of(gaps, own)) / (double)(POOLED_WEIGHT + own);
        knots->items[i].noise = LEAST_NOISE + GAPS_TO_TRUTH * gap / ((double)own + 1.5);
    }
}

Knots knots_choose(const CurvePoint *points, size_t count) {
    const CurvePoint *chosen[MOST_KNOTS];
    const CurvePoint *last = NULL;
    size_t usable = 0;
    for (size_t i = 0; i < count; i++) {
        if (!curve_point_is_usable(&points[i]))
            continue;
        last = &points[i];
        if (usable < MOST_KNOTS)
            chosen[usable] = last;
        usable++;
    }
    Knots knots = {.count = usable};
    if (usable > MOST_KNOTS)
        thin(chosen[0], (size_t)(last - chosen[0]) + 1, chosen, &knots);
    for (size_t i = 0; i < knots.count; i++) {
        knots.items[i].n = chosen[i]->n;
        knots.items[i].cost = chosen[i]->least;
    }
    measure_noise(&knots, chosen);
    return knots;
}

void knots_remove(Knots *knots, size_t first, size_t count) {
    knots->count -= count;
    memmove(&knots->items[first], &knots->items[first + count], (knots->count - first) * sizeof(Knot));
}

double knots_run(const Knots *knots, size_t from, size_t to) {
    return log(knots->items[to].n / knots->items[from].n);
}

double knots_rise(const Knots *knots, size_t from, size_t to) {
    return log(knots->items[to].cost / knots->items[from].cost);
}

double knots_typical_noise(const Knots *knots) {
    double noises[MOST_KNOTS];
    for (size_t i = 0; i < knots->count; i++)
        noises[i] = knots->items[i].noise;
    return stats_median(noises, knots->count);
}
