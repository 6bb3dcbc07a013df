#include "analyse/fit/knots.h"

#include "analyse/stats.h"

/* No two sizes are measured under quite the same conditions, however well their own samples agree. */
#define LEAST_NOISE 0.002

/* A larger gap between a point's two lowest samples is a spike, and says nothing of the other points. */
#define MOST_JITTER 0.05

/* A curve that dips by up to this factor is still rising. */
#define MOST_DIP 1.1

Knots knots_choose(const CurvePoint *points, size_t count) {
    /* One gap says little of the jitter, so the points pool theirs. */
    double gaps = 0;
    size_t gap_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (points[i].sample_count > 1) {
            gaps += fmin(curve_point_gap(&points[i]), MOST_JITTER);
            gap_count++;
        }
    }
    const double jitter = hypot(LEAST_NOISE, gap_count > 0 ? M_SQRT1_2 * gaps / (double)gap_count : 0);
    const double span = log(points[count - 1].n) - log(points[0].n);
    Knots knots = {.is_noise_measured = 2 * gap_count > count};
    double highest = 0;
    double last_place = -1;
    for (const CurvePoint *point = points; point < points + count; point++) {
        const double clean = curve_point_clean_cost(point);
        const double dip = highest / (MOST_DIP * point->least);
        highest = fmax(clean, dip > 1 ? highest / (dip * dip) : highest);
        const double place = trunc((MOST_KNOTS - 2) * (log(point->n) - log(points[0].n)) / span);
        if (count <= MOST_KNOTS || place > last_place || point + 1 == points + count)
            knots.items[knots.count++] =
                (Knot){point->n, point->least, hypot(jitter, curve_point_noise(point)),
                       clean,    point->least, highest};
        last_place = place;
    }
    return knots;
}

void knots_level(Knots *knots, double top_cost) {
    Knot *top = &knots->items[knots->count - 1];
    top->level = stats_clamp(top_cost, top->clean, top->cost);
    /* Several passes let neighbours that are both too high come down together. */
    for (int pass = 0; pass < 4; pass++)
        for (Knot *knot = top - 1; knot > knots->items; knot--)
            knot->level = stats_clamp(knots_join(knot - 1, knot + 1, knot->n), knot->clean, knot->cost);
    knots->items[0].level = stats_clamp(knots->items[1].level, knots->items[0].clean, knots->items[0].cost);
}

const Knot *knots_below(const Knots *knots, double n) {
    const Knot *knot = knots_top(knots);
    while (knot > knots->items && knot->n > n)
        knot--;
    return knot;
}

double knots_slope(const Knot *from, const Knot *to, double start_up) {
    return log((to->level - start_up) / (from->level - start_up)) / log(to->n / from->n);
}

double knots_join(const Knot *from, const Knot *to, double n) {
    return from->level * pow(n / from->n, knots_slope(from, to, 0));
}
