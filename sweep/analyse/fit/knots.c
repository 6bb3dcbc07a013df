#include "analyse/fit/knots.h"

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

/* Thinning keeps both sides of this many jumps, each of this factor and seen in this many points a side. */
#define LEAST_JUMP 1.6
enum { MOST_JUMPS = 2, SIDE = 3 };

enum { SEVERAL_SAMPLES = 3, MOST_SAMPLES = 32, LEAST_GAPS = 6, POOLED_WEIGHT = 16 };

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

/* Whether the cost jumps from the SIDE points before `at` to the SIDE from it on, within `width` of log n. */
static bool jumps_at(const CurvePoint *points, size_t count, size_t at, double width) {
    double before[SIDE];
    double after = INFINITY;
    if (!(points[at].least > LEAST_JUMP * points[at - 1].least))
        return false;
    for (size_t i = 0; i < SIDE; i++) {
        const CurvePoint *later = &points[at + i < count ? at + i : count - 1];
        if (!curve_point_is_usable(&points[at - 1 - i]) || !curve_point_is_usable(later))
            return false;
        before[i] = points[at - 1 - i].least;
        after = fmin(after, later->least);
    }
    return after > LEAST_JUMP * stats_median(before, SIDE) && log(points[at].n / points[at - 1].n) < width;
}

/* The last few, since the large end matters most. */
static size_t find_jumps(const CurvePoint *points, size_t count, size_t *jumps) {
    const double width = log(points[count - 1].n / points[0].n) / MOST_KNOTS;
    size_t found = 0;
    for (size_t at = count - 2; at >= SIDE && found < MOST_JUMPS; at--)
        if (jumps_at(points, count, at, width))
            jumps[found++] = at;
    return found;
}

/* Where each stretch starts. None straddles a jump, and the point on either side of each is one by itself. */
static size_t divide(const CurvePoint *points, size_t count, size_t *starts) {
    size_t jumps[MOST_JUMPS];
    const size_t jump_count = find_jumps(points, count, jumps);
    const size_t even_count = MOST_KNOTS - 3 * jump_count;
    const double step = log(points[count - 1].n / points[0].n) / (double)even_count;
    size_t stretches = 0;
    size_t even = 0;
    double end_n = 0;
    for (size_t i = 0; i < count; i++) {
        if (!curve_point_is_usable(&points[i]))
            continue;
        bool is_start = points[i].n >= end_n && even < even_count;
        if (is_start) {
            even++;
            end_n = points[0].n * exp(step * (floor(log(points[i].n / points[0].n) / step + 1e-9) + 1));
        }
        for (size_t j = 0; j < jump_count; j++)
            is_start |= i + 1 >= jumps[j] && i <= jumps[j] + 1;
        if (is_start)
            starts[stretches++] = i;
    }
    return stretches;
}

/* The median of the nearest few, so that a jump beside a stretch does not count as growth across it. */
static double slope_near(const CurvePoint *const *points, size_t count, size_t at) {
    enum { STEPS = 5 };
    double slopes[STEPS];
    size_t found = 0;
    for (size_t i = at > STEPS / 2 ? at - STEPS / 2 : 0; i + 1 < count && i <= at + STEPS / 2; i++)
        slopes[found++] = log(points[i + 1]->least / points[i]->least) / log(points[i + 1]->n / points[i]->n);
    if (found == 2) /* their median would be their mean */
        return fmin(slopes[0], slopes[1]);
    return found > 0 ? stats_median(slopes, found) : 0;
}

/* The first and last points are usable. */
static void thin(const CurvePoint *points, size_t count, const CurvePoint **chosen, Knots *knots) {
    size_t starts[MOST_KNOTS + 1];
    const size_t stretches = divide(points, count, starts);
    starts[stretches] = count;

    const CurvePoint *rough[MOST_KNOTS];
    for (size_t i = 0; i < stretches; i++)
        rough[i] = lowest_point(&points[starts[i]], starts[i + 1] - starts[i], 0);
    for (size_t i = 0; i < stretches; i++) {
        const double slope = slope_near(rough, stretches, i);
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
