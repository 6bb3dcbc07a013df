#include "analyse/fit/knots.h"

#include "analyse/stats.h"
#include "analyse/thresholds.h"

/* No two sizes are measured under quite the same conditions, however well their own samples agree. */
#define LEAST_NOISE 0.002

/* One gap says little of the jitter, so the points pool theirs. A spike says nothing of the other points. */
static double pooled_gap(const CurvePoint *points, size_t count, bool *is_measured) {
    double gaps = 0;
    size_t gap_count = 0;
    FOR_EACH (const CurvePoint, point, points, count) {
        if (point->sample_count > 1) {
            gaps += fmin(curve_point_evidence(point).gap, UNMEASURED_MARGIN);
            gap_count++;
        }
    }
    *is_measured = 2 * gap_count > count;
    return gap_count > 0 ? gaps / (double)gap_count : 0;
}

static void level(Knot *knot, double suggested) {
    knot->suggested = suggested;
    knot->level = stats_clamp(suggested, knot->own.clean, knot->own.cost);
}

/* Several passes let neighbours that are both too high come down together. */
static void level_all(Knots *knots) {
    Knot *top = &knots->items[knots->count - 1];
    for (int pass = 0; pass < FEWEST_TELLING; pass++)
        for (Knot *knot = top - 1; knot > knots->items; knot--)
            level(knot, knots_join(knot - 1, knot + 1, knot->n));
    level(knots->items, knots->items[1].level);
    if (knots->count >= FEWEST_TELLING)
        level(top, knots_join(knots_halved(knots, top - 1), top - 1, top->n));
}

Knots knots_choose(const CurvePoint *points, size_t count) {
    Knots knots = {.count = 0};
    const double jitter = hypot(LEAST_NOISE, M_SQRT1_2 * pooled_gap(points, count, &knots.is_noise_measured));
    const double span = log(points[count - 1].n) - log(points[0].n);
    double highest = 0;
    double last_place = -1;
    FOR_EACH (const CurvePoint, point, points, count) {
        const PointEvidence own = curve_point_evidence(point);
        /* A curve that dips a little is still rising. */
        const double dip = highest / (CLEARLY_MORE * own.cost);
        highest = fmax(own.clean, dip > 1 ? highest / (dip * dip) : highest);
        const double place = trunc((MOST_KNOTS - 2) * (log(point->n) - log(points[0].n)) / span);
        if (count <= MOST_KNOTS || place > last_place || point + 1 == points + count)
            knots.items[knots.count++] =
                (Knot){point->n, point->least, own, hypot(jitter, own.noise), own.cost, own.cost, highest};
        last_place = place;
    }
    level_all(&knots);
    return knots;
}

const Knot *knots_below(const Knots *knots, double n) {
    const Knot *knot = knots_top(knots);
    while (knot > knots->items && knot->n > n)
        knot--;
    return knot;
}

const Knot *knots_halved(const Knots *knots, const Knot *knot) {
    return knots_below(knots, CLEARLY_MORE * knot->n / 2);
}

double knots_slope(const Knot *from, const Knot *to) {
    return log(to->level / from->level) / log(to->n / from->n);
}

double knots_join(const Knot *from, const Knot *to, double n) {
    return from->level * pow(n / from->n, knots_slope(from, to));
}
